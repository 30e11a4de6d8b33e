//! A row is a start and an end.

use super::{Batch, Fault, Field, Layout, Leg, Row, Scanner, SpanRequest};
use crate::table::axis::{DAY, Position, Reading, Step, Time};
use crate::table::bind::dictionary::is_same_name;
use crate::table::bind::scan::{ODD, mark_odd, refine};
use crate::table::bind::{Cure, Flaw};
use crate::table::count::{Ending, Ends};
use crate::table::sources::is_placeholder;

const STILL_OPEN: [&str; 10] =
    ["running", "open", "ongoing", "active", "now", "present", "current", "in progress", "infinity", "inf"];
/// What programs write for a time that has not come.
const ZERO_TIMES: [&str; 7] =
    ["0000-00-00", "0001-01-01", "1753-01-01", "1899-12-3", "1900-01-01", "1969-12-31", "1970-01-01"];
pub const MIDNIGHTS: [Position; 2] =
    [Position { units: 0, step: Step::WHOLE }, Position { units: DAY as i128, step: Step::WHOLE }];

pub struct Span {
    pub start: Field,
    pub end: Field,
    pub request: SpanRequest,
    pub takes_empty_ends: bool,
    /// Whether the sample suggests that the ends are really lengths.
    pub ends_look_like_lengths: bool,
}

impl Layout for Span {
    fn positions(&self) -> Vec<&Field> {
        vec![&self.start, &self.end]
    }

    fn read(&self, row: &mut Row, legs: &mut Vec<Leg>) -> Result<(), Fault> {
        let start = row.position(&self.start)?;
        let (first, ending) = (start.position, self.request.ends.into());
        if self.takes_empty_ends && self.request.is_open(row, &self.end)? {
            legs.push(Leg::new(first, first, Ending::Open));
            return Ok(());
        }
        let end = row.position(&self.end).map_err(|fault| self.advise(fault))?;
        let zone = row.notation.given.zone();
        let follows = |last: &Position| match last.step {
            Step::Day if ending == Ending::Included => first.compare(last.next(), zone).is_lt(),
            _ => first.compare(*last, zone).is_le(),
        };
        let in_order = |end: Reading| [end.position].into_iter().chain(end.repeat).find(follows);
        if let Some(last) = in_order(end) {
            legs.push(Leg::new(first, last, ending));
            return Ok(());
        }

        let backwards = row.fault(&self.end, Flaw::EndBeforeStart(row.text(&self.start)?.0.into()));
        let is_same_day = |end: &Time| {
            start.time.is_some_and(|start| start.day == end.day && start.clock.and(end.clock).is_some())
        };
        match end.time.filter(is_same_day) {
            None => return Err(self.advise(backwards)),
            Some(_) if !self.request.is_overnight => return Err(backwards.cured_by(Cure::Overnight)),
            Some(Time { day: None, .. }) if first.compare(MIDNIGHTS[1], zone).is_gt() => {
                return Err(backwards);
            }
            Some(Time { day: None, .. }) => {
                legs.extend(across_midnight(first, end.position, self.request.ends))
            }
            Some(time) => {
                let next_day = row.notation.place(Time { day: time.day.map(|day| day + 1), ..time });
                let next_day = next_day.map_err(|unread| row.fault(&self.end, Flaw::ParseError(unread)))?;
                legs.push(Leg::new(first, in_order(next_day).ok_or(backwards)?, ending));
            }
        }
        Ok(())
    }

    fn scan(&self, scanner: &mut Scanner, batch: &mut Batch) {
        let steps = [
            scanner.positions(&self.start, &mut batch.starts),
            scanner.positions(&self.end, &mut batch.ends),
        ];
        (batch.step, batch.ending) = (steps[0].max(steps[1]), self.request.ends.into());
        refine(&mut batch.starts, steps[0], batch.step);
        refine(&mut batch.ends, steps[1], batch.step);
        mark_odd(&mut batch.starts, &batch.ends, |start, end| end < start);
        self.request.mark_open(scanner, &self.end, batch);
    }
}

impl Span {
    pub fn new(start: Field, end: Field, request: &SpanRequest) -> Self {
        Self { start, end, request: request.clone(), takes_empty_ends: true, ends_look_like_lengths: false }
    }

    fn advise(&self, fault: Fault) -> Fault {
        match fault {
            _ if !self.takes_empty_ends => fault,
            _ if self.ends_look_like_lengths && fault.value.contains(char::is_numeric) => {
                fault.cured_by(Cure::Duration)
            }
            _ => advise_open_end(fault),
        }
    }
}

/// On a line of clock times, a span that passes midnight goes on from the start of the line.
pub fn across_midnight(start: Position, end: Position, ends: Ends) -> [Leg; 2] {
    [Leg::new(start, MIDNIGHTS[1], Ending::Excluded), Leg::new(MIDNIGHTS[0], end, ends.into())]
}

pub fn advise_open_end(fault: Fault) -> Fault {
    let value = fault.value.to_lowercase();
    let is_usual = is_placeholder(&value)
        || STILL_OPEN.contains(&&*value)
        || ZERO_TIMES.iter().any(|zero| value.starts_with(zero));
    match &*value {
        "" => fault,
        "0" | "-1" => fault.cured_by(Cure::OpenEnd),
        _ if is_usual => fault.cured_by(Cure::OpenEnd),
        _ if !value.contains(char::is_numeric) => fault.cured_by(Cure::PerhapsOpenEnd),
        _ => fault,
    }
}

impl SpanRequest {
    /// Whether an end or a duration says that the span is still open.
    pub(super) fn is_open(&self, row: &Row, field: &Field) -> Result<bool, Fault> {
        let is_listed = |text: &str| self.open_ends.iter().any(|open| is_same_name(text.as_bytes(), open));
        let whole = row.text(field)?.0;
        let last =
            if field.single().is_some() { whole.clone() } else { row.text(&Field::of(field.last()))?.0 };
        Ok(last.is_empty() || is_listed(&last) || is_listed(&whole))
    }

    /// A value that stands for an open end, such as `0`, may well scan as a position.
    pub(super) fn mark_open(&self, scanner: &Scanner, field: &Field, batch: &mut Batch) {
        if self.open_ends.iter().any(|open| open.contains(char::is_numeric)) {
            for (index, start) in batch.starts.iter_mut().enumerate() {
                let row = Row { cells: scanner.cells, index, notation: scanner.notation };
                *start = if self.is_open(&row, field).unwrap_or(true) { ODD } else { *start };
            }
        }
    }
}
