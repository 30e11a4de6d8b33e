//! Reads times by a strftime format.

use jiff::civil;
use jiff::fmt::strtime::{self, BrokenDownTime};

use super::calendar::{DAY, epoch_day};
use super::number::{self, Mark};
use super::time::{NANOS, Time};
use super::{Domain, ParseError};

#[derive(Clone)]
pub struct TimeFormat {
    pattern: String,
    /// What it makes of a time that has every part.
    example: Time,
}

pub enum BadFormat {
    Unknown(jiff::Error),
    /// It reads parts, such as a weekday or a month alone, that do not fix a time.
    Incomplete,
}

impl TimeFormat {
    /// Tries the format on its own output, so that no row is blamed for a fault in it.
    pub fn new(pattern: &str) -> Result<Self, BadFormat> {
        let example = civil::datetime(2024, 11, 23, 22, 34, 56, 789_000_000).in_tz("Asia/Tokyo");
        let text = example.and_then(|time| strtime::format(pattern, &time)).map_err(BadFormat::Unknown)?;
        let fields = strtime::parse(pattern, &text).map_err(BadFormat::Unknown)?;
        Ok(Self { pattern: pattern.into(), example: time_of(&fields, &text).ok_or(BadFormat::Incomplete)? })
    }

    pub fn domain(&self) -> Domain {
        if self.example.day.is_some() { Domain::Calendar } else { Domain::Clock }
    }

    pub fn is_epoch(&self) -> bool {
        self.pattern == "%s"
    }

    /// Whether its clock, if it has one, is written `9:05` or `9:05:30`, with no colon before it.
    pub fn has_usual_clock(&self) -> bool {
        let pattern = self.pattern.replace("%T", "%H:%M:%S").replace("%R", "%H:%M").replace(":%S", "");
        match pattern.split_once(':') {
            Some((hour, rest)) => {
                hour.ends_with(['H', 'I', 'k', 'l']) && rest.starts_with("%M") && !rest.starts_with("%M:")
            }
            None => self.example.clock.is_none(),
        }
    }

    /// `%s` alone may have decimals.
    pub fn parse(&self, text: &str) -> Result<Time, ParseError> {
        if self.is_epoch() {
            let nanos = number::parse(text, Mark::Point).and_then(|seconds| seconds.rounded(9));
            return nanos.and_then(moment).ok_or(ParseError::OffFormat);
        }
        let fields = strtime::parse(&self.pattern, text).map_err(|_| ParseError::OffFormat)?;
        if fields.year().is_some_and(|year| year < 1000 && !text.contains(&format!("{year:04}"))) {
            return Err(ParseError::ShortYear);
        }
        time_of(&fields, text).ok_or(ParseError::OffFormat)
    }
}

/// There is no time if any field would be dropped.
fn time_of(fields: &BrokenDownTime, text: &str) -> Option<Time> {
    if let Some(timestamp) = fields.timestamp() {
        let sign = if timestamp.as_second() < 0 || text.starts_with('-') { -1 } else { 1 };
        return moment(
            timestamp.as_nanosecond() + sign * i128::from(fields.subsec_nanosecond().unwrap_or(0)),
        );
    }
    let years = [fields.year(), fields.iso_week_year(), fields.day_of_year()];
    let parts = [fields.month(), fields.day(), fields.iso_week(), fields.sunday_based_week()];
    let has_date = years.iter().any(Option::is_some)
        || parts.iter().chain([&fields.monday_based_week()]).any(Option::is_some)
        || fields.weekday().is_some();
    let day = match fields.to_date() {
        Ok(date) => Some(epoch_day(date.year().into(), date.month() as u32, date.day() as u32)?),
        Err(_) if has_date => return None,
        Err(_) => None,
    };
    let clock = fields.to_time().ok()?.duration_since(civil::Time::midnight()).as_nanos() as i64;
    let clock = fields.hour().map(|_| clock);
    let offset = match (fields.offset(), fields.iana_time_zone()) {
        (None, Some(_)) => Some(fields.to_zoned_datetime().ok()?.offset()),
        (offset, _) => offset,
    };
    let is_whole = if offset.is_some() { day.and(clock) } else { day.or(clock) }.is_some();
    is_whole.then(|| Time {
        day,
        clock,
        offset: offset.map(|offset| offset.seconds().into()),
        zone_name: None,
    })
}

fn moment(nanos: i128) -> Option<Time> {
    let length = i128::from(NANOS * DAY);
    let day = i64::try_from(nanos.div_euclid(length)).ok()?;
    let clock = Some(nanos.rem_euclid(length) as i64);
    let time = Time { day: Some(day), clock, offset: Some(0), zone_name: None };
    (epoch_day(1, 1, 1)?..=epoch_day(9999, 12, 31)?).contains(&day).then_some(time)
}
