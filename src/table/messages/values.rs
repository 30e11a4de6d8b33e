//! The words for a value that cannot be parsed.

use crate::table::axis::{Ambiguity, Domain, ParseError};
use crate::table::wording::Setting::{Decimal, Epoch, TimeFormat, Tz, Unit};
use crate::table::wording::Wording;

/// Continues a sentence that begins with the value.
pub fn unparsed(why: ParseError, say: &dyn Wording) -> String {
    let time_format = say.name(TimeFormat);
    let tz = say.name(Tz);
    match why {
        ParseError::NoPosition => {
            format!("is neither a number nor a time ({time_format} reads other spellings of times)")
        }
        ParseError::NoNumber => "is not a number".into(),
        ParseError::NoTime => format!("is not a valid date or time ({time_format} reads other spellings)"),
        ParseError::NoDuration => "is not a duration, such as 90, 1:30:00, 1h 30m or PT1H30M".into(),
        ParseError::NoUnit => format!(
            "is a duration with no unit; give that of its first part with {}: ns, us, ms, s, min, h or d",
            say.name(Unit)
        ),
        ParseError::OffFormat => format!("does not match {time_format}"),
        ParseError::ShortYear => {
            format!("has a short year, which {time_format} reads with %y rather than %Y")
        }
        ParseError::TooLarge => "is too large for 64 bits or for the calendar".into(),
        ParseError::UnexpectedDate => "has a date, but other rows have only a clock time".into(),
        ParseError::MissingDate => "has no date, but other rows do".into(),
        ParseError::SkippedByClocks => format!("never happens in the zone of {tz}, whose clocks skip it"),
        ParseError::MixedOffsets => {
            format!("mixes times with and without an offset; name the zone of those without one with {tz}")
        }
        ParseError::UnknownZone => format!(
            "abbreviates its zone; name the zone that is called so at that time with {tz}, as in {}",
            say.with_value(Tz, "Europe/Paris")
        ),
        ParseError::Ambiguous(Ambiguity::DecimalMark) => format!(
            "may hold decimals or thousands; name the decimal mark with {} or {}",
            say.with_value(Decimal, "point"),
            say.with_value(Decimal, "comma")
        ),
        ParseError::Ambiguous(Ambiguity::DateOrder) => format!(
            "may have the day or the month first; say which with {time_format}, as in %d/%m/%Y or \
             '%m/%d/%Y %H:%M'"
        ),
        ParseError::Contradicts(Ambiguity::DecimalMark) => {
            format!("does not fit the decimal mark of other rows or of {}", say.name(Decimal))
        }
        ParseError::Contradicts(Ambiguity::DateOrder) => {
            format!("has day and month in another order than other rows (see {time_format})")
        }
    }
}

pub fn plural_of(domain: Domain) -> &'static str {
    match domain {
        Domain::Number => "numbers",
        Domain::Calendar => "dates",
        Domain::Clock => "clock times",
    }
}

/// The cure for numbers that are really times.
pub fn read_as_times(say: &dyn Wording) -> String {
    format!("if the numbers are times, give {} with s, ms, us, ns or excel", say.name(Epoch))
}
