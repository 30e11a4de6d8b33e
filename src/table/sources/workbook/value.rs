//! Writes the value of a cell as a plain decimal or an ISO time, without the noise of floats.
//!
//! A spreadsheet stores a time as a *serial*: a number of days, whose fraction is the time of day.

use calamine::{Data, ExcelDateTime, Style};
use jiff::civil::{DateTime, Time};
use jiff::{Span, SpanRelativeTo};

use crate::table::axis::{Axis, DAY, Domain, Step};
use crate::table::sources::Storage;
use crate::text::is_blank;

/// The serial of 1 March 1900, the first day that every spreadsheet program numbers alike.
const FIRST_SURE_DAY: f64 = 61.0;
/// The serial of the day after 31 December 9999.
const END_OF_DAYS: f64 = 2_958_466.0;

#[derive(Clone)]
pub struct CellValue {
    pub text: Box<str>,
    pub cell_type: CellType,
}

/// What a cell holds.
#[derive(Clone, Copy, PartialEq)]
pub enum CellType {
    Text,
    Number,
    Truth,
    /// A date with a time of day other than midnight.
    DateAndTime,
    /// A date, or the midnight that begins it: the rest of its column tells which. Its text is the date.
    DateOrMidnight,
    /// A clock time, a duration, a date that is sure to be one, or a time that is kept as it was saved.
    OtherTime,
    /// A formula that was never computed.
    Uncomputed,
}

/// The parts of a time that the format of a cell shows. Only in xlsx and ods are they known.
#[derive(Clone, Copy, Default)]
pub struct TimeParts {
    has_date: bool,
    has_clock: bool,
}

impl TimeParts {
    pub fn shown_by(style: &Style) -> Self {
        let Some(format) = &style.number_format else { return Self::default() };
        let code = format.format_code.to_lowercase();
        // Days with no month or year, as in `dd:hh:mm`, are those of a duration.
        let before_clock = code.split('h').next().unwrap_or_default();
        let has_month = before_clock.contains('m') || code.contains("mmm");
        Self {
            has_date: code.contains("yy") || code.contains("dd") && has_month,
            has_clock: code.contains([':', 'h']),
        }
    }

    /// The parts in the text that a cell with a date shows.
    pub fn in_text(shown: &str) -> Self {
        Self { has_date: !shown.is_empty(), has_clock: shown.contains(':') }
    }
}

impl CellValue {
    /// Gives none for a cell that is empty or blank.
    pub fn new(data: Data, shown: TimeParts) -> Option<Self> {
        let mut value = match data {
            Data::Int(whole) => Self::of(CellType::Number, &whole.to_string()),
            Data::Float(number) => Self::of(CellType::Number, &decimal(number)),
            Data::DateTime(serial) => Self::of_serial(serial, shown),
            Data::DateTimeIso(text) | Data::DurationIso(text) => {
                Self::of_iso(&to_nanoseconds(&text)).unwrap_or_else(|| Self::of(CellType::OtherTime, &text))
            }
            Data::String(text) => Self::of(CellType::Text, &text),
            Data::Bool(truth) => Self::of(CellType::Truth, &truth.to_string()),
            Data::Error(_) | Data::Empty => Self::of(CellType::Text, &data.to_string()),
        };
        if value.text.is_empty() {
            return None;
        }
        if value.cell_type == CellType::DateOrMidnight && shown.has_date && !shown.has_clock {
            value.cell_type = CellType::OtherTime;
        }
        Some(value)
    }

    pub fn uncomputed() -> Self {
        Self::of(CellType::Uncomputed, "=?")
    }

    /// Whether it is the number 0, in whichever format.
    pub fn is_zero(&self) -> bool {
        self.storage() == Storage::Typed && matches!(&*self.text, "0" | "00:00:00" | "1899-12-30")
    }

    pub fn storage(&self) -> Storage {
        match self.cell_type {
            CellType::Text | CellType::Uncomputed => Storage::Text,
            _ => Storage::Typed,
        }
    }

    fn of(cell_type: CellType, text: &str) -> Self {
        Self { text: text.trim_matches(is_blank).into(), cell_type }
    }

    fn of_serial(serial: ExcelDateTime, shown: TimeParts) -> Self {
        let days = serial.as_f64();
        if !(0.0..END_OF_DAYS).contains(&days.abs()) {
            return Self::of(CellType::Number, &decimal(days));
        }
        // A clock time is a fraction of day 0, and one past midnight spills into the next days.
        let first_date = if shown.has_date { 1.0 } else { FIRST_SURE_DAY };
        if serial.is_duration() || days < first_date {
            return Self::of(CellType::OtherTime, &clock_time(days * DAY as f64));
        }
        let (year, month, day, hour, minute, second, milli) = serial.to_ymd_hms_milli();
        let seconds = f64::from(hour) * 3600.0 + f64::from(minute) * 60.0 + f64::from(second);
        Self::of_date(&format!("{year:04}-{month:02}-{day:02}"), seconds + f64::from(milli) / 1000.0)
    }

    /// Reads an ISO duration, or a time that has no offset.
    fn of_iso(text: &str) -> Option<Self> {
        if let Ok(span) = text.parse::<Span>() {
            let length = span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
            return Some(Self::of(CellType::OtherTime, &clock_time(length.as_secs_f64())));
        }
        let has_offset = text.parse::<jiff::Timestamp>().is_ok();
        if has_offset {
            return None;
        }
        let time = text.parse::<DateTime>().ok()?.round(jiff::Unit::Millisecond).ok()?;
        let since_midnight = time.time().duration_since(Time::midnight());
        Some(Self::of_date(&time.date().to_string(), since_midnight.as_secs_f64()))
    }

    fn of_date(date: &str, seconds_since_midnight: f64) -> Self {
        if seconds_since_midnight == 0.0 {
            return Self::of(CellType::DateOrMidnight, date);
        }
        Self::of(CellType::DateAndTime, &format!("{date}T{}", clock_time(seconds_since_midnight)))
    }
}

/// Cuts the decimals of a time to nine. Excel's strict format writes 17.
fn to_nanoseconds(text: &str) -> String {
    let Some((whole, rest)) = text.split_once('.') else { return text.into() };
    let (decimals, suffix) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    format!("{whole}.{decimals:.9}{suffix}")
}

/// A spreadsheet shows 15 digits, so that 0.1 + 0.2 is 0.3. A number is rounded to them only if that
/// makes it much shorter. Otherwise its further digits are taken to be meant.
fn decimal(number: f64) -> String {
    let exact = number.to_string();
    if number.fract() == 0.0 || exact.len() <= 16 {
        return exact;
    }
    let rounded = format!("{number:.14e}").parse().unwrap_or(number).to_string();
    if rounded.len() + 3 < exact.len() { rounded } else { exact }
}

/// Writes a time of day or a duration to the millisecond, which is as fine as a spreadsheet's times go.
fn clock_time(seconds: f64) -> String {
    let millis = (seconds * 1000.0).round() as i64;
    let sign = if millis < 0 { "-" } else { "" };
    let axis = Axis::new(Domain::Clock, Step::Places(3));
    format!("{sign}{}", axis.show(millis.unsigned_abs().into()))
}
