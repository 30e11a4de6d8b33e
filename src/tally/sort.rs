//! A radix sort for as many entries as fit the cache.

use std::hint::select_unpredictable;

use super::buckets::Buckets;
use super::entry::{Bounds, Entry, EntryLike};
use crate::vector::vectorised;
use crate::{Error, memory};

/// Below this length the standard sort is faster.
const MIN_LENGTH: usize = 48;
/// The radix sort keeps its indexes in 32 bits.
const MAX_LENGTH: usize = u32::MAX as usize;
/// Up to this length a small radix is faster, because it has fewer counters to set up.
const SMALL_RADIX_LENGTH: usize = 512;
const SMALL_RADIX: usize = 64;
const LARGE_RADIX: usize = 1024;

/// Sorts by position.
pub fn sort<T: EntryLike>(entries: &mut [T]) {
    if !(MIN_LENGTH..=MAX_LENGTH).contains(&entries.len()) {
        standard_sort(entries);
        return;
    }
    vectorised!({
        if first_descent(entries).is_none() {
            return;
        }
        let Ok(scratch) = memory::filled(T::default(), entries.len()) else {
            // The standard sort needs no memory.
            standard_sort(entries);
            return;
        };
        if entries.len() <= SMALL_RADIX_LENGTH {
            radix_sort::<T, SMALL_RADIX>(entries, scratch);
        } else {
            radix_sort::<T, LARGE_RADIX>(entries, scratch);
        }
    })
}

pub fn is_long_and_sorted(entries: &[Entry]) -> bool {
    entries.len() > SMALL_RADIX_LENGTH && vectorised!(first_descent(entries).is_none())
}

/// Merges two sorted lists into the beginning of `buffer`, and returns that part.
pub fn merge<'a>(
    left: &[Entry],
    right: &[Entry],
    buffer: &'a mut Vec<Entry>,
) -> Result<&'a mut [Entry], Error> {
    let length = left.len() + right.len();
    if buffer.len() < length {
        *buffer = memory::filled(Entry::default(), length)?;
    }
    let merged = &mut buffer[..length];
    let mut from_left = 0;
    let mut from_right = 0;
    // Which list comes next is random, so this loop has no branch on it.
    while let (Some(one), Some(other)) = (left.get(from_left), right.get(from_right)) {
        let takes_left = one.position <= other.position;
        merged[from_left + from_right] = *select_unpredictable(takes_left, one, other);
        from_left += usize::from(takes_left);
        from_right += usize::from(!takes_left);
    }
    let rest = if from_left < left.len() { &left[from_left..] } else { &right[from_right..] };
    merged[from_left + from_right..].copy_from_slice(rest);
    Ok(merged)
}

fn standard_sort(entries: &mut [impl EntryLike]) {
    entries.sort_unstable_by_key(|entry| entry.position());
}

/// Sorts entries into buckets whose indexes have two digits, and then sorts within the buckets.
/// There are so many buckets that most hold one entry or none.
#[inline(always)]
fn radix_sort<T: EntryLike, const RADIX: usize>(entries: &mut [T], mut scratch: Vec<T>) {
    let buckets = Buckets::covering(Bounds::of(entries), RADIX * RADIX);
    let low_digit = |entry: &T| buckets.index_of(entry.position()) % RADIX;
    let high_digit = |entry: &T| buckets.index_of(entry.position()) / RADIX % RADIX;

    let mut low_counts = [0; RADIX];
    let mut high_counts = [0; RADIX];
    for entry in entries.iter() {
        low_counts[low_digit(entry)] += 1;
        high_counts[high_digit(entry)] += 1;
    }
    counting_sort(entries, &mut scratch, &mut low_counts, low_digit);
    counting_sort(&scratch, entries, &mut high_counts, high_digit);
    drop(scratch);
    sort_within_buckets(entries, buckets);
}

/// Sorts stably by one digit, given how many entries have each value of it.
#[inline(always)]
fn counting_sort<T: EntryLike, const RADIX: usize>(
    from: &[T],
    to: &mut [T],
    counts: &mut [u32; RADIX],
    digit: impl Fn(&T) -> usize,
) {
    // Each count is replaced by the index at which the next entry with that digit belongs.
    let next_indexes = counts;
    let mut total = 0;
    for next_index in next_indexes.iter_mut() {
        let count = *next_index;
        *next_index = total;
        total += count;
    }
    for entry in from {
        let next_index = &mut next_indexes[digit(entry)];
        let index = *next_index as usize;
        *next_index += 1;
        to[index] = *entry;
    }
}

/// Sorts each bucket that is out of order. The buckets themselves must be in order.
#[inline(always)]
fn sort_within_buckets<T: EntryLike>(entries: &mut [T], buckets: Buckets) {
    let mut rest = entries;
    while let Some(index) = first_descent(rest) {
        let bucket = buckets.index_of(rest[index].position());
        let is_in_bucket = |entry: &&T| buckets.index_of(entry.position()) == bucket;
        let from = index - rest[..index].iter().rev().take_while(is_in_bucket).count();
        let to = index + rest[index..].iter().take_while(is_in_bucket).count();
        sort(&mut rest[from..to]);
        rest = &mut rest[to..];
    }
}

/// The index of the first entry whose position is above that of the next.
#[inline(always)]
fn first_descent<T: EntryLike>(entries: &[T]) -> Option<usize> {
    const CHUNK_LENGTH: usize = 32;
    let descends = |pair: &[T]| pair[0].position() > pair[1].position();

    // Sorted chunks are skipped first, because testing a whole chunk is vectorised.
    let mut skipped = 0;
    while let Some(chunk) = entries.get(skipped..skipped + CHUNK_LENGTH + 1) {
        let mut has_descent = false;
        for pair in chunk.windows(2) {
            has_descent |= descends(pair);
        }
        if has_descent {
            break;
        }
        skipped += CHUNK_LENGTH;
    }
    let index = entries[skipped..].windows(2).position(descends)?;
    Some(skipped + index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_standard_sort_at_every_spread() {
        let mut rng = fastrand::Rng::with_seed(5);
        for shift in 0..64 {
            for length in [MIN_LENGTH - 1, MIN_LENGTH, SMALL_RADIX_LENGTH, SMALL_RADIX_LENGTH + 1, 5000] {
                let mut ours = Vec::new();
                for _ in 0..length {
                    // Mixed spreads crowd some buckets, which are then sorted again.
                    let position = rng.i64(..) >> shift >> (rng.u32(..3) * 20);
                    ours.push(Entry { position, count: !position as u64 });
                }
                let mut expected = ours.clone();
                expected.sort_by_key(|entry| entry.position);
                sort(&mut ours);
                assert_eq!(ours, expected);
            }
        }
    }
}
