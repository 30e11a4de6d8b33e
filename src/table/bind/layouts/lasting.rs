//! A row is a start or an end, and a duration.

use super::span::{MIDNIGHTS, across_midnight, advise_open_end};
use super::{Batch, Fault, Field, Layout, Leg, Row, Scanner, SpanRequest};
use crate::table::axis::{DAY, Decimal, Domain, ParseError, Parser, Position, Step, Unit, epoch_day};
use crate::table::bind::scan::{ODD, refine};
use crate::table::bind::{Cure, Flaw};
use crate::table::count::{Ending, Ends};

#[derive(Clone, Copy, PartialEq)]
pub enum Anchor {
    Start,
    End,
}

pub struct Lasting {
    pub anchor: Anchor,
    pub position: Field,
    pub duration: Field,
    pub unit: Option<Unit>,
    pub request: SpanRequest,
}

impl Layout for Lasting {
    fn positions(&self) -> Vec<&Field> {
        vec![&self.position]
    }

    fn other_columns(&self) -> Vec<usize> {
        self.duration.columns().collect()
    }

    fn read(&self, row: &mut Row, legs: &mut Vec<Leg>) -> Result<(), Fault> {
        let known = row.position(&self.position)?.position;
        let may_be_open = self.anchor == Anchor::Start;
        if may_be_open && self.request.is_open(row, &self.duration)? {
            legs.push(Leg::new(known, known, Ending::Open));
            return Ok(());
        }
        let length =
            self.length(row).map_err(|fault| if may_be_open { advise_open_end(fault) } else { fault })?;
        let shift = if self.anchor == Anchor::Start { length } else { length.negated() };
        let (domain, zone) = (row.notation.found.domain, row.notation.given.zone());
        let moved = |position: Position, shift: Decimal| match (
            position.step,
            shift.units % i128::from(DAY),
            shift.places,
        ) {
            (Step::Day, 0, 0) => {
                Some(Position { units: position.units + shift.units / i128::from(DAY), ..position })
            }
            _ => position.decimal(zone).plus(shift).map(Position::from),
        };
        let other = moved(known, shift).filter(|&other| is_on_the_line(other, domain));
        let other = other.ok_or_else(|| row.fault(&self.duration, Flaw::ParseError(ParseError::TooLarge)))?;
        let (start, end) = if self.anchor == Anchor::Start { (known, other) } else { (other, known) };

        let by_a_day = |position, days: i64| moved(position, Decimal::whole(days * DAY)).unwrap_or(position);
        let is_late = start.compare(MIDNIGHTS[1], zone).is_le() && end.compare(MIDNIGHTS[1], zone).is_gt();
        let (start, end) = match domain {
            Some(Domain::Clock) if start.units < 0 => (by_a_day(start, 1), end),
            Some(Domain::Clock) if is_late => (start, by_a_day(end, -1)),
            _ => {
                legs.push(Leg::new(start, end, Ending::Excluded));
                return Ok(());
            }
        };
        if Position::from(length).compare(MIDNIGHTS[1], zone).is_gt() {
            return Err(row.fault(&self.duration, Flaw::LongerThanADay));
        }
        if !self.request.is_overnight {
            return Err(row.fault(&self.duration, Flaw::PastMidnight).cured_by(Cure::Overnight));
        }
        legs.extend(across_midnight(start, end, Ends::Excluded));
        Ok(())
    }

    fn scan(&self, scanner: &mut Scanner, batch: &mut Batch) {
        let domain = scanner.notation.found.domain;
        let (known, lengths) = (&mut batch.starts, &mut batch.ends);
        let step = scanner.positions(&self.position, known);
        let mut length_step = match domain {
            Some(Domain::Number) => scanner.numbers(&self.duration, lengths),
            _ => scanner.durations(&self.duration, self.unit, lengths),
        };
        if step == Step::Day {
            let day = 10_i64.checked_pow(length_step.places()).and_then(|second| second.checked_mul(DAY));
            let days = |length: i64| day.filter(|day| length % day == 0).map_or(ODD, |day| length / day);
            lengths.iter_mut().for_each(|length| *length = days(*length));
            length_step = Step::Day;
        }
        (batch.step, batch.ending) = (step.max(length_step), Ending::Excluded);
        refine(known, step, batch.step);
        refine(lengths, length_step, batch.step);

        let [lowest, highest] = usual_range(domain, batch.step);
        for (start, end) in known.iter_mut().zip(lengths) {
            let is_usable = *start != ODD && *end >= 0;
            let leg = match self.anchor {
                Anchor::Start => (*start, start.saturating_add(*end)),
                Anchor::End => (start.saturating_sub(*end), *start),
            };
            (*start, *end) = if is_usable && lowest <= leg.0 && leg.1 < highest { leg } else { (ODD, ODD) };
        }
        self.request.mark_open(scanner, &self.duration, batch);
    }
}

impl Lasting {
    fn length(&self, row: &mut Row) -> Result<Decimal, Fault> {
        let length = match row.notation.found.domain {
            Some(Domain::Number) => row.read(&self.duration, Parser::number)?,
            _ => row.read(&self.duration, |notation, text, is_typed| {
                notation.duration(text, is_typed, self.unit)
            })?,
        };
        if length.units < 0 { Err(row.fault(&self.duration, Flaw::NegativeDuration)) } else { Ok(length) }
    }
}

/// The units within which a leg needs no closer look: a day of clock times, or the calendar.
fn usual_range(domain: Option<Domain>, step: Step) -> [i64; 2] {
    let days = match domain {
        Some(Domain::Calendar) => [0, 10_000].map(|year| epoch_day(year, 1, 1).unwrap_or(0)),
        Some(Domain::Clock) => [0, 1],
        _ => return [i64::MIN, i64::MAX],
    };
    let day = if step == Step::Day { 1 } else { DAY.saturating_mul(10_i64.saturating_pow(step.places())) };
    days.map(|days| days.saturating_mul(day))
}

fn is_on_the_line(position: Position, domain: Option<Domain>) -> bool {
    let step = position.step.min(Step::WHOLE);
    let [lowest, highest] = usual_range(domain.filter(|&domain| domain != Domain::Clock), step);
    position.on(step, &crate::table::axis::Zone::UTC).is_some_and(|units| (lowest..=highest).contains(&units))
}
