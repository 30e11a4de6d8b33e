//! A counter for each position of a short stretch, which saves sorting the entries that crowd there.

use std::hint::black_box;

use super::entry::{Bounds, Entry, EntryLike};
use crate::{Error, memory};

const CACHE_LINE: usize = 64;
/// What a counter loses when it wraps around.
const CARRY: u64 = 1 << u8::BITS;

#[derive(Clone, Debug, Default)]
pub struct Counters {
    /// The position of `counts[0]`.
    origin: i64,
    /// The counters are single bytes, so that many of them stay in the cache.
    counts: Vec<u8>,
}

impl Counters {
    pub fn covering(bounds: Bounds) -> Result<Self, Error> {
        let counts = memory::filled(0, bounds.spread() as usize + 1)?;
        Ok(Self { origin: bounds.low, counts })
    }

    pub fn len(&self) -> usize {
        self.counts.len()
    }

    /// The positions that have a counter, if any do.
    pub fn bounds(&self) -> Option<Bounds> {
        if self.counts.is_empty() {
            return None;
        }
        Some(Bounds { low: self.origin, high: self.origin + (self.len() - 1) as i64 })
    }

    pub fn are_all_zero(&self) -> bool {
        // A fold is vectorised, whereas `all` would test one byte at a time.
        self.counts.iter().fold(0, |bits, count| bits | count) == 0
    }

    /// Counts entries, and returns those that have no counter or whose count does not fit a byte.
    ///
    /// When a counter wraps around, an entry for what it lost is appended to `carries`.
    #[inline]
    pub fn count<T: EntryLike>(
        &mut self,
        entries: impl ExactSizeIterator<Item = T>,
        carries: &mut Vec<Entry>,
    ) -> Result<Vec<T>, Error> {
        if self.counts.is_empty() {
            return memory::collect(entries);
        }
        let origin = self.origin;
        let counts = self.counts.as_mut_slice();
        if entries.len() * CACHE_LINE >= 2 * counts.len() {
            // Most cache lines will be needed, and they are fetched faster in order than at random.
            black_box(counts.iter().step_by(CACHE_LINE).fold(0, |bits, count| bits | count));
        }
        let mut uncounted = Vec::new();
        for entry in entries {
            // A position below the origin wraps around to an index that is too large.
            let index = usize::try_from(entry.position().wrapping_sub(origin) as u64).unwrap_or(usize::MAX);
            if let Some(counter) = counts.get_mut(index)
                && let Ok(count) = u8::try_from(entry.count())
            {
                let (sum, has_wrapped) = counter.overflowing_add(count);
                *counter = sum;
                if has_wrapped {
                    memory::push(carries, Entry { position: entry.position(), count: CARRY })?;
                }
            } else {
                memory::push(&mut uncounted, entry)?;
            }
        }
        Ok(uncounted)
    }

    /// Moves counts over from `other`, at the positions that both cover and as far as a byte holds them.
    pub fn take_from(&mut self, other: &mut Counters) {
        let first_shared = self.origin.max(other.origin);
        let ours = self.counts_from(first_shared);
        let theirs = other.counts_from(first_shared);
        for (ours, theirs) in ours.iter_mut().zip(theirs) {
            let moved = (*theirs).min(u8::MAX - *ours);
            *ours += moved;
            *theirs -= moved;
        }
    }

    /// The counters above zero as entries, in ascending order. Each list comes from `length` counters.
    pub fn entries(&self, length: usize) -> impl Iterator<Item = Result<Vec<Entry>, Error>> {
        let chunks = self.counts.chunks(length).enumerate();
        chunks.map(move |(index, counts)| entries_above_zero(self.origin + (index * length) as i64, counts))
    }

    /// The counters from a position on. The position must not be below the origin.
    fn counts_from(&mut self, position: i64) -> &mut [u8] {
        let skipped = usize::try_from(position.abs_diff(self.origin)).unwrap_or(usize::MAX);
        self.counts.get_mut(skipped..).unwrap_or_default()
    }
}

fn entries_above_zero(origin: i64, counts: &[u8]) -> Result<Vec<Entry>, Error> {
    let mut entries = memory::filled(Entry::default(), counts.len())?;
    let mut kept = 0;
    for (index, &count) in counts.iter().enumerate() {
        // A zero is written too, and then overwritten, because a branch here would be unpredictable.
        entries[kept] = Entry { position: origin + index as i64, count: count.into() };
        kept += usize::from(count > 0);
    }
    entries.truncate(kept);
    Ok(entries)
}
