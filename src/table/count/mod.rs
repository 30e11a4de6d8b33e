//! From batches of legs to a profile for each group.
//!
//! Each leg is tallied on its own step. Only at the end, when the finest step of the input is
//! known, are the tallies moved onto it and merged.

mod batch;
mod counter;
mod extent;
mod finish;
mod name;
mod route;
mod rules;
mod tallies;
mod window;

use std::ops::RangeInclusive;

use crate::{Error, Profile, Tally};

use crate::table::axis::{Axis, Decimal};
pub use batch::{Batch, Ending, Leg};
pub use counter::Counter;
pub use extent::{last_covered, place};
pub use name::Name;
pub use route::{Points, Routes};
pub use rules::Rule;
pub use window::Scope;

/// Whether the ends of the input, and so of the output, are part of their spans.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ends {
    Excluded,
    Included,
}

impl From<Ends> for Ending {
    fn from(ends: Ends) -> Self {
        if ends == Ends::Included { Self::Included } else { Self::Excluded }
    }
}

/// The visits along one line, group by group.
pub struct Counts {
    pub axis: Axis,
    /// In byte order of their names.
    pub groups: Vec<Group>,
    pub ends: Ends,
    /// Whether no row was read.
    pub is_empty: bool,
    /// The highest position in the input.
    pub highest: i64,
    /// Visits are counted in units with so many decimals.
    pub weight_places: u32,
    /// The first position that was asked for, or `i64::MIN`. No profile begins before it.
    pub from: i64,
    pub oddities: Oddities,
}

pub struct Group {
    pub name: Name,
    pub profile: Profile,
    pub has_open_end: bool,
    /// The positions that count, with visits or without. It may be empty.
    pub window: RangeInclusive<i64>,
    /// The last position that was asked for, or `i64::MAX`. The profile does not reach past it.
    pub limit: i64,
}

/// What deserves a note.
#[derive(Debug, Default)]
pub struct Oddities {
    pub is_rounded: bool,
    pub open_ends: u64,
    pub without_length: u64,
    /// The closes that found too little open.
    pub short_closes: u64,
    /// Whether a feature reaches past the size of its chromosome.
    pub is_past_its_size: bool,
}

pub enum Uncountable {
    Tally(Error),
    /// An included end on the last position of all could not be told from an open one.
    OpenAtTheEnd,
}

impl From<Error> for Uncountable {
    fn from(error: Error) -> Self {
        Self::Tally(error)
    }
}

impl Group {
    /// Whether a run that reaches `last` has no end.
    pub fn is_open_at(&self, last: i64) -> bool {
        self.has_open_end && last == i64::MAX
    }

    pub fn peak_visits(&self) -> u64 {
        self.profile.peak().map_or(0, |peak| peak.visits())
    }
}

impl Counts {
    /// The visits along the track of the interview problem.
    pub fn of_track(sprints: &[u32]) -> Result<Self, Error> {
        let mut tally = Tally::new();
        tally.add_route(sprints.iter().map(|&sprint| sprint.into()));
        let [lowest, highest] =
            [sprints.iter().min(), sprints.iter().max()].map(|end| end.map_or(1, |&end| end.into()));
        let group = Group {
            name: Name::default(),
            profile: tally.finish()?,
            has_open_end: false,
            window: lowest..=highest,
            limit: i64::MAX,
        };
        Ok(Self {
            axis: Axis::whole_numbers(),
            groups: vec![group],
            ends: Ends::Included,
            highest,
            weight_places: 0,
            from: i64::MIN,
            is_empty: false,
            oddities: Oddities::default(),
        })
    }

    /// The groups that have visits, busiest first and then by name.
    pub fn busiest(&self) -> Vec<&Group> {
        let mut groups: Vec<&Group> = self.groups.iter().filter(|group| group.peak_visits() > 0).collect();
        groups.sort_by_cached_key(|group| std::cmp::Reverse(group.peak_visits()));
        groups
    }

    /// The fewest units of visits that reach an amount above zero.
    pub fn units_reaching(&self, amount: Decimal) -> u128 {
        match amount.places.checked_sub(self.weight_places) {
            Some(fewer) => {
                10_u128.checked_pow(fewer).map_or(1, |unit| amount.units.unsigned_abs().div_ceil(unit))
            }
            None => amount.rounded(self.weight_places).map_or(u128::MAX, i128::unsigned_abs),
        }
    }

    /// The end of a stretch whose last position is `last`, as the input would write it.
    pub fn end_after(&self, last: i128) -> i128 {
        last + i128::from(self.ends == Ends::Excluded)
    }
}
