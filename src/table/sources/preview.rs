//! What is known of a table before it is read.

use arrow_schema::SchemaRef;

use super::{SampleRow, SourceError, Storage};
use crate::table::axis::ParseOptions;
use crate::table::place::{Numbering, RowNoun};

#[derive(Default)]
pub struct Preview {
    /// The names of the columns. There are none if the table has no header.
    pub names: Vec<String>,
    /// The number of columns.
    pub width: usize,
    /// The first rows of data. The source gives them again.
    pub sample: Vec<SampleRow>,
    pub numbering: Numbering,
    pub header_line: Option<u64>,
    /// The number of the first line that the source gives.
    pub first_line: u64,
    /// Whether `1.234` is as likely to be a whole number as a decimal, as it is where semicolons separate.
    pub doubts_points: bool,
    /// Whether another table stands above this one.
    pub follows_a_table: bool,
    /// The types of the columns, if the source stores them.
    pub schema: Option<SchemaRef>,
    /// What the source suspects to be the real cause, should the table turn out to be unreadable.
    pub obstacle: Option<SourceError>,
}

impl Preview {
    /// The preview of a source that names its columns itself, and numbers its rows from 1.
    pub fn of_records(
        names: Vec<String>,
        rows: impl Iterator<Item = Vec<(String, Storage)>>,
        noun: RowNoun,
        options: &ParseOptions,
    ) -> Self {
        let sample = (1..).zip(rows).map(|(number, cells)| SampleRow::with_storage(number, cells, options));
        Self {
            width: names.len(),
            names,
            sample: sample.collect(),
            numbering: Numbering::by(noun),
            first_line: 1,
            ..Self::default()
        }
    }

    /// The number of the header's line, or else of the first row's.
    pub fn top_line(&self) -> u64 {
        self.header_line.unwrap_or(self.first_line)
    }
}
