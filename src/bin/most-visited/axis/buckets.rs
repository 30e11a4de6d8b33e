//! Divides the line into buckets of one width.

use std::ops::Range;

use anyhow::{Context, Result, bail};

use super::number::{self, Mark};
use super::{Axis, DAY, Kind, Position, Step};

/// 1970-01-05, from which buckets of several days count.
const FIRST_MONDAY: i64 = 4;
/// Longer than the calendar, and short enough for its arithmetic.
const MAX_SECONDS: i128 = 10_000 * 366 * DAY as i128;

/// A length on the line: a number, or seconds if it was given with a unit.
#[derive(Clone, Copy)]
pub struct Width {
    units: i64,
    places: u32,
    is_time: bool,
}

impl Width {
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::try_parse(text).ok_or("give a width above zero, like 100, 0.5, 30s, 15m, 1h, 1d or 1w".into())
    }

    fn try_parse(text: &str) -> Option<Self> {
        let amount = text.trim_end_matches(char::is_alphabetic);
        let (seconds, extra_places) = match &text[amount.len()..] {
            "ms" => (1, 3),
            "" | "s" => (1, 0),
            "m" | "min" => (60, 0),
            "h" => (3600, 0),
            "d" => (DAY, 0),
            "w" => (7 * DAY, 0),
            _ => return None,
        };
        let is_time = amount.len() < text.len();
        let amount = number::parse(amount.trim(), Mark::Point).filter(|_| !amount.contains(','))?;
        let exact =
            Position::nearest(amount.units.checked_mul(seconds.into())?, amount.places + extra_places)?;
        let (Position { units: units @ 1.., step: Step::Places(places) }, false) = exact else { return None };
        let in_range = !is_time || (places <= 9 && i128::from(units) <= MAX_SECONDS * 10_i128.pow(places));
        in_range.then_some(Self { units, places, is_time })
    }

    /// The coarsest step on which the edges of the buckets are exact.
    pub fn step(self) -> Step {
        if self.is_time && self.places == 0 && self.units % DAY == 0 {
            Step::Day
        } else {
            Step::Places(self.places)
        }
    }
}

pub struct Buckets<'a> {
    axis: &'a Axis,
    /// In steps of the axis.
    width: i128,
}

impl<'a> Buckets<'a> {
    pub fn new(axis: &'a Axis, width: Width) -> Result<Self> {
        match (axis.kind, width.is_time) {
            (Kind::Number, true) => bail!("the positions are numbers, so --every takes no unit"),
            (Kind::Number, false) | (_, true) => {}
            (_, false) => bail!("the positions are times, so --every needs a unit, as in 15m, 1h or 1d"),
        }
        let steps = match axis.step {
            Step::Day => Some(width.units / DAY),
            Step::Places(places) => places
                .checked_sub(width.places)
                .and_then(|finer| width.units.checked_mul(10_i64.checked_pow(finer)?)),
        };
        let width =
            steps.context("the width of --every and the positions share no step that fits 64 bits")?;
        Ok(Self::of_steps(axis, width.into()))
    }

    pub(super) fn of_steps(axis: &'a Axis, width: i128) -> Self {
        Self { axis, width }
    }

    /// The bucket that holds a position.
    pub fn around(&self, position: i128) -> Range<i128> {
        let counted_from = |origin: i128| {
            let start = position - (position - origin).rem_euclid(self.width);
            start..start + self.width
        };
        if matches!(self.axis.kind, Kind::Number | Kind::Clock) {
            return counted_from(0);
        }
        let midnight = |day: i64| self.axis.at_second(self.axis.zone.midnight(day));
        let day = self.axis.zone.day_of(self.axis.split_seconds(position).0);
        let one_day = self.axis.at_second(DAY);
        if self.width < one_day {
            let bucket = counted_from(midnight(day));
            bucket.start..bucket.end.min(midnight(day + 1))
        } else if self.width % one_day == 0 {
            let days = (self.width / one_day) as i64;
            let first = day - (day - FIRST_MONDAY).rem_euclid(days);
            midnight(first)..midnight(first + days)
        } else {
            counted_from(midnight(FIRST_MONDAY))
        }
    }
}
