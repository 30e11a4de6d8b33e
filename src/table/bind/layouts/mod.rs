//! The ways in which a row can hold legs: one file each.

mod blocks;
mod event;
mod lasting;
mod route;
mod span;

use anyhow::Result;

use super::columns::Columns;
use super::filter::Filter;
use super::row::Row;
use super::scan::Scanner;
use super::{Condition, Fault, Field, choose};
use crate::table::axis::Unit;
use crate::table::count::{Batch, Ends, Leg};
use crate::table::sources::{Cells, Hints};
pub use blocks::Feature;
pub use lasting::{Anchor, Lasting};
pub use span::Span;

pub trait Layout: Send + Sync {
    fn positions(&self) -> Vec<&Field>;

    /// Adds the legs of one row, whatever it holds.
    fn read(&self, row: &mut Row, legs: &mut Vec<Leg>) -> Result<(), Fault>;

    /// The fast twin of `read`: fills the batch's columns for all rows at once, and makes the start
    /// `ODD` in any row that it cannot vouch for. Without it, every row is left to `read`.
    fn scan(&self, _: &mut Scanner, _: &mut Batch) {}

    fn other_columns(&self) -> Vec<usize> {
        Vec::new()
    }

    /// Which rows it reads, if not all.
    fn selection(&self) -> Option<&Filter> {
        None
    }

    /// A note that some of these rows deserve.
    fn remark(&self, _: &Cells) -> Option<&'static str> {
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
    pub unit: Option<Unit>,
    pub ends: Ends,
    pub is_overnight: bool,
    pub open_ends: Vec<String>,
    pub splits_blocks: bool,
}

/// What tells an event that opens from one that closes.
pub enum Signal {
    Words { opens: Vec<Condition>, closes: Vec<Condition> },
    Change(String),
}

impl Meaning {
    pub(super) fn layout(&self, columns: &mut Columns, hints: &Hints) -> Result<Box<dyn Layout>> {
        match self {
            Self::Route { column } => route::new(column.as_ref(), columns, hints),
            Self::Spans(request) => choose::spans(request, columns, hints),
            Self::Events { column, signal } => event::new(column.as_ref(), signal, columns),
        }
    }
}
