//! Reads lengths of time, as seconds.

use jiff::{Span, SpanRelativeTo};

use super::number::{self, Mark};
use super::{DAY, Decimal, ParseError, Parser};

/// A unit of time, as its length in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit(pub Decimal);

const UNITS: [(&[&str], i64, u32); 7] = [
    (&["ns", "nanos", "nanosecond", "nanoseconds"], 1, 9),
    (&["us", "µs", "μs", "usec", "micros", "microsecond", "microseconds"], 1, 6),
    (&["ms", "msec", "msecs", "millis", "millisecond", "milliseconds"], 1, 3),
    (&["s", "sec", "secs", "second", "seconds"], 1, 0),
    (&["min", "mins", "minute", "minutes"], 60, 0),
    (&["h", "hr", "hrs", "hour", "hours"], 3600, 0),
    (&["d", "day", "days", "night", "nights"], DAY, 0),
];

impl Unit {
    pub fn named(word: &str) -> Option<Self> {
        let &(_, seconds, places) = UNITS.iter().find(|unit| unit.0.contains(&word))?;
        Some(Self(Decimal { units: seconds.into(), places }))
    }

    /// The unit of the second part of `1:30`.
    fn next_smaller(self) -> Option<Self> {
        [("d", "h"), ("h", "min"), ("min", "s")]
            .into_iter()
            .find_map(|(large, small)| Self::named(small).filter(|_| Self::named(large) == Some(self)))
    }

    fn times(self, amount: Decimal) -> Option<Decimal> {
        Some(Decimal {
            units: amount.units.checked_mul(self.0.units)?,
            places: amount.places + self.0.places,
        })
    }
}

impl Parser<'_> {
    /// To the nearest nanosecond, which drops the noise of hours that were stored as floats.
    pub fn duration(
        &mut self,
        text: &str,
        is_typed: bool,
        unit: Option<Unit>,
    ) -> Result<Decimal, ParseError> {
        let seconds = match self.number(text, is_typed) {
            Ok(amount) => unit.ok_or(ParseError::NoUnit)?.times(amount),
            Err(ParseError::NoNumber) => Some(spelled(text, unit)?),
            Err(unread) => return Err(unread),
        };
        Ok(Decimal::new(seconds.and_then(|seconds| seconds.rounded(9)).ok_or(ParseError::TooLarge)?, 9))
    }
}

fn spelled(text: &str, unit: Option<Unit>) -> Result<Decimal, ParseError> {
    if let Some(unsigned) = text.strip_prefix('-').filter(|rest| !rest.starts_with('-')) {
        return spelled(unsigned, unit).map(Decimal::negated);
    }
    let seconds = if text.contains(char::is_alphabetic) {
        let elapsed = |span: Span| span.to_duration(SpanRelativeTo::days_are_24_hours());
        text.parse().and_then(elapsed).ok().map(|length| Decimal::new(length.as_nanos(), 9))
    } else if let Some((days, clock)) = text.split_once('-').filter(|_| text.contains(':')) {
        parts(&format!("{days}:{clock}"), Unit::named("d"))
    } else {
        match text.matches(':').count() {
            1 => parts(text, Some(unit.ok_or(ParseError::NoUnit)?)),
            2 => parts(text, Unit::named("h")),
            _ => None,
        }
    };
    seconds.ok_or(ParseError::NoDuration)
}

/// Adds up parts between colons, each in the next smaller unit. Only seconds may have decimals.
fn parts(text: &str, first: Option<Unit>) -> Option<Decimal> {
    let (mut total, mut unit, mut above) = (Decimal::whole(0), first, None);
    for part in text.split(':') {
        let this = unit?;
        let is_digits = |byte: u8| byte.is_ascii_digit() || byte == b'.' && this.0.units == 1;
        let seconds =
            this.times(number::parse(part, Mark::Point).filter(|_| part.bytes().all(is_digits))?)?;
        above.is_none_or(|Unit(above)| above.rounded(seconds.places) > Some(seconds.units)).then_some(())?;
        (total, above, unit) = (total.plus(seconds)?, unit, this.next_smaller());
    }
    Some(total)
}
