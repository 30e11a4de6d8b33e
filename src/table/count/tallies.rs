//! One group's legs, tallied on their own steps until the finest of the input is known.

use crate::{Error, Profile, Tally};

use super::Ending;
use super::extent::{last_covered, place};
use crate::table::axis::{Axis, Position, Step};

/// What legs must share to be tallied together.
#[derive(Clone, Copy, PartialEq)]
pub struct Class {
    pub step: Step,
    pub ending: Ending,
    pub weight_places: u32,
}

impl Class {
    /// The last position that a leg visits on its own step.
    #[inline(always)]
    pub fn last(self, end: i64) -> i64 {
        match self.ending {
            Ending::Excluded => end.saturating_sub(1),
            Ending::Included => end,
            Ending::Open | Ending::Closes => i64::MAX,
        }
    }

    pub fn first_on(self, first: i64, axis: &Axis) -> i64 {
        place(Position::new(first, self.step), axis)
    }

    pub fn last_on(self, last: i64, axis: &Axis) -> i64 {
        let units = i128::from(last) + i128::from(self.ending == Ending::Excluded);
        last_covered(Position { units, step: self.step }, self.ending, axis)
    }
}

/// A leg of some class, in half a cache line. With no length it has no weight.
#[derive(Clone, Copy, Default)]
pub struct Item {
    pub group: u32,
    pub member: u32,
    pub first: i64,
    pub last: i64,
    pub weight: u64,
}

#[derive(Default)]
pub struct Tallies(Vec<Part>);

struct Part {
    class: Class,
    tally: Tally,
    /// The furthest that an item reaches, with or without weight.
    reach: i64,
}

impl Tallies {
    #[inline]
    fn part(&mut self, class: Class) -> &mut Part {
        let index = self.0.iter().position(|part| part.class == class).unwrap_or_else(|| {
            self.0.reserve_exact(1);
            self.0.push(Part { class, tally: Tally::new(), reach: i64::MIN });
            self.0.len() - 1
        });
        &mut self.0[index]
    }

    pub fn tally(&mut self, class: Class) -> &mut Tally {
        &mut self.part(class).tally
    }

    pub fn add(&mut self, class: Class, items: &[Item]) {
        let part = self.part(class);
        part.reach = items.iter().fold(part.reach, |reach, item| reach.max(item.last));
        if items.iter().all(|item| item.weight == 1) {
            return part.tally.extend(items.iter().map(|item| (item.first, item.last)));
        }
        items.iter().for_each(|item| part.tally.add_weighted_leg(item.first, item.last, item.weight));
    }

    pub fn merge(&mut self, other: Tallies) {
        for Part { class, tally, reach } in other.0 {
            let part = self.part(class);
            part.tally.merge(tally);
            part.reach = part.reach.max(reach);
        }
    }

    pub fn has_open_end(&self) -> bool {
        self.0.iter().any(|part| part.class.ending == Ending::Open)
    }

    pub fn reach(&self, axis: &Axis) -> i64 {
        let reached = self.0.iter().filter(|part| part.reach > i64::MIN);
        reached.map(|part| part.class.last_on(part.reach, axis)).max().unwrap_or(i64::MIN)
    }

    pub fn finish(self, axis: &Axis, weight_places: u32) -> Result<Profile, Error> {
        let mut all: Option<Tally> = None;
        for Part { class, mut tally, .. } in self.0 {
            if class.step != axis.step {
                tally =
                    tally.move_ends(|first| class.first_on(first, axis), |last| class.last_on(last, axis));
            }
            if class.weight_places != weight_places {
                for run in std::mem::take(&mut tally).finish()?.runs() {
                    let weight = scaled(run.visits(), weight_places - class.weight_places)?;
                    tally.add_weighted_leg(run.first(), run.last(), weight);
                }
            }
            match &mut all {
                Some(all) => all.merge(tally),
                None => all = Some(tally),
            }
        }
        all.unwrap_or_default().finish()
    }
}

/// A weight with more decimals.
pub fn scaled(weight: u64, more_places: u32) -> Result<u64, Error> {
    let scaled = 10_u64.checked_pow(more_places).and_then(|factor| weight.checked_mul(factor));
    scaled.or((weight == 0).then_some(0)).ok_or(Error::TooLarge)
}
