//! Watches the rows go by, for signs that a right count may mislead.

use std::mem::{Discriminant, discriminant};

use super::ReadNote;
use crate::table::axis::{HOUR, Step, Zone};
use crate::table::bind::{Binder, BoundPiece, ColumnNote, Field};
use crate::table::count::Batch;
use crate::table::note::{Note, Notes};
use crate::table::sources::Cells;

#[derive(Default)]
pub struct Watch {
    /// Only the first note of each kind is kept.
    kinds_noted: Vec<Discriminant<ColumnNote>>,
    first_swallowing_line: Option<u64>,
    /// The label of the latest row, if that was read and looks like a sum.
    total_label: Option<String>,
    empty_members: u64,
    /// In seconds from midnight.
    latest_clock: i64,
    first_jump_back: Option<u64>,
}

impl Watch {
    pub fn see_piece(&mut self, cells: &mut Cells, bound: &mut BoundPiece, first_line: u64, notes: &Notes) {
        for note in bound.notes.drain(..) {
            if !self.kinds_noted.contains(&discriminant(&note)) {
                self.kinds_noted.push(discriminant(&note));
                notes.add(note);
            }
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
    }

    /// `members` has a number for each row, and `empty` is that of the empty cell.
    pub fn see_members(&mut self, members: &[u32], empty: u32, bound: &BoundPiece) {
        for (row, &member) in (0..).zip(members) {
            if member == empty && bound.bad_rows.binary_search(&row).is_err() {
                self.empty_members += 1;
            }
        }
    }

    /// A log of clock times jumps back where a new day begins.
    pub fn see_clock_times(&mut self, batch: &Batch, cells: &Cells, first_line: u64) {
        if self.first_jump_back.is_some() {
            return;
        }
        batch.for_each(|leg| {
            let clock = leg.start.on(Step::WHOLE, &Zone::UTC).unwrap_or(0);
            if clock <= self.latest_clock - HOUR {
                self.first_jump_back.get_or_insert(first_line + u64::from(cells.lines[leg.row as usize]));
            }
            self.latest_clock = clock;
        });
    }

    pub fn close(self, binder: &Binder, notes: &Notes) {
        let preview = &binder.preview;
        if let Some(line) = self.first_swallowing_line {
            notes.add(Note::from(ReadNote::SwallowedRows).at(preview.numbering.place(line)));
        }
        if let Some(label) = self.total_label {
            notes.add(ReadNote::TotalRow { label });
        }
        if let (Some(member), rows @ 1..) = (binder.member, self.empty_members) {
            notes.add(ReadNote::EmptyMembers { rows, column: Field::of(member).names(preview) });
        }
        if let Some(line) = self.first_jump_back {
            notes.add(Note::from(ReadNote::ClockJumpsBack).at(preview.numbering.place(line)));
        }
    }
}
