//! Adds up the lengths of runs by their visits.
//!
//! Each run is listed as a bin of its own, and a full list is sorted and summed. The same counts tend
//! to recur, so after that most runs are summed in a small hash table. It has no probing: a new count
//! takes over its slot, and the bin that was there goes to the list.

use std::mem;

use super::entry::Bounds;
use super::histogram::{Bin, Histogram};
use super::steps::Steps;

/// A shorter list is sorted once, at the end.
const SHORT_LIST: usize = 32;
/// More slots would not stay in the cache.
const MAX_SLOTS: usize = 1 << 15;

/// The histogram of the positions within `bounds`.
pub fn histogram_of(steps: &Steps, bounds: Bounds) -> Histogram {
    let mut builder = HistogramBuilder::default();
    let mut from = bounds.low;
    let mut visits = 0;
    for step in steps.seek(bounds.low) {
        if step.position > bounds.high {
            break;
        }
        if step.position > from {
            builder.add(visits, step.position.abs_diff(from).into());
            from = step.position;
        }
        visits = step.count;
    }
    builder.add(visits, u128::from(bounds.high.abs_diff(from)) + 1);
    builder.finish()
}

#[derive(Default)]
struct HistogramBuilder {
    /// These bins are in no order, and several may have the same visits.
    list: Vec<Bin>,
    /// The hash table. An unused slot has a length of zero.
    slots: Vec<Bin>,
}

impl HistogramBuilder {
    #[inline]
    fn add(&mut self, visits: u64, length: u128) {
        let bin = Bin { visits, length };
        let index = self.slot_of(visits);
        let Some(slot) = self.slots.get_mut(index) else {
            // There is no table until the list has been full once.
            self.push(bin);
            return;
        };
        if slot.visits == visits {
            slot.length += length;
        } else {
            let evicted = mem::replace(slot, bin);
            self.push(evicted);
        }
    }

    fn finish(mut self) -> Histogram {
        self.combine();
        Histogram { bins: self.list }
    }

    /// Scales a 32-bit Fibonacci hash to the number of slots.
    #[inline]
    fn slot_of(&self, visits: u64) -> usize {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let hash = visits.wrapping_mul(GOLDEN_RATIO) >> 32;
        ((hash * self.slots.len() as u64) >> 32) as usize
    }

    #[cold]
    fn push(&mut self, bin: Bin) {
        let is_full = self.list.len() == self.list.capacity();
        if is_full && self.list.len() >= SHORT_LIST {
            self.combine();
            let slots = (2 * self.list.capacity()).min(MAX_SLOTS);
            self.slots.resize(slots, Bin::default());
            // Half the list is left free, so that it is seldom sorted.
            self.list.reserve(self.list.len());
        }
        if bin.length > 0 {
            self.list.push(bin);
        }
    }

    /// Empties the table into the list, sorts that, and leaves one bin for each count of visits.
    fn combine(&mut self) {
        self.list.extend(self.slots.drain(..).filter(|slot| slot.length > 0));
        self.list.sort_unstable_by_key(|bin| bin.visits);
        self.list.dedup_by(|next, kept| {
            let is_repeat = next.visits == kept.visits;
            if is_repeat {
                kept.length += next.length;
            }
            is_repeat
        });
    }
}
