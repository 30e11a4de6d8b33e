//! How far the positions of an input reach, and so how fine a step they can share.

use super::{Ending, Ends};
use crate::table::axis::{Axis, Position, Step, Zone};

/// The lowest and highest units seen on each step, with each meaning.
#[derive(Clone, Default)]
pub struct Extent(Vec<(Step, Ending, i128, i128)>);

impl Extent {
    pub fn include(&mut self, Position { units, step }: Position, ending: Ending) {
        match self.0.iter_mut().find(|seen| (seen.0, seen.1) == (step, ending)) {
            Some((.., lowest, highest)) => (*lowest, *highest) = (units.min(*lowest), units.max(*highest)),
            None => self.0.push((step, ending, units, units)),
        }
    }

    pub fn merge(&mut self, other: &Extent) {
        other.extremes().for_each(|(position, ending)| self.include(position, ending));
    }

    pub fn finest(&self) -> Option<Step> {
        self.0.iter().map(|seen| seen.0).max()
    }

    /// The finest step up to `finest` on which every position fits 64 bits.
    pub fn fit(&self, finest: Step, zone: &Zone) -> Step {
        let fits = |&step: &Step| self.extremes().all(|(position, _)| position.on(step, zone).is_some());
        finest.and_coarser().find(fits).unwrap_or(Step::WHOLE)
    }

    pub fn lowest(&self, axis: &Axis) -> Option<i64> {
        self.extremes().map(|(position, _)| place(position, axis)).min()
    }

    /// The highest position as it was written.
    pub fn highest(&self, axis: &Axis, ends: Ends) -> Option<i64> {
        let written = |(position, ending)| match (ending, ends) {
            (Ending::Excluded, Ends::Included) => last_covered(position, ending, axis),
            _ => place(position, axis),
        };
        self.extremes().map(written).max()
    }

    /// The last position up to the highest, which counts as an end.
    pub fn last(&self, axis: &Axis, ends: Ends) -> Option<i64> {
        let as_end =
            |ending| if matches!(ending, Ending::Open | Ending::Closes) { ends.into() } else { ending };
        self.extremes().map(|(position, ending)| last_covered(position, as_end(ending), axis)).max()
    }

    fn extremes(&self) -> impl Iterator<Item = (Position, Ending)> {
        let both = |&(step, ending, lowest, highest): &(Step, Ending, i128, i128)| {
            [lowest, highest].map(|units| (Position { units, step }, ending))
        };
        self.0.iter().flat_map(both)
    }
}

/// The axis was chosen so that every position fits; only the end of the last day may not.
#[inline]
pub fn place(position: Position, axis: &Axis) -> i64 {
    position.on(axis.step, &axis.zone).unwrap_or(i64::MAX)
}

/// The last position on the axis that a leg with this end visits.
#[inline]
pub fn last_covered(end: Position, ending: Ending, axis: &Axis) -> i64 {
    match (ending, end.step) {
        (Ending::Excluded, _) => place(end, axis).saturating_sub(1),
        (Ending::Included, Step::Day) => place(end.next(), axis) - 1,
        (Ending::Included, _) => place(end, axis),
        (Ending::Open | Ending::Closes, _) => i64::MAX,
    }
}
