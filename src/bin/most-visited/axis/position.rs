//! Exact positions: a whole number of steps.

use std::cmp::Ordering;

use super::Zone;

/// The distance between neighbouring positions. A finer step is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Day,
    /// One, or one second, divided by ten this many times.
    Places(u32),
}

impl Step {
    pub const WHOLE: Step = Step::Places(0);

    /// From this step to ever coarser ones, as far as whole numbers.
    pub fn and_coarser(self) -> impl Iterator<Item = Step> {
        std::iter::successors(Some(self), |step| match step {
            Step::Places(places @ 1..) => Some(Step::Places(places - 1)),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub units: i64,
    pub step: Step,
}

impl Position {
    /// `units / 10^places` on the coarsest step that is exact, or else the finest that fits 64
    /// bits, and whether it was rounded.
    pub fn nearest(mut units: i128, mut places: u32) -> Option<(Self, bool)> {
        while places > 0 && units % 10 == 0 {
            (units, places) = (units / 10, places - 1);
        }
        let rounded = i64::try_from(units).is_err();
        while i64::try_from(units).is_err() {
            (units, places) = (drop_digit(units), places.checked_sub(1)?);
        }
        Some((Self { units: units as i64, step: Step::Places(places) }, rounded))
    }

    /// The units on another step, if they fit. A day stands for its first moment in `zone`.
    #[inline]
    pub fn on(self, step: Step, zone: &Zone) -> Option<i64> {
        if self.step == step { Some(self.units) } else { self.converted(step, zone) }
    }

    fn converted(self, step: Step, zone: &Zone) -> Option<i64> {
        match (self.step, step) {
            (_, Step::Day) => None,
            (Step::Day, _) => Self { units: zone.midnight(self.units), step: Step::WHOLE }.on(step, zone),
            _ if self.units == 0 => Some(0),
            (Step::Places(from), Step::Places(to)) if to > from => {
                self.units.checked_mul(10_i64.checked_pow(to - from)?)
            }
            (Step::Places(from), Step::Places(to)) => {
                Some((to..from).fold(i128::from(self.units), |units, _| drop_digit(units)) as i64)
            }
        }
    }

    #[inline]
    pub fn compare(self, other: Self, zone: &Zone) -> Ordering {
        let step = self.step.max(other.step);
        match (self.on(step, zone), other.on(step, zone)) {
            (Some(ours), Some(theirs)) => ours.cmp(&theirs),
            // What does not fit is further from zero than what does.
            (None, _) => self.units.cmp(&0),
            (_, None) => 0.cmp(&other.units),
        }
    }

    /// The position one step further on.
    pub fn next(self) -> Self {
        Self { units: self.units.saturating_add(1), ..self }
    }
}

/// Rounding a digit at a time gives the same result in whatever stages it is done, so equal
/// values stay equal and the order of the rows does not matter.
fn drop_digit(units: i128) -> i128 {
    (units + 5 * units.signum()) / 10
}
