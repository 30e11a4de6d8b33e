//! The mean and the percentiles by hour of the day, by weekday, or by both, in local time.

use std::io;
use std::ops::RangeInclusive;

use crate::Histogram;
use anyhow::{Result, ensure};

use super::buckets::MAX_BUCKETS;
use super::summary::{STATISTICS, statistics};
use super::{Heading, Take, Value, View, headings};
use crate::table::axis::{Axis, DAY, Kind, Step};
use crate::table::count::{Counts, Group};

pub const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const HOUR: i64 = 3600;
/// The seconds from the Monday before the start of 1970.
const SINCE_MONDAY: i64 = 3 * DAY;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Cycle {
    Hour,
    Weekday,
    WeekdayHour,
}

impl Cycle {
    /// The seconds in a slot, and the number of slots.
    fn shape(self) -> (i64, i64) {
        match self {
            Self::Hour => (HOUR, 24),
            Self::Weekday => (DAY, 7),
            Self::WeekdayHour => (HOUR, 7 * 24),
        }
    }

    /// For each slot from Monday at midnight on, all its occurrences in the group's window.
    pub fn histograms(self, axis: &Axis, group: &Group) -> Vec<Histogram> {
        let mut slots = vec![Histogram::default(); self.shape().1 as usize];
        for (slot, range) in self.occurrences(axis, &group.window) {
            slots[slot].merge(&group.profile.histogram(range));
        }
        slots
    }

    /// An occurrence also ends where the clocks change.
    fn occurrences(
        self,
        axis: &Axis,
        window: &RangeInclusive<i64>,
    ) -> impl Iterator<Item = (usize, RangeInclusive<i64>)> {
        let ((seconds, slots), last) = (self.shape(), *window.end());
        let from = move |first: i64| {
            (first <= last).then(|| {
                let moment = axis.split_seconds(first.into()).0;
                let local = moment + axis.zone.offset(moment) + SINCE_MONDAY;
                let end = moment + seconds - local.rem_euclid(seconds);
                let end = axis
                    .zone
                    .next_change(moment)
                    .filter(|&change| change > moment)
                    .map_or(end, |change| change.min(end));
                (
                    local.div_euclid(seconds).rem_euclid(slots) as usize,
                    first..=(axis.at_second(end) - 1).min(last.into()) as i64,
                )
            })
        };
        std::iter::successors(from(*window.start()), move |(_, range)| from(range.end().checked_add(1)?))
    }
}

pub struct Slots<'a> {
    counts: &'a Counts,
    cycle: Cycle,
}

impl<'a> Slots<'a> {
    pub fn new(counts: &'a Counts, cycle: Cycle) -> Result<Self> {
        let axis = &counts.axis;
        if !counts.is_empty {
            ensure!(
                axis.kind != Kind::Number,
                "--cycle needs times, and the positions are numbers; give --time-format %s for epoch seconds"
            );
            ensure!(
                axis.kind != Kind::Clock || cycle == Cycle::Hour,
                "the positions have no dates, so only --cycle hour suits them"
            );
            ensure!(
                axis.step != Step::Day || cycle == Cycle::Weekday,
                "the positions are dates with no times, so only --cycle weekday suits them"
            );
        }
        let occurrences = |group: &Group| {
            let length = i128::from(*group.window.end()) - i128::from(*group.window.start());
            length.max(0) / axis.at_second(cycle.shape().0).max(1) + 1
        };
        ensure!(
            counts.groups.iter().map(occurrences).sum::<i128>() <= MAX_BUCKETS as i128,
            "--cycle needs more than the limit of 10,000,000 buckets; choose fewer groups, or less time with --from and --to"
        );
        Ok(Self { counts, cycle })
    }
}

impl View for Slots<'_> {
    fn headings(&self) -> Vec<Heading> {
        let slot: &[&str] = match self.cycle {
            Cycle::Hour => &["hour"],
            Cycle::Weekday => &["weekday"],
            Cycle::WeekdayHour => &["weekday", "hour"],
        };
        headings(&[slot, &STATISTICS].concat(), self.counts)
    }

    fn rows(&self, take: &mut Take) -> io::Result<()> {
        for group in &self.counts.groups {
            let slots = self.cycle.histograms(&self.counts.axis, group);
            for (slot, histogram) in slots.iter().enumerate().filter(|(_, histogram)| histogram.length() > 0)
            {
                let mut values = match self.cycle {
                    Cycle::Hour => vec![Value::Whole(slot as u64)],
                    Cycle::Weekday => vec![Value::Text(WEEKDAYS[slot])],
                    Cycle::WeekdayHour => {
                        vec![Value::Text(WEEKDAYS[slot / 24]), Value::Whole(slot as u64 % 24)]
                    }
                };
                values.extend(statistics(histogram));
                take(&group.name, &values)?;
            }
        }
        Ok(())
    }
}
