//! The fast path: reads a whole column onto one step. A value that it cannot vouch for is `IRREGULAR`.

mod numbers;
mod steps;
mod text;
mod times;
mod typed;

pub use steps::{coarsen, refine, usual_range};
pub use times::TimeCache;

use super::Field;
use crate::table::axis::{Domain, Mark, Parser, Position, Step, Unit};
use crate::table::sources::{Cell, Cells, Storage, Typed};
use crate::vector::vectorised;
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
    /// As a number of some unit since 1970, which time it is, if that lies within the calendar.
    #[inline(always)]
    fn since_1970(self, unit: Unit) -> Option<Self> {
        let time = self.in_seconds(unit)?;
        (0..=LAST_EPOCH_SECOND).contains(&(time.units / 10_i64.pow(time.step.places()))).then_some(time)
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
        if field.is_sum() && is_number {
            return self.numbers(field, out);
        }
        if field.is_sum() {
            out.resize(self.cells.rows(), IRREGULAR);
            return Step::WHOLE;
        }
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
        } else if let Some(unit) = unix_unit(parser) {
            let mark = if parser.options.format.is_some() { Some(b'.') } else { self.mark() };
            column.scan(out, |text, cell| number(text, cell, mark)?.since_1970(unit))
        } else if parser.options.epoch.is_none() && self.cache.prepare(parser) {
            if let Some(index) = field.single()
                && parser.options.format.is_none()
                && let Some(step) =
                    self.cache.read_column(&self.cells.text, &self.cells.columns[index].cells, &parser, out)
            {
                return step;
            }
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
        if field.is_sum() {
            return self.add_up(field, out, |scanner, _, part, out| scanner.numbers(part, out));
        }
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

    /// In seconds. There is one unit for each column.
    pub fn durations(&mut self, field: &Field, units: &[Option<Unit>], out: &mut Vec<i64>) -> Step {
        if field.is_sum() {
            return self.add_up(field, out, |scanner, index, part, out| {
                scanner.durations(part, &units[index..], out)
            });
        }
        let unit = units[0];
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

    /// `scan` is given each column by itself, with its index in the field.
    fn add_up(
        &mut self,
        field: &Field,
        out: &mut Vec<i64>,
        scan: impl Fn(&mut Self, usize, &Field, &mut Vec<i64>) -> Step,
    ) -> Step {
        out.resize(self.cells.rows(), 0);
        let mut step = Step::WHOLE;
        for (index, part) in field.parts().enumerate() {
            let mut addends = Vec::new();
            let own_step = scan(self, index, &part, &mut addends);
            refine(&mut addends, own_step, step);
            refine(out, step, own_step);
            step = step.max(own_step);
            for (sum, addend) in out.iter_mut().zip(addends) {
                let are_regular = *sum != IRREGULAR && addend != IRREGULAR;
                *sum = if are_regular { sum.checked_add(addend).unwrap_or(IRREGULAR) } else { IRREGULAR };
            }
        }
        step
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

/// The unit in which numbers count from 1970, if they do, and if such times are known to fit the line.
fn unix_unit(parser: Parser) -> Option<Unit> {
    if takes_offsets(parser) { parser.options.unix_unit() } else { None }
}

/// Makes a start irregular where it and the value beside it pass a test.
#[inline(always)]
pub fn mark_irregular(starts: &mut [i64], beside: &[i64], is_irregular: impl Fn(i64, i64) -> bool) {
    vectorised!(for (start, &other) in starts.iter_mut().zip(beside) {
        // Writing in either case leaves no branch, so that the loop vectorises.
        *start = if is_irregular(*start, other) { IRREGULAR } else { *start };
    })
}

pub fn has_irregular(starts: &[i64]) -> bool {
    vectorised!({
        let mut has_any = false;
        for &start in starts {
            has_any |= start == IRREGULAR;
        }
        has_any
    })
}
