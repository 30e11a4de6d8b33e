//! One group's legs, kept apart by step and by the meaning of their ends.

use most_visited::{Error, Profile, Tally};

use crate::axis::{Axis, Position, Step, Zone};

/// What the last position of a leg becomes on a finer step.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// It stays one position: an included number or time.
    Point,
    /// It fills all up to the next: the position before an excluded end, or an included day.
    Cell,
    /// It stays `i64::MAX`.
    Open,
}

impl Reach {
    pub fn of_included(step: Step) -> Self {
        if step == Step::Day { Self::Cell } else { Self::Point }
    }
}

#[derive(Default)]
pub struct Legs(Vec<(Step, Reach, Tally)>);

impl Legs {
    #[inline]
    pub fn tally(&mut self, step: Step, reach: Reach) -> &mut Tally {
        let index = self.0.iter().position(|part| (part.0, part.1) == (step, reach)).unwrap_or_else(|| {
            self.0.reserve_exact(1);
            self.0.push((step, reach, Tally::new()));
            self.0.len() - 1
        });
        &mut self.0[index].2
    }

    pub fn add_included(&mut self, first: Position, last: Position, weight: u64, zone: &Zone) {
        if last.step == Step::Day {
            return self.add_excluded(first, last.next(), weight, zone);
        }
        let (step, first, last) = on_one_step(first, last, zone);
        self.tally(step, Reach::Point).add_weighted_leg(first, last, weight);
    }

    pub fn add_excluded(&mut self, start: Position, end: Position, weight: u64, zone: &Zone) {
        let (step, start, end) = on_one_step(start, end, zone);
        if start < end {
            self.tally(step, Reach::Cell).add_weighted_leg(start, end - 1, weight);
        }
    }

    pub fn add_open(&mut self, start: Position, weight: u64) {
        self.tally(start.step, Reach::Open).add_weighted_leg(start.units, i64::MAX, weight);
    }

    pub fn has_open_end(&self) -> bool {
        self.0.iter().any(|part| part.1 == Reach::Open)
    }

    pub fn finish(self, axis: &Axis) -> Result<Profile, Error> {
        let on_axis = |(step, reach, tally): (Step, Reach, Tally)| {
            // The axis was chosen so that every position fits; only the end of the last day may not.
            let place = |units: i64| Position { units, step }.on(axis.step, &axis.zone).unwrap_or(i64::MAX);
            match reach {
                _ if step == axis.step => tally,
                Reach::Point => tally.move_ends(place, place),
                Reach::Cell => tally.move_ends(place, |last| place(last + 1) - 1),
                Reach::Open => tally.move_ends(place, |_| i64::MAX),
            }
        };
        let merged = self.0.into_iter().map(on_axis).reduce(|mut all, tally| {
            all.merge(tally);
            all
        });
        merged.unwrap_or_default().finish()
    }
}

/// Both positions on the finest step that fits them.
fn on_one_step(a: Position, b: Position, zone: &Zone) -> (Step, i64, i64) {
    let on = |step: Step| Some((step, a.on(step, zone)?, b.on(step, zone)?));
    a.step.max(b.step).and_coarser().find_map(on).expect("every position fits the step of whole numbers")
}
