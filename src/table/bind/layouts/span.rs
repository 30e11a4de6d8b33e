//! A row is a start and an end.

use super::open_ends::advise_open_end;
use super::{Batch, Cells, ColumnNote, Fault, Field, Layout, Leg, RowReader, Scanner, SpanRequest, Wanted};
use crate::table::axis::{DAY, ParseError, Parsed, Position, Step, Time, Zone};
use crate::table::bind::row::lacks_its_time;
use crate::table::bind::scan::{mark_irregular, refine};
use crate::table::bind::{Cure, Flaw};
use crate::table::count::{Ending, Ends};

/// The ends of a line of clock times.
pub const DAY_START: Position = Position { units: 0, step: Step::WHOLE };
pub const DAY_END: Position = Position { units: DAY as i128, step: Step::WHOLE };

pub struct Span {
    pub start: Field,
    pub end: Field,
    pub request: SpanRequest,
    /// Whether the sample suggests that the ends are really lengths.
    pub ends_look_like_lengths: bool,
}

impl Layout for Span {
    fn positions(&self) -> Vec<&Field> {
        vec![&self.start, &self.end]
    }

    fn read(&self, row: &mut RowReader, legs: &mut Vec<Leg>) -> Result<(), Fault> {
        let start = row.start(&self.start)?;
        if lacks_its_time(row.cells, &self.start, row.index)
            && let Some(last_day) = row.day_without_time(&self.end)?
        {
            return self.read_whole_days(row, start.position, last_day, legs);
        }
        if self.may_be_open() && self.request.is_open(row, &self.end)? {
            legs.push(Leg::new(start.position, start.position, Ending::Open));
            return Ok(());
        }
        match row.position(&self.end) {
            Ok(end) => match self.leg_between(start.position, end, row.parser.options.zone()) {
                Some(leg) => legs.push(leg),
                None => self.read_overnight(row, start, end.time, legs)?,
            },
            // The clocks skip this time on the date that is written, but it may belong to the next.
            Err(fault) if fault.flaw == Flaw::Parse(ParseError::SkippedByClocks) => {
                let end = row.written_time(&self.end)?;
                if start.time.is_none_or(|start| start.day != end.day || start.clock < end.clock) {
                    return Err(fault);
                }
                self.read_overnight(row, start, Some(end), legs)?;
            }
            Err(fault) => return Err(self.advise(fault)),
        }
        Ok(())
    }

    fn open_ends(&self) -> Option<(&Field, &[Wanted])> {
        Some((&self.end, &self.request.open_ends))
    }

    fn note(&self, cells: &Cells) -> Option<ColumnNote> {
        self.start.before_last()?;
        (0..cells.rows()).any(|row| lacks_its_time(cells, &self.start, row)).then_some(ColumnNote::WholeDays)
    }

    fn scan(&self, scanner: &mut Scanner, batch: &mut Batch) {
        let start_step = scanner.positions(&self.start, &mut batch.starts);
        let end_step = scanner.positions(&self.end, &mut batch.ends);
        batch.step = start_step.max(end_step);
        batch.ending = self.request.ends.into();
        refine(&mut batch.starts, start_step, batch.step);
        refine(&mut batch.ends, end_step, batch.step);
        // An irregular end is lower than any start.
        mark_irregular(&mut batch.starts, &batch.ends, |start, end| end < start);
        self.request.mark_open_rows(scanner, &self.end, batch);
    }
}

impl Span {
    fn may_be_open(&self) -> bool {
        self.request.fixed_columns.is_none()
    }

    /// There is none if the end is before the start. Of an end that happens twice, the first that fits
    /// counts.
    fn leg_between(&self, start: Position, end: Parsed, zone: &Zone) -> Option<Leg> {
        let ends = self.request.ends;
        for end in [Some(end.position), end.repeat].into_iter().flatten() {
            let is_in_order = if ends == Ends::Included && end.step == Step::Day {
                start.compare(end.next(), zone).is_lt()
            } else {
                start.compare(end, zone).is_le()
            };
            if is_in_order {
                return Some(Leg::new(start, end, ends.into()));
            }
        }
        None
    }

    /// Reads a row that has dates but no times, as a calendar exports an event that lasts all day.
    fn read_whole_days(
        &self,
        row: &RowReader,
        start: Position,
        last_day: i64,
        legs: &mut Vec<Leg>,
    ) -> Result<(), Fault> {
        let end = row.midnight(last_day + 1);
        if end.units <= start.units {
            return Err(self.backwards(row)?);
        }
        legs.push(Leg::new(start, end, Ending::Excluded));
        Ok(())
    }

    fn backwards(&self, row: &RowReader) -> Result<Fault, Fault> {
        let start = row.text(&self.start)?.text.into_owned();
        Ok(row.fault(&self.end, Flaw::EndBeforeStart { start }))
    }

    /// Reads a span whose end, as it is written, comes before its start.
    fn read_overnight(
        &self,
        row: &mut RowReader,
        start: Parsed,
        end_time: Option<Time>,
        legs: &mut Vec<Leg>,
    ) -> Result<(), Fault> {
        let zone = row.parser.options.zone();
        let backwards = self.backwards(row)?;
        let (Some(start_time), Some(end_time)) = (start.time, end_time) else {
            return Err(self.advise(backwards));
        };
        if start_time.day != end_time.day || start_time.clock.is_none() || end_time.clock.is_none() {
            return Err(self.advise(backwards));
        }
        if !self.request.is_overnight {
            return Err(backwards.cured_by(Cure::Overnight));
        }

        if let Some(day) = end_time.day {
            let next_day = row.parser.place(Time { day: Some(day + 1), ..end_time });
            let next_day = next_day.map_err(|error| row.fault(&self.end, Flaw::Parse(error)))?;
            legs.push(self.leg_between(start.position, next_day, zone).ok_or(backwards)?);
        } else if start.position.compare(DAY_END, zone).is_le() {
            let end = row.position(&self.end)?;
            legs.extend(across_midnight(start.position, end.position, self.request.ends));
        } else {
            return Err(backwards);
        }
        Ok(())
    }

    fn advise(&self, fault: Fault) -> Fault {
        if !self.may_be_open() {
            fault
        } else if self.ends_look_like_lengths && fault.value.contains(char::is_numeric) {
            fault.cured_by(Cure::Duration)
        } else {
            advise_open_end(fault)
        }
    }
}

/// On a line of clock times, a span that passes midnight goes on from the start of the line.
pub fn across_midnight(start: Position, end: Position, ends: Ends) -> [Leg; 2] {
    [Leg::new(start, DAY_END, Ending::Excluded), Leg::new(DAY_START, end, ends.into())]
}
