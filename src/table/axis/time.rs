//! Reads a date, a clock time or both, as written.

use std::ops::RangeInclusive;

use super::calendar::{DAY, epoch_day};
use super::number::ascii_form;

pub const NANOS: i64 = 1_000_000_000;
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
    pub clock: Option<i64>,
    /// Seconds ahead of UTC.
    pub offset: Option<i64>,
    /// Only where there is no offset.
    pub zone_name: Option<ZoneName>,
}

/// An abbreviation such as `CET`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ZoneName([u8; 5]);

impl ZoneName {
    pub fn new(name: &str) -> Option<Self> {
        let mut letters = [0; 5];
        letters.get_mut(..name.len())?.copy_from_slice(name.as_bytes());
        (name.len() >= 3 && name.bytes().all(|letter| letter.is_ascii_uppercase())).then_some(Self(letters))
    }
}

const NO_TIME: Time = Time { day: None, clock: None, offset: None, zone_name: None };

/// The time if the month comes first, and if the day does. Most spellings give the same twice.
pub fn parse(text: &str) -> [Option<Time>; 2] {
    // JavaScript ends a time with the name of its zone, in the reader's language.
    if let Some((time, _)) = text.strip_suffix(')').and_then(|text| text.split_once(" (")) {
        return parse(time).map(|time| time.filter(|time| time.offset.is_some()));
    }
    if !text.is_ascii() {
        let ascii: String = text.chars().map(ascii_form).collect();
        return if ascii.is_ascii() { parse(&ascii) } else { [None; 2] };
    }
    let mut cursor = Unparsed(text);
    let Some(days) = cursor.date() else {
        return [Unparsed(text).lone_clock().or_else(|| Unparsed(text).year_last()); 2];
    };
    let Some(time) = cursor.after_date().filter(|_| cursor.0.is_empty()) else { return [None; 2] };
    days.map(|day| Some(Time { day: Some(day?), ..time }))
}

/// The seconds ahead of UTC that `+05:30` or `UTC+2` names.
pub fn parse_offset(text: &str) -> Option<i64> {
    let ascii: String = text.chars().map(ascii_form).filter(|&character| character != ' ').collect();
    let mut cursor = Unparsed(ascii.is_ascii().then_some(&ascii)?);
    cursor.offset().filter(|_| cursor.0.is_empty())
}

/// The unread part of an ASCII text.
struct Unparsed<'a>(&'a str);

impl<'a> Unparsed<'a> {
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

    fn number(&mut self, digits: RangeInclusive<usize>) -> Option<u32> {
        Some(self.take_while(u8::is_ascii_digit)).filter(|text| digits.contains(&text.len()))?.parse().ok()
    }

    /// Which of `names` comes next, from 1, in full or cut to three letters or more.
    fn name(&mut self, names: &[&str]) -> Option<u32> {
        let mut ahead = Unparsed(self.0);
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
            return Some([epoch_day(self.year()?, month, day); 2]);
        }
        let year_first =
            self.0.bytes().take_while(u8::is_ascii_digit).count() >= 4 || self.0.starts_with('-');
        let first = if year_first { self.year()? } else { self.number(1..=2)?.into() };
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
        let (year, first) = (self.year()?, first as u32);
        let day_first = epoch_day(year, second, first);
        Some([
            if named.is_some() || separator == b'.' { day_first } else { epoch_day(year, first, second) },
            day_first,
        ])
    }

    /// The edge of a bucket can lie a little outside the years 0 to 9999.
    fn year(&mut self) -> Option<i64> {
        let sign = if self.one_of(b"-").is_some() { -1 } else { 1 };
        let year = sign * i64::from(self.number(if self.0.starts_with("10") { 4..=5 } else { 4..=4 })?);
        (-999..=10_099).contains(&year).then_some(year)
    }

    /// As Java and `date` print: `Fri Mar 01 09:00:00 UTC 2024`.
    fn year_last(&mut self) -> Option<Time> {
        let (rest, year) = self.0.rsplit_once(' ').filter(|(_, year)| year.len() == 4)?;
        self.0 = rest;
        self.name(&WEEKDAYS);
        let day = epoch_day(Unparsed(year).year()?, self.name(&MONTHS)?, self.number(1..=2)?)?;
        let time = self.after_date().filter(|time| time.clock.is_some() && self.0.is_empty())?;
        Some(Time { day: Some(day), ..time })
    }

    /// With its seconds it may run past midnight, as in timetables and at the end of a bucket.
    fn lone_clock(&mut self) -> Option<Time> {
        let has_seconds = self.0.matches(':').count() == 2;
        let clock =
            self.clock().filter(|&clock| self.0.is_empty() && (has_seconds || clock <= DAY * NANOS))?;
        Some(Time { clock: Some(clock), ..NO_TIME })
    }

    fn after_date(&mut self) -> Option<Time> {
        if self.0.is_empty() {
            return Some(NO_TIME);
        }
        self.one_of(b"Tt ,")?;
        self.skip(b" ");
        self.word(&["at "]);
        let time = Time { clock: Some(self.clock().filter(|&clock| clock <= DAY * NANOS)?), ..NO_TIME };
        self.skip(b" ");
        if self.0.is_empty() {
            return Some(time);
        }
        let rest = self.0;
        let Some(offset) = self.offset() else {
            self.0 = "";
            return Some(Time { zone_name: Some(ZoneName::new(rest)?), ..time });
        };
        if names_a_zone(self.0) {
            self.0 = "";
        }
        Some(Time { offset: Some(offset), ..time })
    }

    fn clock(&mut self) -> Option<i64> {
        let mut hour = self.number(1..=5)?;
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
        Some(i64::from(hour * 3600 + minute.unwrap_or(0) * 60 + second) * NANOS + i64::from(nanos))
    }

    fn offset(&mut self) -> Option<i64> {
        if self.word(&["z", "utc", "gmt"]) && !self.0.starts_with(['+', '-']) {
            return Some(0);
        }
        let sign = if self.one_of(b"+-")? == b'-' { -1 } else { 1 };
        let packed = self.0.bytes().take_while(u8::is_ascii_digit).count() == 4;
        let first = self.number(if packed { 4..=4 } else { 1..=2 })?;
        let mut part = || if self.one_of(b":").is_some() { self.number(2..=2) } else { Some(0) };
        let (hours, minutes, seconds) =
            if packed { (first / 100, first % 100, 0) } else { (first, part()?, part()?) };
        (hours < 24 && minutes.max(seconds) < 60)
            .then_some(sign * i64::from(hours * 3600 + minutes * 60 + seconds))
    }
}

/// What adds nothing to an offset: Java's `[Europe/Paris]`, and Go's ` CET` or ` +03`, perhaps with
/// its monotonic clock.
fn names_a_zone(text: &str) -> bool {
    let is_name = |name: &str| ZoneName::new(name).is_some() || parse_offset(name).is_some();
    text.starts_with('[') && text.ends_with(']')
        || text.split(" m=").next().and_then(|text| text.strip_prefix(' ')).is_some_and(is_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_date() {
        let date = Some(Time { day: Some(19_783), ..NO_TIME });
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
    }

    #[test]
    fn spellings_of_one_moment() {
        let clock = Some((21 * 3600 + 5 * 60) * NANOS);
        let moment = Some(Time { day: Some(19_783), clock, offset: Some(-8 * 3600), ..NO_TIME });
        for text in [
            "2024-03-01T21:05:00.000-08:00",
            "2024-03-01 21:05 -0800",
            "2024-03-01 21:05:00-08",
            "1 Mar 2024, 9:05\u{202F}pm GMT-8",
            "2024-03-01T21:05-08:00[America/Los_Angeles]",
            "2024-03-01 21:05:00 -0800 PST m=+0.000012",
            "2024-03-01 21:05:00 -0800 -08",
            "Fri Mar 01 2024 21:05:00 GMT-0800 (Nordamerikanische Westküsten-Normalzeit)",
            "Fri Mar  1 21:05:00 GMT-08:00 2024",
        ] {
            assert_eq!(parse(text), [moment; 2], "{text}");
        }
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
            "2024-03-01 09:00 soon",
            "20244-03-01",
            "2024-03-01 (perhaps)",
            "2024-03-01T",
            "09:00:00.1234567890",
        ] {
            assert_eq!(parse(text), [None; 2], "{text}");
        }
    }
}
