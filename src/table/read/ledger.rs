//! The one step that sees a table's pieces in order: it numbers lines and names, settles conventions,
//! and decides what becomes of a bad row.

use std::collections::VecDeque;
use std::mem::take;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::table::Piece;
use super::{Findings, Origin, Reader, Sink, Totals, words};
use crate::table::axis::Conventions;
use crate::table::bind::{Binder, Fault, Filter, UNKNOWN};
use crate::table::count::Ending;
use crate::table::note::Notes;
use crate::table::sources::{Cells, Stop, retain, several_tables};
use crate::text::quoted;

/// How much input may wait for a value that settles how to read it.
const MAX_WAITING: usize = 64 << 20;

pub struct Ledger<'a, S: Sink> {
    reader: &'a Reader<'a>,
    binder: Arc<Binder<'a>>,
    input: usize,
    notes: Notes,
    sink: &'a S,
    state: S::State,
    pub conventions: Conventions,
    next_line: u64,
    /// Whether another table has ended this one.
    is_followed: bool,
    /// The pieces from the first row that reads two ways on, with their first lines, and their size.
    waiting: VecDeque<(Cells, u64)>,
    waiting_bytes: usize,
    /// The error to give if nothing settles that row.
    doubt: String,
    totals: Totals,
    swallowed: Option<u64>,
    /// The label of the last row, if that was read and looks like a sum.
    total: Option<String>,
}

impl<'a, S: Sink> Ledger<'a, S> {
    pub fn new(
        reader: &'a Reader,
        binder: Arc<Binder<'a>>,
        input: usize,
        conventions: Conventions,
        notes: Notes,
        sink: &'a S,
    ) -> Self {
        Self {
            reader,
            next_line: binder.head.first_line,
            binder,
            input,
            notes,
            sink,
            state: S::State::default(),
            conventions,
            is_followed: false,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            doubt: String::new(),
            totals: Totals::default(),
            swallowed: None,
            total: None,
        }
    }

    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub(super) fn take_turn(&mut self, piece: &mut Piece) -> Result<ControlFlow<()>> {
        let (first_line, before, stop) = (self.next_line, self.conventions, piece.cells.stop.take());
        self.next_line += piece.cells.line_count;
        self.totals.filtered += piece.left_out[0] as u64;
        self.totals.passed_over += piece.left_out[1] as u64;
        if self.settle(piece, first_line, self.waiting.is_empty()) && self.waiting.is_empty() {
            self.accept(piece, first_line)?;
        } else {
            let doubt =
                piece.bound.doubt.as_ref().filter(|_| self.waiting.is_empty()).map(|doubt| doubt.line);
            self.refuse(piece.bound.faults.iter().filter(|fault| Some(fault.line) < doubt), first_line)?;
            self.waiting_bytes += piece.cells.text.len().max(8 * piece.cells.rows());
            self.waiting.push_back((take(&mut piece.cells), first_line));
            piece.bound.batch.clear();
            if self.conventions != before {
                self.resume()?;
            }
            ensure!(self.waiting_bytes <= MAX_WAITING, "{} (no value within 64 MiB settles it)", self.doubt);
        }

        let (head, hints) = (&self.binder.head, &self.reader.request.hints);
        match stop {
            None => return Ok(ControlFlow::Continue(())),
            Some(Stop::Broken { line, why }) => {
                bail!("{} {}: {why}", head.row_noun, first_line + u64::from(line))
            }
            Some(Stop::NextTable { line, names, .. }) if !hints.picks_columns() => {
                let tables = [(head.top_line(), &head.names[..]), (first_line + u64::from(line), &names)];
                return Err(several_tables(head, &tables, hints));
            }
            Some(Stop::NextTable { .. }) => self.is_followed = true,
        }
        Ok(ControlFlow::Break(()))
    }

    /// Binds a piece again until it has nothing more to teach. Says whether it is then free of doubt.
    fn settle(&mut self, piece: &mut Piece, first_line: u64, is_first: bool) -> bool {
        while piece.conventions != self.conventions || piece.bound.lesson.is_some() {
            if piece.conventions == self.conventions {
                self.conventions = piece.bound.lesson.unwrap_or(self.conventions);
            }
            self.reader.bind(&self.binder, self.conventions, piece);
        }
        if let Some(doubt) = piece.bound.doubt.as_ref().filter(|_| is_first) {
            self.doubt = words::fault(doubt, &self.binder.head, first_line);
        }
        piece.bound.doubt.is_none()
    }

    fn resume(&mut self) -> Result<()> {
        let mut piece = Piece::default();
        while let Some((cells, first_line)) = self.waiting.pop_front() {
            piece.cells = cells;
            self.reader.bind(&self.binder, self.conventions, &mut piece);
            if !self.settle(&mut piece, first_line, true) {
                self.waiting.push_front((piece.cells, first_line));
                return Ok(());
            }
            self.accept(&mut piece, first_line)?;
            self.sink.add(0, &piece.bound.batch);
        }
        self.waiting_bytes = 0;
        Ok(())
    }

    /// Reads what is still in doubt as the other inputs are read.
    pub fn borrow_conventions(&mut self, others: Conventions) -> Result<()> {
        let own = &mut self.conventions;
        (own.mark, own.day_first) = (own.mark.or(others.mark), own.day_first.or(others.day_first));
        self.notes.add("values that read two ways are read as in the other files");
        self.resume()?;
        ensure!(!self.is_waiting(), "{}", self.doubt);
        Ok(())
    }

    /// Fails on the first of some faults that may not be skipped.
    fn refuse<'f>(&self, mut faults: impl Iterator<Item = &'f Fault>, first_line: u64) -> Result<()> {
        let Some(fault) = faults.find(|fault| fault.is_fatal() || !self.reader.request.skips_bad_rows) else {
            return Ok(());
        };
        let text = words::fault(fault, &self.binder.head, first_line);
        ensure!(fault.is_fatal(), "{text}; {}", words::cure(fault, &self.binder.head));
        bail!(text)
    }

    fn accept(&mut self, piece: &mut Piece, first_line: u64) -> Result<()> {
        let head = &self.binder.head;
        self.refuse(piece.bound.faults.iter(), first_line)?;
        if let Some(fault) = piece.bound.faults.first() {
            self.totals.first_skipped.get_or_insert_with(|| words::fault(fault, head, first_line));
        }
        self.number_names(piece);
        let Piece { cells, bound, .. } = piece;
        self.totals.skipped += bound.bad_rows.len() as u64;
        self.totals.read += (cells.rows() - bound.bad_rows.len()) as u64;
        self.swallowed = self.swallowed.or(cells.swallowed.map(|line| first_line + u64::from(line)));
        if let Some(&last_line) = cells.lines.last() {
            let is_read = bound.bad_rows.last() != Some(&(cells.rows() as u32 - 1));
            self.total =
                cells.total.take().filter(|total| is_read && total.0 == last_line).map(|total| total.1);
        }
        bound.remark.inspect(|&remark| self.notes.add(remark));
        let batch = &mut bound.batch;
        self.totals.has_opened |=
            batch.closes.contains(&false) || batch.odd.iter().any(|leg| leg.ending == Ending::Open);
        self.totals.has_closed |=
            batch.closes.contains(&true) || batch.odd.iter().any(|leg| leg.ending == Ending::Closes);
        self.sink.take_turn(&mut self.state, batch, Origin { input: self.input, head, cells, first_line });
        Ok(())
    }

    /// New names are numbered here, so that the first spelling wins and a bad row makes no group.
    fn number_names(&self, Piece { cells, bound, names, .. }: &mut Piece) {
        for ((dictionary, columns), numbers) in
            self.reader.dictionaries(&self.binder).into_iter().zip(&mut *names)
        {
            if numbers.contains(&UNKNOWN) {
                let (mut dictionary, mut spelling) =
                    (dictionary.write().expect("no thread panics"), Vec::new());
                for (row, number) in numbers.iter_mut().enumerate().filter(|(_, number)| **number == UNKNOWN)
                {
                    if bound.bad_rows.binary_search(&(row as u32)).is_err() {
                        *number = dictionary.add(cells, columns, row, &mut spelling);
                    }
                }
            }
        }
        for leg in &mut bound.batch.odd {
            [leg.group, leg.member] =
                names.each_ref().map(|numbers| numbers.get(leg.row as usize).copied().unwrap_or(0));
        }
        for (numbers, column) in names.iter_mut().zip([&mut bound.batch.groups, &mut bound.batch.members]) {
            if !bound.is_regular.is_empty() {
                retain(numbers, &bound.is_regular);
            }
            std::mem::swap(numbers, column);
        }
    }

    /// `name` is the input's, if there are several.
    pub fn close(self, findings: &mut Findings, name: Option<&str>) {
        let Self { binder, notes, mut totals, .. } = self;
        let (head, noun) = (&binder.head, &binder.head.row_noun);
        self.sink.end_input(self.state);
        if head.follows_a_table || self.is_followed {
            let last = self.next_line.max(head.first_line + 1) - 1;
            notes
                .add(format!("of several tables, the one from {noun} {} to {last} is read", head.top_line()));
        }
        if let Some(line) = self.swallowed {
            notes.add(format!("{noun} {line}: a quoted cell takes in lines that look like rows; if they are, remove the stray quote"));
        }
        if let Some(label) = self.total {
            notes.add(format!(
                "the last row says {}, but is read like any other; remove it if it is a sum",
                quoted(&label)
            ));
        }
        if totals.rows() == 0 {
            notes.add("the table has a header but no rows");
        }
        totals.first_skipped =
            totals.first_skipped.map(|text| name.map_or(text.clone(), |name| format!("{name}: {text}")));
        if !head.sample.is_empty() {
            let values = |filter: &Filter| filter.values_seen(head);
            totals.values_seen =
                Some([values(&binder.filter), binder.layout.selection().map(values).unwrap_or_default()]);
        }
        findings.totals.add(totals);
        findings.has_ends |= binder.layout.positions().len() == 2;
        findings.group_columns = binder.groups.len();
        findings.weight = binder.weight.as_ref().and_then(|weight| head.names.get(weight.last()).cloned());
    }
}
