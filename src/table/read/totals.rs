//! What became of the rows, and the notes that say so.

use anyhow::{Result, ensure};

use crate::table::bind::{Meaning, Signal};
use crate::table::note::Notes;
use crate::text::prose::counted;

#[derive(Default)]
pub struct Totals {
    pub read: u64,
    pub skipped: u64,
    /// Left out by the filter, and by the layout.
    pub filtered: u64,
    pub passed_over: u64,
    pub has_opened: bool,
    pub has_closed: bool,
    pub first_skipped: Option<String>,
    /// In the columns that the filter, and the layout, look at.
    pub values_seen: Option<[String; 2]>,
}

impl Totals {
    pub fn rows(&self) -> u64 {
        self.read + self.skipped + self.filtered + self.passed_over
    }

    pub fn add(&mut self, other: Totals) {
        self.read += other.read;
        self.skipped += other.skipped;
        self.filtered += other.filtered;
        self.passed_over += other.passed_over;
        self.has_opened |= other.has_opened;
        self.has_closed |= other.has_closed;
        self.first_skipped = self.first_skipped.take().or(other.first_skipped);
        self.values_seen = self.values_seen.take().or(other.values_seen);
    }

    /// Events of which none opens are an error.
    pub fn report(&self, meaning: &Meaning, notes: &Notes) -> Result<()> {
        let [filter_values, signal_values] = self.values_seen.clone().unwrap_or_default();
        if let Some(first) = &self.first_skipped {
            let joined = if let Meaning::Route { .. } = meaning {
                ", and the route joins across the gaps"
            } else {
                ""
            };
            notes.add(format!("skipped {}{joined}; the first is {first}", counted(self.skipped, "bad row")));
        }
        if self.filtered > 0 && self.filtered == self.rows() {
            notes.add(format!("--where leaves no row; {filter_values}"));
        }
        match meaning {
            _ if self.read + self.passed_over == 0 => {}
            Meaning::Events { signal: Signal::Words { closes, .. }, .. } => {
                ensure!(self.has_opened, "no row matches --open; {signal_values}");
                if !self.has_closed && !closes.is_empty() {
                    notes.add(format!("no row matches --close; {signal_values}"));
                }
                if self.passed_over > 0 {
                    notes.add(format!(
                        "passed over {} matching neither --open nor --close",
                        counted(self.passed_over, "row")
                    ));
                }
            }
            Meaning::Events { .. } => {
                ensure!(self.has_opened, "no row opens: every amount of --change is negative")
            }
            _ => {}
        }
        Ok(())
    }
}
