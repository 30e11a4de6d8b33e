//! Reads a table from text, JSON, a workbook, Parquet or Arrow batches.
//!
//! [`open`] takes a stream and some [`Hints`], and finds a [`Table`] in it. That has two parts:
//!
//! - The [`Preview`] holds the names of the columns and a sample of the first rows, from which the
//!   caller chooses the columns to read: the [`Projection`].
//! - The [`Source`] then gives all the rows, a *piece* at a time. A piece is a few thousand rows, which
//!   one thread turns into [`Cells`].
//!
//! A *position* is a cell that looks like a number or a time, such as `17` or `2024-03-01 09:30`. Rows
//! that hold positions are data, which is how a header or a title is told from them.

mod arrow;
mod cells;
mod error;
mod foreign;
#[cfg(any(feature = "parquet", feature = "workbook"))]
mod guard;
mod header;
mod hints;
mod json;
mod lone_row;
pub mod names;
mod note;
#[cfg(feature = "parquet")]
mod parquet;
mod preview;
mod sample;
mod start;
mod tables;
mod text;
#[cfg(feature = "workbook")]
mod workbook;

use std::fs::File;
use std::io::Read;

pub use arrow::{ReadColumns, TypedError, TypedNote, open_frame, open_stream as open_batches};
pub use cells::{Cell, Cells, Storage, Typed, retain};
pub use error::{SheetName, SourceError, TableChoice};
pub use foreign::ForeignFormat;
#[cfg(test)]
pub use hints::Tuning;
pub use hints::{Hints, Syntax};
pub use note::SourceNote;
pub use preview::Preview;
pub use sample::{SampleRow, commonest, is_placeholder, rows_sampled};
pub use tables::{TableHeader, several_tables};
pub use text::filled_lines;

use crate::stream::{self, Bytes, Stream};
use crate::table::account::Account;
use crate::table::error::Result;
use crate::table::monitor::Monitor;
use crate::table::note::Notes;
use error::read_error;

const MAX_COLUMNS: usize = 100_000;
/// The limit on the levels of nesting in a record.
pub const MAX_DEPTH: usize = 128;

/// A table that has been found, but not yet read.
pub struct Table {
    pub preview: Preview,
    pub source: Box<dyn Source>,
}

pub trait Source: Send {
    /// Fetches the next piece, if there is one, into `cells`, which have been reset.
    ///
    /// Other threads wait during the call, so most of the work is left to the job that it returns. The
    /// projection is the same in every call.
    fn next(&mut self, projection: &Projection, cells: &mut Cells) -> Result<Option<Decode>>;

    /// The rows that it passed over between its pieces.
    fn account(&self) -> Account {
        Account::default()
    }
}

/// The job that fills the columns of a piece that has been fetched.
pub type Decode = Box<dyn FnOnce(&mut Cells) -> Result<()>>;

/// The columns that a source is to fill, by their indexes. None occurs twice.
#[derive(Clone, Default)]
pub struct Projection {
    /// The columns that the count depends on. The first holds positions.
    pub needed: Vec<usize>,
    /// Further columns, whose cells are only listed.
    pub shown: Vec<usize>,
    /// The needed columns whose cells are whole positions, and so share a line.
    pub positions: Vec<usize>,
}

impl Projection {
    pub fn first_column() -> Self {
        Self { needed: vec![0], ..Self::default() }
    }

    pub fn all(&self) -> impl Iterator<Item = usize> + Clone {
        self.needed.iter().chain(&self.shown).copied()
    }

    fn position_column(&self) -> usize {
        self.needed[0]
    }
}

/// Why a table does not go on after the rows of a piece. Lines count from the start of the piece.
pub enum Stop {
    /// The row at `line` cannot be read, and cannot be skipped either.
    Broken { line: u32, cause: SourceError },
    /// Another table's header stands at `line`. In text, that is `offset` bytes into the piece. The rest
    /// of the piece is in its account.
    NextTable { line: u32, offset: usize, names: Vec<String> },
}

/// Finds a table in a stream, whose format is told from its content. `file` is the seekable file
/// behind the stream, if there is one.
pub fn open(
    stream: Stream,
    file: Option<File>,
    hints: &Hints,
    monitor: &Monitor,
    notes: &Notes,
) -> Result<Table> {
    let stream_notes = notes.clone();
    let on_notice = move |notice| stream_notes.add(SourceNote::Stream(notice));
    let bytes = Bytes::new(stream, file, on_notice).map_err(read_error)?;
    if hints.sheet.is_some() && !bytes.is_workbook() {
        notes.add(SourceNote::SheetIgnored);
    }
    let table = if bytes.is_parquet() {
        open_parquet(bytes, hints, monitor, notes)?
    } else if bytes.is_workbook() {
        open_workbook(bytes, hints, monitor, notes)?
    } else {
        open_json_or_text(bytes, hints, monitor, notes)?
    };
    check_width(table.preview.width)?;
    Ok(table)
}

pub fn check_width(columns: usize) -> Result<()> {
    if columns > MAX_COLUMNS {
        return Err(SourceError::TooManyColumns.into());
    }
    Ok(())
}

fn open_json_or_text(bytes: Bytes, hints: &Hints, monitor: &Monitor, notes: &Notes) -> Result<Table> {
    let mut rest = bytes.into_text().map_err(SourceError::Stream)?;
    let mut start = Vec::new();
    (&mut rest).take(json::DETECTION_LENGTH).read_to_end(&mut start).map_err(read_error)?;
    foreign::refuse(&start)?;
    if json::is_json(&start) {
        json::open(start, rest, hints, monitor, notes)
    } else {
        text::open(stream::rejoin(start, rest), hints, monitor, notes)
    }
}

#[cfg(feature = "parquet")]
fn open_parquet(bytes: Bytes, hints: &Hints, monitor: &Monitor, notes: &Notes) -> Result<Table> {
    let file = bytes.into_file().map_err(read_error)?;
    parquet::open(file, hints, monitor, notes)
}

#[cfg(not(feature = "parquet"))]
fn open_parquet(_: Bytes, _: &Hints, _: &Monitor, _: &Notes) -> Result<Table> {
    Err(SourceError::NoParquetFeature.into())
}

#[cfg(feature = "workbook")]
fn open_workbook(bytes: Bytes, hints: &Hints, monitor: &Monitor, notes: &Notes) -> Result<Table> {
    let file = bytes.into_file().map_err(read_error)?;
    workbook::open(file, hints, monitor, notes)
}

#[cfg(not(feature = "workbook"))]
fn open_workbook(_: Bytes, _: &Hints, _: &Monitor, _: &Notes) -> Result<Table> {
    Err(SourceError::NoWorkbookFeature.into())
}
