//! Days, seconds and time zones. Both count from the start of 1970.

use jiff::civil::DateTime;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};

use super::time::{self, ZoneName};

pub const DAY: i64 = 86_400;
const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
/// The calendar repeats after 400 years.
const DAYS_IN_CYCLE: i64 = 146_097;
const MONTH_LENGTHS: [u32; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const DAYS_BEFORE_EPOCH: i64 = 719_468;

/// The day of a date, if there is such a date.
pub fn epoch_day(year: i64, month: u32, day: u32) -> Option<i64> {
    let is_leap = year % if year % 100 == 0 { 400 } else { 4 } == 0;
    let length = *MONTH_LENGTHS.get((month as usize).wrapping_sub(1))? + u32::from(month == 2 && is_leap);
    (1..=length).contains(&day).then_some(())?;
    // Counting from 1 March puts each leap day last.
    let (years, months) = (year - i64::from(month < 3), (month + 9) % 12);
    let leap_days = years.div_euclid(4) - years.div_euclid(100) + years.div_euclid(400);
    Some(years * 365 + leap_days + i64::from((153 * months + 2) / 5 + day - 1) - DAYS_BEFORE_EPOCH)
}

/// The year, month and day, also past 9999, where a span that ends on 9999-12-31 can lead.
pub fn date_of(day: i64) -> (i64, u8, u8) {
    let date = EPOCH.date().saturating_add(SignedDuration::from_secs(day.rem_euclid(DAYS_IN_CYCLE) * DAY));
    (i64::from(date.year()) + 400 * day.div_euclid(DAYS_IN_CYCLE), date.month() as u8, date.day() as u8)
}

#[derive(Clone)]
pub struct Zone(TimeZone);

/// The moments at which the clocks of a zone show some time.
pub enum LocalTime {
    Once(i64),
    Twice(i64, i64),
    /// The clocks jump over it, at this moment if it is the first time they skip.
    Never(i64),
}

impl Zone {
    pub const UTC: Zone = Zone(TimeZone::UTC);

    /// `UTC+2` is ahead of UTC, as people mean it; POSIX, and so jiff, would put it behind.
    pub fn named(name: &str) -> Option<Self> {
        match time::parse_offset(name) {
            Some(seconds) => Offset::from_seconds(seconds as i32).map(TimeZone::fixed),
            None if name.starts_with("UTC") || name.starts_with("GMT") => TimeZone::get(name),
            None => jiff::fmt::temporal::DateTimeParser::new().parse_time_zone(name),
        }
        .ok()
        .map(Self)
    }

    pub fn place(&self, local: i64) -> LocalTime {
        let shown = EPOCH.saturating_add(SignedDuration::from_secs(local));
        let at = |offset: Offset| local - i64::from(offset.seconds());
        match self.0.to_ambiguous_timestamp(shown).offset() {
            AmbiguousOffset::Unambiguous { offset } => LocalTime::Once(at(offset)),
            AmbiguousOffset::Fold { before, after } => LocalTime::Twice(at(before), at(after)),
            AmbiguousOffset::Gap { before, .. } => LocalTime::Never(at(before)),
        }
    }

    /// The first moment of a day.
    pub fn midnight(&self, day: i64) -> i64 {
        let (LocalTime::Once(moment) | LocalTime::Twice(moment, _) | LocalTime::Never(moment)) =
            self.place(day * DAY);
        moment
    }

    /// How far the clocks are ahead of UTC at a moment.
    pub fn offset(&self, moment: i64) -> i64 {
        self.0.to_offset(timestamp(moment)).seconds().into()
    }

    /// When the clocks next change after a moment.
    pub fn next_change(&self, moment: i64) -> Option<i64> {
        self.0.following(timestamp(moment)).next().map(|change| change.timestamp().as_second())
    }

    pub fn is_called(&self, name: ZoneName, moment: i64) -> bool {
        ZoneName::new(self.0.to_offset_info(timestamp(moment)).abbreviation()) == Some(name)
    }

    pub fn day_of(&self, moment: i64) -> i64 {
        let day = (moment + self.offset(moment)).div_euclid(DAY);
        // Clocks that go back across midnight show the old date again after the new one has begun.
        day + i64::from(self.midnight(day + 1) <= moment)
    }
}

fn timestamp(moment: i64) -> Timestamp {
    Timestamp::from_second(moment).unwrap_or(if moment < 0 { Timestamp::MIN } else { Timestamp::MAX })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_and_dates_agree_with_the_calendar() {
        for (index, date) in jiff::civil::date(0, 1, 1).series(jiff::Span::new().days(17)).enumerate() {
            let day = epoch_day(date.year().into(), date.month() as u32, date.day() as u32).unwrap();
            assert_eq!(day, 17 * index as i64 - 719_528);
            assert_eq!(date_of(day), (date.year().into(), date.month() as u8, date.day() as u8));
        }
        assert_eq!((epoch_day(1970, 1, 1), epoch_day(1900, 2, 29)), (Some(0), None));
    }
}
