//! The fast path: reads a whole column onto one step. A value that it cannot vouch for is `IRREGULAR`.

mod numbers;
mod steps;
mod text;
mod times;
mod typed;

pub use steps::{coarsen, refine, usual_range};
pub use times::TimeCache;

use super::Field;
use crate::table::axis::{Domain, Mark, Parser, Position, Step, TimeFormat, Unit};
use crate::table::sources::{Cell, Cells, Storage, Typed};
use numbers::{number, short_numbers};
use text::TextColumn;

/// This leaves a row to the tolerant path, which also reads this very number.
pub const IRREGULAR: i64 = i64::MIN;
/// The last second of the year 9999.
const LAST_EPOCH_SECOND: i64 = 253_402_300_799;
/// Times are read to the nanosecond.
const MAX_TIME_PLACES: u32 = 9;

/// The value of one cell.
#[derive(Clone, Copy)]
struct Scanned {
    units: i64,
    step: Step,
}

impl Scanned {
    /// As a number of seconds since 1970, whether it lies within the calendar.
    #[inline(always)]
    fn is_epoch_time(&self) -> bool {
        let places = self.step.places();
        places <= MAX_TIME_PLACES && (0..=LAST_EPOCH_SECOND).contains(&(self.units / 10_i64.pow(places)))
    }

    /// As a number of some unit, how many seconds it is.
    #[inline(always)]
    fn in_seconds(self, unit: Unit) -> Option<Self> {
        let places = self.step.places() + unit.seconds.places;
        if places > MAX_TIME_PLACES {
            return None;
        }
        Some(Self { units: self.units.checked_mul(unit.seconds.units as i64)?, step: Step::Places(places) })
    }
}

/// Each of its methods fills an empty `out` with one value for each row, and returns their step.
pub struct Scanner<'a> {
    pub cells: &'a Cells,
    pub parser: Parser<'a>,
    pub cache: &'a mut TimeCache,
}

impl<'a> Scanner<'a> {
    pub fn positions(&mut self, field: &Field, out: &mut Vec<i64>) -> Step {
        let parser = self.parser;
        if let Some(column) = self.typed(field) {
            return typed::positions(column, parser, out);
        }
        let is_number = parser.conventions.domain == Some(Domain::Number);
        if is_number && short_numbers(self.cells, field, out) {
            return Step::WHOLE;
        }

        let tolerant = |parser: &mut Parser, text: &str, is_typed| {
            let parsed = parser.position(text, is_typed).ok()?;
            // Only the whole row can tell which of two moments is meant.
            if parsed.repeat.is_some() { None } else { Some(parsed.position) }
        };
        let column = TextColumn { cells: self.cells, field, parser, tolerant };
        if is_number {
            let mark = self.mark();
            column.scan(out, |text, cell| number(text, cell, mark))
        } else if reads_epoch_seconds(parser) {
            column.scan(out, |text, cell| number(text, cell, Some(b'.')).filter(Scanned::is_epoch_time))
        } else if self.cache.prepare(parser) {
            // A format says nothing about a time that the source has spelled.
            let suits_cache = |cell: &Cell| cell.storage == Storage::Text || parser.options.format.is_none();
            column.scan(
                out,
                |text, cell| if suits_cache(cell) { self.cache.read(text, *cell, &parser) } else { None },
            )
        } else {
            column.scan(out, |_, _| None)
        }
    }

    pub fn numbers(&mut self, field: &Field, out: &mut Vec<i64>) -> Step {
        if let Some(column) = self.typed(field) {
            return typed::numbers(column, out);
        }
        if short_numbers(self.cells, field, out) {
            return Step::WHOLE;
        }
        let mark = self.mark();
        let tolerant = |parser: &mut Parser, text: &str, is_typed| {
            parser.number(text, is_typed).ok().map(Position::from)
        };
        let column = TextColumn { cells: self.cells, field, parser: self.parser, tolerant };
        column.scan(out, |text, cell| number(text, cell, mark))
    }

    /// In seconds.
    pub fn durations(&mut self, field: &Field, unit: Option<Unit>, out: &mut Vec<i64>) -> Step {
        if let Some(column) = self.typed(field) {
            return typed::durations(column, unit, out);
        }
        let mark = self.mark();
        let tolerant = |parser: &mut Parser, text: &str, is_typed| {
            parser.duration(text, is_typed, unit).ok().map(Position::from)
        };
        let column = TextColumn { cells: self.cells, field, parser: self.parser, tolerant };
        column.scan(out, |text, cell| number(text, cell, mark)?.in_seconds(unit?))
    }

    /// Decimals are quick only once their mark is settled.
    fn mark(&self) -> Option<u8> {
        self.parser.conventions.mark.map(|mark| match mark {
            Mark::Point => b'.',
            Mark::Comma => b',',
        })
    }

    fn typed(&self, field: &Field) -> Option<&'a Typed> {
        self.cells.columns[field.single()?].typed.as_ref()
    }
}

/// Whether a time with an offset is known to fit the line.
fn takes_offsets(parser: Parser) -> bool {
    parser.options.zone.is_some() || parser.conventions.has_offsets == Some(true)
}

fn reads_epoch_seconds(parser: Parser) -> bool {
    parser.options.format.as_ref().is_some_and(TimeFormat::is_epoch) && takes_offsets(parser)
}

/// Makes a start irregular where it and the value beside it pass a test.
#[inline(always)]
pub fn mark_irregular(starts: &mut [i64], beside: &[i64], is_irregular: impl Fn(i64, i64) -> bool) {
    for (start, &other) in starts.iter_mut().zip(beside) {
        // Writing in either case leaves no branch, so that the loop vectorises.
        *start = if is_irregular(*start, other) { IRREGULAR } else { *start };
    }
}
