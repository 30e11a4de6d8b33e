//! Parses the values of one file as positions, numbers and durations.

use super::conventions::{Candidate, choose};
use super::time::ZoneName;
use super::{
    Ambiguity, Axis, Conventions, DAY, DateOrder, Decimal, Domain, Epoch, LocalTime, Mark, NANOS, ParseError,
    Position, Step, Time, TimeFormat, Unit, Zone, Zoning, duration, number, time,
};

/// What the user has said about how values are written.
#[derive(Clone, Debug, Default)]
pub struct ParseOptions {
    pub format: Option<TimeFormat>,
    pub epoch: Option<Epoch>,
    pub zone: Option<Zone>,
    pub mark: Option<Mark>,
}

/// What a text looks like, whichever conventions its file follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueType {
    Number,
    Date,
    DateAndTime,
    Clock,
}

/// Parses values, and learns from them.
///
/// Parsing a value records in `conventions` what that value shows: after `1,5`, the decimal mark is a
/// comma. To try a value without keeping what it shows, parse it with a copy.
///
/// A value `is_typed` if its source stores it as a number or a time rather than as text. It is then
/// written as a plain decimal or in ISO 8601, whatever the conventions and the user's format are.
#[derive(Clone, Copy)]
pub struct Parser<'a> {
    pub options: &'a ParseOptions,
    pub conventions: Conventions,
    /// Whether `1.234` is ambiguous, as it is in a file separated by semicolons. If not, it shows that
    /// the decimal mark is a point.
    pub doubts_points: bool,
}

/// A value that was parsed as a position.
#[derive(Clone, Copy)]
pub struct Parsed {
    pub position: Position,
    /// The second occurrence of a local time that happens twice, because the clocks go back.
    pub repeat: Option<Position>,
    /// The time as it was written. A number has none.
    pub time: Option<Time>,
}

impl ValueType {
    pub fn domain(self) -> Domain {
        match self {
            Self::Number => Domain::Number,
            Self::Date | Self::DateAndTime => Domain::Calendar,
            Self::Clock => Domain::Clock,
        }
    }

    fn of(time: Time) -> Self {
        if time.day.is_none() {
            Self::Clock
        } else if time.clock.is_none() {
            Self::Date
        } else {
            Self::DateAndTime
        }
    }
}

impl ParseOptions {
    /// What a text looks like, if it could be a position at all.
    pub fn type_of(&self, text: &str) -> Option<ValueType> {
        if let Some(format) = &self.format
            && let Ok(time) = format.parse(text)
        {
            return Some(ValueType::of(time));
        }
        if number::parse(text, Mark::Point).is_some() || number::parse(text, Mark::Comma).is_some() {
            return Some(ValueType::Number);
        }
        let times = time::parse(text);
        times.month_first.or(times.day_first).map(ValueType::of)
    }

    /// Whether a text could be a length, on some line and in some unit.
    pub fn could_be_length(&self, text: &str) -> bool {
        Decimal::parse_plain(text).is_some() || duration::parse(text.trim(), Some(Unit::HOUR)).is_ok()
    }

    /// The line to which a position of this type belongs.
    pub fn domain_of(&self, value_type: ValueType) -> Domain {
        if value_type == ValueType::Number && self.epoch.is_some() {
            Domain::Calendar
        } else {
            value_type.domain()
        }
    }

    /// The unit in which numbers count from the start of 1970, if they do.
    pub fn unix_unit(&self) -> Option<Unit> {
        match (self.epoch, &self.format) {
            (Some(Epoch::Unix(unit)), _) => Some(unit),
            (_, Some(format)) if format.is_epoch() => Some(Unit::SECOND),
            _ => None,
        }
    }

    /// Whether the user has said that the positions are times.
    pub fn insists_on_times(&self) -> bool {
        self.format.is_some() || self.epoch.is_some()
    }

    /// The user's zone, or else UTC.
    pub fn zone(&self) -> &Zone {
        self.zone.as_ref().unwrap_or(Zone::utc())
    }

    /// The axis of a file that follows `conventions`, and whose finest step is `step`.
    pub fn axis(&self, conventions: Conventions, step: Step) -> Axis {
        let domain = conventions.domain.unwrap_or(Domain::Number);
        if domain != Domain::Calendar {
            return Axis::new(domain, step);
        }
        // A date with no time is the same in every zone.
        let zoning = if let Some(zone) = &self.zone
            && step != Step::Day
        {
            Zoning::Named(zone.clone())
        } else if conventions.has_offsets == Some(true) {
            Zoning::Utc
        } else {
            Zoning::Local
        };
        Axis { domain, step, zoning }
    }
}

impl Parser<'_> {
    /// Parses a number or a time. The first value settles the domain, and the others must share it.
    pub fn position(&mut self, text: &str, is_typed: bool) -> Result<Parsed, ParseError> {
        let domain = self.settle_domain(text)?;
        if domain == Domain::Number {
            let number = self.number(text, is_typed)?;
            let fits = number.rounded(0).is_some_and(|whole| i64::try_from(whole).is_ok());
            if !fits {
                return Err(ParseError::TooLarge);
            }
            return Ok(Parsed { position: number.into(), repeat: None, time: None });
        }

        let time = self.time(text, is_typed)?;
        if domain == Domain::Clock && time.day.is_some() {
            return Err(ParseError::UnexpectedDate);
        }
        if domain == Domain::Calendar && time.day.is_none() {
            return Err(ParseError::MissingDate);
        }
        self.place(time)
    }

    pub fn number(&mut self, text: &str, is_typed: bool) -> Result<Decimal, ParseError> {
        if let Ok(whole) = text.parse() {
            return Ok(Decimal::whole(whole));
        }
        let with_point = number::parse(text, Mark::Point);
        if is_typed {
            return with_point.ok_or(ParseError::NoNumber);
        }
        if with_point.is_some() && text.contains('.') && !self.doubts_points {
            self.conventions.mark.get_or_insert(Mark::Point);
        }
        let number = choose(
            &mut self.conventions.mark,
            Candidate { convention: Mark::Point, value: with_point },
            Candidate { convention: Mark::Comma, value: number::parse(text, Mark::Comma) },
            Ambiguity::DecimalMark,
        )?;
        number.ok_or(ParseError::NoNumber)
    }

    /// Parses a length of time, as seconds. A bare number counts in `unit`.
    pub fn duration(
        &mut self,
        text: &str,
        is_typed: bool,
        unit: Option<Unit>,
    ) -> Result<Decimal, ParseError> {
        let seconds = match self.number(text, is_typed) {
            Ok(amount) => {
                let unit = unit.ok_or(ParseError::NoUnit)?;
                unit.times(amount).ok_or(ParseError::TooLarge)?
            }
            Err(ParseError::NoNumber) => duration::parse(text, unit)?,
            Err(error) => return Err(error),
        };
        // Rounding to nanoseconds drops the noise in hours that were stored as floats.
        let nanos = seconds.rounded(9).ok_or(ParseError::TooLarge)?;
        Ok(Decimal::new(nanos, 9))
    }

    /// Finds the position of a time, by its own offset or else in the user's zone.
    pub fn place(&mut self, time: Time) -> Result<Parsed, ParseError> {
        if self.options.zone.is_none() {
            self.check_without_zone(time)?;
        }
        let day = time.day.unwrap_or(0);
        let Some(clock) = time.clock else {
            return Ok(Parsed { position: Position::new(day, Step::Day), repeat: None, time: Some(time) });
        };

        let local = day * DAY + clock / NANOS;
        let occurrences = if let Some(offset) = time.offset {
            Occurrences::once(local - offset)
        } else if let Some(zone) = &self.options.zone
            && time.day.is_some()
        {
            Occurrences::in_zone(zone, local, time.zone_name)?
        } else {
            Occurrences::once(local)
        };
        let nanos = clock % NANOS;
        Ok(Parsed {
            position: position_at(occurrences.first, nanos),
            repeat: occurrences.repeat.map(|moment| position_at(moment, nanos)),
            time: Some(time),
        })
    }

    fn settle_domain(&mut self, text: &str) -> Result<Domain, ParseError> {
        if let Some(domain) = self.conventions.domain {
            return Ok(domain);
        }
        let domain = match &self.options.format {
            Some(format) => format.domain(),
            None => self.options.domain_of(self.options.type_of(text).ok_or(ParseError::NoPosition)?),
        };
        self.conventions.domain = Some(domain);
        Ok(domain)
    }

    /// Parses a date that lacks the clock time that should be joined to it, as the day's number.
    pub fn day(&mut self, text: &str, is_typed: bool) -> Result<i64, ParseError> {
        let date_format = self.options.format.as_ref().and_then(TimeFormat::date_part);
        let options = ParseOptions { format: date_format, ..self.options.clone() };
        let mut parser = Parser { options: &options, ..*self };
        let Position { units, step } = parser.position(text, is_typed)?.position;
        if step != Step::Day {
            return Err(ParseError::NoTime);
        }
        self.conventions = parser.conventions;
        Ok(units as i64)
    }

    /// Parses a time as it is written, without placing it.
    pub fn time(&mut self, text: &str, is_typed: bool) -> Result<Time, ParseError> {
        if let Some(epoch) = self.options.epoch {
            match self.number(text, is_typed) {
                Ok(number) => return self.time_since(epoch, number),
                Err(ParseError::NoNumber) => {}
                Err(error) => return Err(error),
            }
        }
        if is_typed && let Some(time) = time::parse(text).unambiguous() {
            return Ok(time);
        }
        if let Some(format) = &self.options.format {
            return format.parse(text);
        }
        let times = time::parse(text);
        let time = choose(
            &mut self.conventions.date_order,
            Candidate { convention: DateOrder::MonthFirst, value: times.month_first },
            Candidate { convention: DateOrder::DayFirst, value: times.day_first },
            Ambiguity::DateOrder,
        )?;
        time.ok_or(ParseError::NoTime)
    }

    fn time_since(&mut self, epoch: Epoch, number: Decimal) -> Result<Time, ParseError> {
        let mut time = epoch.time(number).ok_or(ParseError::TooLarge)?;
        if epoch == Epoch::Serial {
            self.conventions.has_serial_times |= number.places > 0;
            if !self.conventions.has_serial_times {
                time.clock = None;
            }
        }
        Ok(time)
    }

    /// With no zone, an abbreviation means nothing, and times with and without offsets cannot be compared.
    fn check_without_zone(&mut self, time: Time) -> Result<(), ParseError> {
        if time.zone_name.is_some() {
            return Err(ParseError::UnknownZone);
        }
        let has_offset = time.offset.is_some();
        let others_have_offsets = *self.conventions.has_offsets.get_or_insert(has_offset);
        if has_offset != others_have_offsets {
            return Err(ParseError::MixedOffsets);
        }
        Ok(())
    }
}

/// The moments that a written time can stand for.
struct Occurrences {
    first: i64,
    repeat: Option<i64>,
}

impl Occurrences {
    fn once(moment: i64) -> Self {
        Self { first: moment, repeat: None }
    }

    /// An abbreviation such as `CEST` must be the zone's own, and picks one of two occurrences.
    fn in_zone(zone: &Zone, local: i64, name: Option<ZoneName>) -> Result<Self, ParseError> {
        let all = match zone.place(local) {
            LocalTime::Once(moment) => Self::once(moment),
            LocalTime::Twice(first, repeat) => Self { first, repeat: Some(repeat) },
            LocalTime::Never(_) => return Err(ParseError::SkippedByClocks),
        };
        let Some(name) = name else { return Ok(all) };
        if zone.is_called(name, all.first) {
            return Ok(Self::once(all.first));
        }
        match all.repeat {
            Some(repeat) if zone.is_called(name, repeat) => Ok(Self::once(repeat)),
            _ => Err(ParseError::UnknownZone),
        }
    }
}

/// The position so many nanoseconds after a moment, on the coarsest step that holds it.
fn position_at(moment: i64, nanos: i64) -> Position {
    if nanos == 0 {
        return Position::new(moment, Step::WHOLE);
    }
    Decimal::new(i128::from(moment) * i128::from(NANOS) + i128::from(nanos), 9).into()
}
