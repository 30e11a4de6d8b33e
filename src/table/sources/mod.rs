//! Each source gives the names of a table's columns, and then its cells, a piece at a time.

mod cells;
#[cfg(any(feature = "parquet", feature = "workbook"))]
mod guard;
mod header;
mod json;
mod lone_row;
pub mod names;
#[cfg(feature = "parquet")]
mod parquet;
mod sample;
mod tables;
mod text;
#[cfg(feature = "workbook")]
mod workbook;

use std::io::{Cursor, Read};

use anyhow::{Result, ensure};

pub use cells::{Cell, Cells, Stop, Storage, retain};
pub use sample::{Line, commonest, is_placeholder};
pub use tables::several_tables;

use crate::stream::chunks::Chunks;
use crate::stream::{Bytes, Input};
use crate::table::axis::ParseOptions;
use crate::table::note::Notes;

const MAX_COLUMNS: usize = 100_000;
const MAX_DEPTH: usize = 128;
const MAX_CELLS_SAMPLED: usize = 1 << 20;

/// What the user is looking for, as far as it helps to find the table.
#[derive(Clone, Default)]
pub struct Hints {
    /// The columns given for positions, and for anything else, by name or number.
    pub positions: Vec<String>,
    pub others: Vec<String>,
    /// Whether a start and an end are wanted.
    pub is_pair: bool,
    /// Whether one column could be enough.
    pub is_single: bool,
    pub is_bed: bool,
    pub sheet: Option<String>,
    /// Words that stand for a position, and so make no header.
    pub open_ends: Vec<String>,
    pub spelling: ParseOptions,
    /// Leaves out every fast path, for the tests that compare the two.
    pub is_tolerant_only: bool,
}

/// What is known of a table before it is read.
#[derive(Default)]
pub struct Preview {
    /// Empty if there is no header.
    pub names: Vec<String>,
    pub width: usize,
    /// The first rows of data. The source gives them again.
    pub sample: Vec<Line>,
    /// What stands before a row's number in a message, such as `line`.
    pub row_noun: String,
    pub header_line: Option<u64>,
    /// The number of the first row that the source gives.
    pub first_line: u64,
    /// Where semicolons separate, `1.234` is as likely to be a whole number.
    pub doubts_points: bool,
    /// Whether another table stands above it.
    pub follows_a_table: bool,
    /// Whether its rows are the cells of one row.
    pub is_lone_row: bool,
}

impl Preview {
    /// For a source that names its columns itself, and numbers its rows from 1.
    fn of_records(
        names: Vec<String>,
        sample: impl Iterator<Item = Vec<(String, Storage)>>,
        row_noun: &str,
        hints: &Hints,
    ) -> Self {
        let sample = (1..).zip(sample).map(|(number, row)| Line::typed(number, row, hints)).collect();
        Self {
            width: names.len(),
            names,
            sample,
            row_noun: row_noun.into(),
            first_line: 1,
            ..Self::default()
        }
    }

    /// The number of the header's line, or else of the first row's.
    pub fn top_line(&self) -> u64 {
        self.header_line.unwrap_or(self.first_line)
    }
}

impl Line {
    fn typed(number: u64, row: Vec<(String, Storage)>, hints: &Hints) -> Self {
        let (cells, forms) = row.into_iter().unzip();
        Self { forms, ..Self::new(number, cells, &hints.spelling) }
    }
}

pub trait Source: Send {
    /// Fetches the next piece, if there is one, into empty `cells`. Other threads wait meanwhile, so
    /// the work is best left to the job that it returns. `wanted` is the same each time: the columns
    /// to fill, of which the first holds positions.
    fn next(&mut self, wanted: &[usize], cells: &mut Cells) -> Result<Option<Decode>>;
}

pub type Decode = Box<dyn FnOnce(&mut Cells) -> Result<()>>;
pub type Table = (Preview, Box<dyn Source>);

/// Tells the kind of source from the content.
pub fn open(input: &Input, hints: &Hints, notes: &Notes) -> Result<Table> {
    let bytes = input.open(notes)?;
    if hints.sheet.is_some() && !bytes.is_workbook() {
        notes.add("--sheet is ignored, for this is not a workbook");
    }
    let table = match bytes {
        #[cfg(feature = "parquet")]
        _ if bytes.is_parquet() => parquet::open(bytes.into_file()?, &input.name(), hints, notes)?,
        #[cfg(not(feature = "parquet"))]
        _ if bytes.is_parquet() => {
            anyhow::bail!("this is a Parquet file, and this build lacks the Cargo feature `parquet`")
        }
        #[cfg(feature = "workbook")]
        _ if bytes.is_workbook() => workbook::open(bytes.into_file()?, &input.name(), hints, notes)?,
        #[cfg(not(feature = "workbook"))]
        _ if bytes.is_workbook() => {
            anyhow::bail!(
                "this is a workbook or another archive, and this build lacks the Cargo feature `workbook`"
            )
        }
        _ => open_json_or_text(bytes, hints, notes)?,
    };
    check_width(table.0.width)?;
    Ok(table)
}

fn open_json_or_text(bytes: Bytes, hints: &Hints, notes: &Notes) -> Result<Table> {
    let (mut text, mut start) = (bytes.into_text()?, Vec::new());
    (&mut text).take(json::TELLING).read_to_end(&mut start)?;
    let (is_json, text) = (json::begins(&start), Box::new(Cursor::new(start).chain(text)));
    if is_json { json::open(text, hints, notes) } else { text::open(Chunks::new(text), hints, notes) }
}

fn check_width(columns: usize) -> Result<()> {
    ensure!(columns <= MAX_COLUMNS, "the table is over the limit of 100,000 columns");
    Ok(())
}

/// Fewer of a wide table, whose empty cells take no room in the file but do in a sample.
fn rows_sampled(width: usize) -> usize {
    (MAX_CELLS_SAMPLED / width.max(1)).clamp(1, sample::ROWS_SAMPLED)
}

#[cfg(test)]
pub use text::open as open_text;
