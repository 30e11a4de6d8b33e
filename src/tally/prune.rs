//! Cuts each slab down to the stretches that can hold the peak, so that little is left to sort.
//!
//! The slab is counted in buckets. No position in a bucket has more visits than the legs that enter
//! the bucket plus the legs that start in it. If that bound is below a count that is known to occur,
//! the bucket is dropped.
//!
//! Sums wrap around. That does no harm: they are exact up to the first count that does not fit `u64`,
//! and the bucket with that count is kept, so the sweep refuses it.

use std::num::Wrapping;

use super::buckets::Buckets;
use super::entry::{Bounds, Entry, EntryLike};
use super::slabs::Slab;
use crate::{Error, memory};

/// Smaller buckets bound the counts more tightly, but take longer to scan.
const MIN_ENTRIES_PER_BUCKET: u64 = 4;
const MAX_ENTRIES_PER_BUCKET: u64 = 16;
/// Neighbours in a list mostly lie close together, so this many are ruled out at a time.
const CHUNK_LENGTH: usize = 64;
/// A start changes the visits at its own position.
const START_DELAY: i64 = 0;
/// An end changes the visits at the position after it.
const END_DELAY: i64 = 1;

#[derive(Default)]
pub struct Pruner {
    /// If ends may cross, buckets whose visits could fall below zero are kept, for the sweep to refuse.
    ends_may_cross: bool,
    /// The true visits after the slabs so far.
    visits: Wrapping<u64>,
    /// The highest count that is known to occur.
    known_count: u64,
    /// Whether the latest bucket was kept.
    is_keeping: bool,
}

/// The weights of the legs that start and end in a bucket.
#[derive(Clone, Copy, Default)]
struct BucketSums {
    starts: Wrapping<u64>,
    ends: Wrapping<u64>,
}

/// The buckets of a slab that are kept.
struct KeptBuckets {
    buckets: Buckets,
    /// How many are kept before each index, up to and including the number of buckets.
    kept_before: Vec<usize>,
}

impl Pruner {
    /// The sweep that follows it must begin with the same visits.
    pub fn after(visits: u64, ends_may_cross: bool) -> Self {
        Self { ends_may_cross, visits: Wrapping(visits), known_count: visits, is_keeping: visits > 0 }
    }

    /// Fills `pruned` with the same visits as the next slab wherever the peak can be, and none elsewhere.
    #[inline(always)]
    pub fn prune<T: EntryLike>(&mut self, slab: &Slab<T>, pruned: &mut Slab) -> Result<(), Error> {
        pruned.starts.clear();
        pruned.ends.clear();
        let length = slab.starts.len() + slab.ends.len();
        if length == 0 {
            return Ok(());
        }
        let bounds = bounds_of_changes(slab);
        // A bucket can be dropped only if fewer legs start in it than the known count.
        let per_bucket = (self.known_count / 2).clamp(MIN_ENTRIES_PER_BUCKET, MAX_ENTRIES_PER_BUCKET);
        let buckets = Buckets::covering(bounds, (length / per_bucket as usize).max(2));
        let mut sums = memory::filled(BucketSums::default(), buckets.index_of(bounds.high) + 1)?;
        add_up(slab, buckets, &mut sums);

        let mut entering = self.visits;
        for sum in &sums {
            self.visits += sum.starts - sum.ends;
            self.known_count = self.known_count.max(self.visits.0);
        }

        // If the sum of one bucket may have wrapped, its bound means nothing.
        let must_keep_all = sums_may_wrap(slab);
        let mut kept_before = memory::filled(0, sums.len() + 1)?;
        for (index, sum) in sums.iter().enumerate() {
            let is_kept = must_keep_all || self.is_needed(entering.0, sum);
            kept_before[index + 1] = kept_before[index] + usize::from(is_kept);
            if is_kept != self.is_keeping {
                // The legs that cross the edge of a kept stretch are cut there.
                let edge = buckets.first_position(index);
                if is_kept {
                    memory::push(&mut pruned.starts, Entry { position: edge, count: entering.0 })?;
                } else {
                    memory::push(&mut pruned.ends, Entry { position: edge - 1, count: entering.0 })?;
                }
                self.is_keeping = is_kept;
            }
            entering += sum.starts - sum.ends;
        }

        let kept = KeptBuckets { buckets, kept_before };
        if kept.has_any_in(bounds) {
            kept.copy_entries(&slab.starts, START_DELAY, &mut pruned.starts)?;
            kept.copy_entries(&slab.ends, END_DELAY, &mut pruned.ends)?;
        }
        Ok(())
    }

    /// Whether a bucket could hold the peak, a tie for it, or a count that the sweep must refuse.
    #[inline(always)]
    fn is_needed(&self, entering: u64, sum: &BucketSums) -> bool {
        let bound = entering.saturating_add(sum.starts.0);
        bound >= self.known_count || (self.ends_may_cross && sum.ends.0 > entering)
    }
}

impl KeptBuckets {
    /// Whether any of these positions is in a bucket that is kept.
    #[inline(always)]
    fn has_any_in(&self, bounds: Bounds) -> bool {
        let first = self.buckets.index_of(bounds.low);
        let last = self.buckets.index_of(bounds.high);
        self.kept_before[first] < self.kept_before[last + 1]
    }

    /// Appends the entries that change the visits in a kept bucket, `delay` positions after their own.
    #[inline(always)]
    fn copy_entries(
        &self,
        entries: &[impl EntryLike],
        delay: i64,
        out: &mut Vec<Entry>,
    ) -> Result<(), Error> {
        for chunk in entries.chunks(CHUNK_LENGTH) {
            let Bounds { low, high } = Bounds::of(chunk);
            if !self.has_any_in(Bounds { low: low + delay, high: high + delay }) {
                continue;
            }
            memory::reserve(out, chunk.len())?;
            for entry in chunk {
                let position = entry.position() + delay;
                if self.has_any_in(Bounds { low: position, high: position }) {
                    out.push(entry.to_entry());
                }
            }
        }
        Ok(())
    }
}

/// The positions at which a slab changes the visits. The slab must not be empty.
#[inline(always)]
fn bounds_of_changes(slab: &Slab<impl EntryLike>) -> Bounds {
    let starts = Bounds::of(&slab.starts);
    if slab.ends.is_empty() {
        return starts;
    }
    let ends = Bounds::of(&slab.ends);
    starts.union(Bounds { low: ends.low + END_DELAY, high: ends.high + END_DELAY })
}

#[inline(always)]
fn add_up(slab: &Slab<impl EntryLike>, buckets: Buckets, sums: &mut [BucketSums]) {
    // Neighbours in a list often add to the same sum, and each has to wait for the one before. Taking
    // from the two lists in turn gives the processor other work meanwhile.
    for index in 0..slab.starts.len().max(slab.ends.len()) {
        if let Some(start) = slab.starts.get(index) {
            sums[buckets.index_of(start.position())].starts += start.count();
        }
        if let Some(end) = slab.ends.get(index) {
            sums[buckets.index_of(end.position() + END_DELAY)].ends += end.count();
        }
    }
}

/// Whether the counts of a slab could add up to more than `u64` holds.
#[inline(always)]
fn sums_may_wrap(slab: &Slab<impl EntryLike>) -> bool {
    // No count is above the bitwise or of them all, which is quicker to find than the largest.
    let entries = slab.starts.iter().chain(&slab.ends);
    let upper_bound = entries.fold(0, |bits, entry| bits | entry.count());
    let length = slab.starts.len() + slab.ends.len();
    upper_bound.checked_mul(length as u64).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tally::peak::{Peak, PeakFinder};
    use crate::tally::sweep::Sweep;

    fn peak_of(mut slab: Slab) -> Result<Peak, Error> {
        let mut finder = PeakFinder::default();
        finder.scan(Sweep::default().steps(&mut slab)?.iter().copied());
        Ok(finder.finish())
    }

    fn random_slab(rng: &mut fastrand::Rng) -> Slab {
        let spread = 1 << rng.u32(3..63);
        let longest = 1 << rng.u32(0..63);
        let origin = rng.choice([i64::MIN, -spread / 2, i64::MAX - spread]).unwrap();
        let heaviest = rng.choice([1, 1, 3, u64::MAX / 300]).unwrap();
        let mut slab = Slab::default();
        for _ in 0..rng.usize(1..2000) {
            let start = origin + rng.i64(0..=spread);
            let count = rng.u64(1..=heaviest);
            let end = start.saturating_add(rng.i64(0..longest));
            slab.starts.push(Entry { position: start, count });
            if end < i64::MAX {
                slab.ends.push(Entry { position: end, count });
            }
        }
        slab
    }

    #[test]
    fn a_pruned_slab_has_the_same_peak_and_ties() {
        let mut rng = fastrand::Rng::with_seed(8);
        let mut much_smaller = 0;
        for _ in 0..600 {
            let slab = random_slab(&mut rng);
            let mut pruned = Slab::default();
            Pruner::default().prune(&slab, &mut pruned).unwrap();
            if pruned.starts.len() < slab.starts.len() / 4 {
                much_smaller += 1;
            }
            assert_eq!(peak_of(pruned), peak_of(slab));
        }
        assert!(much_smaller > 50, "{much_smaller}");
    }
}
