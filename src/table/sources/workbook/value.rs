//! Spells a cell as a plain decimal or as ISO, without the noise of floats.

use calamine::{Data, ExcelDateTime, Style};
use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};

use crate::table::axis::{Axis, DAY, Kind, Step};
use crate::table::sources::Storage;
use crate::text::is_blank;

/// The first day that every spreadsheet program numbers alike: 1 March 1900.
const FIRST_SURE_DAY: f64 = 61.0;
/// The day after 31 December 9999.
const END_OF_DAYS: f64 = 2_958_466.0;

pub struct Spelt {
    pub text: Box<str>,
    pub nature: Nature,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Nature {
    Text,
    Number,
    /// A date, a clock time or a duration.
    Time,
    /// A date with a time of day other than midnight.
    Moment,
    /// Spelled as a date. Its column tells whether it is one, or the first moment of one.
    Midnight,
    /// A formula that no program has worked out.
    Uncomputed,
}

/// What a cell's format shows of a time. Only in xlsx is it known.
#[derive(Clone, Copy, Default)]
pub struct Shown {
    date: bool,
    clock: bool,
}

impl Shown {
    pub fn by(style: &Style) -> Self {
        let code =
            style.number_format.as_ref().map_or(String::new(), |format| format.format_code.to_lowercase());
        Self { date: code.contains("dd") || code.contains("yy"), clock: code.contains([':', 'h']) }
    }
}

impl Spelt {
    pub fn new(data: Data, shown: Shown) -> Option<Self> {
        let (text, nature) = match data {
            Data::Int(whole) => (whole.to_string(), Nature::Number),
            Data::Float(number) => (decimal(number), Nature::Number),
            Data::Bool(truth) => (truth.to_string(), Nature::Text),
            Data::DateTime(serial) => serial_time(serial, shown),
            Data::DateTimeIso(text) => iso_time(&text).unwrap_or((text, Nature::Time)),
            Data::DurationIso(text) => match text.parse::<SignedDuration>() {
                Ok(length) => (clock(length.as_secs_f64()), Nature::Time),
                Err(_) => (text, Nature::Time),
            },
            Data::String(text) => (text, Nature::Text),
            Data::Error(_) | Data::Empty => (data.to_string(), Nature::Text),
        };
        let nature =
            if nature == Nature::Midnight && shown.date && !shown.clock { Nature::Time } else { nature };
        Some(Self { text: text.trim_matches(is_blank).into(), nature }).filter(|value| !value.text.is_empty())
    }

    pub fn form(&self) -> Storage {
        match self.nature {
            Nature::Text | Nature::Uncomputed => Storage::Text,
            Nature::Number | Nature::Time | Nature::Moment | Nature::Midnight => Storage::Typed,
        }
    }
}

/// A spreadsheet shows 15 digits, so that 0.1 + 0.2 is 0.3. If they end in no zeros, the rest is meant.
fn decimal(number: f64) -> String {
    let exact = number.to_string();
    if number.fract() == 0.0 || exact.len() <= 16 {
        return exact;
    }
    let shown = format!("{number:.14e}").parse().unwrap_or(number).to_string();
    if shown.len() + 3 < exact.len() { shown } else { exact }
}

fn serial_time(serial: ExcelDateTime, shown: Shown) -> (String, Nature) {
    let days = serial.as_f64();
    // A clock time is a fraction of day 0, and one past midnight spills into the next days.
    let is_clock = serial.is_duration() || days < if shown.date { 1.0 } else { FIRST_SURE_DAY };
    match days.abs() {
        0.0..END_OF_DAYS if is_clock => (clock(days * DAY as f64), Nature::Time),
        0.0..END_OF_DAYS => {
            let (year, month, day, hour, minute, second, milli) = serial.to_ymd_hms_milli();
            let seconds = f64::from(hour) * 3600.0 + f64::from(minute) * 60.0 + f64::from(second);
            dated(format!("{year:04}-{month:02}-{day:02}"), seconds + f64::from(milli) / 1000.0)
        }
        _ => (decimal(days), Nature::Number),
    }
}

/// One with an offset is left as it is.
fn iso_time(text: &str) -> Option<(String, Nature)> {
    let time = text.parse::<DateTime>().ok().filter(|_| text.parse::<jiff::Timestamp>().is_err())?;
    let time = time.round(jiff::Unit::Millisecond).ok()?;
    Some(dated(time.date().to_string(), time.time().duration_since(Time::midnight()).as_secs_f64()))
}

fn dated(date: String, seconds: f64) -> (String, Nature) {
    if seconds == 0.0 {
        (date, Nature::Midnight)
    } else {
        (format!("{date}T{}", clock(seconds)), Nature::Moment)
    }
}

/// To the millisecond, which is as fine as a spreadsheet's times go.
fn clock(seconds: f64) -> String {
    let millis = (seconds * 1000.0).round() as i64;
    let axis = Axis { kind: Kind::Clock, step: Step::Places(3), ..Axis::whole_numbers() };
    format!("{}{}", if millis < 0 { "-" } else { "" }, axis.show(millis.unsigned_abs().into()))
}
