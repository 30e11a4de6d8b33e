//! Numbers and times, to and from positions on the line.

mod buckets;
mod calendar;
mod duration;
mod notation;
mod number;
mod position;
mod print;
mod ticks;
mod time;
mod time_format;

pub use buckets::{Buckets, Unfit, Width};
pub use calendar::{DAY, LocalTime, Zone, epoch_day};
pub use duration::Unit;
pub use notation::{Ambiguity, Conventions, Domain, ParseError, ParseOptions, Parser, Reading, ValueType};
pub use number::{Decimal, Mark};
pub use position::{Position, Step};
pub use print::write_decimal;
pub use ticks::{Tick, round_numbers};
pub use time::{NANOS, Time};
pub use time_format::{BadFormat, TimeFormat};

/// What the positions of a counted file mean.
#[derive(Clone)]
pub struct Axis {
    pub kind: Kind,
    pub step: Step,
    /// UTC, unless the kind is `Zoned`.
    pub zone: Zone,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Number,
    Clock,
    /// Dates, or times with no offset.
    Local,
    Utc,
    Zoned,
}

impl Axis {
    pub fn whole_numbers() -> Self {
        Self { kind: Kind::Number, step: Step::WHOLE, zone: Zone::UTC }
    }

    pub fn is_whole_numbers(&self) -> bool {
        self.kind == Kind::Number && self.step == Step::WHOLE
    }

    /// The second that holds a position on a line of times, and the steps past it.
    pub fn split_seconds(&self, position: i128) -> (i64, i128) {
        match self.step {
            Step::Day => (position as i64 * DAY, 0),
            Step::WHOLE => (position as i64, 0),
            Step::Places(places) => {
                let second = 10_i128.pow(places);
                (position.div_euclid(second) as i64, position.rem_euclid(second))
            }
        }
    }

    /// The position of a second on a line of times.
    pub fn at_second(&self, seconds: i64) -> i128 {
        match self.step {
            Step::Day => seconds.div_euclid(DAY).into(),
            Step::Places(places) => i128::from(seconds) * 10_i128.pow(places),
        }
    }
}
