//! What became of the rows, and the notes that say so.

use super::{BadRow, ReadError, ReadNote};
use crate::table::bind::{Meaning, Signal, ValuesSeen};
use crate::table::error::Result;
use crate::table::note::Notes;
use crate::table::place::Place;

#[derive(Default)]
pub struct Totals {
    pub read: u64,
    pub skipped: u64,
    pub filtered: u64,
    pub neither_open_nor_close: u64,
    /// The rows that each fast path took, which tests need in order to know that it ran.
    pub split_quickly: u64,
    pub scanned_quickly: u64,
    pub has_opened: bool,
    pub has_closed: bool,
    pub first_skipped: Option<(Place, BadRow)>,
    /// What the columns hold that the filter looks at, and those that tell events apart.
    pub filter_values: Vec<ValuesSeen>,
    pub signal_values: Vec<ValuesSeen>,
}

impl Totals {
    pub fn rows(&self) -> u64 {
        self.read + self.skipped + self.filtered + self.neither_open_nor_close
    }

    /// Adds those of a later table.
    pub fn add(&mut self, later: Totals) {
        self.read += later.read;
        self.skipped += later.skipped;
        self.filtered += later.filtered;
        self.neither_open_nor_close += later.neither_open_nor_close;
        self.split_quickly += later.split_quickly;
        self.scanned_quickly += later.scanned_quickly;
        self.has_opened |= later.has_opened;
        self.has_closed |= later.has_closed;
        if self.first_skipped.is_none() {
            self.first_skipped = later.first_skipped;
        }
        if self.filter_values.is_empty() {
            self.filter_values = later.filter_values;
        }
        if self.signal_values.is_empty() {
            self.signal_values = later.signal_values;
        }
    }

    /// Notes the rows that were not counted. Events of which none opens are an error.
    pub fn report(&mut self, meaning: &Meaning, notes: &Notes) -> Result<()> {
        if let Some((first_place, first)) = self.first_skipped.take() {
            let is_route = matches!(meaning, Meaning::Route { .. });
            notes.add(ReadNote::Skipped { rows: self.skipped, first_place, first, is_route });
        }
        if self.filtered > 0 && self.filtered == self.rows() {
            notes.add(ReadNote::FilterLeavesNothing { values: self.filter_values.clone() });
        }
        if let Meaning::Events { signal, .. } = meaning
            && self.read + self.neither_open_nor_close > 0
        {
            self.report_events(signal, notes)?;
        }
        Ok(())
    }

    fn report_events(&self, signal: &Signal, notes: &Notes) -> Result<()> {
        let values = self.signal_values.clone();
        let Signal::Words { closes, .. } = signal else {
            return if self.has_opened { Ok(()) } else { Err(ReadError::AllChangesNegative.into()) };
        };
        if !self.has_opened {
            return Err(ReadError::NothingOpens { values }.into());
        }
        if !self.has_closed && !closes.is_empty() {
            notes.add(ReadNote::NothingCloses { values });
        }
        if self.neither_open_nor_close > 0 {
            notes.add(ReadNote::NeitherOpenNorClose { rows: self.neither_open_nor_close });
        }
        Ok(())
    }
}
