//! Builds groups and axes for the tests of pictures.

use std::ops::RangeInclusive;

use crate::Tally;
use crate::table::axis::{Axis, Domain, Step, Zone, Zoning};
use crate::table::count::Group;

/// 2024-03-08, two days before the clocks change in New York.
pub const EARLY_MARCH: i64 = 1_709_856_000;

#[derive(Clone, Copy, Debug)]
pub struct WeightedLeg {
    pub first: i64,
    pub last: i64,
    pub weight: u64,
}

impl WeightedLeg {
    /// The ends may come in either order.
    pub fn between(one: i64, other: i64, weight: u64) -> Self {
        Self { first: one.min(other), last: one.max(other), weight }
    }
}

pub fn group(name: &str, legs: &[WeightedLeg], window: RangeInclusive<i64>) -> Group {
    let mut tally = Tally::new();
    for leg in legs {
        tally.add_weighted_leg(leg.first, leg.last, leg.weight);
    }
    Group::for_test(name, tally.finish().unwrap(), window)
}

pub fn new_york() -> Axis {
    let zone = Zone::named("America/New_York").unwrap();
    Axis { domain: Domain::Calendar, step: Step::WHOLE, zoning: Zoning::Named(zone) }
}
