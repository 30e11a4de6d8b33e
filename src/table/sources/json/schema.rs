//! The keys of the first records of one array, or of JSON Lines, with a sample of those records.

use hashbrown::{HashMap, HashSet};

use super::elements::Element;
use super::record::{cell, walk};
use crate::table::axis::ParseOptions;
use crate::table::error::Result;
use crate::table::place::RowNoun;
use crate::table::sources::sample::MAX_DATA_ROWS;
use crate::table::sources::{Hints, Preview, Storage, check_width, names, rows_sampled};
use crate::text::{decode, trimmed};

/// The records in this many bytes are always scanned, so all their keys are columns.
pub const MIN_SCANNED: usize = 2 << 20;

#[derive(Default)]
pub struct Schema {
    /// The keys that lead to the array, joined by dots.
    pub path: String,
    /// The dotted keys, in the order in which they first appear.
    pub keys: Vec<String>,
    /// The length of all the records that were added.
    pub bytes_scanned: usize,
    is_in_array: bool,
    /// For each key, whether it has had a value other than null.
    has_value: HashMap<String, bool>,
    /// The first records, and later ones that give a key its first value.
    sample: Vec<String>,
}

impl Schema {
    /// An empty array has whatever columns are wanted, so that one quiet day does not spoil the files
    /// of a month.
    pub fn of_no_records(hints: &Hints) -> Self {
        let positions_expected: usize = if hints.expects_pair { 2 } else { 1 };
        let unnamed_count = positions_expected.saturating_sub(hints.position_columns.len());
        let default_keys = [String::from("start"), String::from("end")];
        let unnamed =
            default_keys.iter().filter(|key| !hints.position_columns.contains(key)).take(unnamed_count);

        let mut keys = Vec::new();
        for key in hints.position_columns.iter().chain(&hints.other_columns).chain(unnamed) {
            if names::called(&keys, key).is_empty() {
                keys.push(key.clone());
            }
        }
        Self { keys, ..Self::default() }
    }

    pub fn has_records(&self) -> bool {
        self.bytes_scanned > 0
    }

    /// The element must be an object.
    pub fn add(&mut self, element: &Element) -> Result<()> {
        if !self.has_records() {
            self.path = element.path.into();
            self.is_in_array = element.is_in_array;
        }
        let record = decode(element.text);
        let mut has_first_value = false;
        walk(&record, &mut String::new(), &mut |key, value| {
            if value.starts_with('{') {
                return;
            }
            let has_value = self.has_value.entry_ref(key).or_insert_with(|| {
                self.keys.push(key.into());
                false
            });
            if !*has_value && value != "null" {
                *has_value = true;
                has_first_value = true;
            }
        });
        let is_early = self.sample.len() < MAX_DATA_ROWS && self.bytes_scanned < MIN_SCANNED;
        if is_early || (has_first_value && self.sample.len() < 2 * MAX_DATA_ROWS) {
            self.sample.push(record.into());
        }
        self.bytes_scanned += element.text.len();
        check_width(self.keys.len())
    }

    pub fn preview(&self, options: &ParseOptions) -> Preview {
        let names = self.column_names();
        let records = self.sample.iter().take(2 * rows_sampled(names.len()));
        let rows = records.map(|record| cells_of(record, &names));
        let noun = if self.is_in_array { RowNoun::Record } else { RowNoun::Line };
        Preview::of_records(names.clone(), rows, noun, options)
    }

    /// A key that is only ever null or an object, as `trip` may be beside `trip.start`, is no column.
    fn column_names(&self) -> Vec<String> {
        let mut parents = HashSet::new();
        for key in &self.keys {
            for (dot, _) in key.match_indices('.') {
                parents.insert(&key[..dot]);
            }
        }
        let mut names = Vec::new();
        for key in &self.keys {
            let is_always_null = self.has_value.get(key) == Some(&false);
            if !(is_always_null && parents.contains(key.as_str())) {
                names.push(key.clone());
            }
        }
        names
    }
}

fn cells_of(record: &str, names: &[String]) -> Vec<(String, Storage)> {
    let mut values = HashMap::new();
    walk(record, &mut String::new(), &mut |key, value| {
        values.insert(key.to_owned(), value);
    });
    let mut cells = Vec::new();
    for name in names {
        let (text, storage) = cell(values.get(name).copied().unwrap_or_default());
        cells.push((trimmed(text.as_bytes()).into_owned(), storage));
    }
    cells
}
