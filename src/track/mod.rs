//! The interview problem: the most visited position of a track.
//!
//! Take the sprints 2, 4, 1 and 3 as an example.
//!
//! - A *sprint* is one position in that list. The first and the last are *outer*, and have one leg
//!   each. The others are *inner*, and have two.
//! - A leg *starts* at its lower end and *ends* at its upper end, whichever way it is run. So two legs
//!   end at 4, and two start at 1.
//! - A *bucket* is one of the equal stretches that the track is cut into. A leg *enters* a bucket if
//!   it starts before the bucket and does not end before it.
//! - A bucket's *bound* is the legs that enter it plus the legs that start in it. None of its positions
//!   has more visits than that.
//! - A *candidate* is a stretch of buckets whose bounds are high enough to hold the answer.
//!
//! A coarse count finds the candidates, and a fine count finds the peak of each.
//! `docs/algorithm.md` explains why this is fast.

mod coarse;
mod difference_array;
mod fine;
mod packed_sprint;

use fearless_simd::{Level, Simd, dispatch};

use crate::{Error, Tally};
use coarse::{Candidate, CoarseCount};
use difference_array::DifferenceArray;

/// With more sprints, a sum of their legs could pass 31 bits.
const MAX_SPRINTS: usize = 1 << 29;

/// The lowest position that a runner visits most on a track with positions `1..=n`.
///
/// Each adjacent pair in `sprints` is a leg, which visits every position between its ends once,
/// both ends included. So a point where two legs meet gets two visits. With no legs the answer
/// is 1.
///
/// ```
/// use most_visited::most_visited;
///
/// // 2→4, 4→1 and 1→3 give the positions 1 to 5 these visits: 2, 3, 3, 2, 0.
/// assert_eq!(most_visited(5, &[2, 4, 1, 3]), Ok(2));
/// ```
///
/// # Errors
///
/// [`Error::EmptyTrack`] if `n` is 0, [`Error::NoSprints`] if the list is empty,
/// [`Error::OffTrack`] for the first sprint outside `1..=n`, and [`Error::OutOfMemory`].
///
/// # Complexity
///
/// For `m` sprints, O(m) time on most input and O(m log m) at worst, in O(m) memory, whatever
/// `n` is.
#[doc(alias = "mostVisited", alias = "getMostVisited")]
pub fn most_visited(n: u32, sprints: &[u32]) -> Result<u32, Error> {
    dispatch!(Level::new(), simd => solve(simd, n, sprints))
}

/// The peak within one stretch of the track.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct LocalPeak {
    /// The most visits, less the legs that enter the stretch.
    rise: i32,
    /// The lowest position with as many, counted from the beginning of the stretch.
    offset: u32,
}

/// The lowest and the highest of some sprints, or of their offsets.
#[derive(Clone, Copy)]
struct Bounds {
    low: u32,
    high: u32,
}

impl Bounds {
    #[inline(always)]
    fn of(values: impl Iterator<Item = u32>) -> Self {
        let mut low = u32::MAX;
        let mut high = 0;
        for value in values {
            low = low.min(value);
            high = high.max(value);
        }
        Self { low, high }
    }

    /// The distance from the lowest to the highest.
    #[inline(always)]
    fn spread(self) -> u32 {
        self.high - self.low
    }
}

/// Checks the input, and picks a way to count. It is inlined, as is most of what it calls, so that it is
/// compiled once for each set of vector instructions.
#[inline(always)]
fn solve<S: Simd>(simd: S, n: u32, sprints: &[u32]) -> Result<u32, Error> {
    if n == 0 {
        return Err(Error::EmptyTrack);
    }
    if sprints.is_empty() {
        return Err(Error::NoSprints);
    }
    let bounds = Bounds::of(sprints.iter().copied());
    if (bounds.low == 0 || bounds.high > n)
        && let Some(index) = sprints.iter().position(|&sprint| sprint == 0 || sprint > n)
    {
        return Err(Error::OffTrack { index, value: sprints[index], n });
    }

    if sprints.len() == 1 {
        return Ok(1);
    }
    if sprints.is_sorted() || sprints.iter().rev().is_sorted() {
        return Ok(by_longest_stay(sprints));
    }
    if sprints.len() > MAX_SPRINTS {
        return by_tally(sprints);
    }

    let count = CoarseCount::new(sprints, bounds);
    if let Some(answer) = count.exact_answer() {
        return Ok(answer);
    }
    let candidates = count.candidates();
    let kept = candidates.iter().map(|candidate| candidate.bounds.spread()).fold(0, u32::saturating_add);
    if kept > bounds.spread() / 2 && difference_array::is_dense(bounds, sprints.len()) {
        return by_difference_array(sprints, bounds);
    }
    by_candidates(simd, sprints, &candidates)
}

/// Answers a route that never turns. It visits a position once on arriving, once for each leg that
/// stays there, and once on leaving.
fn by_longest_stay(sprints: &[u32]) -> u32 {
    let first = sprints[0];
    let last = sprints[sprints.len() - 1];
    let mut most_visits = 0;
    let mut answer = first;
    for stay in sprints.chunk_by(|a, b| a == b) {
        let position = stay[0];
        let arrivals = usize::from(position != first);
        let departures = usize::from(position != last);
        let visits = arrivals + (stay.len() - 1) + departures;
        if visits > most_visits || (visits == most_visits && position < answer) {
            most_visits = visits;
            answer = position;
        }
    }
    answer
}

fn by_tally(sprints: &[u32]) -> Result<u32, Error> {
    let mut tally = Tally::new();
    tally.add_route(sprints.iter().map(|&sprint| sprint.into()));
    Ok(tally.finish()?.peak().map_or(1, |peak| peak.first() as u32))
}

#[inline(always)]
fn by_difference_array(sprints: &[u32], bounds: Bounds) -> Result<u32, Error> {
    let mut array = DifferenceArray::new(bounds.spread())?;
    for leg in sprints.windows(2) {
        array.add_starts(leg[0].min(leg[1]) - bounds.low, 1);
        array.add_ends(leg[0].max(leg[1]) - bounds.low, 1);
    }
    Ok(bounds.low + array.peak().offset)
}

#[inline(always)]
fn by_candidates<S: Simd>(simd: S, sprints: &[u32], candidates: &[Candidate]) -> Result<u32, Error> {
    let mut most_visits = 0;
    let mut answer = 1;
    for candidate in candidates {
        let inside = packed_sprint::gather(simd, sprints, candidate.bounds, candidate.max_sprints)?;
        let peak = fine::peak(inside)?;
        let visits = candidate.entering.saturating_add_signed(peak.rise);
        if visits > most_visits {
            most_visits = visits;
            answer = candidate.bounds.low + peak.offset;
        }
    }
    Ok(answer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_path_and_a_tally_agree_with_the_widest() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let n = 1 << rng.u32(0..32);
            let sprints: Vec<u32> = (0..rng.usize(1..900)).map(|_| rng.u32(1..=n)).collect();
            let portable = dispatch!(Level::baseline(), simd => solve(simd, n, &sprints));
            assert_eq!(portable, by_tally(&sprints));
            assert_eq!(portable, most_visited(n, &sprints));
        }
    }
}
