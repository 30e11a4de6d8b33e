//! Counts intervals.

use anyhow::Result;

use super::Counts;
use super::extent::Extent;
use super::groups::Groups;
use super::legs::{Legs, Reach};
use crate::axis::{Position, Reading, Step, Zone};
use crate::input::table::{Columns, EndBeforeStart, Record, Sink, Summary};

pub struct Spans {
    inclusive: bool,
    zone: Zone,
    groups: Groups<Legs>,
    extent: Extent,
    open_ends: u64,
}

impl Spans {
    pub fn new(inclusive: bool, zone: Zone) -> Self {
        Self { inclusive, zone, groups: Groups::default(), extent: Extent::default(), open_ends: 0 }
    }

    pub fn finish(self, mut summary: Summary, also_exact: Option<Step>) -> Result<Counts> {
        match self.open_ends {
            0 => {}
            1 => {
                summary.notes.push("1 span has no end: it is still open, and counts from its start on".into())
            }
            n => summary
                .notes
                .push(format!("{n} spans have no end: they are still open, and count from their start on")),
        }
        Counts::new(self.groups.into_named(), &self.extent, self.inclusive, summary, also_exact)
    }
}

impl Sink for Spans {
    fn add(&mut self, Record { group, start, end, weight }: Record) -> Result<(), EndBeforeStart> {
        let (first, zone) = (start.position, &self.zone);
        if let Some(end) = end {
            let in_order = |last: &Position| match last.step {
                Step::Day if self.inclusive => first.compare(last.next(), zone).is_lt(),
                _ => first.compare(*last, zone).is_le(),
            };
            let last = [end.position].into_iter().chain(end.repeat).find(in_order).ok_or(EndBeforeStart)?;
            self.extent.include_reading(Reading { position: last, ..end });
            let add = if self.inclusive { Legs::add_included } else { Legs::add_excluded };
            add(self.groups.named(group), first, last, weight, zone);
        } else {
            self.groups.named(group).add_open(first, weight);
            self.open_ends += 1;
        }
        self.extent.include_reading(start);
        Ok(())
    }

    fn add_all(&mut self, columns: Columns) {
        self.extent.include(columns.lowest);
        self.extent.include(columns.highest);
        let (reach, excluded) =
            if self.inclusive { (Reach::of_included(columns.step), 0) } else { (Reach::Cell, 1) };
        for (group, rows) in columns.by_group() {
            let tally = self.groups.named(group).tally(columns.step, reach);
            for row in rows {
                let (start, end) = (columns.starts[row], columns.ends[row]);
                if start < end || self.inclusive {
                    tally.add_weighted_leg(
                        start,
                        end - excluded,
                        columns.weights.get(row).copied().unwrap_or(1),
                    );
                }
            }
        }
    }
}
