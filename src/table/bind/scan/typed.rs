//! Scans a column that its source stores as numbers or times, without passing through text.

use super::{IRREGULAR, Scanned, takes_offsets, unix_unit, usual_range};
use crate::table::axis::{Domain, LocalTime, Parser, Step, Unit, Zone, Zoning};
use crate::table::sources::Typed;
use crate::vector::vectorised;

pub fn positions(column: &Typed, parser: Parser, out: &mut Vec<i64>) -> Step {
    let axis = &column.axis;
    let step = axis.step;
    let usual = usual_range(axis.domain, step);
    let if_usual = |units: i64| usual.contains(&units).then_some(units);

    let fits_as_it_is = match (axis.domain, &axis.zoning, &parser.options.zone) {
        (Domain::Number | Domain::Clock, ..) => true,
        (Domain::Calendar, Zoning::Utc | Zoning::Named(_), _) => takes_offsets(parser),
        (Domain::Calendar, Zoning::Local, None) => parser.conventions.has_offsets == Some(false),
        (Domain::Calendar, Zoning::Local, Some(_)) => step == Step::Day,
    };
    let line = parser.conventions.domain;
    if line == Some(axis.domain) && fits_as_it_is {
        convert(column, out, if_usual);
    } else if line != Some(Domain::Calendar) {
        convert(column, out, |_| None);
    } else if let (Domain::Number, Some(unit)) = (axis.domain, unix_unit(parser)) {
        convert(column, out, |units| Some(Scanned { units, step }.since_1970(unit)?.units));
        return Step::Places(step.places() + unit.seconds.places);
    } else if let (Domain::Calendar, Some(zone)) = (axis.domain, &parser.options.zone) {
        convert(column, out, |units| in_zone(if_usual(units)?, step, zone));
    } else {
        convert(column, out, |_| None);
    }
    step
}

pub fn numbers(column: &Typed, out: &mut Vec<i64>) -> Step {
    if column.axis.domain != Domain::Number {
        convert(column, out, |_| None);
        return Step::WHOLE;
    }
    convert(column, out, Some);
    column.axis.step
}

pub fn durations(column: &Typed, unit: Option<Unit>, out: &mut Vec<i64>) -> Step {
    let step = column.axis.step;
    match (column.axis.domain, unit) {
        (Domain::Clock, _) => {
            convert(column, out, Some);
            step
        }
        (Domain::Number, Some(unit)) => {
            convert(column, out, |units| Some(Scanned { units, step }.in_seconds(unit)?.units));
            Step::Places(step.places() + unit.seconds.places)
        }
        _ => {
            convert(column, out, |_| None);
            Step::WHOLE
        }
    }
}

/// The moment of a local time, if the clocks of the zone show that time exactly once.
fn in_zone(local: i64, step: Step, zone: &Zone) -> Option<i64> {
    let second = 10_i64.pow(step.places());
    let LocalTime::Once(moment) = zone.place(local.div_euclid(second)) else { return None };
    moment.checked_mul(second)?.checked_add(local.rem_euclid(second))
}

/// A null, and a value that `convert_one` refuses, become irregular.
#[inline(always)]
fn convert(column: &Typed, out: &mut Vec<i64>, convert_one: impl Fn(i64) -> Option<i64>) {
    out.extend_from_slice(&column.units);
    vectorised!(for units in out.iter_mut() {
        *units = convert_one(*units).unwrap_or(IRREGULAR);
    });
    if let Some(nulls) = &column.nulls {
        for row in (!nulls.inner()).set_indices() {
            out[row] = IRREGULAR;
        }
    }
}
