//! Joins the points of a route into legs. Only this needs the rows in their order.

use std::cmp::Ordering;

use super::{Batch, Ending, Leg};
use crate::table::axis::{Decimal, Position, Step, Zone};

/// Which points of a route count.
#[derive(Clone, Copy, PartialEq)]
pub enum Points {
    All,
    /// The first, the last, and those where the direction changes.
    Turns,
}

/// The routes of one table.
#[derive(Default)]
pub struct Routes {
    /// There is one for each group, by number.
    routes: Vec<Route>,
    spare: Batch,
    /// The step of the latest point, if some points are passed over.
    latest_step: Option<Step>,
}

/// How far one route has got.
#[derive(Clone, Copy, Default)]
struct Route {
    /// Where the next leg begins.
    from: Option<Position>,
    /// The latest point, while it is not known whether the route turns there.
    pending: Option<Position>,
}

impl Routes {
    /// Replaces the points of a batch by the legs that they complete.
    pub fn join(&mut self, batch: &mut Batch, points: Points, zone: &Zone) {
        let is_unbroken = points == Points::All && batch.groups.is_empty() && batch.irregular.is_empty();
        if is_unbroken
            && let [route] = &mut self.routes[..]
            && let [first, .., last] = batch.starts[..]
        {
            // Only the leg that leads to the batch has to be spelled out.
            batch.irregular.push(route.leg_to(Position::new(first, batch.step), 0, zone));
            batch.is_chain = true;
            route.from = Some(Position::new(last, batch.step));
            return;
        }

        let legs = &mut self.spare;
        legs.clear();
        legs.step = batch.step;
        legs.ending = Ending::Included;
        batch.for_each(|&Leg { start: point, group, .. }| {
            if self.routes.len() <= group as usize {
                self.routes.resize(group as usize + 1, Route::default());
            }
            let route = &mut self.routes[group as usize];
            if points == Points::All {
                route.go_to(point, group, legs, zone);
                return;
            }
            if let Some(turn) = route.turn_before(point, zone) {
                route.go_to(turn, group, legs, zone);
            }
            // A point that is passed over still shows how fine the line is.
            if self.latest_step != Some(point.step) {
                self.latest_step = Some(point.step);
                legs.irregular.push(weightless(point, group));
            }
        });
        if self.routes.len() == 1 {
            legs.groups.clear();
        }
        std::mem::swap(batch, legs);
    }

    /// The legs to the points that are still pending, since each is its route's last.
    pub fn finish(mut self, zone: &Zone) -> Batch {
        let mut legs = Batch { ending: Ending::Included, ..Batch::default() };
        for (group, route) in (0..).zip(&mut self.routes) {
            if let Some(last) = route.pending {
                route.go_to(last, group, &mut legs, zone);
            }
        }
        legs
    }
}

impl Route {
    /// Takes the next point, and returns the point that is now known to count, if any.
    #[inline]
    fn turn_before(&mut self, next: Position, zone: &Zone) -> Option<Position> {
        let Some(from) = self.from else { return Some(next) };
        let latest = self.pending.replace(next)?;
        let heading = latest.compare(from, zone);
        let turns = heading != Ordering::Equal && next.compare(latest, zone) == heading.reverse();
        turns.then_some(latest)
    }

    #[inline]
    fn go_to(&mut self, to: Position, group: u32, legs: &mut Batch, zone: &Zone) {
        let as_regular =
            |point: Position| if point.step == legs.step { i64::try_from(point.units).ok() } else { None };
        if let (Some(start), Some(end)) = (self.from.and_then(as_regular), as_regular(to)) {
            legs.starts.push(start);
            legs.ends.push(end);
            legs.groups.push(group);
        } else {
            // The leg need not end on the point, which still shows how fine the line is.
            legs.irregular.push(weightless(to, group));
            legs.irregular.push(self.leg_to(to, group, zone));
        }
        self.from = Some(to);
    }

    fn leg_to(&self, to: Position, group: u32, zone: &Zone) -> Leg {
        let Some(from) = self.from else { return weightless(to, group) };
        let is_rising = from.compare(to, zone).then(from.step.cmp(&to.step)).is_le();
        let (low, high) = if is_rising { (from, to) } else { (to, from) };
        // A date covers its whole day, so it reaches past any time on that day.
        let is_within_day = low.step == Step::Day && high.compare(low.next(), zone).is_lt();
        let end = if is_within_day { low } else { high };
        Leg { group, ..Leg::new(low, end, Ending::Included) }
    }
}

/// A point that visits nothing, but belongs to the line.
fn weightless(point: Position, group: u32) -> Leg {
    Leg { weight: Decimal::whole(0), group, ..Leg::new(point, point, Ending::Included) }
}
