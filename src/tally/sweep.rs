//! Turns the starts and ends of legs into steps, one slab after another.

use super::entry::Entry;
use super::slabs::Slab;
use super::sort::{is_long_and_sorted, merge, sort};
use crate::{Error, memory};

/// The largest count that can be read as signed.
const MAX_CHANGE: u64 = i64::MAX as u64;

#[derive(Default)]
pub struct Sweep {
    /// The visits after the slabs so far.
    visits: u64,
    merged: Vec<Entry>,
}

impl Sweep {
    pub fn after(visits: u64) -> Self {
        Self { visits, ..Self::default() }
    }

    /// The steps in the next slab. The slab is used up.
    pub fn steps<'a>(&'a mut self, slab: &'a mut Slab) -> Result<&'a [Entry], Error> {
        let entries = sorted_changes(slab, &mut self.merged)?;

        // Between two changes at one position, the sum may leave the range of `u64`.
        let mut sum = i128::from(self.visits);
        let mut visits_before = self.visits;
        let mut steps = 0;
        for index in 0..entries.len() {
            let Entry { position, count: change } = entries[index];
            sum += i128::from(change.cast_signed());
            let is_last_here = entries.get(index + 1).is_none_or(|next| next.position != position);
            if is_last_here {
                let Ok(visits) = u64::try_from(sum) else {
                    return Err(if sum < 0 { Error::CrossedEnds } else { Error::TooLarge });
                };
                // If the visits are as before, this is no step, and the next one overwrites it.
                entries[steps] = Entry { position, count: visits };
                steps += usize::from(visits != visits_before);
                visits_before = visits;
            }
        }
        self.visits = visits_before;
        Ok(&entries[..steps])
    }
}

/// Joins a slab into one sorted list of changes: a rise at each start, and a fall just after each end.
/// Their counts are to be read as signed.
fn sorted_changes<'a>(slab: &'a mut Slab, merged: &'a mut Vec<Entry>) -> Result<&'a mut [Entry], Error> {
    split_large_counts(&mut slab.starts)?;
    split_large_counts(&mut slab.ends)?;
    for end in &mut slab.ends {
        *end = Entry { position: end.position + 1, count: end.count.wrapping_neg() };
    }
    // The starts of a log are in order, and so its ends mostly are. Merging them is quicker than sorting.
    if is_long_and_sorted(&slab.starts) {
        sort(&mut slab.ends);
        return merge(&slab.starts, &slab.ends, merged);
    }
    memory::extend(&mut slab.starts, slab.ends.iter().copied())?;
    sort(&mut slab.starts);
    Ok(&mut slab.starts)
}

/// Splits each entry whose count is above `MAX_CHANGE` into several at the same position.
#[inline]
fn split_large_counts(entries: &mut Vec<Entry>) -> Result<(), Error> {
    let mut index = 0;
    while let Some(skipped) = entries[index..].iter().position(|entry| entry.count > MAX_CHANGE) {
        index += skipped;
        entries[index].count -= MAX_CHANGE;
        let position = entries[index].position;
        memory::push(entries, Entry { position, count: MAX_CHANGE })?;
    }
    Ok(())
}
