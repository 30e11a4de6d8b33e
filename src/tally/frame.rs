//! A *frame* is up to 64 consecutive entries of a block, stored as a header and two columns.
//!
//! The header has the first position and the least count. One column has the gap from each position
//! to the next, and the other has how far each count lies above the least. So the positions 100, 103
//! and 104 with the counts 7, 8 and 7 become the gaps 3, 1 and 0, and the counts 0, 1 and 0.

use super::column::{self, ColumnReader};
use super::entry::{Entry, EntryLike};
use crate::{Error, memory};

/// Longer frames spend less on their headers, and shorter ones are quicker to search.
pub const FRAME_LENGTH: usize = 64;

/// The header of a frame.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub first_position: i64,
    least_count: u64,
    /// Where the gaps begin among the bytes of the block. The counts follow them.
    offset: usize,
    length: u8,
    gap_bits: u8,
    count_bits: u8,
}

impl Frame {
    /// The header for the first entries of `sorted`, whose columns are to begin at the byte `offset`.
    #[inline(always)]
    pub fn new<T: EntryLike>(sorted: &[T], offset: usize) -> Self {
        // Both arms do the same, but in the first the compiler knows the length and unrolls the loops.
        match sorted.first_chunk::<{ FRAME_LENGTH + 1 }>() {
            Some(enough) => Self::measure(enough, offset),
            None => Self::measure(sorted, offset),
        }
    }

    #[inline(always)]
    fn measure<T: EntryLike>(sorted: &[T], offset: usize) -> Self {
        let entries = first_entries(sorted);
        let mut least_count = entries[0].count();
        let mut most_count = least_count;
        if T::HAS_COUNT {
            for entry in entries {
                least_count = least_count.min(entry.count());
                most_count = most_count.max(entry.count());
            }
        }
        let mut bits_of_gaps = 0;
        for gap in first_gaps(sorted) {
            bits_of_gaps |= gap;
        }
        Self {
            first_position: entries[0].position(),
            least_count,
            offset,
            length: entries.len() as u8,
            gap_bits: column::bits_for(bits_of_gaps),
            count_bits: column::bits_for(most_count - least_count),
        }
    }

    /// Writes the columns among the bytes of the block. `sorted` must be what `new` was given.
    #[inline(always)]
    pub fn write<T: EntryLike>(&self, sorted: &[T], bytes: &mut [u8]) {
        // As in `new`, the first arm is there for speed.
        match sorted.first_chunk::<{ FRAME_LENGTH + 1 }>() {
            Some(enough) => self.write_columns(enough, bytes),
            None => self.write_columns(sorted, bytes),
        }
    }

    #[inline(always)]
    fn write_columns<T: EntryLike>(&self, sorted: &[T], bytes: &mut [u8]) {
        let entries = first_entries(sorted);
        if self.gap_bits > 0 {
            let mut fields = [0; FRAME_LENGTH];
            for (field, gap) in fields.iter_mut().zip(first_gaps(sorted)) {
                *field = gap;
            }
            column::write(&mut fields, entries.len(), self.gap_bits, &mut bytes[self.offset..]);
        }
        if T::HAS_COUNT && self.count_bits > 0 {
            let mut fields = [0; FRAME_LENGTH];
            for (field, entry) in fields.iter_mut().zip(entries) {
                *field = entry.count() - self.least_count;
            }
            column::write(&mut fields, entries.len(), self.count_bits, &mut bytes[self.counts_offset()..]);
        }
    }

    /// Reads the frame from its first entry, given the bytes of the block.
    #[inline(always)]
    pub fn reader<'a>(&self, bytes: &'a [u8]) -> FrameReader<'a> {
        FrameReader {
            gaps: ColumnReader::new(&bytes[self.offset..], self.gap_bits),
            counts: ColumnReader::new(&bytes[self.counts_offset()..], self.count_bits),
            least_count: self.least_count,
            length: self.len(),
            index: 0,
            position: self.first_position,
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length.into()
    }

    /// Whether every count is 1.
    pub fn is_unweighted(&self) -> bool {
        self.least_count == 1 && self.count_bits == 0
    }

    /// The byte after the columns.
    #[inline(always)]
    pub fn end_offset(&self) -> usize {
        self.counts_offset() + column::size_in_bytes(self.length, self.count_bits)
    }

    #[inline(always)]
    fn counts_offset(&self) -> usize {
        self.offset + column::size_in_bytes(self.length, self.gap_bits)
    }
}

/// As many entries as go into one frame.
#[inline(always)]
fn first_entries<T>(sorted: &[T]) -> &[T] {
    &sorted[..sorted.len().min(FRAME_LENGTH)]
}

/// The gaps after the entries of one frame. The gap to the next frame is never needed, but with it a
/// full frame has 64 gaps, which fill whole vectors.
#[inline(always)]
fn first_gaps(sorted: &[impl EntryLike]) -> impl Iterator<Item = u64> {
    let entries = &sorted[..sorted.len().min(FRAME_LENGTH + 1)];
    let pairs = entries.iter().zip(&entries[1..]);
    pairs.map(|(entry, next)| next.position().wrapping_sub(entry.position()) as u64)
}

/// Gives the entries of a frame in order. The default one has none.
#[derive(Clone, Default)]
pub struct FrameReader<'a> {
    gaps: ColumnReader<'a>,
    counts: ColumnReader<'a>,
    least_count: u64,
    length: usize,
    /// The index of the next entry.
    index: usize,
    /// The position of the next entry.
    position: i64,
}

impl FrameReader<'_> {
    /// Goes to an entry whose index and position are known from an earlier reading.
    #[inline(always)]
    pub fn resume_at(&mut self, index: usize, position: i64) {
        self.index = index;
        self.position = position;
    }

    /// Goes forward to the last entry at or before a position, if there is one.
    #[inline(always)]
    pub fn seek(&mut self, position: i64) {
        let last_index = self.length - 1;
        while self.index < last_index {
            let next_position = self.position.wrapping_add_unsigned(self.gaps.get(self.index));
            if next_position > position {
                break;
            }
            self.index += 1;
            self.position = next_position;
        }
    }

    /// Reads a few fields of both columns, only to bring them into the cache.
    #[cfg(feature = "table")]
    #[inline(always)]
    pub fn fetch(&self) -> u64 {
        let last = self.length - 1;
        self.gaps.get(0) | self.gaps.get(last / 2) | self.counts.get(0) | self.counts.get(last)
    }

    /// The sum of all the frame's counts. It wraps around.
    #[inline(always)]
    pub fn total(&self) -> u64 {
        let mut total = self.least_count.wrapping_mul(self.length as u64);
        if !self.counts.is_all_zero() {
            for index in 0..self.length {
                total = total.wrapping_add(self.counts.get(index));
            }
        }
        total
    }

    /// Appends all the remaining entries.
    #[inline(always)]
    pub fn append_to<T: EntryLike>(mut self, out: &mut Vec<T>) -> Result<(), Error> {
        // `extend` might not be inlined, and would then miss the wider instructions.
        let old_length = out.len();
        let remaining = self.length - self.index;
        memory::reserve(out, remaining)?;
        out.resize(old_length + remaining, T::default());
        let has_counts = T::HAS_COUNT && !self.counts.is_all_zero();
        for entry in &mut out[old_length..] {
            let excess = if has_counts { self.counts.get(self.index) } else { 0 };
            *entry = T::new(self.position, self.least_count + excess);
            self.advance();
        }
        Ok(())
    }

    #[inline(always)]
    fn advance(&mut self) {
        self.position = self.position.wrapping_add_unsigned(self.gaps.get(self.index));
        self.index += 1;
    }
}

impl Iterator for FrameReader<'_> {
    type Item = Entry;

    #[inline(always)]
    fn next(&mut self) -> Option<Entry> {
        if self.index == self.length {
            return None;
        }
        let entry = Entry { position: self.position, count: self.least_count + self.counts.get(self.index) };
        self.advance();
        Some(entry)
    }
}
