//! How one file writes its positions. Flags say some of it, and the values settle the rest.

use super::number::{self, Decimal, Mark};
use super::time::{self, NANOS, Time};
use super::{Axis, DAY, Kind, LocalTime, Position, Step, Zone};

/// Positions of different families cannot share a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Number,
    Calendar,
    Clock,
}

#[derive(Clone, Copy)]
pub struct Reading {
    pub position: Position,
    /// The second occurrence of a local time that happens twice.
    pub repeat: Option<Position>,
    /// Whether it has more digits than fit 64 bits.
    pub rounded: bool,
}

/// Why a cell gave no position. Each text continues a sentence that begins with the value.
pub enum Unread {
    Bad(&'static str),
    /// A later value may settle it.
    TwoWays(&'static str),
    /// The fault is the whole file's, so skipping the row would not mend it.
    Fatal(&'static str),
}

#[derive(Clone, Default)]
pub struct Notation {
    pub time_format: Option<String>,
    pub zone: Option<Zone>,
    pub mark: Option<Mark>,
    /// Where semicolons separate, `1.234` is as likely to be a whole number.
    pub doubts_points: bool,
    pub family: Option<Family>,
    pub has_offsets: Option<bool>,
    pub day_first: Option<bool>,
}

const MARKS: [Mark; 2] = [Mark::Point, Mark::Comma];
const DAY_FIRST: [bool; 2] = [false, true];

impl Notation {
    /// The family of a cell, if it is a position under any reading.
    pub fn family_of(&self, text: &str) -> Option<Family> {
        let formatted = self.time_format.as_ref().and_then(|format| time::parse_as(format, text));
        if formatted.is_none() && MARKS.iter().any(|&mark| number::parse(text, mark).is_some()) {
            return Some(Family::Number);
        }
        formatted.or_else(|| time::parse(text).into_iter().flatten().next()).map(family_of_time)
    }

    /// Learns from a value that can be read only one way. Says whether it settled anything.
    pub fn observe(&mut self, text: &str) -> bool {
        let before = (self.mark, self.day_first);
        self.mark = self.mark.or_else(|| sole_reading(MARKS, &MARKS.map(|mark| number::parse(text, mark))));
        if self.family != Some(Family::Number) {
            self.day_first = self.day_first.or_else(|| sole_reading(DAY_FIRST, &time::parse(text)));
        }
        before != (self.mark, self.day_first)
    }

    pub fn read(&mut self, text: &str) -> Result<Reading, Unread> {
        let family = match self.family {
            Some(family) => family,
            None => *self.family.insert(self.family_of(text).ok_or(Unread::Bad(
                "is neither a number nor a time (--time-format reads other spellings of times)",
            ))?),
        };
        if family == Family::Number && self.time_format.is_none() {
            let Decimal { units, places } = self.read_number(text)?;
            return exact(units, places);
        }
        let time = match &self.time_format {
            Some(format) => time::parse_as(format, text).ok_or(Unread::Bad("does not match --time-format"))?,
            None => choose(&mut self.day_first, DAY_FIRST, time::parse(text)).map_err(|doubt| match doubt {
                Doubt::Neither => Unread::Bad("is not a valid date or time (--time-format reads other spellings)"),
                Doubt::Contrary => Unread::Bad("has day and month in another order than other rows (see --time-format)"),
                Doubt::Both => Unread::TwoWays("may have the day or the month first; say which with --time-format, as in %d/%m/%Y or '%m/%d/%Y %H:%M'"),
            })?,
        };
        match (family, time.day) {
            (Family::Clock, Some(_)) => Err(Unread::Bad("has a date, but other rows have only a clock time")),
            (Family::Calendar, None) => Err(Unread::Bad("has no date, but other rows do")),
            _ => self.place(time),
        }
    }

    pub fn read_weight(&mut self, text: &str) -> Result<u64, Unread> {
        let Decimal { units, places } = self.read_number(text)?;
        let unit = 10_i128.checked_pow(places).filter(|unit| units >= 0 && units % unit == 0);
        let whole = units / unit.ok_or(Unread::Bad("is not a weight, which is a whole number from 0"))?;
        whole.try_into().map_err(|_| Unread::Bad("is too large for 64 bits"))
    }

    fn read_number(&mut self, text: &str) -> Result<Decimal, Unread> {
        if let Ok(whole) = text.parse::<i64>() {
            return Ok(Decimal { units: whole.into(), places: 0 });
        }
        let readings = MARKS.map(|mark| number::parse(text, mark));
        if readings[0].is_some() && text.contains('.') && !self.doubts_points {
            self.mark.get_or_insert(Mark::Point);
        }
        choose(&mut self.mark, MARKS, readings).map_err(|doubt| match doubt {
            Doubt::Neither => Unread::Bad("is not a number"),
            Doubt::Contrary => Unread::Bad("does not fit the decimal mark of other rows or of --decimal"),
            Doubt::Both => Unread::TwoWays("may hold decimals or thousands; name the decimal mark with --decimal point or --decimal comma"),
        })
    }

    fn place(&mut self, time: Time) -> Result<Reading, Unread> {
        if self.zone.is_none()
            && *self.has_offsets.get_or_insert(time.offset.is_some()) != time.offset.is_some()
        {
            return Err(Unread::Fatal(
                "mixes times with and without an offset; name the zone of those without one with --tz",
            ));
        }
        let day = time.day.unwrap_or(0);
        let Some(clock) = time.clock else {
            return Ok(Reading {
                position: Position { units: day, step: Step::Day },
                repeat: None,
                rounded: false,
            });
        };
        let local = day * DAY + (clock / NANOS) as i64;
        let at = |moment: i64| match clock % NANOS {
            0 => exact(moment.into(), 0),
            nanos => exact(i128::from(moment) * NANOS + nanos, 9),
        };
        match (time.offset, &self.zone) {
            (None, Some(zone)) if time.day.is_some() => match zone.place(local) {
                LocalTime::Once(moment) => at(moment),
                LocalTime::Twice(first, second) => {
                    Ok(Reading { repeat: Some(at(second)?.position), ..at(first)? })
                }
                LocalTime::Never(_) => {
                    Err(Unread::Bad("never happens in the zone of --tz, whose clocks skip it"))
                }
            },
            (offset, _) => at(local - offset.unwrap_or(0)),
        }
    }

    /// The axis of a file whose finest step is `step`.
    pub fn axis(&self, step: Step) -> Axis {
        let (kind, zone) = match (self.family, &self.zone) {
            (None | Some(Family::Number), _) => (Kind::Number, Zone::UTC),
            (Some(Family::Clock), _) => (Kind::Clock, Zone::UTC),
            (_, Some(zone)) if step != Step::Day => (Kind::Zoned, zone.clone()),
            _ if self.has_offsets == Some(true) => (Kind::Utc, Zone::UTC),
            _ => (Kind::Local, Zone::UTC),
        };
        Axis { kind, step, zone }
    }
}

fn family_of_time(time: Time) -> Family {
    if time.day.is_some() { Family::Calendar } else { Family::Clock }
}

fn exact(units: i128, places: u32) -> Result<Reading, Unread> {
    let (position, rounded) =
        Position::nearest(units, places).ok_or(Unread::Bad("is too large for 64 bits"))?;
    Ok(Reading { position, repeat: None, rounded })
}

enum Doubt {
    Neither,
    Both,
    /// It reads only under the convention that the file does not follow.
    Contrary,
}

/// Picks one of two readings by the file's convention, which this value may be the first to show.
fn choose<C: Copy + PartialEq, T: Copy + PartialEq>(
    settled: &mut Option<C>,
    conventions: [C; 2],
    readings: [Option<T>; 2],
) -> Result<T, Doubt> {
    if readings[0] == readings[1] {
        return readings[0].ok_or(Doubt::Neither);
    }
    *settled = settled.or(sole_reading(conventions, &readings));
    let convention = settled.ok_or(Doubt::Both)?;
    readings[usize::from(convention == conventions[1])].ok_or(Doubt::Contrary)
}

fn sole_reading<C: Copy, T>(conventions: [C; 2], readings: &[Option<T>; 2]) -> Option<C> {
    (readings[0].is_some() != readings[1].is_some()).then(|| conventions[usize::from(readings[1].is_some())])
}
