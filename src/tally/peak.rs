//! Finds the peak, and counts its ties.

use super::block::Block;
use super::entry::{Entry, EntryLike};
use super::prune::Pruner;
use super::runs::Run;
use super::slabs::{Slab, SlabReader};
use super::sweep::Sweep;
use crate::vector::vectorised;
use crate::{Error, memory};

/// The lowest run with the most visits. If nothing was visited, every field is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Peak {
    first: i64,
    last: i64,
    visits: u64,
    /// How many runs have as many visits, including this one.
    pub ties: usize,
}

impl Peak {
    /// Sorts only the stretches that can hold the peak, and checks that all visits fit `u64`.
    pub fn of_blocks(starts: &[Block], ends: &[Block], ends_may_cross: bool) -> Result<Self, Error> {
        let slabs = SlabReader::new(memory::collect(starts.iter())?, memory::collect(ends.iter())?)?;
        let pruner = Pruner::new(ends_may_cross);
        if starts.iter().chain(ends).all(Block::is_unweighted) {
            Self::of_slabs::<i64>(slabs, pruner)
        } else {
            Self::of_slabs::<Entry>(slabs, pruner)
        }
    }

    fn of_slabs<T: EntryLike>(mut slabs: SlabReader<&Block>, mut pruner: Pruner) -> Result<Self, Error> {
        let mut slab = Slab::<T>::default();
        let mut pruned = Slab::default();
        let mut sweep = Sweep::default();
        let mut finder = PeakFinder::default();
        while slabs.read_next(&mut slab)? {
            vectorised!(pruner.prune(&slab, &mut pruned))?;
            finder.scan(sweep.steps(&mut pruned)?);
        }
        Ok(finder.finish())
    }

    pub fn run(&self) -> Option<Run> {
        if self.visits == 0 {
            return None;
        }
        Some(Run::new(self.first, self.last, self.visits))
    }
}

/// Keeps the peak of the steps that it has been shown, which must come in ascending order.
#[derive(Default)]
pub struct PeakFinder {
    peak: Peak,
    /// Whether the latest step began the peak, so that the next one ends it.
    is_on_peak: bool,
}

impl PeakFinder {
    pub fn scan(&mut self, steps: &[Entry]) {
        for step in steps {
            if self.is_on_peak {
                self.peak.last = step.position - 1;
            }
            self.is_on_peak = step.count > self.peak.visits;
            if self.is_on_peak {
                self.peak = Peak { first: step.position, last: i64::MAX, visits: step.count, ties: 0 };
            }
            self.peak.ties += usize::from(step.count == self.peak.visits);
        }
    }

    pub fn finish(self) -> Peak {
        self.peak
    }
}
