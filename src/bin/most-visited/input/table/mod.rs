//! Reads positions from a table, as people and programs save them.

mod columns;
mod header;
mod plain;
mod plain_cell;
mod plain_line;
mod rows;
mod sample;
mod separator;
mod shape;
mod split;
mod total;

use std::ops::Range;

use anyhow::Result;
use memchr::memrchr2;

use super::chunks::Chunks;
use super::source::Source;
use crate::axis::{Notation, Position, Reading, Step};
use plain::{Batch, Plan};
use rows::Rows;
use shape::Shape;
use total::LastLine;

/// What to read from a table. Columns are given by name or by number from 1.
#[derive(Clone, Default)]
pub struct Request {
    /// Whether a row holds a start and an end, rather than one point of a route.
    pub spans: bool,
    /// The start of a span, or the point of a route.
    pub start: Option<String>,
    pub end: Option<String>,
    pub weight: Option<String>,
    pub group: Option<String>,
    pub bed: bool,
    pub skip_bad: bool,
    pub notation: Notation,
}

/// One row. A point of a route, like an open span, has no end.
pub struct Record<'a> {
    pub group: &'a [u8],
    pub start: Reading,
    pub end: Option<Reading>,
    pub weight: u64,
}

/// Many good rows on one step, column by column. A column that the table lacks is empty.
pub struct Columns<'a> {
    pub step: Step,
    pub lowest: Position,
    pub highest: Position,
    pub starts: &'a [i64],
    pub ends: &'a [i64],
    pub weights: &'a [u64],
    groups: &'a [Range<u32>],
    text: &'a [u8],
}

impl Columns<'_> {
    /// The rows, split wherever the group changes.
    pub fn by_group(&self) -> impl Iterator<Item = (&[u8], Range<usize>)> {
        let name =
            |row: usize| self.groups.get(row).map(|name| &self.text[name.start as usize..name.end as usize]);
        let mut end = 0;
        std::iter::from_fn(move || {
            let first = Some(end).filter(|&first| first < self.starts.len())?;
            end = (first + 1..self.groups.len())
                .find(|&row| name(row) != name(first))
                .unwrap_or(self.starts.len());
            Some((name(first).unwrap_or_default(), first..end))
        })
    }
}

pub struct EndBeforeStart;

/// Takes the rows of a table in their order.
pub trait Sink: Send {
    fn add(&mut self, record: Record) -> Result<(), EndBeforeStart>;
    fn add_all(&mut self, columns: Columns);
}

/// What reading found out, besides the rows.
pub struct Summary {
    pub notation: Notation,
    pub notes: Vec<String>,
}

pub fn read(source: Source, request: &Request, sink: &mut impl Sink) -> Result<Summary> {
    read_chunks(Chunks::new(source, after_last_line), request, sink, true)
}

/// Reads in tiny chunks, with or without the fast path, for tests that compare the two.
#[cfg(test)]
pub fn read_in(
    size: usize,
    fast: bool,
    source: Source,
    request: &Request,
    sink: &mut impl Sink,
) -> Result<Summary> {
    read_chunks(Chunks::new(source, after_last_line).of_size(size), request, sink, fast)
}

fn read_chunks(mut chunks: Chunks, request: &Request, sink: &mut impl Sink, fast: bool) -> Result<Summary> {
    let (shape, summary) = Shape::settle(&mut chunks, request)?;
    let plan = Plan::new(&shape, &summary.notation).filter(|_| fast);
    let mut rows = Rows::new(shape, summary, request, sink);
    let mut last_line = LastLine::default();
    chunks.for_each(
        |chunk, batch: &mut Batch| plan.iter().for_each(|plan| batch.scan(chunk, plan)),
        |chunk, batch| {
            last_line.follow(chunk);
            let mut done = 0;
            for (bytes, columns) in batch.stretches(chunk) {
                rows.feed(&chunk[done..bytes.start])?;
                done = bytes.start;
                if !rows.is_between_rows() {
                    break;
                }
                rows.add_all(columns);
                done = bytes.end;
            }
            rows.feed(&chunk[done..])
        },
    )?;
    let mut summary = rows.finish()?;
    summary.notes.extend(last_line.note());
    Ok(summary)
}

/// A CR at the very end may be half of a CRLF, so it is not cut after.
fn after_last_line(text: &[u8]) -> Option<usize> {
    memrchr2(b'\n', b'\r', text.strip_suffix(b"\r").unwrap_or(text)).map(|end| end + 1)
}
