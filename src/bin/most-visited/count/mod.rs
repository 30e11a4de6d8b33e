//! From the rows of a table to a profile for each group.
//!
//! Each leg is tallied on its own step. Only at the end, when the finest step of the file is
//! known, are the tallies moved onto it and merged.

mod extent;
mod groups;
mod legs;
mod route;
mod spans;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, ensure};
use most_visited::{Profile, Tally};

use crate::axis::{Axis, Step};
use crate::input::table::Summary;
use extent::Extent;
use legs::Legs;
pub use route::Routes;
pub use spans::Spans;

/// The visits along one line, group by group.
pub struct Counts {
    pub axis: Axis,
    /// In byte order of their names.
    pub groups: Vec<Group>,
    /// Whether the input's ends are included.
    pub inclusive: bool,
    /// The highest position in the input.
    pub highest: i64,
    pub notes: Vec<String>,
}

pub struct Group {
    pub name: Box<str>,
    pub profile: Profile,
    pub has_open_end: bool,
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
    pub fn of_track(sprints: &[u32]) -> Result<Self> {
        let mut tally = Tally::new();
        tally.add_route(sprints.iter().map(|&sprint| sprint.into()));
        let groups = vec![Group { name: "".into(), profile: tally.finish()?, has_open_end: false }];
        Ok(Self {
            axis: Axis::whole_numbers(),
            groups,
            inclusive: true,
            highest: sprints.iter().max().map_or(1, |&highest| highest.into()),
            notes: Vec::new(),
        })
    }

    /// The groups that have visits, busiest first and then by name.
    pub fn busiest(&self) -> Vec<&Group> {
        let mut groups: Vec<&Group> = self.groups.iter().filter(|group| group.peak_visits() > 0).collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.peak_visits()));
        groups
    }

    /// `also_exact` is a step that the line must be at least as fine as.
    fn new(
        groups: impl Iterator<Item = (Box<str>, Legs)>,
        extent: &Extent,
        inclusive: bool,
        Summary { notation, mut notes }: Summary,
        also_exact: Option<Step>,
    ) -> Result<Self> {
        let mut axis = notation.axis(extent.finest().unwrap_or(Step::WHOLE));
        let finest = axis.step.max(also_exact.unwrap_or(Step::Day));
        let highest;
        (axis.step, highest) = extent.fit(finest, &axis.zone);
        if extent.rounded || axis.step < finest {
            let step = Axis { step: axis.step, ..Axis::whole_numbers() }.show(1);
            notes.push(format!("positions are rounded to steps of {step}, the finest that fit 64 bits"));
        }

        let finish = |(name, legs): (Box<str>, Legs)| {
            let has_open_end = legs.has_open_end();
            ensure!(
                !(has_open_end && inclusive && highest == i64::MAX),
                "{highest} is too large to be followed by an open end"
            );
            let profile = legs.finish(&axis).context("the weights cannot be added up")?;
            Ok(Group { name, profile, has_open_end })
        };
        let mut groups = groups.map(finish).collect::<Result<Vec<_>>>()?;
        groups.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        notes.extend(groups::lookalikes(groups.iter().map(|group| &*group.name)));
        Ok(Self { axis, groups, inclusive, highest, notes })
    }
}
