//! The result of a count: the visits along one line, group by group.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::extent::Extent;
use super::tallies::{Class, Tallies};
use super::{CountError, Ending, Ends, Name, Scope};
use crate::table::axis::{Axis, Decimal, Step};
use crate::table::error::Result;
use crate::table::monitor::Monitor;
use crate::{Profile, parallel};

/// So many groups make one job for a thread.
const GROUPS_IN_A_JOB: usize = 256;

pub struct Profiles {
    pub axis: Axis,
    /// They are in the byte order of their names.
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
    /// Whether a leg reaches past the size that was given for its sequence.
    pub is_past_a_size: bool,
    pub(super) extent: Extent,
    pub(super) scope: Scope,
}

pub struct Group {
    pub name: Name,
    /// Groups are numbered in the order in which the input first names them.
    pub number: u32,
    pub profile: Profile,
    pub has_open_end: bool,
    /// The positions that count, with visits or without. It may be empty.
    pub window: RangeInclusive<i64>,
    /// The last position that was asked for, or `i64::MAX`. The profile does not reach past it.
    pub limit: i64,
    /// The last position that a leg reaches, with or without weight. Only named groups know it.
    pub(super) reach: i64,
    /// The legs, if their ends are included. The profile cannot tell 1..=4 from 1..=2 and 3..=4, which
    /// leave a gap on a finer axis.
    legs: Option<Box<Tallies>>,
}

impl Group {
    /// Whether a run that reaches `last` has no end.
    pub fn is_open_at(&self, last: i64) -> bool {
        self.has_open_end && last == i64::MAX
    }

    pub fn window_length(&self) -> i128 {
        (i128::from(*self.window.end()) - i128::from(*self.window.start()) + 1).max(0)
    }

    pub fn peak_visits(&self) -> u64 {
        self.profile.peak().map_or(0, |peak| peak.visits())
    }
}

impl Profiles {
    /// It has no groups yet.
    pub(super) fn new(axis: Axis, extent: Extent, scope: Scope, weight_places: u32) -> Self {
        let highest = extent.highest(&axis, scope.ends);
        Self {
            groups: Vec::new(),
            ends: scope.ends,
            is_empty: highest.is_none(),
            highest: highest.unwrap_or(0),
            weight_places,
            from: scope.bounds.first(&axis).unwrap_or(i64::MIN),
            is_past_a_size: false,
            axis,
            extent,
            scope,
        }
    }

    /// It has no window yet.
    pub(super) fn new_group(&self, number: u32, name: Name, mut tallies: Tallies) -> Result<Group> {
        let has_open_end = tallies.has_open_end();
        if has_open_end && self.ends == Ends::Included && self.highest == i64::MAX {
            return Err(CountError::OpenAtTheEnd.into());
        }
        let mut legs = None;
        if self.ends == Ends::Included && self.axis.step != Step::Day {
            tallies.compact();
            legs = Some(Box::new(tallies.clone()));
        }
        Ok(Group {
            name,
            number,
            has_open_end,
            window: 0..=0,
            limit: i64::MAX,
            reach: tallies.reach(&self.axis),
            legs,
            profile: tallies.finish(&self.axis, self.weight_places)?,
        })
    }

    /// The same visits on a finer axis, or on the finest step short of it that fits 64 bits.
    pub fn refined(&self, mut axis: Axis, monitor: &Monitor) -> Result<Self> {
        axis.step = self.scope.bounds.added_to(&self.extent).fit(axis.step, axis.zone());
        let mut finer = Self::new(axis, self.extent.clone(), self.scope.clone(), self.weight_places);
        let mut groups = Vec::with_capacity(self.groups.len());
        for group in &self.groups {
            monitor.check()?;
            let mut refined = finer.new_group(group.number, group.name.clone(), self.legs_of(group))?;
            refined.has_open_end |= group.has_open_end;
            if group.legs.is_none() && group.reach > i64::MIN && !group.is_open_at(group.reach) {
                refined.reach = self.class(Ending::Excluded).last_on(group.reach, &finer.axis);
            }
            groups.push(refined);
        }
        finer.set_groups(groups, monitor)?;
        Ok(finer)
    }

    /// Legs that give the group's visits on any axis.
    fn legs_of(&self, group: &Group) -> Tallies {
        if let Some(legs) = &group.legs {
            return Tallies::clone(legs);
        }
        let mut legs = Tallies::default();
        for run in group.profile.runs() {
            let ending = if group.is_open_at(run.last()) { Ending::Open } else { Ending::Excluded };
            legs.tally(self.class(ending)).add_weighted_leg(run.first(), run.last(), run.visits());
        }
        legs
    }

    fn class(&self, ending: Ending) -> Class {
        Class { step: self.axis.step, ending, weight_places: self.weight_places }
    }

    /// A large profile sorts its runs when they are first walked. This does so for all, on every thread.
    pub fn sort(&self, monitor: &Monitor) -> Result<()> {
        let sort_some = |groups: &[Group]| -> Result<()> {
            monitor.check()?;
            for group in groups {
                group.profile.sort()?;
            }
            Ok(())
        };
        parallel::map(monitor.threads(), self.in_jobs(monitor), sort_some).into_iter().collect()
    }

    /// The groups, in enough parts to keep every thread busy.
    pub fn in_jobs(&self, monitor: &Monitor) -> Vec<&[Group]> {
        let size = (self.groups.len() / (4 * monitor.threads())).clamp(1, GROUPS_IN_A_JOB);
        self.groups.chunks(size).collect()
    }

    /// The groups that have visits, busiest first and then by name.
    pub fn busiest(&self) -> Vec<&Group> {
        let mut groups: Vec<&Group> = self.groups.iter().filter(|group| group.peak_visits() > 0).collect();
        groups.sort_by_cached_key(|group| Reverse(group.peak_visits()));
        groups
    }

    pub fn group_named(&self, name: &Name) -> Option<&Group> {
        let index = self.groups.binary_search_by(|group| group.name.cmp(name)).ok()?;
        Some(&self.groups[index])
    }

    /// The fewest units of visits that reach an amount above zero.
    pub fn units_reaching(&self, amount: Decimal) -> u128 {
        if amount.places < self.weight_places {
            return amount.rounded(self.weight_places).map_or(u128::MAX, i128::unsigned_abs);
        }
        match 10_u128.checked_pow(amount.places - self.weight_places) {
            Some(unit) => amount.units.unsigned_abs().div_ceil(unit),
            None => 1,
        }
    }

    /// The end of a stretch whose last position is `last`, as the input would write it.
    pub fn end_after(&self, last: i128) -> i128 {
        last + i128::from(self.ends == Ends::Excluded)
    }
}

#[cfg(test)]
impl Group {
    pub fn for_test(name: &str, profile: Profile, window: RangeInclusive<i64>) -> Self {
        let name = Name::from_joined(name.as_bytes());
        Self { name, number: 0, profile, has_open_end: false, window, limit: i64::MAX, reach: 0, legs: None }
    }
}

#[cfg(test)]
impl Profiles {
    pub fn for_test(axis: Axis, groups: Vec<Group>) -> Self {
        let scope = Scope { ends: Ends::Included, bounds: super::Bounds::default(), sequences: None };
        Self { groups, is_empty: false, highest: 1, ..Self::new(axis, Extent::default(), scope, 0) }
    }
}
