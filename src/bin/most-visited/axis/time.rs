//! Reads a date, a clock time or both, as written.

use jiff::fmt::strtime;

use super::calendar::{DAY, epoch_day};
use super::number::{self, Mark, plain_character};

pub const NANOS: i128 = 1_000_000_000;
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time {
    pub day: Option<i64>,
    /// Nanoseconds from midnight.
    pub clock: Option<i128>,
    /// Seconds ahead of UTC.
    pub offset: Option<i64>,
}

/// The time if the month comes first, and if the day does. Most spellings give the same twice.
pub fn parse(text: &str) -> [Option<Time>; 2] {
    if !text.is_ascii() {
        let plain: String = text.chars().map(plain_character).collect();
        return if plain.is_ascii() { parse(&plain) } else { [None; 2] };
    }
    let mut cursor = Cursor(text);
    let Some(days) = cursor.date() else {
        let mut cursor = Cursor(text);
        let clock = cursor.clock().filter(|_| cursor.0.is_empty());
        return [clock.map(|clock| Time { day: None, clock: Some(clock), offset: None }); 2];
    };
    let Some((clock, offset)) = cursor.after_date() else { return [None; 2] };
    days.map(|day| Some(Time { day: Some(day?), clock, offset }))
}

/// Reads by a strftime format, in which `%s` alone may have decimals.
pub fn parse_as(format: &str, text: &str) -> Option<Time> {
    let moment = |nanos: i128| {
        let day = nanos.div_euclid(NANOS * i128::from(DAY));
        let clock = Some(nanos.rem_euclid(NANOS * i128::from(DAY)));
        (epoch_day(1, 1, 1)?.into()..=epoch_day(9999, 12, 31)?.into()).contains(&day).then_some(())?;
        Some(Time { day: Some(day as i64), clock, offset: Some(0) })
    };
    if format == "%s" {
        let seconds = number::parse(text, Mark::Point)?;
        return moment(seconds.units.checked_mul(NANOS)? / 10_i128.checked_pow(seconds.places)?);
    }
    let fields = strtime::parse(format, text).ok()?;
    if let Some(timestamp) = fields.timestamp() {
        return moment(timestamp.as_nanosecond());
    }
    let has_date = fields.year().is_some() || fields.month().is_some() || fields.day().is_some();
    let day = match fields.to_date() {
        Ok(date) => Some(epoch_day(date.year().try_into().ok()?, date.month() as u32, date.day() as u32)?),
        Err(_) if has_date => return None,
        Err(_) => None,
    };
    let clock = match fields.to_time().ok()?.duration_since(jiff::civil::Time::midnight()).as_nanos() {
        0 if fields.hour().is_none() => None,
        nanos => Some(nanos),
    };
    let offset = fields.offset().map(|offset| offset.seconds().into());
    // A zone's name alone, or an offset that has no date and time to place, would be dropped.
    let complete =
        if offset.is_some() { day.is_some() && clock.is_some() } else { fields.iana_time_zone().is_none() };
    (complete && (day.is_some() || clock.is_some())).then_some(Time { day, clock, offset })
}

/// The unread part of an ASCII text.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn take_while(&mut self, test: impl Fn(&u8) -> bool) -> &'a str {
        let (taken, rest) = self.0.split_at(self.0.bytes().take_while(test).count());
        self.0 = rest;
        taken
    }

    fn skip(&mut self, any_of: &[u8]) {
        self.take_while(|byte| any_of.contains(byte));
    }

    fn one_of(&mut self, bytes: &[u8]) -> Option<u8> {
        let byte = self.0.bytes().next().filter(|byte| bytes.contains(byte))?;
        self.0 = &self.0[1..];
        Some(byte)
    }

    fn word(&mut self, words: &[&str]) -> bool {
        let starts_with =
            |word: &&&str| self.0.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        words.iter().find(starts_with).map(|word| self.0 = &self.0[word.len()..]).is_some()
    }

    fn number(&mut self, digits: std::ops::RangeInclusive<usize>) -> Option<u32> {
        Some(self.take_while(u8::is_ascii_digit)).filter(|text| digits.contains(&text.len()))?.parse().ok()
    }

    /// Which of `names` comes next, from 1, in full or cut to three letters or more.
    fn name(&mut self, names: &[&str]) -> Option<u32> {
        let mut ahead = Cursor(self.0);
        let word = Some(ahead.take_while(u8::is_ascii_alphabetic)).filter(|word| word.len() >= 3)?;
        let index = names
            .iter()
            .position(|name| name.get(..word.len()).is_some_and(|n| n.eq_ignore_ascii_case(word)))?;
        ahead.skip(b" ,.-/");
        *self = ahead;
        Some(index as u32 + 1)
    }

    fn date(&mut self) -> Option<[Option<i64>; 2]> {
        self.name(&WEEKDAYS);
        if let Some(month) = self.name(&MONTHS) {
            let day = self.number(1..=2)?;
            self.word(&["st", "nd", "rd", "th"]);
            self.skip(b" ,-");
            return Some([epoch_day(self.number(4..=4)?, month, day); 2]);
        }
        let year_first = self.0.bytes().take_while(u8::is_ascii_digit).count() == 4;
        let first = self.number(if year_first { 4..=4 } else { 1..=2 })?;
        self.word(&["st", "nd", "rd", "th"]);
        let separator = self.one_of(b"-/. ")?;
        self.skip(b" ");
        let named = self.name(&MONTHS);
        let second = named.or_else(|| {
            let second = self.number(1..=2).filter(|_| separator != b' ')?;
            self.one_of(&[separator]).map(|_| second)
        })?;
        self.skip(b" ");
        if year_first {
            return Some([epoch_day(first, second, self.number(1..=2)?); 2]);
        }
        let year = self.number(4..=4)?;
        let day_first = epoch_day(year, second, first);
        Some([
            if named.is_some() || separator == b'.' { day_first } else { epoch_day(year, first, second) },
            day_first,
        ])
    }

    fn after_date(&mut self) -> Option<(Option<i128>, Option<i64>)> {
        if self.0.is_empty() {
            return Some((None, None));
        }
        self.one_of(b"Tt ,")?;
        self.skip(b" ");
        let clock = self.clock()?;
        let offset = if self.0.is_empty() { None } else { Some(self.offset()?) };
        self.0.is_empty().then_some((Some(clock), offset))
    }

    fn clock(&mut self) -> Option<i128> {
        let mut hour = self.number(1..=2)?;
        let (mut minute, mut second, mut nanos) = (None, 0, 0);
        if self.one_of(b":").is_some() {
            minute = Some(self.number(2..=2).filter(|&minute| minute < 60)?);
            if self.one_of(b":").is_some() {
                // A leap second counts as the one before it.
                second = self.number(2..=2).filter(|&second| second <= 60)?.min(59);
                if self.one_of(b".,").is_some() {
                    let digits = self.take_while(u8::is_ascii_digit);
                    nanos =
                        digits.parse::<u32>().ok()? * 10_u32.pow(9_usize.checked_sub(digits.len())? as u32);
                }
            }
        }
        self.skip(b" ");
        let morning = self.word(&["am", "a.m."]);
        if morning || self.word(&["pm", "p.m."]) {
            (1..=12).contains(&hour).then_some(())?;
            hour = hour % 12 + if morning { 0 } else { 12 };
        } else {
            minute?;
        }
        let clock = i128::from(hour * 3600 + minute.unwrap_or(0) * 60 + second) * NANOS + i128::from(nanos);
        (clock <= i128::from(DAY) * NANOS).then_some(clock)
    }

    fn offset(&mut self) -> Option<i64> {
        self.skip(b" ");
        if self.word(&["z", "utc", "gmt"]) && self.0.is_empty() {
            return Some(0);
        }
        let sign = if self.one_of(b"+-")? == b'-' { -1 } else { 1 };
        let packed = self.0.bytes().take_while(u8::is_ascii_digit).count() == 4;
        let (hours, minutes) = match self.number(if packed { 4..=4 } else { 1..=2 })? {
            both if packed => (both / 100, both % 100),
            hours if self.one_of(b":").is_some() => (hours, self.number(2..=2)?),
            hours => (hours, 0),
        };
        // The name of a zone adds nothing to its offset.
        if self.0.starts_with('[') && self.0.ends_with(']') {
            self.0 = "";
        }
        (hours < 24 && minutes < 60).then_some(sign * i64::from(hours * 3600 + minutes * 60))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_date() {
        let date = Some(Time { day: Some(19_783), clock: None, offset: None });
        for text in [
            "2024-03-01",
            "2024/3/1",
            "2024.03.01",
            "01.03.2024",
            "1. 3. 2024",
            "1 Mar 2024",
            "01-MAR-2024",
            "1st March 2024",
            "Mar 1, 2024",
            "Friday, March 1, 2024",
            "2024-Mar-01",
        ] {
            assert_eq!(parse(text), [date; 2], "{text}");
        }
        assert_eq!(parse("3/1/2024")[0], date);
        assert_eq!(parse("1/3/2024")[1], date);
        assert_eq!(parse_as("%d/%m/%y", "01/03/24"), date);
    }

    #[test]
    fn spellings_of_one_moment() {
        let clock = Some((21 * 3600 + 5 * 60) * NANOS);
        let moment = Some(Time { day: Some(19_783), clock, offset: Some(-8 * 3600) });
        for text in [
            "2024-03-01T21:05:00.000-08:00",
            "2024-03-01 21:05 -0800",
            "2024-03-01 21:05:00-08",
            "1 Mar 2024, 9:05\u{202F}pm GMT-8",
            "2024-03-01T21:05-08:00[America/Los_Angeles]",
        ] {
            assert_eq!(parse(text), [moment; 2], "{text}");
        }
        assert_eq!(parse_as("%s", "1709327100"), Some(Time { day: Some(19_783), clock, offset: Some(0) }));
    }

    #[test]
    fn what_is_no_time() {
        for text in [
            "2023-02-29",
            "13/13/2024",
            "3/4/24",
            "2024-03",
            "24:01",
            "9:60",
            "13:00 PM",
            "9",
            "1 2 2024",
            "09:00Z",
            "2024-03-01 09:00 PST",
            "2024-03-01T",
            "09:00:00.1234567890",
        ] {
            assert_eq!(parse(text), [None; 2], "{text}");
        }
    }
}
