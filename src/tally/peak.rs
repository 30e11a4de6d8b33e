//! Finds the peak, and counts its ties.

use super::block::Block;
use super::entry::{Entry, EntryLike};
use super::prune::Pruner;
use super::runs::Run;
use super::sections::{self, Section};
use super::slabs::{Slab, SlabReader};
use super::sweep::Sweep;
use super::unsorted::Blocks;
use crate::vector::vectorised;
use crate::{Error, memory, parallel};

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
    pub fn of_blocks(blocks: &Blocks, threads: usize) -> Result<Self, Error> {
        let starts = memory::collect(blocks.starts.iter())?;
        let ends = memory::collect(blocks.ends.iter())?;
        let sections = sections::cut(starts, ends, threads)?;
        let is_unweighted = blocks.are_unweighted();
        let ends_may_cross = blocks.ends_may_cross;
        let search = |section| {
            if is_unweighted {
                search::<i64>(section, ends_may_cross)
            } else {
                search::<Entry>(section, ends_may_cross)
            }
        };
        let mut finder = PeakFinder::default();
        for later in parallel::map(threads, sections, search) {
            finder.append(later?);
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

fn search<T: EntryLike>(section: Section<&Block>, ends_may_cross: bool) -> Result<PeakFinder, Error> {
    let mut pruner = Pruner::after(section.visits_before, ends_may_cross);
    let mut sweep = Sweep::after(section.visits_before);
    let mut slabs = SlabReader::new(section)?;
    let mut slab = Slab::<T>::default();
    let mut pruned = Slab::default();
    let mut finder = PeakFinder::default();
    while slabs.read_next(&mut slab)? {
        vectorised!(pruner.prune(&slab, &mut pruned))?;
        finder.scan(sweep.steps(&mut pruned)?.iter().copied());
    }
    Ok(finder)
}

/// Keeps the peak of the steps that it has been shown, which must come in ascending order.
#[derive(Default)]
pub struct PeakFinder {
    peak: Peak,
    /// Whether the latest step began the peak, so that the next one ends it.
    is_on_peak: bool,
    first_step: Option<i64>,
}

impl PeakFinder {
    pub fn scan(&mut self, steps: impl Iterator<Item = Entry>) {
        for step in steps {
            self.first_step.get_or_insert(step.position);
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

    /// Adds what was found in the next section.
    fn append(&mut self, later: PeakFinder) {
        let Some(first_step) = later.first_step else { return };
        if self.is_on_peak {
            self.peak.last = first_step - 1;
            self.is_on_peak = false;
        }
        if later.peak.visits > self.peak.visits {
            self.peak = later.peak;
            self.is_on_peak = later.is_on_peak;
        } else if later.peak.visits == self.peak.visits {
            self.peak.ties += later.peak.ties;
        }
    }

    pub fn finish(self) -> Peak {
        self.peak
    }
}
