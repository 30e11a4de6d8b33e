//! Reads one table: settles its conventions, and then decodes, binds and counts its pieces on every core.

use std::collections::VecDeque;
use std::mem::take;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

use super::sequencer::{Names, Sequencer};
use super::settle::Settler;
use super::{Dictionaries, Findings, GroupKeys, Origin, ReadNote, Sink};
use crate::parallel::Pipeline;
use crate::table::axis::Conventions;
use crate::table::bind::{Binder, BoundPiece, Request, Selected, TimeCache};
use crate::table::count::Extent;
use crate::table::error::{Error, ErrorKind, Result};
use crate::table::monitor::Monitor;
use crate::table::note::Notes;
use crate::table::sources::{Cells, Decode, Preview, Projection, Source, Table};

/// So much input is searched for a value that settles how to read it.
const MAX_LOOKAHEAD: usize = 64 << 20;

pub struct TableReader<'a, State> {
    input: usize,
    binder: Binder<'a>,
    source: Box<dyn Source>,
    /// The rows of the sample that are read.
    sample: Cells,
    settler: Settler,
    /// These pieces have been decoded, but not yet counted.
    ahead: VecDeque<Selected>,
    /// Whether nothing more will settle a value that reads two ways.
    is_final: bool,
    sequencer: Sequencer,
    sink_state: State,
    monitor: &'a Monitor,
    notes: Notes,
}

pub enum Reading {
    Done,
    /// The table ends without showing how to read it, which the other inputs may yet do.
    Undecided,
}

/// What a thread keeps from piece to piece.
#[derive(Default)]
pub struct Piece {
    pub selected: Selected,
    pub bound: BoundPiece,
    pub names: Names,
    /// How far the rows reach that the filter left out.
    pub left_out: Extent,
    cache: TimeCache,
}

enum Fetched {
    FromSource(Decode),
    FromLookahead,
}

impl<'a, State: Default + Send> TableReader<'a, State> {
    /// `earlier` is what the inputs before this one have settled for the whole line.
    pub fn new(
        input: usize,
        Table { mut preview, source }: Table,
        request: &'a Request,
        earlier: Conventions,
        notes: &Notes,
        monitor: &'a Monitor,
    ) -> Result<Self> {
        let obstacle = preview.obstacle.take();
        let binder = match Binder::new(preview, request, notes) {
            Err(error) if error.kind() == ErrorKind::Columns => {
                return Err(obstacle.map_or(error, Error::from));
            }
            outcome => outcome?,
        };
        let sample = binder.selected_sample();
        let settler = Settler::of_sample(&binder, &sample, earlier)?;
        let has_readable_rows =
            sample.rows() < binder.preview.sample.len() || settler.can_read_any(&binder, &sample);
        if !has_readable_rows && let Some(obstacle) = obstacle {
            return Err(obstacle.into());
        }
        Ok(Self {
            input,
            source,
            sample,
            settler,
            ahead: VecDeque::new(),
            is_final: false,
            sequencer: Sequencer::new(&binder, has_readable_rows || input > 0, notes.clone()),
            sink_state: State::default(),
            binder,
            monitor,
            notes: notes.clone(),
        })
    }

    pub fn preview(&self) -> &Preview {
        &self.binder.preview
    }

    pub fn conventions(&self) -> Conventions {
        self.settler.conventions
    }

    /// Lets an undecided table be read as the other inputs are.
    pub fn adopt(&mut self, others: Conventions) {
        self.settler.adopt(others);
        self.is_final = true;
        self.notes.add(ReadNote::ReadAsOtherInputs);
    }

    pub fn read<S: Sink<State = State>>(
        &mut self,
        dictionaries: &Dictionaries,
        group_keys: &mut GroupKeys,
        sink: &mut S,
    ) -> Result<Reading> {
        let mut projection = self.binder.projection();
        if sink.shows_every_column() {
            projection.shown = (0..self.binder.preview.width).collect();
            projection.shown.retain(|column| !projection.needed.contains(column));
        }
        // Each further round settles one more of the four conventions. Most tables take a single round.
        loop {
            if !self.look_ahead(&projection)? {
                return Ok(Reading::Undecided);
            }
            sink.begin_table(self.settler.conventions)?;
            self.read_pieces(&projection, dictionaries, group_keys, sink)?;
            let Some(unsettled) = self.ahead.front() else { return Ok(Reading::Done) };
            self.settler.examine(&self.binder, &unsettled.cells);
        }
    }

    /// Examines pieces until no doubt is left, or until the limit. Returns `false` if the table ends first.
    fn look_ahead(&mut self, projection: &Projection) -> Result<bool> {
        let mut examined = 0;
        let mut bytes = 0;
        while self.settler.has_doubts() && !self.is_final {
            self.monitor.check()?;
            if examined == self.ahead.len() {
                let has_ended = self.ahead.back().is_some_and(|last| last.cells.stop.is_some());
                if has_ended || !self.fetch_ahead(projection)? {
                    return Ok(false);
                }
            }
            let cells = &self.ahead[examined].cells;
            self.settler.examine(&self.binder, cells);
            examined += 1;
            bytes += cells.text.len().max(8 * cells.rows());
            if bytes > MAX_LOOKAHEAD && self.settler.has_doubts() {
                self.is_final = true;
                self.sequencer.is_past_lookahead = true;
            }
        }
        Ok(true)
    }

    /// Says whether there was another piece.
    fn fetch_ahead(&mut self, projection: &Projection) -> Result<bool> {
        let mut selected = Selected::default();
        selected.cells.reset(projection);
        let Some(decode) = self.source.next(projection, &mut selected.cells)? else { return Ok(false) };
        decode_and_select(&mut selected, decode, &self.binder)?;
        selected.cells.scratch = Default::default();
        self.ahead.push_back(selected);
        Ok(true)
    }

    /// Counts pieces up to the end of the table. If one needs a convention that is still open, it and those
    /// behind it are left in `ahead`.
    fn read_pieces<S: Sink<State = State>>(
        &mut self,
        projection: &Projection,
        dictionaries: &Dictionaries,
        group_keys: &mut GroupKeys,
        sink: &S,
    ) -> Result<()> {
        let Self { binder, source, ahead, sequencer, sink_state, monitor, .. } = self;
        let binder = &*binder;
        let parser = binder.parser(self.settler.conventions);
        let is_pausing = AtomicBool::new(false);
        let mut uncounted = VecDeque::new();

        let fetch = |piece: &mut Piece| -> Result<Option<Fetched>> {
            monitor.check()?;
            if is_pausing.load(Ordering::Relaxed) {
                return Ok(None);
            }
            if let Some(selected) = ahead.pop_front() {
                piece.selected = selected;
                return Ok(Some(Fetched::FromLookahead));
            }
            piece.selected.cells.reset(projection);
            Ok(source.next(projection, &mut piece.selected.cells)?.map(Fetched::FromSource))
        };
        let prepare = |fetched: Fetched, piece: &mut Piece| -> Result<()> {
            if let Fetched::FromSource(decode) = fetched {
                decode_and_select(&mut piece.selected, decode, binder)?;
            }
            binder.bind(&piece.selected.cells, parser, self.is_final, &mut piece.cache, &mut piece.bound);
            piece.left_out = binder.reach_of_left_out(&mut piece.selected, parser, &mut piece.cache);
            piece.names.look_up(&piece.selected.cells, binder, dictionaries);
            Ok(())
        };
        let take_turn = |piece: &mut Piece| -> Result<ControlFlow<()>, Error> {
            if sequencer.is_past_the_table {
                piece.bound.batch.clear();
                return Ok(sequencer.pass_over(&piece.selected.cells));
            }
            if piece.bound.needs_settling || !uncounted.is_empty() {
                is_pausing.store(true, Ordering::Relaxed);
                uncounted.push_back(take(&mut piece.selected));
                piece.bound.batch.clear();
                return Ok(ControlFlow::Continue(()));
            }
            let first_line =
                sequencer.accept(piece, binder, parser.conventions.domain, dictionaries, group_keys)?;
            let Selected { cells, filtered_lines, .. } = &piece.selected;
            let origin =
                Origin { input: self.input, cells, filtered_lines, first_line, groups: &dictionaries.groups };
            sink.take_turn(sink_state, &mut piece.bound.batch, origin)?;
            sequencer.see_stop(piece.selected.cells.stop.take(), first_line, binder)?;
            Ok(ControlFlow::Continue(()))
        };
        let finish = |thread: usize, piece: &mut Piece| sink.add(thread, &piece.bound.batch);
        Pipeline { threads: monitor.threads(), pieces_alone: 0 }.run(fetch, prepare, take_turn, finish)?;

        if !uncounted.is_empty() {
            uncounted.append(ahead);
        }
        *ahead = uncounted;
        Ok(())
    }

    /// `name` is the input's, if there are several.
    pub fn close(self, sink: &impl Sink<State = State>, findings: &mut Findings, name: Option<String>) {
        sink.end_table(self.sink_state);
        let binder = &self.binder;
        binder.remark_on_sample(&self.sample, self.settler.conventions, &self.notes);
        findings.totals.add(self.sequencer.close(binder, self.source.account(), name));
        if self.input == 0 {
            findings.position_field = binder.position_field().cloned();
        }
        findings.has_ends |= binder.has_ends();
        findings.weight =
            binder.weight.as_ref().and_then(|weight| binder.preview.names.get(weight.last()).cloned());
        findings.group_keys.name_columns(binder);
    }
}

fn decode_and_select(selected: &mut Selected, decode: Decode, binder: &Binder) -> Result<()> {
    decode(&mut selected.cells)?;
    selected.cells.seal();
    binder.select(selected);
    Ok(())
}
