//! A row is a start or an end, and a duration.

use std::ops::Range;

use super::open_ends::advise_open_end;
use super::span::{DAY_END, across_midnight};
use super::{Batch, Fault, Field, Layout, Leg, RowReader, Scanner, SpanRequest, Wanted};
use crate::table::axis::{DAY, Decimal, Domain, ParseError, Position, Step, Unit, Zone};
use crate::table::bind::scan::{IRREGULAR, refine, usual_range};
use crate::table::bind::{Cure, Flaw};
use crate::table::count::{Ending, Ends};

/// Which end of a span the row gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Start,
    End,
}

impl Anchor {
    pub fn of(self, leg: &Leg) -> Position {
        if self == Self::Start { leg.start } else { leg.end }
    }
}

pub struct Lasting {
    pub anchor: Anchor,
    pub position: Field,
    pub length: Length,
    pub request: SpanRequest,
}

pub enum Length {
    /// The columns are added up. Each has a unit of its own, for bare numbers.
    Columns { field: Field, units: Vec<Option<Unit>> },
    /// It is the same in every row: a number, or on a line of times so many seconds.
    Constant { text: String, length: Decimal },
}

impl Layout for Lasting {
    fn positions(&self) -> Vec<&Field> {
        vec![&self.position]
    }

    fn other_columns(&self) -> Vec<usize> {
        self.length_field().map(|field| field.columns().collect()).unwrap_or_default()
    }

    fn open_ends(&self) -> Option<(&Field, &[Wanted])> {
        Some((self.length_field()?, &self.request.open_ends))
    }

    fn anchor(&self) -> Option<Anchor> {
        Some(self.anchor)
    }

    fn read(&self, row: &mut RowReader, legs: &mut Vec<Leg>) -> Result<(), Fault> {
        let may_be_open = self.anchor == Anchor::Start;
        let given =
            if may_be_open { row.start(&self.position)? } else { row.position(&self.position)? }.position;
        if may_be_open
            && let Some(field) = self.length_field()
            && self.request.is_open(row, field)?
        {
            legs.push(Leg::new(given, given, Ending::Open));
            return Ok(());
        }
        let length = match self.length(row) {
            Ok(length) => length,
            Err(fault) if may_be_open => return Err(advise_open_end(fault)),
            Err(fault) => return Err(fault),
        };

        let domain = row.parser.conventions.domain;
        let shift = if self.anchor == Anchor::Start { length } else { length.negated() };
        let other = match moved(given, shift, row.parser.options.zone()) {
            Some(other) if is_on_the_line(other, domain) => other,
            _ => return Err(self.fault_in_length(row, Flaw::Parse(ParseError::TooLarge))),
        };
        let leg = match self.anchor {
            Anchor::Start => Leg::new(given, other, Ending::Excluded),
            Anchor::End => Leg::new(other, given, Ending::Excluded),
        };
        if domain == Some(Domain::Clock) {
            return self.add_on_the_clock(row, leg, length, legs);
        }
        legs.push(leg);
        Ok(())
    }

    fn scan(&self, scanner: &mut Scanner, batch: &mut Batch) {
        let domain = scanner.parser.conventions.domain;
        // The columns of starts and ends first take the positions and the lengths.
        let positions = &mut batch.starts;
        let lengths = &mut batch.ends;
        let position_step = scanner.positions(&self.position, positions);
        let mut length_step = match &self.length {
            Length::Constant { length, .. } => {
                lengths.resize(positions.len(), length.units.try_into().unwrap_or(IRREGULAR));
                Step::Places(length.places)
            }
            Length::Columns { field, .. } if domain == Some(Domain::Number) => {
                scanner.numbers(field, lengths)
            }
            Length::Columns { field, units } => scanner.durations(field, units, lengths),
        };
        if position_step == Step::Day {
            convert_to_days(lengths, length_step);
            length_step = Step::Day;
        }
        batch.step = position_step.max(length_step);
        batch.ending = Ending::Excluded;
        refine(positions, position_step, batch.step);
        refine(lengths, length_step, batch.step);

        let Range { start: lowest, end: beyond } = usual_range(domain.unwrap_or(Domain::Number), batch.step);
        for (position, length) in positions.iter_mut().zip(lengths) {
            let (start, end) = match self.anchor {
                Anchor::Start => (*position, position.saturating_add(*length)),
                Anchor::End => (position.saturating_sub(*length), *position),
            };
            let is_regular = *position != IRREGULAR && *length >= 0 && lowest <= start && end < beyond;
            *position = if is_regular { start } else { IRREGULAR };
            *length = end;
        }
        if let Some(field) = self.length_field() {
            self.request.mark_open_rows(scanner, field, batch);
        }
    }
}

impl Lasting {
    fn length_field(&self) -> Option<&Field> {
        if let Length::Columns { field, .. } = &self.length { Some(field) } else { None }
    }

    fn fault_in_length(&self, row: &RowReader, flaw: Flaw) -> Fault {
        match &self.length {
            Length::Columns { field, .. } => row.fault(field, flaw),
            Length::Constant { text, .. } => {
                Fault { value: text.clone(), ..row.fault(&Field::default(), flaw) }
            }
        }
    }

    fn length(&self, row: &mut RowReader) -> Result<Decimal, Fault> {
        let length = match &self.length {
            Length::Constant { length, .. } => *length,
            Length::Columns { field, .. } if row.parser.conventions.domain == Some(Domain::Number) => {
                row.number(field)?
            }
            Length::Columns { field, units } => row.duration(field, units)?,
        };
        if length.units < 0 {
            return Err(self.fault_in_length(row, Flaw::NegativeDuration));
        }
        Ok(length)
    }

    /// With no dates, a leg that crosses midnight wraps around the day.
    fn add_on_the_clock(
        &self,
        row: &RowReader,
        leg: Leg,
        length: Decimal,
        legs: &mut Vec<Leg>,
    ) -> Result<(), Fault> {
        let Leg { mut start, mut end, .. } = leg;
        let zone = row.parser.options.zone();
        if start.units < 0 {
            start = moved(start, Decimal::whole(DAY), zone).unwrap_or(start);
        } else if start.compare(DAY_END, zone).is_le() && end.compare(DAY_END, zone).is_gt() {
            end = moved(end, Decimal::whole(-DAY), zone).unwrap_or(end);
        } else {
            legs.push(leg);
            return Ok(());
        }
        if Position::from(length).compare(DAY_END, zone).is_gt() {
            return Err(self.fault_in_length(row, Flaw::LongerThanADay));
        }
        if !self.request.is_overnight {
            return Err(self.fault_in_length(row, Flaw::PastMidnight).cured_by(Cure::Overnight));
        }
        legs.extend(across_midnight(start, end, Ends::Excluded));
        Ok(())
    }
}

/// Whole days from a date give a date.
fn moved(position: Position, shift: Decimal, zone: &Zone) -> Option<Position> {
    let day = i128::from(DAY);
    if position.step == Step::Day && shift.places == 0 && shift.units % day == 0 {
        return Some(Position { units: position.units + shift.units / day, ..position });
    }
    position.decimal(zone).plus(shift).map(Position::from)
}

/// A length that is no whole number of days becomes irregular.
fn convert_to_days(lengths: &mut [i64], step: Step) {
    let day = 10_i64.checked_pow(step.places()).and_then(|second| second.checked_mul(DAY));
    for length in lengths {
        *length = match day {
            Some(day) if *length % day == 0 => *length / day,
            _ => IRREGULAR,
        };
    }
}

/// Whether a position fits 64 bits and, if it has a date, the calendar.
fn is_on_the_line(position: Position, domain: Option<Domain>) -> bool {
    let step = position.step.min(Step::WHOLE);
    let Some(units) = position.on(step, &Zone::UTC) else { return false };
    let calendar = usual_range(Domain::Calendar, step);
    domain != Some(Domain::Calendar) || (calendar.start..=calendar.end).contains(&units)
}
