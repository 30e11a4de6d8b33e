//! What became of the rows, and the notes that say so.

use super::{BadRow, ReadError, ReadNote};
use crate::table::account::{Account, Reason, Reported};
use crate::table::bind::{Meaning, Search, Signal, Sought, ValuesSeen};
use crate::table::count::Extent;
use crate::table::error::{Error, Result};
use crate::table::note::Notes;
use crate::table::wording::Setting;

#[derive(Default)]
pub struct Totals {
    pub account: Account,
    pub first_bad_row: Option<BadRow>,
    /// How far the rows reach that the filter left out.
    pub left_out: Extent,
    pub sought: Vec<Sought>,
    /// The rows that each fast path took, which tests need in order to know that it ran.
    pub split_quickly: u64,
    pub scanned_quickly: u64,
    pub has_opened: bool,
    pub has_closed: bool,
    /// What the columns hold that the filter looks at, and those that tell events apart.
    pub filter_values: Vec<ValuesSeen>,
    pub signal_values: Vec<ValuesSeen>,
}

impl Totals {
    /// Adds those of a later table.
    pub fn add(&mut self, later: Totals) {
        self.account.add(later.account, |place| place);
        self.left_out.merge(&later.left_out);
        self.split_quickly += later.split_quickly;
        self.scanned_quickly += later.scanned_quickly;
        self.has_opened |= later.has_opened;
        self.has_closed |= later.has_closed;
        for sought in later.sought {
            self.add_search(sought);
        }
        if self.first_bad_row.is_none() {
            self.first_bad_row = later.first_bad_row;
        }
        if self.filter_values.is_empty() {
            self.filter_values = later.filter_values;
        }
        if self.signal_values.is_empty() {
            self.signal_values = later.signal_values;
        }
    }

    fn add_search(&mut self, later: Sought) {
        let is_same = |known: &&mut Sought| known.setting == later.setting && known.value == later.value;
        match self.sought.iter_mut().find(is_same) {
            Some(known) => known.search.add(later.search),
            None => self.sought.push(later),
        }
    }

    /// Notes the rows that were not counted. It is an error if all are bad, or if no event opens.
    pub fn report(&mut self, meaning: &Meaning, notes: &Notes) -> Result<()> {
        let account = &self.account;
        let neither_open_nor_close = account.reported_as(Reason::NeitherOpenNorClose);
        let readable = account.counted + account.filtered + neither_open_nor_close;
        for Reported { reason, rows, first } in account.reported.iter().cloned() {
            if reason != Reason::Bad {
                notes.add(ReadNote::PassedOver { reason, rows, first });
            } else if let Some(row) = self.first_bad_row.take() {
                if readable == 0 {
                    return Err(
                        Error::from(ReadError::Row(BadRow { are_others_readable: false, ..row })).at(first)
                    );
                }
                let is_route = matches!(meaning, Meaning::Route { .. });
                notes.add(ReadNote::Skipped { rows, first_place: first, first: row, is_route });
            }
        }

        if let Meaning::Events { signal, .. } = meaning
            && account.counted + neither_open_nor_close > 0
        {
            self.report_events(signal, notes)?;
        }
        for sought in &self.sought {
            let is_noted_already = sought.setting == Setting::Close && !self.is_found(Setting::Close);
            if readable > 0 && !matches!(sought.search, Search::Found) && !is_noted_already {
                notes.add(ReadNote::Unmatched(sought.clone()));
            }
        }
        if account.filtered > 0 && account.filtered == readable && account.reported_as(Reason::Bad) == 0 {
            notes.add(ReadNote::FilterLeavesNothing { values: self.filter_values.clone() });
        }
        Ok(())
    }

    fn report_events(&self, signal: &Signal, notes: &Notes) -> Result<()> {
        let values = self.signal_values.clone();
        let Signal::Words { closes, .. } = signal else {
            return if self.has_opened { Ok(()) } else { Err(ReadError::AllChangesNegative.into()) };
        };
        if !self.has_opened {
            return Err(
                ReadError::NothingOpens { values, were_left_out: self.is_found(Setting::Open) }.into()
            );
        }
        if !self.has_closed && !closes.is_empty() {
            notes.add(ReadNote::NothingCloses { values, were_left_out: self.is_found(Setting::Close) });
        }
        Ok(())
    }

    /// Whether any row held a value of this setting, also one that was not counted.
    fn is_found(&self, setting: Setting) -> bool {
        self.sought.iter().any(|sought| sought.setting == setting && matches!(sought.search, Search::Found))
    }
}
