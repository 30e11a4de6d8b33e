//! Gives each group its window: the positions that its answers are about.

use std::ops::RangeInclusive;
use std::sync::Arc;

use hashbrown::HashMap;

use super::extent::{Extent, last_covered, place};
use super::openings::Openings;
use super::{CountError, Ending, Ends, Group, Profiles};
use crate::parallel;
use crate::table::axis::{Axis, Hours, Position, Step};
use crate::table::error::Result;
use crate::table::monitor::Monitor;

const MAX_OPENINGS: usize = 10_000_000;

/// What the query says about windows.
#[derive(Clone)]
pub struct Scope {
    pub ends: Ends,
    pub bounds: Bounds,
    pub hours: Option<Hours>,
    /// Without them, all groups share one window, from the lowest position read to the highest.
    pub sequences: Option<Sequences>,
}

/// The ends of the window that the query gives.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    pub from: Option<Position>,
    pub to: Option<Position>,
}

/// The first column of groups names separate lines, such as chromosomes. Each has a window of its own,
/// from 0 to its size, or else to its highest end.
#[derive(Clone, Default)]
pub struct Sequences {
    pub sizes: Arc<HashMap<String, i64>>,
}

impl Bounds {
    /// The line must be fine enough for the bounds too.
    pub(super) fn added_to(self, extent: &Extent) -> Extent {
        let mut extent = extent.clone();
        for bound in [self.from, self.to].into_iter().flatten() {
            extent.include(bound, Ending::Excluded);
        }
        extent
    }

    fn first(self, axis: &Axis) -> Option<i64> {
        self.from.map(|from| place(from, axis))
    }

    fn last(self, ends: Ends, axis: &Axis) -> Option<i64> {
        self.to.map(|to| last_covered(to, ends.into(), axis))
    }
}

impl Profiles {
    /// From the lowest position of the input to the last that its highest would visit.
    pub fn range_read(&self) -> RangeInclusive<i64> {
        self.range_of(&self.extent)
    }

    pub fn range_of(&self, extent: &Extent) -> RangeInclusive<i64> {
        extent.lowest(&self.axis).unwrap_or(i64::MAX)..=extent.last(&self.axis, self.ends).unwrap_or(i64::MIN)
    }

    /// The window of all groups, if they share one.
    pub fn shared_window(&self) -> Option<RangeInclusive<i64>> {
        if self.scope.sequences.is_some() { None } else { Some(self.groups.first()?.window.clone()) }
    }

    pub fn bounds(&self) -> Bounds {
        self.scope.bounds
    }

    pub fn has_hours(&self) -> bool {
        self.scope.hours.is_some()
    }

    /// There are none at a position that the bounds or the hours leave out.
    #[inline]
    pub fn visits_at(&self, group: &Group, position: i64) -> Option<u64> {
        if self.counts(group, position) { Some(group.uncut.visits_at(position)) } else { None }
    }

    /// Whether a position is within the bounds and the hours.
    pub fn counts(&self, group: &Group, position: i64) -> bool {
        let is_open = self.scope.hours.as_ref().is_none_or(|hours| hours.hold(&self.axis, position));
        is_open && group.asked().contains(&position)
    }

    /// Gives each group its window, and finds the peak within that.
    pub(super) fn set_groups(&mut self, mut groups: Vec<Group>, monitor: &Monitor) -> Result<()> {
        let axis = &self.axis;
        let asked_first = self.scope.bounds.first(axis);
        let asked_last = self.scope.bounds.last(self.ends, axis);
        let (first_read, last_read) = self.range_read().into_inner();
        let asked = asked_first.unwrap_or(i64::MIN)..=asked_last.unwrap_or(i64::MAX);
        if let Some(hours) = &self.scope.hours {
            let window = asked_first.unwrap_or(first_read)..=asked_last.unwrap_or(last_read);
            let stretches = hours.stretches(axis, window, MAX_OPENINGS).ok_or(CountError::TooManyOpenings)?;
            self.openings = Arc::new(Openings::new(asked, stretches));
        } else {
            self.openings = Arc::new(Openings::throughout(asked));
        }
        let ends_open_visits = asked_last.is_some() || self.has_hours();

        let mut reaches: HashMap<String, i64> = HashMap::new();
        if self.scope.sequences.is_some() {
            for group in &groups {
                let reach = reaches.entry_ref(group.name.first()).or_insert(i64::MIN);
                *reach = group.reach.max(*reach);
            }
        }

        let mut cut_groups = Vec::new();
        for group in &mut groups {
            let mut own_first = first_read;
            let mut own_last = last_read;
            let mut limit = asked_last;
            let mut is_cut = asked_first.is_some() || ends_open_visits;
            group.openings = self.openings.clone();
            if let Some(sequences) = &self.scope.sequences {
                own_first = first_read.min(0);
                own_last = reaches[group.name.first()];
                if let Some(&size) = sequences.sizes.get(group.name.first()) {
                    let last_in_size = place(Position::new(size, Step::WHOLE), axis) - 1;
                    limit = Some(last_in_size.min(asked_last.unwrap_or(i64::MAX)));
                    group.openings = Arc::new(self.openings.up_to(last_in_size));
                    if group.reach > last_in_size {
                        self.is_past_a_size = true;
                        is_cut = true;
                    }
                }
            }
            group.window = asked_first.unwrap_or(own_first)..=limit.unwrap_or(own_last);
            group.has_open_end = group.is_unending && !ends_open_visits;
            if is_cut {
                cut_groups.push(group);
            }
        }

        let find_peak = |group: &mut Group| -> Result<()> {
            monitor.check()?;
            group.uncut.sort()?;
            group.find_cut_peak();
            Ok(())
        };
        for outcome in parallel::map(monitor.threads(), cut_groups, find_peak) {
            outcome?;
        }
        self.groups = groups;
        Ok(())
    }
}
