//! Gives each group its window: the stretch of the line that its answers are about.

use std::ops::RangeInclusive;
use std::sync::Arc;

use hashbrown::HashMap;

use super::extent::{Extent, last_covered, place};
use super::{Ending, Ends, Group, Profiles};
use crate::table::axis::{Axis, Position, Step};
use crate::table::error::Result;
use crate::table::monitor::Monitor;
use crate::{Tally, parallel};

/// What the query says about windows.
#[derive(Clone)]
pub struct Scope {
    pub ends: Ends,
    pub bounds: Bounds,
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

    pub(super) fn first(self, axis: &Axis) -> Option<i64> {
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

    /// Gives each group its window, and cuts its profile to the bounds.
    pub(super) fn set_groups(&mut self, mut groups: Vec<Group>, monitor: &Monitor) -> Result<()> {
        let axis = &self.axis;
        let asked_first = self.scope.bounds.first(axis);
        let asked_last = self.scope.bounds.last(self.ends, axis);
        let (first_read, last_read) = self.range_read().into_inner();

        let mut reaches: HashMap<String, i64> = HashMap::new();
        if self.scope.sequences.is_some() {
            for group in &groups {
                let reach = reaches.entry_ref(group.name.first()).or_insert(i64::MIN);
                *reach = group.reach.max(*reach);
            }
        }

        let mut to_cut = Vec::new();
        for group in &mut groups {
            let mut own_first = first_read;
            let mut own_last = last_read;
            let mut limit = asked_last;
            let mut must_cut = asked_first.is_some() || asked_last.is_some();
            if let Some(sequences) = &self.scope.sequences {
                own_first = first_read.min(0);
                own_last = reaches[group.name.first()];
                if let Some(&size) = sequences.sizes.get(group.name.first()) {
                    let last_in_size = place(Position::new(size, Step::WHOLE), axis) - 1;
                    limit = Some(last_in_size.min(asked_last.unwrap_or(i64::MAX)));
                    if group.reach > last_in_size {
                        self.is_past_a_size = true;
                        must_cut = true;
                    }
                }
            }
            group.window = asked_first.unwrap_or(own_first)..=limit.unwrap_or(own_last);
            group.limit = limit.unwrap_or(i64::MAX);
            if asked_last.is_some() {
                group.has_open_end = false;
            }
            if must_cut {
                to_cut.push(group);
            }
        }

        let cut = |group: &mut Group| -> Result<()> {
            monitor.check()?;
            group.profile.sort()?;
            let mut tally = Tally::new();
            for run in group.profile.runs_in(self.from..=group.limit) {
                tally.add_weighted_leg(run.first(), run.last(), run.visits());
            }
            group.profile = tally.finish()?;
            Ok(())
        };
        for outcome in parallel::map(monitor.threads(), to_cut, cut) {
            outcome?;
        }
        self.groups = groups;
        Ok(())
    }
}
