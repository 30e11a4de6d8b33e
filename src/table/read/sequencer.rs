//! The one step that sees a table's pieces in order: it numbers lines and new names, keeps the account of
//! the rows, and decides what becomes of a bad one.

use std::ops::ControlFlow;
use std::sync::RwLock;

use super::table::Piece;
use super::{BadRow, Dictionaries, GroupKeys, ReadError, ReadNote, Totals};
use crate::parallel::{read_lock, write_lock};
use crate::table::bind::{Binder, Bound, Dictionary, Fault, Speller, UNKNOWN};
use crate::table::count::Ending;
use crate::table::error::{Error, Result};
use crate::table::note::{Note, Notes};
use crate::table::place::Place;
use crate::table::sources::{Cells, Stop, TableHeader, retain, several_tables};

pub struct Sequencer {
    next_line: u64,
    totals: Totals,
    notes: Notes,
    /// Whether the search for a value that settles the table ended at its limit.
    pub is_past_lookahead: bool,
    is_followed_by_a_table: bool,
    first_swallowing_line: Option<u64>,
    /// The label of the latest row, if that was read and looks like a sum.
    total_label: Option<String>,
}

/// The numbers of the group and of the member in each row of a piece. Each list is empty if it does not apply.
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
    fn hand_over(&mut self, bound: &mut Bound) {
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
    pub fn new(first_line: u64, notes: Notes) -> Self {
        Self {
            next_line: first_line,
            totals: Totals::default(),
            notes,
            is_past_lookahead: false,
            is_followed_by_a_table: false,
            first_swallowing_line: None,
            total_label: None,
        }
    }

    /// Makes the batch of the next piece ready to be counted. Returns the number of the piece's first line.
    pub fn accept(
        &mut self,
        piece: &mut Piece,
        binder: &Binder,
        dictionaries: &Dictionaries,
        group_keys: &mut GroupKeys,
    ) -> Result<u64> {
        let Piece { selected, bound, names, .. } = piece;
        let cells = &mut selected.cells;
        let first_line = self.next_line;
        self.next_line += cells.line_count;
        self.judge_faults(bound, first_line, binder)?;

        let new_groups =
            number_new_names(&mut names.groups, &binder.groups, &dictionaries.groups, cells, bound);
        group_keys.add(cells, &binder.groups, &new_groups);
        number_new_names(&mut names.members, binder.member.as_slice(), &dictionaries.members, cells, bound);
        names.hand_over(bound);

        let batch = &bound.batch;
        let totals = &mut self.totals;
        totals.filtered += selected.left_out.by_filter;
        totals.neither_open_nor_close += selected.left_out.by_layout;
        totals.skipped += bound.bad_rows.len() as u64;
        totals.read += (cells.rows() - bound.bad_rows.len()) as u64;
        totals.split_quickly += cells.quick_rows as u64;
        totals.scanned_quickly += batch.starts.len() as u64;
        let has_irregular = |ending| batch.irregular.iter().any(|leg| leg.ending == ending);
        totals.has_opened |= batch.closes.contains(&false) || has_irregular(Ending::Open);
        totals.has_closed |= batch.closes.contains(&true) || has_irregular(Ending::Closes);

        if let Some(note) = bound.note.take() {
            self.notes.add(note);
        }
        if let Some(line) = cells.first_swallowing_line {
            self.first_swallowing_line.get_or_insert(first_line + u64::from(line));
        }
        if let Some(&last_line) = cells.lines.last() {
            let is_read = bound.bad_rows.last() != Some(&(cells.rows() as u32 - 1));
            self.total_label = match cells.total.take() {
                Some(total) if is_read && total.line == last_line => Some(total.label),
                _ => None,
            };
        }
        Ok(first_line)
    }

    /// Fails on the first fault that may not be skipped.
    fn judge_faults(&mut self, bound: &mut Bound, first_line: u64, binder: &Binder) -> Result<()> {
        if let Some(fault) = bound.first_fault.take() {
            let (place, row) = self.locate(fault, first_line, binder);
            if !binder.request.skips_bad_rows {
                return Err(Error::from(ReadError::Row(row)).at(place));
            }
            self.totals.first_skipped.get_or_insert((place, row));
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
        (place, BadRow { fault, columns, is_past_lookahead: self.is_past_lookahead })
    }

    /// Whether the table goes on after a piece that has this stop.
    pub fn goes_on(
        &mut self,
        stop: Option<Stop>,
        first_line: u64,
        binder: &Binder,
    ) -> Result<ControlFlow<()>> {
        let preview = &binder.preview;
        let hints = &binder.request.hints;
        match stop {
            None => Ok(ControlFlow::Continue(())),
            Some(Stop::Broken { line, cause }) => {
                Err(Error::from(cause).at(preview.numbering.place(first_line + u64::from(line))))
            }
            Some(Stop::NextTable { .. }) if hints.names_columns() => {
                self.is_followed_by_a_table = true;
                Ok(ControlFlow::Break(()))
            }
            Some(Stop::NextTable { line, names, .. }) => {
                let own = TableHeader { line: preview.top_line(), names: preview.names.clone() };
                let next = TableHeader { line: first_line + u64::from(line), names };
                Err(several_tables(&preview.numbering, vec![own, next], hints))
            }
        }
    }

    /// Adds the notes on the whole table. `name` is the input's, if there are several.
    pub fn close(self, binder: &Binder, name: Option<String>) -> Totals {
        let Self { notes, mut totals, .. } = self;
        let preview = &binder.preview;
        if preview.follows_a_table || self.is_followed_by_a_table {
            let last_line = self.next_line.max(preview.first_line + 1) - 1;
            notes.add(ReadNote::OneOfSeveralTables {
                top: preview.numbering.place(preview.top_line()),
                last_line,
            });
        }
        if let Some(line) = self.first_swallowing_line {
            notes.add(Note::from(ReadNote::SwallowedRows).at(preview.numbering.place(line)));
        }
        if let Some(label) = self.total_label {
            notes.add(ReadNote::TotalRow { label });
        }
        if totals.rows() == 0 {
            notes.add(ReadNote::NoRows);
        }
        if let Some((place, _)) = &mut totals.first_skipped {
            place.input = name;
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
    bound: &Bound,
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
