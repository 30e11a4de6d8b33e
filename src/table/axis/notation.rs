//! How one file writes its positions. The user says some of it, and the values settle the rest.

use super::number::{self, Decimal, Mark};
use super::time::{self, NANOS, Time};
use super::{Axis, DAY, Kind, LocalTime, Position, Step, TimeFormat, Zone};

/// Positions of different families cannot share a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Domain {
    Number,
    Calendar,
    Clock,
}

/// What a cell looks like, under any reading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueType {
    Number,
    Date,
    DateAndTime,
    Clock,
}

impl ValueType {
    pub fn domain(self) -> Domain {
        match self {
            ValueType::Number => Domain::Number,
            ValueType::Date | ValueType::DateAndTime => Domain::Calendar,
            ValueType::Clock => Domain::Clock,
        }
    }

    fn of(time: Time) -> Self {
        match (time.day, time.clock) {
            (None, _) => ValueType::Clock,
            (_, None) => ValueType::Date,
            _ => ValueType::DateAndTime,
        }
    }
}

/// What the user has said.
#[derive(Clone, Default)]
pub struct ParseOptions {
    pub format: Option<TimeFormat>,
    pub zone: Option<Zone>,
    pub mark: Option<Mark>,
}

/// What the values have shown so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conventions {
    pub domain: Option<Domain>,
    pub has_offsets: Option<bool>,
    pub mark: Option<Mark>,
    pub day_first: Option<bool>,
}

/// A convention that a value can leave open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ambiguity {
    Mark,
    DateOrder,
}

/// Why a cell gave no value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParseError {
    NoPosition,
    NoNumber,
    NoTime,
    NoDuration,
    NoUnit,
    OffFormat,
    ShortYear,
    TooLarge,
    UnexpectedDate,
    MissingDate,
    SkippedByClocks,
    MixedOffsets,
    /// A zone is named like `CST`, which only the user's zone can explain.
    UnknownZone,
    /// A later value may settle it.
    TwoWays(Ambiguity),
    /// It reads only under the convention that the file does not follow.
    Contrary(Ambiguity),
}

#[derive(Clone, Copy)]
pub struct Reading {
    pub position: Position,
    /// The second occurrence of a local time that happens twice.
    pub repeat: Option<Position>,
    /// As written, unless it is a number.
    pub time: Option<Time>,
}

/// Reading a value settles in `found` whatever it shows. Read with a copy to keep that apart.
#[derive(Clone, Copy)]
pub struct Parser<'a> {
    pub given: &'a ParseOptions,
    pub found: Conventions,
    /// Where semicolons separate, `1.234` is as likely to be a whole number.
    pub doubts_points: bool,
}

const MARKS: [Mark; 2] = [Mark::Point, Mark::Comma];
const DAY_FIRST: [bool; 2] = [false, true];

impl ParseOptions {
    pub fn type_of(&self, text: &str) -> Option<ValueType> {
        let formatted = self.format.as_ref().and_then(|format| format.parse(text).ok());
        if formatted.is_none() && MARKS.iter().any(|&mark| number::parse(text, mark).is_some()) {
            return Some(ValueType::Number);
        }
        formatted.or_else(|| time::parse(text).into_iter().flatten().next()).map(ValueType::of)
    }

    pub fn zone(&self) -> &Zone {
        static UTC: Zone = Zone::UTC;
        self.zone.as_ref().unwrap_or(&UTC)
    }

    /// The axis of a file whose finest step is `step`.
    pub fn axis(&self, found: Conventions, step: Step) -> Axis {
        let (kind, zone) = match (found.domain, &self.zone) {
            (None | Some(Domain::Number), _) => (Kind::Number, Zone::UTC),
            (Some(Domain::Clock), _) => (Kind::Clock, Zone::UTC),
            (_, Some(zone)) if step != Step::Day => (Kind::Zoned, zone.clone()),
            _ if found.has_offsets == Some(true) => (Kind::Utc, Zone::UTC),
            _ => (Kind::Local, Zone::UTC),
        };
        Axis { kind, step, zone }
    }
}

impl Conventions {
    /// Both ways to settle a doubt.
    pub fn either_way(self, doubt: Ambiguity) -> [Self; 2] {
        match doubt {
            Ambiguity::Mark => MARKS.map(|mark| Self { mark: Some(mark), ..self }),
            Ambiguity::DateOrder => DAY_FIRST.map(|order| Self { day_first: Some(order), ..self }),
        }
    }
}

impl Parser<'_> {
    /// A typed value is spelled by its source, as a plain decimal or as ISO, whatever the file's habits.
    pub fn position(&mut self, text: &str, is_typed: bool) -> Result<Reading, ParseError> {
        let domain = match (self.found.domain, &self.given.format) {
            (Some(domain), _) => domain,
            (None, Some(format)) => format.domain(),
            (None, None) => self.given.type_of(text).ok_or(ParseError::NoPosition)?.domain(),
        };
        self.found.domain = Some(domain);
        if domain == Domain::Number {
            let number = self.number(text, is_typed)?;
            number.rounded(0).and_then(|whole| i64::try_from(whole).ok()).ok_or(ParseError::TooLarge)?;
            return Ok(Reading { position: number.into(), repeat: None, time: None });
        }
        let typed = is_typed.then(|| time::parse(text)).filter(|both| both[0] == both[1]);
        let time = match (typed.and_then(|both| both[0]), &self.given.format) {
            (Some(time), _) => time,
            (None, Some(format)) => format.parse(text)?,
            (None, None) => {
                choose(&mut self.found.day_first, DAY_FIRST, time::parse(text), Ambiguity::DateOrder)?
                    .ok_or(ParseError::NoTime)?
            }
        };
        match (domain, time.day) {
            (Domain::Clock, Some(_)) => Err(ParseError::UnexpectedDate),
            (Domain::Calendar, None) => Err(ParseError::MissingDate),
            _ => self.place(time),
        }
    }

    pub fn number(&mut self, text: &str, is_typed: bool) -> Result<Decimal, ParseError> {
        if let Ok(whole) = text.parse() {
            return Ok(Decimal::whole(whole));
        }
        let readings = MARKS.map(|mark| number::parse(text, mark));
        if is_typed {
            return readings[0].ok_or(ParseError::NoNumber);
        }
        if readings[0].is_some() && text.contains('.') && !self.doubts_points {
            self.found.mark.get_or_insert(Mark::Point);
        }
        choose(&mut self.found.mark, MARKS, readings, Ambiguity::Mark)?.ok_or(ParseError::NoNumber)
    }

    pub fn place(&mut self, time: Time) -> Result<Reading, ParseError> {
        let zone = self.given.zone.as_ref();
        if zone.is_none() && time.zone_name.is_some() {
            return Err(ParseError::UnknownZone);
        }
        let has_offset = time.offset.is_some();
        if zone.is_none() && *self.found.has_offsets.get_or_insert(has_offset) != has_offset {
            return Err(ParseError::MixedOffsets);
        }
        let day = time.day.unwrap_or(0);
        let Some(clock) = time.clock else {
            return Ok(Reading { position: Position::new(day, Step::Day), repeat: None, time: Some(time) });
        };
        let local = day * DAY + clock / NANOS;
        let at = |moment: i64| match clock % NANOS {
            0 => Position::new(moment, Step::WHOLE),
            nanos => Decimal::new(i128::from(moment) * i128::from(NANOS) + i128::from(nanos), 9).into(),
        };
        let (moment, repeat) = match zone.filter(|_| !has_offset && time.day.is_some()) {
            None => (local - time.offset.unwrap_or(0), None),
            Some(zone) => match (zone.place(local), time.zone_name) {
                (LocalTime::Never(_), _) => return Err(ParseError::SkippedByClocks),
                (LocalTime::Once(moment), None) => (moment, None),
                (LocalTime::Twice(first, second), None) => (first, Some(second)),
                (LocalTime::Once(moment) | LocalTime::Twice(moment, _), Some(name))
                    if zone.is_called(name, moment) =>
                {
                    (moment, None)
                }
                (LocalTime::Twice(_, moment), Some(name)) if zone.is_called(name, moment) => (moment, None),
                _ => return Err(ParseError::UnknownZone),
            },
        };
        Ok(Reading { position: at(moment), repeat: repeat.map(at), time: Some(time) })
    }
}

/// Picks one of two readings by the file's convention, which this value may be the first to show.
fn choose<C: Copy + PartialEq, T: Copy + PartialEq>(
    settled: &mut Option<C>,
    conventions: [C; 2],
    readings: [Option<T>; 2],
    doubt: Ambiguity,
) -> Result<Option<T>, ParseError> {
    if readings[0] == readings[1] {
        return Ok(readings[0]);
    }
    let sole = readings.iter().position(Option::is_none).map(|missing| conventions[1 - missing]);
    *settled = settled.or(sole);
    let convention = settled.ok_or(ParseError::TwoWays(doubt))?;
    readings[usize::from(convention == conventions[1])].map(Some).ok_or(ParseError::Contrary(doubt))
}
