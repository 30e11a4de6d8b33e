//! The one step that sees a table's pieces in order: it numbers lines and new names, keeps the account of
//! the rows, and decides what becomes of a bad one.

use std::mem::take;
use std::ops::ControlFlow;
use std::sync::RwLock;

use super::table::Piece;
use super::watch::Watch;
use super::{BadRow, Dictionaries, GroupKeys, ReadError, ReadNote, Totals};
use crate::parallel::{read_lock, write_lock};
use crate::table::account::{Account, Reason};
use crate::table::axis::Domain;
use crate::table::bind::{Binder, BoundPiece, Dictionary, Fault, Meaning, Speller, UNKNOWN};
use crate::table::count::Ending;
use crate::table::error::{Error, Result};
use crate::table::note::Notes;
use crate::table::place::Place;
use crate::table::sources::{Cells, Stop, TableHeader, filled_lines, retain, several_tables};

pub struct Sequencer {
    next_line: u64,
    totals: Totals,
    notes: Notes,
    /// Whether the search for a value that settles the table ended at its limit.
    pub is_past_lookahead: bool,
    are_others_readable: bool,
    /// Whether the pieces now belong to a later table.
    pub is_past_the_table: bool,
    watch: Watch,
}

/// The numbers of the group and of the member in each row of a piece. Each list is empty if it does not
/// apply.
#[derive(Default)]
pub struct Names {
    groups: Vec<u32>,
    members: Vec<u32>,
}

impl Names {
    /// Finds the names that have a number already. This needs no turn.
    pub fn look_up(&mut self, cells: &Cells, binder: &Binder, dictionaries: &Dictionaries) {
        self.groups.clear();
        self.members.clear();
        if !binder.groups.is_empty() {
            read_lock(&dictionaries.groups).look_up(cells, &binder.groups, &mut self.groups);
        }
        if let Some(member) = binder.member {
            read_lock(&dictionaries.members).look_up(cells, &[member], &mut self.members);
        }
    }

    /// Gives each leg the numbers of its row.
    fn hand_over(&mut self, bound: &mut BoundPiece) {
        for leg in &mut bound.batch.irregular {
            leg.group = self.groups.get(leg.row as usize).copied().unwrap_or(0);
            leg.member = self.members.get(leg.row as usize).copied().unwrap_or(0);
        }
        if !bound.is_regular.is_empty() {
            retain(&mut self.groups, &bound.is_regular);
            retain(&mut self.members, &bound.is_regular);
        }
        std::mem::swap(&mut self.groups, &mut bound.batch.groups);
        std::mem::swap(&mut self.members, &mut bound.batch.members);
    }
}

impl Sequencer {
    /// `are_others_readable` says whether a bad row could be skipped, and leave some.
    pub fn new(binder: &Binder, are_others_readable: bool, notes: Notes) -> Self {
        Self {
            next_line: binder.preview.first_line,
            totals: Totals { sought: binder.sought(), ..Totals::default() },
            notes,
            is_past_lookahead: false,
            are_others_readable,
            is_past_the_table: false,
            watch: Watch::default(),
        }
    }

    /// Makes the batch of the next piece ready to be counted. Returns the number of the piece's first line.
    pub fn accept(
        &mut self,
        piece: &mut Piece,
        binder: &Binder,
        domain: Option<Domain>,
        dictionaries: &Dictionaries,
        group_keys: &mut GroupKeys,
    ) -> Result<u64> {
        let Piece { selected, bound, names, left_out, .. } = piece;
        let cells = &mut selected.cells;
        let first_line = self.next_line;
        self.next_line += cells.line_count;
        self.judge_faults(bound, first_line, binder)?;

        let new_groups =
            number_new_names(&mut names.groups, &binder.groups, &dictionaries.groups, cells, bound);
        group_keys.add(cells, &binder.groups, &new_groups);
        number_new_names(&mut names.members, binder.member.as_slice(), &dictionaries.members, cells, bound);
        if binder.member.is_some()
            && let Some(empty) = read_lock(&dictionaries.members).number_of_empty()
        {
            self.watch.see_members(&names.members, empty, bound);
        }
        names.hand_over(bound);
        self.watch.see_piece(cells, bound, first_line, &self.notes);
        if domain == Some(Domain::Clock) && matches!(binder.request.meaning, Meaning::Events { .. }) {
            self.watch.see_clock_times(&bound.batch, cells, first_line);
        }

        let batch = &bound.batch;
        let totals = &mut self.totals;
        let numbering = &binder.preview.numbering;
        totals.account.add(take(&mut cells.account), |line| numbering.place(first_line + u64::from(line)));
        totals.account.counted += (cells.rows() - bound.bad_rows.len()) as u64;
        totals.left_out.merge(left_out);
        for (sought, search) in totals.sought.iter_mut().zip(selected.searches.drain(..)) {
            sought.search.add(search);
        }
        totals.split_quickly += cells.quick_rows as u64;
        totals.scanned_quickly += batch.starts.len() as u64;
        let has_irregular = |ending| batch.irregular.iter().any(|leg| leg.ending == ending);
        totals.has_opened |= batch.closes.contains(&false) || has_irregular(Ending::Open);
        totals.has_closed |= batch.closes.contains(&true) || has_irregular(Ending::Closes);
        Ok(first_line)
    }

    /// Fails on the first fault that may not be skipped.
    fn judge_faults(&mut self, bound: &mut BoundPiece, first_line: u64, binder: &Binder) -> Result<()> {
        if let Some(fault) = bound.first_fault.take() {
            let (place, row) = self.locate(fault, first_line, binder);
            if !binder.request.skips_bad_rows {
                return Err(Error::from(ReadError::Row(row)).at(place));
            }
            self.totals.account.report(Reason::Bad, bound.bad_rows.len() as u64, || place);
            self.totals.first_bad_row.get_or_insert(row);
        }
        if let Some(fault) = bound.fatal_fault.take() {
            let (place, row) = self.locate(fault, first_line, binder);
            return Err(Error::from(ReadError::Row(row)).at(place));
        }
        Ok(())
    }

    fn locate(&self, fault: Fault, first_line: u64, binder: &Binder) -> (Place, BadRow) {
        let columns = fault.field.names(&binder.preview);
        let mut place = binder.preview.numbering.place(first_line + u64::from(fault.line));
        place.columns = columns.clone();
        (
            place,
            BadRow {
                fault,
                columns,
                is_past_lookahead: self.is_past_lookahead,
                are_others_readable: self.are_others_readable,
            },
        )
    }

    /// Accounts for a piece of a later table, and says whether there may be more.
    pub fn pass_over(&mut self, cells: &Cells) -> ControlFlow<()> {
        let lines = &cells.text[..cells.input_length];
        self.totals.account.report(Reason::InLaterTable, filled_lines(lines), Place::default);
        if lines.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Deals with whatever stopped the piece that has just been accepted.
    pub fn see_stop(&mut self, stop: Option<Stop>, first_line: u64, binder: &Binder) -> Result<()> {
        let preview = &binder.preview;
        let hints = &binder.request.hints;
        match stop {
            None => Ok(()),
            Some(Stop::Broken { line, cause }) => {
                Err(Error::from(cause).at(preview.numbering.place(first_line + u64::from(line))))
            }
            Some(Stop::NextTable { .. }) if hints.names_columns() => {
                self.is_past_the_table = true;
                Ok(())
            }
            Some(Stop::NextTable { line, names, .. }) => {
                let own = TableHeader { line: preview.top_line(), names: preview.names.clone() };
                let next = TableHeader { line: first_line + u64::from(line), names };
                Err(several_tables(&preview.numbering, vec![own, next], hints))
            }
        }
    }

    /// Adds the notes on the whole table. `name` is the input's, if there are several.
    pub fn close(self, binder: &Binder, source_account: Account, name: Option<String>) -> Totals {
        let Self { notes, mut totals, .. } = self;
        let preview = &binder.preview;
        if preview.follows_a_table || self.is_past_the_table {
            let last_line = self.next_line.max(preview.first_line + 1) - 1;
            notes.add(ReadNote::OneOfSeveralTables {
                top: preview.numbering.place(preview.top_line()),
                last_line,
            });
        }
        self.watch.close(binder, &notes);
        totals.account.add(source_account, |place| place);
        if totals.account.seen() == 0 {
            notes.add(ReadNote::NoRows);
        }
        for reported in &mut totals.account.reported {
            reported.first.input.clone_from(&name);
        }
        if !preview.sample.is_empty() {
            totals.filter_values = binder.filter_values();
            totals.signal_values = binder.signal_values();
        }
        totals
    }
}

/// Names are numbered in their turn, so that the first spelling wins and a bad row makes no group.
/// Returns the rows in which a name stands for the first time.
fn number_new_names(
    numbers: &mut [u32],
    columns: &[usize],
    dictionary: &RwLock<Dictionary>,
    cells: &Cells,
    bound: &BoundPiece,
) -> Vec<usize> {
    let mut first_rows = Vec::new();
    if !numbers.contains(&UNKNOWN) {
        return first_rows;
    }
    let mut dictionary = write_lock(dictionary);
    let mut speller = Speller::default();
    for (row, number) in numbers.iter_mut().enumerate() {
        if *number != UNKNOWN || bound.bad_rows.binary_search(&(row as u32)).is_ok() {
            continue;
        }
        let known = dictionary.len();
        *number = dictionary.add_row(cells, columns, row, &mut speller);
        if dictionary.len() > known {
            first_rows.push(row);
        }
    }
    first_rows
}
