//! The statistics of the whole window, of each bucket in it, or of each region in a list.

use std::ops::{ControlFlow, RangeInclusive};

use hashbrown::HashSet;

use super::{Column, Datum, DatumType, Statistics, Take, ViewError, buckets};
use crate::table::axis::{Buckets, Step, Width};
use crate::table::count::{Ending, Group, Leg, Name, Profiles, last_covered, place};
use crate::table::error::Result;
use crate::table::wording::Setting;

/// What gets a row.
pub enum Parts {
    Window,
    Buckets(Width),
    Regions(Regions),
}

#[derive(Default)]
pub struct Regions {
    pub all: Vec<Region>,
    /// The chromosomes, by the numbers that the regions have as groups. Without them, every group gets
    /// every region.
    pub sequences: Vec<Name>,
}

pub struct Region {
    pub span: Leg,
    pub name: String,
}

impl Regions {
    pub fn step(&self) -> Step {
        self.all
            .iter()
            .map(|region| region.span.start.step.max(region.span.end.step))
            .max()
            .unwrap_or(Step::Day)
    }

    /// A group for each chromosome that has regions but no rows.
    pub fn missing_groups(&self, profiles: &Profiles, columns: usize) -> Vec<Name> {
        let present: HashSet<&str> = profiles.groups.iter().map(|group| group.name.first()).collect();
        let mut missing = Vec::new();
        for sequence in self.sequences.iter().filter(|sequence| !present.contains(sequence.first())) {
            let mut name = sequence.first().as_bytes().to_vec();
            name.resize(name.len() + columns - 1, Name::SEPARATOR);
            missing.push(Name::from_joined(&name));
        }
        missing
    }

    pub(super) fn check(&self, profiles: &Profiles) -> Result<()> {
        let axis = &profiles.axis;
        let mut ends = self.all.iter().flat_map(|region| [region.span.start, region.span.end]);
        if ends.any(|end| end.on(axis.step, axis.zone()).is_none()) {
            return Err(ViewError::OffTheLine(Setting::Regions).into());
        }
        Ok(())
    }

    fn have_names(&self) -> bool {
        self.all.iter().any(|region| !region.name.is_empty())
    }
}

pub fn columns(parts: &Parts, statistics: Statistics) -> Vec<Column> {
    let mut columns = vec![("start", DatumType::Position), ("end", DatumType::Position)];
    columns.extend(statistics.columns());
    if let Parts::Regions(regions) = parts
        && regions.have_names()
    {
        columns.push(("name", DatumType::Text));
    }
    columns
}

pub fn rows(profiles: &Profiles, parts: &Parts, statistics: Statistics, take: &mut Take) -> ControlFlow<()> {
    let mut summariser = Summariser { profiles, statistics, row: Vec::new(), take };
    match parts {
        Parts::Window => {
            for group in &profiles.groups {
                summariser.part_of_window(group, group.window.clone())?;
            }
        }
        Parts::Buckets(width) => {
            // A width that is unfit has been refused, unless nothing was read.
            let Ok(buckets) = Buckets::new(&profiles.axis, *width) else { return ControlFlow::Continue(()) };
            for group in &profiles.groups {
                for bucket in buckets::within(&buckets, &group.window) {
                    summariser.part_of_window(group, bucket)?;
                }
            }
        }
        Parts::Regions(regions) if regions.sequences.is_empty() => {
            for group in &profiles.groups {
                for region in &regions.all {
                    summariser.region(group, &region.span, None)?;
                }
            }
        }
        Parts::Regions(regions) => {
            let have_names = regions.have_names();
            let groups_by_sequence: Vec<&[Group]> =
                regions.sequences.iter().map(|sequence| groups_on(profiles, sequence.first())).collect();
            for region in &regions.all {
                for group in groups_by_sequence[region.span.group as usize] {
                    summariser.region(group, &region.span, have_names.then_some(&region.name))?;
                }
            }
        }
    }
    ControlFlow::Continue(())
}

fn groups_on<'a>(profiles: &'a Profiles, sequence: &str) -> &'a [Group] {
    let first = profiles.groups.partition_point(|group| group.name.first() < sequence);
    let end = profiles.groups.partition_point(|group| group.name.first() <= sequence);
    &profiles.groups[first..end]
}

struct Summariser<'a, 'b> {
    profiles: &'a Profiles,
    statistics: Statistics,
    row: Vec<Datum<'a>>,
    take: &'a mut Take<'b>,
}

impl<'a> Summariser<'a, '_> {
    /// A part in which no position counts has no row.
    fn part_of_window(&mut self, group: &Group, range: RangeInclusive<i64>) -> ControlFlow<()> {
        if group.length_in(range.clone()) == 0 {
            return ControlFlow::Continue(());
        }
        self.fill_row(group, range);
        (self.take)(group, &self.row)
    }

    /// A region with no end reaches to that of the window.
    fn region(&mut self, group: &Group, span: &Leg, name: Option<&'a String>) -> ControlFlow<()> {
        let axis = &self.profiles.axis;
        let first = place(span.start, axis);
        let last = match span.ending {
            Ending::Open => first.saturating_sub(1).max(*group.window.end()),
            ending => last_covered(span.end, ending, axis),
        };
        self.fill_row(group, first..=last);
        if let Some(name) = name {
            self.row.push(Datum::Text(name));
        }
        (self.take)(group, &self.row)
    }

    fn fill_row(&mut self, group: &Group, range: RangeInclusive<i64>) {
        self.row.clear();
        self.row.push(Datum::Position((*range.start()).into()));
        self.row.push(Datum::Position(self.profiles.end_after((*range.end()).into())));
        let histogram =
            if range == group.window { self.profiles.histogram(group) } else { group.histogram(range) };
        self.statistics.add(&histogram, self.profiles, &mut self.row);
    }
}
