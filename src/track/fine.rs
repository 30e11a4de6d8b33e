//! Finds the peak among the sprints of one candidate.
//!
//! They are counted again, now in about one bucket for each sprint. If a bucket is one position wide,
//! its bound is its visits. If not, the few buckets whose bound is high enough are sorted and swept.
//!
//! All counts here leave out the legs that enter the candidate, and so may be negative.

use std::hint::select_unpredictable;

use super::difference_array::{self, DifferenceArray};
use super::packed_sprint::{LegCounts, PackedSprint};
use super::{Bounds, LocalPeak};
use crate::{Error, memory};

/// With fewer turns than one in this many sprints, merging beats counting them again.
const SPRINTS_PER_TURN: usize = 256;

#[inline(always)]
pub fn peak(mut sprints: Vec<PackedSprint>) -> Result<LocalPeak, Error> {
    let bounds = Bounds::of(sprints.iter().map(|sprint| sprint.offset()));
    if bounds.low >= bounds.high {
        return Ok(LocalPeak { rise: count_starts(&sprints), offset: bounds.high });
    }

    // A route that seldom turns is a few sorted lists, which the stable sort only has to merge.
    let turns = sprints.iter().filter(|sprint| !sprint.goes_straight_on()).count();
    if turns * SPRINTS_PER_TURN < sprints.len() {
        sprints.sort();
        return Ok(sweep(&sprints, 0));
    }

    let count = FineCount::new(&sprints, bounds)?;
    if let Some(peak) = count.exact_peak() {
        return Ok(peak);
    }
    if difference_array::is_dense(bounds, sprints.len()) && count.rules_out_little() {
        return by_difference_array(&sprints, bounds);
    }
    count.sweep_kept_buckets(sprints)
}

struct FineCount {
    /// The first offset of the first bucket.
    low: u32,
    /// A bucket is `1 << shift` positions wide.
    shift: u32,
    /// For each bucket, the legs that start in or before it, and the legs that end before it.
    totals: Vec<LegCounts>,
    /// The highest count that is known to occur.
    known_count: i32,
}

impl FineCount {
    #[inline(always)]
    fn new(sprints: &[PackedSprint], bounds: Bounds) -> Result<Self, Error> {
        let positions_per_sprint = bounds.spread() as usize / sprints.len();
        let shift = usize::BITS - positions_per_sprint.leading_zeros();
        let totals = memory::filled(LegCounts::default(), (bounds.spread() >> shift) as usize + 1)?;
        let mut count = Self { low: bounds.low, shift, totals, known_count: 0 };

        // Each bucket first counts its own legs, and then those counts are replaced by running totals.
        for &sprint in sprints {
            let bucket = count.bucket_of(sprint);
            count.totals[bucket].add(sprint);
        }
        let mut starts = 0;
        let mut ends = 0;
        for total in &mut count.totals {
            let own = *total;
            starts += own.starts;
            *total = LegCounts { starts, ends };
            ends += own.ends;
            count.known_count = count.known_count.max(starts - ends);
        }
        Ok(count)
    }

    #[inline(always)]
    fn bucket_of(&self, sprint: PackedSprint) -> usize {
        ((sprint.offset() - self.low) >> self.shift) as usize
    }

    /// The peak, if each bucket is one position wide.
    #[inline(always)]
    fn exact_peak(&self) -> Option<LocalPeak> {
        if self.shift > 0 {
            return None;
        }
        let rise = self.totals.iter().map(bound).fold(0, i32::max);
        let bucket = self.totals.iter().position(|total| bound(total) == rise).unwrap_or(0);
        Some(LocalPeak { rise, offset: self.low + bucket as u32 })
    }

    /// Whether more than a quarter of the buckets could hold the peak.
    #[inline(always)]
    fn rules_out_little(&self) -> bool {
        let kept = self.totals.iter().filter(|total| bound(total) >= self.known_count).count();
        kept > self.totals.len() / 4
    }

    /// Sorts and sweeps the sprints of the buckets that could hold the peak.
    #[inline(always)]
    fn sweep_kept_buckets(&self, sprints: Vec<PackedSprint>) -> Result<LocalPeak, Error> {
        let mut kept = Vec::new();
        for sprint in sprints {
            if bound(&self.totals[self.bucket_of(sprint)]) >= self.known_count {
                memory::push(&mut kept, sprint)?;
            }
        }
        kept.sort_unstable();

        let mut best = LocalPeak::default();
        for in_bucket in kept.chunk_by(|&a, &b| self.bucket_of(a) == self.bucket_of(b)) {
            let entering = bound(&self.totals[self.bucket_of(in_bucket[0])]) - count_starts(in_bucket);
            let peak = sweep(in_bucket, entering);
            if peak.rise > best.rise {
                best = peak;
            }
        }
        Ok(best)
    }
}

/// The bound of a bucket, from its running totals.
#[inline(always)]
fn bound(total: &LegCounts) -> i32 {
    total.starts - total.ends
}

#[inline(always)]
fn count_starts(sprints: &[PackedSprint]) -> i32 {
    sprints.iter().map(|sprint| sprint.legs().starts).sum()
}

/// Walks sorted sprints, given how many legs enter their stretch.
#[inline(always)]
fn sweep(sorted: &[PackedSprint], entering: i32) -> LocalPeak {
    let mut peak = LocalPeak::default();
    let mut visits = entering;
    let mut offset = 0;
    // A leg still visits the offset where it ends, so it is taken off only when the walk moves on.
    let mut ending_here = 0;
    for &sprint in sorted {
        let legs = sprint.legs();
        let left_behind = select_unpredictable(sprint.offset() == offset, 0, ending_here);
        offset = sprint.offset();
        visits += legs.starts - left_behind;
        ending_here += legs.ends - left_behind;
        if visits > peak.rise {
            peak = LocalPeak { rise: visits, offset };
        }
    }
    peak
}

#[inline(always)]
fn by_difference_array(sprints: &[PackedSprint], bounds: Bounds) -> Result<LocalPeak, Error> {
    let mut array = DifferenceArray::new(bounds.spread())?;
    for &sprint in sprints {
        let offset = sprint.offset() - bounds.low;
        let legs = sprint.legs();
        array.add_starts(offset, legs.starts);
        array.add_ends(offset, legs.ends);
    }
    let peak = array.peak();
    Ok(LocalPeak { rise: peak.rise, offset: bounds.low + peak.offset })
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::track::packed_sprint::gather;

    fn literal_peak(sprints: &[u32], high: u32) -> LocalPeak {
        let mut peak = LocalPeak::default();
        for offset in 0..=high {
            let covers = |leg: &&[u32]| leg[0].min(leg[1]) <= offset && offset <= leg[0].max(leg[1]);
            let visits = sprints.windows(2).filter(covers).count() as i32;
            if visits > peak.rise {
                peak = LocalPeak { rise: visits, offset };
            }
        }
        peak
    }

    #[test]
    fn buckets_of_every_width_match_a_literal_count() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let high = rng.choice([0, 6, 20, 300]).unwrap();
            let sprints: Vec<u32> = (0..rng.usize(2..40)).map(|_| rng.u32(..=high)).collect();
            let expected = literal_peak(&sprints, high);

            let bounds = Bounds { low: 0, high };
            let packed = dispatch!(Level::new(), simd => gather(simd, &sprints, bounds, 40)).unwrap();
            assert_eq!(by_difference_array(&packed, bounds), Ok(expected));
            let mut sorted = packed.clone();
            sorted.sort();
            assert_eq!(sweep(&sorted, 0), expected);
            assert_eq!(peak(packed), Ok(expected));
        }
    }
}
