//! The ways in which a row can hold legs: one file each.

mod blocks;
mod duration;
mod event;
mod open_ends;
mod route;
mod span;

pub use blocks::{BLOCK_COLUMNS, Feature};
pub use duration::{Anchor, Lasting, Length};
pub use span::Span;

use super::columns::Columns;
use super::filter::Filter;
use super::row::RowReader;
use super::scan::Scanner;
use super::{ColumnNote, Fault, Field, Test, Wanted, choose};
use crate::table::axis::{ParseOptions, Unit};
use crate::table::count::{Batch, Ends, Leg};
use crate::table::error::Result;
use crate::table::sources::Cells;

pub trait Layout: Send + Sync {
    fn positions(&self) -> Vec<&Field>;

    /// Adds the legs of one row, whatever it holds.
    fn read(&self, row: &mut RowReader, legs: &mut Vec<Leg>) -> Result<(), Fault>;

    /// The fast twin of `read`. It fills the batch's columns for all rows at once, and makes the start
    /// `IRREGULAR` in any row that it cannot vouch for. If it fills nothing, every row is left to `read`.
    fn scan(&self, scanner: &mut Scanner, batch: &mut Batch);

    fn other_columns(&self) -> Vec<usize> {
        Vec::new()
    }

    /// Which rows it reads, if not all.
    fn selection(&self) -> Option<&Filter> {
        None
    }

    /// The values that mean still open, and the field in which they may stand.
    fn open_ends(&self) -> Option<(&Field, &[Wanted])> {
        None
    }

    /// Which end the rows give, if they give one end and a length.
    fn anchor(&self) -> Option<Anchor> {
        None
    }

    /// A note that some of these rows deserve.
    fn note(&self, _: &Cells) -> Option<ColumnNote> {
        None
    }
}

/// What a row is, with the columns that the user has given.
pub enum Meaning {
    Route { column: Option<String> },
    Spans(SpanRequest),
    Events { column: Option<String>, signal: Signal },
}

#[derive(Clone)]
pub struct SpanRequest {
    pub start: Option<String>,
    pub end: Option<String>,
    pub duration: Option<String>,
    /// The columns that a file format fixes. Both are then always filled.
    pub fixed_columns: Option<SpanColumns>,
    pub unit: Option<Unit>,
    pub ends: Ends,
    pub is_overnight: bool,
    pub open_ends: Vec<Wanted>,
}

#[derive(Clone, Copy)]
pub struct SpanColumns {
    pub start: usize,
    pub end: usize,
    pub blocks: Blocks,
}

/// What to count of a span that lists its blocks, as a gene lists its exons.
#[derive(Clone, Copy, PartialEq)]
pub enum Blocks {
    WholeSpan,
    EachBlock,
}

/// What tells an event that opens from one that closes.
pub enum Signal {
    Words { opens: Vec<Test>, closes: Vec<Test> },
    Change(String),
}

impl Meaning {
    /// A route runs along a track, and BED along a chromosome.
    pub(super) fn may_be_about_time(&self) -> bool {
        match self {
            Self::Route { .. } => false,
            Self::Spans(request) => request.fixed_columns.is_none(),
            Self::Events { .. } => true,
        }
    }

    pub(super) fn layout(&self, columns: &mut Columns, options: &ParseOptions) -> Result<Box<dyn Layout>> {
        match self {
            Self::Route { column } => route::new(column.as_deref(), columns, options),
            Self::Spans(request) => choose::spans(request, columns, options),
            Self::Events { column, signal } => event::new(column.as_deref(), signal, columns),
        }
    }
}
