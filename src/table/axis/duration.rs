//! Parses a length of time that is not a bare number, as seconds.
//!
//! Each spelling has a function of its own, and `parse_unsigned` tells which one a text is in.

use jiff::{Span, SpanRelativeTo};

use super::{Decimal, Mark, ParseError, Unit, number};

/// Only a text such as `1:30` needs the `unit`, which is that of its first part.
pub fn parse(text: &str, unit: Option<Unit>) -> Result<Decimal, ParseError> {
    match text.strip_prefix('-') {
        Some(unsigned) if !unsigned.starts_with('-') => Ok(parse_unsigned(unsigned, unit)?.negated()),
        _ => parse_unsigned(text, unit),
    }
}

fn parse_unsigned(text: &str, unit: Option<Unit>) -> Result<Decimal, ParseError> {
    let colons = text.matches(':').count();
    let seconds = if text.contains(char::is_alphabetic) {
        with_named_units(text)
    } else if colons > 0 && text.contains('-') {
        days_and_clock(text)
    } else if colons == 1 {
        between_colons(text, unit.ok_or(ParseError::NoUnit)?)
    } else if colons == 2 {
        between_colons(text, Unit::HOUR)
    } else {
        None
    };
    seconds.ok_or(ParseError::NoDuration)
}

/// `1h 30m`, `2 days` or `PT1H30M`. A day is 24 hours.
fn with_named_units(text: &str) -> Option<Decimal> {
    let span: Span = text.parse().ok()?;
    let length = span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?;
    Some(Decimal::new(length.as_nanos(), 9))
}

/// `2-03:15:00`, which is 2 days, 3 hours and 15 minutes.
fn days_and_clock(text: &str) -> Option<Decimal> {
    between_colons(&text.replacen('-', ":", 1), Unit::DAY)
}

/// `1:30` or `26:15:00.5`. Each part is in the next smaller unit.
fn between_colons(text: &str, first_unit: Unit) -> Option<Decimal> {
    let mut parts = text.split(':');
    let mut unit = first_unit;
    let mut total = seconds_in_part(parts.next()?, unit)?;
    for part in parts {
        let larger_unit = unit;
        unit = larger_unit.after_colon()?;
        let seconds = seconds_in_part(part, unit)?;
        // A part must be less than one of the unit before it, so `1:75` is refused.
        if seconds.units >= larger_unit.seconds.rounded(seconds.places)? {
            return None;
        }
        total = total.plus(seconds)?;
    }
    Some(total)
}

/// A part is all digits, except that seconds may have decimals.
fn seconds_in_part(part: &str, unit: Unit) -> Option<Decimal> {
    let is_allowed = |byte: u8| byte.is_ascii_digit() || (byte == b'.' && unit == Unit::SECOND);
    if !part.bytes().all(is_allowed) {
        return None;
    }
    unit.times(number::parse(part, Mark::Point)?)
}
