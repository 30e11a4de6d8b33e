//! The units in which a duration can be counted.

use super::Decimal;
use super::calendar::{DAY, HOUR, MINUTE};

/// A unit of time, such as a minute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    pub seconds: Decimal,
}

impl Unit {
    pub const NANOSECOND: Self = Self::new(1, 9);
    pub const MICROSECOND: Self = Self::new(1, 6);
    pub const MILLISECOND: Self = Self::new(1, 3);
    pub const SECOND: Self = Self::new(1, 0);
    pub const MINUTE: Self = Self::new(MINUTE, 0);
    pub const HOUR: Self = Self::new(HOUR, 0);
    pub const DAY: Self = Self::new(DAY, 0);

    const fn new(units: i64, places: u32) -> Self {
        Self { seconds: Decimal { units: units as i128, places } }
    }

    /// The unit that a word in lower case names.
    pub fn named(word: &str) -> Option<Self> {
        match word {
            "ns" | "nsec" | "nanos" | "nanosecond" | "nanoseconds" => Some(Self::NANOSECOND),
            // The micro sign and the Greek letter look alike, but are different characters.
            "us" | "µs" | "μs" | "usec" | "usecs" | "micros" | "microsecond" | "microseconds" => {
                Some(Self::MICROSECOND)
            }
            "ms" | "msec" | "msecs" | "millis" | "millisecond" | "milliseconds" => Some(Self::MILLISECOND),
            "s" | "sec" | "secs" | "second" | "seconds" => Some(Self::SECOND),
            "min" | "mins" | "minute" | "minutes" => Some(Self::MINUTE),
            "h" | "hr" | "hrs" | "hour" | "hours" => Some(Self::HOUR),
            "d" | "day" | "days" | "night" | "nights" => Some(Self::DAY),
            _ => None,
        }
    }

    /// The unit of the `30` in `1:30`, if this is the unit of the `1`.
    pub(super) fn after_colon(self) -> Option<Self> {
        match self {
            Self::DAY => Some(Self::HOUR),
            Self::HOUR => Some(Self::MINUTE),
            Self::MINUTE => Some(Self::SECOND),
            _ => None,
        }
    }

    /// The seconds in an amount of this unit, if they fit.
    pub(super) fn times(self, amount: Decimal) -> Option<Decimal> {
        let units = amount.units.checked_mul(self.seconds.units)?;
        Some(Decimal { units, places: amount.places + self.seconds.places })
    }
}
