//! Exact positions: a whole number of steps.

use std::cmp::Ordering;

use super::{Decimal, Zone};

/// The distance between neighbouring positions. A finer step is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Day,
    /// One, or one second, divided by ten this many times.
    Places(u32),
}

impl Step {
    pub const WHOLE: Step = Step::Places(0);

    /// The decimals of a number of such steps.
    pub fn places(self) -> u32 {
        if let Step::Places(places) = self { places } else { 0 }
    }

    /// From this step to ever coarser ones, as far as whole numbers.
    pub fn and_coarser(self) -> impl Iterator<Item = Step> {
        std::iter::successors(Some(self), |step| step.places().checked_sub(1).map(Step::Places))
    }
}

impl Default for Step {
    fn default() -> Self {
        Self::WHOLE
    }
}

/// Holds every digit that was read, so that it is rounded once, when the line's step is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub units: i128,
    pub step: Step,
}

impl From<Decimal> for Position {
    fn from(Decimal { units, places }: Decimal) -> Self {
        Self { units, step: Step::Places(places) }
    }
}

impl Position {
    pub fn new(units: i64, step: Step) -> Self {
        Self { units: units.into(), step }
    }

    /// As a number, or as seconds. A day stands for its first moment in `zone`.
    pub fn decimal(self, zone: &Zone) -> Decimal {
        match self.step {
            Step::Day => Decimal::whole(zone.midnight(self.units as i64)),
            Step::Places(places) => Decimal { units: self.units, places },
        }
    }

    /// The nearest units on another step, if they fit.
    #[inline]
    pub fn on(self, step: Step, zone: &Zone) -> Option<i64> {
        match step {
            _ if step == self.step => self.units,
            Step::Day => return None,
            Step::Places(places) => self.decimal(zone).rounded(places)?,
        }
        .try_into()
        .ok()
    }

    #[inline]
    pub fn compare(self, other: Self, zone: &Zone) -> Ordering {
        if self.step == other.step {
            return self.units.cmp(&other.units);
        }
        let (ours, theirs) = (self.decimal(zone), other.decimal(zone));
        let places = ours.places.max(theirs.places);
        match (ours.rounded(places), theirs.rounded(places)) {
            (Some(ours), Some(theirs)) => ours.cmp(&theirs),
            // What does not fit is further from zero than what does.
            (None, _) => ours.units.cmp(&0),
            (_, None) => 0.cmp(&theirs.units),
        }
    }

    /// The position one step further on.
    pub fn next(self) -> Self {
        Self { units: self.units + 1, ..self }
    }
}
