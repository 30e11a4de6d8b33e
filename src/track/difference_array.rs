//! The difference array, for a dense stretch in which little can be ruled out.

use super::{Bounds, LocalPeak};
use crate::{Error, memory};

/// Sorting one sprint costs about as much as scanning this many positions.
const POSITIONS_PER_SPRINT: usize = 16;
/// The array is scanned this many positions at a time.
const CHUNK_LENGTH: usize = 512;

/// Whether a stretch has so many sprints that an array over it is faster than sorting them.
#[inline(always)]
pub fn is_dense(stretch: Bounds, sprints: usize) -> bool {
    stretch.spread() as usize / POSITIONS_PER_SPRINT < sprints
}

pub struct DifferenceArray {
    /// How the visits change at each offset. Zeros at the end fill up the last chunk.
    changes: Vec<i32>,
}

impl DifferenceArray {
    /// An array for legs that end at the offset `last` or before.
    pub fn new(last: u32) -> Result<Self, Error> {
        let length = (last as usize + 2).next_multiple_of(CHUNK_LENGTH);
        Ok(Self { changes: memory::filled(0, length)? })
    }

    #[inline(always)]
    pub fn add_starts(&mut self, offset: u32, legs: i32) {
        self.changes[offset as usize] += legs;
    }

    #[inline(always)]
    pub fn add_ends(&mut self, offset: u32, legs: i32) {
        self.changes[offset as usize + 1] -= legs;
    }

    /// The highest running sum, and the first offset with it.
    #[inline(always)]
    pub fn peak(&self) -> LocalPeak {
        let (chunks, _) = self.changes.as_chunks::<CHUNK_LENGTH>();
        let mut sum = 0;
        let mut highest = 0;
        let mut best_chunk = 0;
        let mut sum_before_best = 0;
        for (index, chunk) in chunks.iter().enumerate() {
            let summary = summarise(chunk);
            if sum + summary.rise > highest {
                highest = sum + summary.rise;
                best_chunk = index;
                sum_before_best = sum;
            }
            sum += summary.sum;
        }

        // Only the best chunk is walked one position at a time.
        let mut sum = sum_before_best;
        for (index, change) in chunks[best_chunk].iter().enumerate() {
            sum += change;
            if sum == highest {
                return LocalPeak { rise: highest, offset: (best_chunk * CHUNK_LENGTH + index) as u32 };
            }
        }
        LocalPeak::default()
    }
}

/// What the changes in a stretch add up to.
struct Summary {
    sum: i32,
    /// The highest running sum on the way.
    rise: i32,
}

/// The summaries of `N` stretches in a row. Each field has its own array, to suit vector instructions.
struct Summaries<const N: usize> {
    sums: [i32; N],
    rises: [i32; N],
}

/// A running sum has to go one position at a time. Joining neighbours in pairs, again and again, gives
/// the same result and is vectorised.
#[inline(always)]
fn summarise(chunk: &[i32; CHUNK_LENGTH]) -> Summary {
    // A single change is both its own sum and its own rise.
    let twos: Summaries<{ CHUNK_LENGTH / 2 }> = join_pairs(chunk, chunk);
    let fours: Summaries<{ CHUNK_LENGTH / 4 }> = join_pairs(&twos.sums, &twos.rises);
    let eights: Summaries<{ CHUNK_LENGTH / 8 }> = join_pairs(&fours.sums, &fours.rises);
    let sixteens: Summaries<{ CHUNK_LENGTH / 16 }> = join_pairs(&eights.sums, &eights.rises);

    let mut whole = Summary { sum: 0, rise: 0 };
    for (sum, rise) in sixteens.sums.iter().zip(&sixteens.rises) {
        whole.rise = whole.rise.max(whole.sum + rise);
        whole.sum += sum;
    }
    whole
}

#[inline(always)]
fn join_pairs<const N: usize>(sums: &[i32], rises: &[i32]) -> Summaries<N> {
    let mut joined = Summaries { sums: [0; N], rises: [0; N] };
    for index in 0..N {
        let left = 2 * index;
        let right = left + 1;
        joined.sums[index] = sums[left] + sums[right];
        joined.rises[index] = rises[left].max(sums[left] + rises[right]);
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_peak_is_that_of_a_running_sum() {
        let mut rng = fastrand::Rng::with_seed(12);
        for last in (0..1600).step_by(7) {
            let mut array = DifferenceArray::new(last).unwrap();
            array.changes[..=last as usize].fill_with(|| rng.i32(-1..=1));
            array.changes[0] = 1;

            let mut sum = 0;
            let mut expected = LocalPeak::default();
            for (offset, change) in (0..).zip(&array.changes) {
                sum += change;
                if sum > expected.rise {
                    expected = LocalPeak { rise: sum, offset };
                }
            }
            assert_eq!(array.peak(), expected);
        }
    }
}
