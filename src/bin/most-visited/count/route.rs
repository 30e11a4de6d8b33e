//! Counts the legs between the points of a route.

use std::cmp::Ordering;

use anyhow::Result;

use super::Counts;
use super::extent::Extent;
use super::groups::Groups;
use super::legs::{Legs, Reach};
use crate::axis::{Position, Step, Zone};
use crate::input::table::{Columns, EndBeforeStart, Record, Sink, Summary};

pub struct Routes {
    turns_only: bool,
    zone: Zone,
    groups: Groups<Route>,
    extent: Extent,
}

#[derive(Default)]
struct Route {
    legs: Legs,
    /// Where the next leg begins.
    from: Option<Position>,
    /// With `--turns`, how far the current stroke has got.
    tip: Option<Position>,
}

impl Routes {
    pub fn new(turns_only: bool, zone: Zone) -> Self {
        Self { turns_only, zone, groups: Groups::default(), extent: Extent::default() }
    }

    pub fn finish(self, summary: Summary, also_exact: Option<Step>) -> Result<Counts> {
        let groups = self.groups.into_named().map(|(name, mut route)| {
            if let Some(last) = route.tip {
                route.go_to(last, &self.zone);
            }
            (name, route.legs)
        });
        Counts::new(groups, &self.extent, true, summary, also_exact)
    }
}

impl Sink for Routes {
    fn add(&mut self, record: Record) -> Result<(), EndBeforeStart> {
        self.extent.include_reading(record.start);
        let visit = if self.turns_only { Route::pass } else { Route::go_to };
        visit(self.groups.named(record.group), record.start.position, &self.zone);
        Ok(())
    }

    fn add_all(&mut self, columns: Columns) {
        self.extent.include(columns.lowest);
        self.extent.include(columns.highest);
        let step = columns.step;
        for (group, rows) in columns.by_group() {
            let (route, points) = (self.groups.named(group), &columns.starts[rows]);
            if self.turns_only {
                points.iter().for_each(|&units| route.pass(Position { units, step }, &self.zone));
                continue;
            }
            route.go_to(Position { units: points[0], step }, &self.zone);
            if let [_, .., last] = *points {
                route.legs.tally(step, Reach::of_included(step)).add_route(points.iter().copied());
                route.from = Some(Position { units: last, step });
            }
        }
    }
}

impl Route {
    fn go_to(&mut self, to: Position, zone: &Zone) {
        let Some(from) = self.from.replace(to) else { return };
        let (low, high) = if (from.compare(to, zone).then(from.step.cmp(&to.step))).is_le() {
            (from, to)
        } else {
            (to, from)
        };
        // A date covers its whole day, so it reaches past any time on that day.
        let high = if low.step == Step::Day && high.compare(low.next(), zone).is_lt() { low } else { high };
        self.legs.add_included(low, high, 1, zone);
    }

    /// Takes a sample, which ends a leg only if the route turns back after it.
    fn pass(&mut self, point: Position, zone: &Zone) {
        let Some(from) = self.from else { return self.go_to(point, zone) };
        if let Some(tip) = self.tip {
            let heading = tip.compare(from, zone);
            if heading != Ordering::Equal && point.compare(tip, zone) == heading.reverse() {
                self.go_to(tip, zone);
            }
        }
        self.tip = Some(point);
    }
}
