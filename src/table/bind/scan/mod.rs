//! The fast path: reads a whole column onto one step. A value that it cannot vouch for is `ODD`.

mod numbers;
mod steps;
mod times;

use super::Field;
use crate::table::axis::{Decimal, Domain, Kind, LocalTime, Mark, Parser, Position, Step, Unit};
use crate::table::sources::{Cell, Cells, Storage};
use crate::text::trimmed;
use numbers::{number, short_numbers};
pub use steps::{coarsen, refine};
pub use times::Memo;

/// Leaves a row to the tolerant path, which also reads this very number.
pub const ODD: i64 = i64::MIN;
/// The last second of the year 9999.
const LAST_EPOCH: i64 = 253_402_300_799;

type Scanned = Option<(i64, Step)>;

pub struct Scanner<'a> {
    pub cells: &'a Cells,
    pub notation: Parser<'a>,
    pub memo: &'a mut Memo,
}

impl Scanner<'_> {
    pub fn positions(&mut self, field: &Field, out: &mut Vec<i64>) -> Step {
        let (notation, mark) = (self.notation, self.mark());
        let Parser { given, found, .. } = notation;
        let tolerant = |notation: &mut Parser, text: &str, is_typed| {
            notation
                .position(text, is_typed)
                .ok()
                .filter(|reading| reading.repeat.is_none())
                .map(|reading| reading.position)
        };
        let takes_offsets = given.zone.is_some() || found.has_offsets == Some(true);
        let is_epoch = given.format.as_ref().is_some_and(|format| format.is_epoch()) && takes_offsets;
        let in_calendar = |&(units, step): &(i64, Step)| {
            step.places() <= 9 && (0..=LAST_EPOCH).contains(&(units / 10_i64.pow(step.places())))
        };
        let typed = self.typed(field, out, |kind, units, step| match (found.domain?, kind, &given.zone) {
            (Domain::Number, Kind::Number, _) | (Domain::Clock, Kind::Clock, _) => Some(units),
            (Domain::Calendar, Kind::Number, _) => (is_epoch && in_calendar(&(units, step))).then_some(units),
            (Domain::Calendar, Kind::Utc, _) => takes_offsets.then_some(units),
            (Domain::Calendar, Kind::Local, None) => (found.has_offsets == Some(false)).then_some(units),
            (Domain::Calendar, Kind::Local, Some(_)) if step == Step::Day => Some(units),
            (Domain::Calendar, Kind::Local, Some(zone)) => {
                let second = 10_i64.pow(step.places());
                let LocalTime::Once(moment) = zone.place(units.div_euclid(second)) else { return None };
                moment.checked_mul(second)?.checked_add(units.rem_euclid(second))
            }
            _ => None,
        });
        let (cells, memo) = (self.cells, &mut *self.memo);
        let pass = Pass { cells, field, notation, tolerant };
        // A format says nothing about a typed time.
        let suits_memo = |cell: &Cell| cell.form == Storage::Text || given.format.is_none();
        typed.unwrap_or_else(|| match found.domain {
            Some(Domain::Number) if short_numbers(cells, field, out) => Step::WHOLE,
            Some(Domain::Number) => pass.run(out, |text, cell| number(text, cell, mark)),
            _ if is_epoch => pass.run(out, |text, cell| number(text, cell, Some(b'.')).filter(in_calendar)),
            _ if memo.prepare(notation) => {
                pass.run(
                    out,
                    |text, cell| if suits_memo(cell) { memo.read(text, *cell, &notation) } else { None },
                )
            }
            _ => pass.run(out, |_, _| None),
        })
    }

    pub fn numbers(&mut self, field: &Field, out: &mut Vec<i64>) -> Step {
        let mark = self.mark();
        let tolerant = |notation: &mut Parser, text: &str, is_typed| {
            notation.number(text, is_typed).ok().map(Position::from)
        };
        match self.typed(field, out, |kind, units, _| (kind == Kind::Number).then_some(units)) {
            Some(step) => step,
            None if short_numbers(self.cells, field, out) => Step::WHOLE,
            None => Pass { cells: self.cells, field, notation: self.notation, tolerant }
                .run(out, |text, cell| number(text, cell, mark)),
        }
    }

    /// In seconds.
    pub fn durations(&mut self, field: &Field, unit: Option<Unit>, out: &mut Vec<i64>) -> Step {
        let mark = self.mark();
        let in_seconds = |(amount, step): (i64, Step)| {
            let Unit(Decimal { units, places }) = unit?;
            let places = Some(step.places() + places).filter(|&places| places <= 9)?;
            Some((amount.checked_mul(units as i64)?, Step::Places(places)))
        };
        let tolerant = |notation: &mut Parser, text: &str, is_typed| {
            notation.duration(text, is_typed, unit).ok().map(Position::from)
        };
        let typed = self.typed(field, out, |kind, units, step| match kind {
            Kind::Number => in_seconds((units, step)).map(|seconds| seconds.0),
            Kind::Clock => Some(units),
            _ => None,
        });
        let kind = self.cells.columns[field.last()].typed.as_ref().map(|typed| typed.kind);
        match (typed, kind, unit) {
            (Some(step), Some(Kind::Number), Some(unit)) => Step::Places(step.places() + unit.0.places),
            (Some(step), ..) => step,
            _ => Pass { cells: self.cells, field, notation: self.notation, tolerant }
                .run(out, |text, cell| in_seconds(number(text, cell, mark)?)),
        }
    }

    /// Decimals are quick only once their mark is settled.
    fn mark(&self) -> Option<u8> {
        self.notation.found.mark.map(|mark| if mark == Mark::Point { b'.' } else { b',' })
    }

    /// Takes a typed column as it is, if the field is one.
    fn typed(
        &self,
        field: &Field,
        out: &mut Vec<i64>,
        take: impl Fn(Kind, i64, Step) -> Option<i64>,
    ) -> Option<Step> {
        let typed = self.cells.columns[field.single()?].typed.as_ref()?;
        out.extend(typed.units.iter().map(|&units| take(typed.kind, units, typed.step).unwrap_or(ODD)));
        out.iter_mut().zip(&typed.nulls).filter(|(_, is_null)| **is_null).for_each(|(units, _)| *units = ODD);
        Some(typed.step)
    }
}

/// One pass down a field.
struct Pass<'a, T> {
    cells: &'a Cells,
    field: &'a Field,
    notation: Parser<'a>,
    /// Reads a cell in any spelling, given whether it is typed.
    tolerant: T,
}

impl<T: Fn(&mut Parser, &str, bool) -> Option<Position>> Pass<'_, T> {
    /// Tries `quick` on each cell and then `tolerant`, which counts only if it learns nothing new.
    #[inline(never)]
    fn run(self, out: &mut Vec<i64>, mut quick: impl FnMut(&[u8], &Cell) -> Scanned) -> Step {
        let Self { cells, field, notation, tolerant } = self;
        let joined = field.single().is_none().then(|| join(cells, field));
        let (text, column) = match &joined {
            Some(joined) => (&joined.text[..], &joined.columns[0].cells),
            None => (&cells.text[..], &cells.columns[field.last()].cells),
        };
        let slowly = |cell: &Cell| {
            let mut trial = notation;
            let position = tolerant(&mut trial, &trimmed(&text[cell.bytes()]), cell.form == Storage::Typed)?;
            (trial.found == notation.found).then_some((position.units.try_into().ok()?, position.step))
        };
        let (mut step, mut done) = (Step::Day, 0);
        out.resize(column.len(), ODD);
        loop {
            let mut misfit = None;
            for (units, cell) in out[done..].iter_mut().zip(&column[done..]) {
                match quick(text, cell) {
                    Some(value) if value.1 == step => (*units, done) = (value.0, done + 1),
                    value => {
                        misfit = value;
                        break;
                    }
                }
            }
            let Some(cell) = column.get(done) else { return step };
            (step, done) = (put(misfit.or_else(|| slowly(cell)), &mut out[..=done], step), done + 1);
        }
    }
}

/// Makes a value the last of a column on `step`, and returns the column's step after that.
#[inline(never)]
fn put(value: Scanned, column: &mut [i64], step: Step) -> Step {
    let (Some((units, own)), [earlier @ .., last]) = (value, column) else { return step };
    *last = units;
    refine(std::slice::from_mut(last), own, step);
    refine(earlier, step, own);
    step.max(own)
}

fn join(cells: &Cells, field: &Field) -> Cells {
    let (mut joined, mut text) = (Cells::default(), Vec::new());
    joined.reset(&[0]);
    for row in 0..cells.rows() {
        text.clear();
        let mut form = Storage::Text;
        for (part, own_form) in field.columns().map(|column| cells.get(column, row)) {
            let is_bare = part
                .first()
                .zip(part.last())
                .is_some_and(|(a, z)| a.is_ascii_graphic() && z.is_ascii_graphic());
            let part = if is_bare { &part } else { &trimmed(&part).as_bytes().to_vec().into() };
            if part.is_empty() {
                text.clear();
                break;
            }
            text.extend((!text.is_empty()).then_some(b' '));
            text.extend_from_slice(part);
            form = if own_form == Storage::Typed { own_form } else { form };
        }
        joined.push(0, &text, form);
    }
    joined.seal();
    joined
}

/// Makes a start odd where it and the value beside it fail a test.
#[inline(always)]
pub fn mark_odd(starts: &mut [i64], beside: &[i64], is_odd: impl Fn(i64, i64) -> bool) {
    for (start, &other) in starts.iter_mut().zip(beside) {
        *start = if is_odd(*start, other) { ODD } else { *start };
    }
}
