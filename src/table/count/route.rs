//! Joins the points of a route into legs. Only this needs the rows in their order.

use std::cmp::Ordering;

use super::{Batch, Ending, Leg};
use crate::table::axis::{Decimal, Position, Step, Zone};

/// The routes of one file, by group.
#[derive(Default)]
pub struct Routes {
    trails: Vec<Trail>,
    spare: Batch,
}

#[derive(Clone, Copy, Default)]
struct Trail {
    /// Where the next leg begins.
    from: Option<Position>,
    /// Where only turns count, how far the current stroke has got.
    tip: Option<Position>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Points {
    All,
    /// The first, the last, and those where the direction changes.
    Turns,
}

impl Routes {
    /// Replaces the points of a batch by the legs that they complete.
    pub fn join(&mut self, batch: &mut Batch, points: Points, zone: &Zone) {
        // One unbroken route needs only its first leg spelled out.
        if let ([trail], [first, .., last]) = (&mut self.trails[..], &batch.starts[..])
            && points == Points::All
            && batch.groups.is_empty()
            && batch.odd.is_empty()
        {
            let [first, last] = [*first, *last].map(|units| Position::new(units, batch.step));
            batch.odd.push(trail.leg_to(first, 0, zone));
            (trail.from, batch.is_chain) = (Some(last), true);
            return;
        }
        let legs = &mut self.spare;
        legs.clear();
        (legs.step, legs.ending) = (batch.step, Ending::Included);
        let mut latest_step = None;
        batch.for_each(|&Leg { start: point, group, .. }| {
            if self.trails.len() <= group as usize {
                self.trails.resize(group as usize + 1, Trail::default());
            }
            let trail = &mut self.trails[group as usize];
            let stop = match (points, trail.from) {
                (Points::Turns, Some(from)) => {
                    trail.tip.replace(point).filter(|&tip| turns(from, tip, point, zone))
                }
                _ => Some(point),
            };
            if let Some(stop) = stop {
                trail.go_to(stop, group, legs, zone);
            }
            // A sample that is passed over still shows how fine the line is.
            if points == Points::Turns && latest_step.replace(point.step) != Some(point.step) {
                legs.odd.push(mere_point(point, group));
            }
        });
        if self.trails.len() == 1 {
            legs.groups.clear();
        }
        std::mem::swap(batch, legs);
    }

    /// The last stroke of each route.
    pub fn finish(mut self, zone: &Zone) -> Batch {
        let mut legs = Batch { ending: Ending::Included, ..Batch::default() };
        for (group, trail) in (0..).zip(&mut self.trails) {
            trail.tip.inspect(|&tip| trail.go_to(tip, group, &mut legs, zone));
        }
        legs
    }
}

fn turns(from: Position, tip: Position, next: Position, zone: &Zone) -> bool {
    let heading = tip.compare(from, zone);
    heading != Ordering::Equal && next.compare(tip, zone) == heading.reverse()
}

/// Visits nothing, but belongs to the line.
fn mere_point(point: Position, group: u32) -> Leg {
    Leg { weight: Decimal::whole(0), group, ..Leg::new(point, point, Ending::Included) }
}

impl Trail {
    #[inline]
    fn go_to(&mut self, to: Position, group: u32, legs: &mut Batch, zone: &Zone) {
        let on_step = |point: Position| i64::try_from(point.units).ok().filter(|_| point.step == legs.step);
        if let (Some(start), Some(end)) = (self.from.and_then(on_step), on_step(to)) {
            legs.starts.push(start);
            legs.ends.push(end);
            legs.groups.push(group);
        } else {
            // The leg need not end on the point, which still shows how fine the line is.
            legs.odd.extend([mere_point(to, group), self.leg_to(to, group, zone)]);
        }
        self.from = Some(to);
    }

    fn leg_to(&self, to: Position, group: u32, zone: &Zone) -> Leg {
        let Some(from) = self.from else { return mere_point(to, group) };
        let is_rising = from.compare(to, zone).then(from.step.cmp(&to.step)).is_le();
        let (low, high) = if is_rising { (from, to) } else { (to, from) };
        // A date covers its whole day, so it reaches past any time on that day.
        let is_within_day = low.step == Step::Day && high.compare(low.next(), zone).is_lt();
        Leg { group, ..Leg::new(low, if is_within_day { low } else { high }, Ending::Included) }
    }
}
