//! Turns the starts and ends of legs into steps, one slab after another.

use super::entry::Entry;
use super::slabs::Slab;
use super::sort::sort;
use crate::{Error, memory};

/// The largest count that can be read as signed.
const MAX_CHANGE: u64 = i64::MAX as u64;

#[derive(Default)]
pub struct Sweep {
    /// The visits after the slabs so far.
    visits: u64,
}

impl Sweep {
    pub fn after(visits: u64) -> Self {
        Self { visits }
    }

    /// The steps in the next slab. They are written over the slab's own entries.
    pub fn steps<'a>(&mut self, slab: &'a mut Slab) -> Result<&'a [Entry], Error> {
        let entries = into_changes(slab)?;
        sort(entries);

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

/// Joins a slab into one list of changes: a rise at each start, and a fall just after each end.
/// Their counts are to be read as signed.
fn into_changes(slab: &mut Slab) -> Result<&mut [Entry], Error> {
    split_large_counts(&mut slab.starts)?;
    split_large_counts(&mut slab.ends)?;
    let falls =
        slab.ends.iter().map(|end| Entry { position: end.position + 1, count: end.count.wrapping_neg() });
    memory::extend(&mut slab.starts, falls)?;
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
