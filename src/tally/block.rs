//! A sorted list of entries, packed frame by frame into two or three bytes each.

use std::num::Wrapping;

use super::column::PADDING;
use super::entry::{Bounds, Entry, EntryLike};
use super::frame::{FRAME_LENGTH, Frame, FrameReader};
use crate::vector::vectorised;
use crate::{Error, memory};

#[derive(Clone, Debug, Default)]
pub struct Block {
    frames: Vec<Frame>,
    /// The columns of all the frames, and then padding.
    bytes: Vec<u8>,
}

/// The place of an entry in a block.
#[derive(Clone, Copy)]
pub struct Cursor {
    /// The index of the frame in the block.
    frame: usize,
    /// The index of the entry in the frame.
    index: usize,
    position: i64,
}

impl Block {
    /// Packs entries into just as much memory as they need.
    pub fn new(sorted: &[impl EntryLike]) -> Result<Self, Error> {
        let mut block = Self::default();
        if sorted.is_empty() {
            return Ok(block);
        }
        memory::reserve_exact(&mut block.frames, sorted.len().div_ceil(FRAME_LENGTH))?;
        vectorised!({
            // The headers come first, because they tell how many bytes the columns take.
            let mut offset = 0;
            let mut rest = sorted;
            while !rest.is_empty() {
                let frame = Frame::new(rest, offset);
                block.frames.push(frame);
                offset = frame.end_offset();
                rest = &rest[frame.len()..];
            }
            block.bytes = memory::filled(0, offset + PADDING)?;
            for (index, frame) in block.frames.iter().enumerate() {
                frame.write(&sorted[index * FRAME_LENGTH..], &mut block.bytes);
            }
            Ok(block)
        })
    }

    /// Appends the sorted entries that fit without allocating, and returns the rest.
    pub fn fill<'a, T: EntryLike>(&mut self, sorted: &'a [T]) -> &'a [T] {
        let mut rest = sorted;
        vectorised!(while !rest.is_empty() && self.frames.len() < self.frames.capacity() {
            let offset = self.frames.last().map_or(0, Frame::end_offset);
            let frame = Frame::new(rest, offset);
            let size = frame.end_offset() + PADDING;
            if size > self.bytes.capacity() {
                break;
            }
            self.bytes.resize(size, 0);
            frame.write(rest, &mut self.bytes);
            self.frames.push(frame);
            rest = &rest[frame.len()..];
        });
        rest
    }

    /// Empties the block, fills it, and returns the entries that did not fit.
    ///
    /// Freeing the block and allocating another might not reuse its memory, because allocators keep
    /// freed memory for the thread that first asked for it.
    pub fn refill<'a, T: EntryLike>(&mut self, sorted: &'a [T]) -> &'a [T] {
        self.frames.clear();
        self.fill(sorted)
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// Whether every count is 1.
    pub fn is_unweighted(&self) -> bool {
        self.frames.iter().all(Frame::is_unweighted)
    }

    #[cfg(test)]
    pub fn size_in_bytes(&self) -> usize {
        size_of_val(self.frames.as_slice()) + self.bytes.len()
    }

    /// The lowest position, or `i64::MAX` if the block is empty.
    pub fn first_position(&self) -> i64 {
        self.frames.first().map_or(i64::MAX, |frame| frame.first_position)
    }

    /// The first position of each frame.
    pub fn frame_positions(&self) -> impl Iterator<Item = i64> {
        self.frames.iter().map(|frame| frame.first_position)
    }

    #[cfg(feature = "table")]
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    #[cfg(feature = "table")]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    /// Whether it has entries on both sides of some position within the bounds, or at one.
    pub fn touches(&self, bounds: Bounds) -> bool {
        self.first_position() <= bounds.high && self.cursor_from(bounds.low).is_some()
    }

    /// The sum of the counts within the bounds.
    pub fn sum_within(&self, bounds: Bounds) -> Wrapping<u64> {
        let Some(first) = self.cursor_from(bounds.low) else { return Wrapping(0) };
        let mut sum = Wrapping(0);
        for (index, frame) in self.frames.iter().enumerate().skip(first.frame) {
            let reader = frame.reader(&self.bytes);
            let is_followed =
                self.frames.get(index + 1).is_some_and(|next| next.first_position <= bounds.high);
            if index > first.frame && is_followed {
                sum += reader.total();
                continue;
            }
            for entry in reader.filter(|entry| (bounds.low..=bounds.high).contains(&entry.position)) {
                sum += entry.count;
            }
            if !is_followed {
                break;
            }
        }
        sum
    }

    /// The place of the first entry at or after a position, if there is one.
    pub fn cursor_from(&self, position: i64) -> Option<Cursor> {
        let first_frame =
            self.frames.partition_point(|frame| frame.first_position < position).saturating_sub(1);
        for (frame, header) in self.frames.iter().enumerate().skip(first_frame) {
            let mut entries = header.reader(&self.bytes).enumerate();
            if let Some((index, entry)) = entries.find(|(_, entry)| entry.position >= position) {
                return Some(Cursor { frame, index, position: entry.position });
            }
        }
        None
    }

    pub fn first_cursor(&self) -> Cursor {
        Cursor { frame: 0, index: 0, position: self.first_position() }
    }

    /// Appends the entries from `cursor` up to the position `last`, and returns the place of the next.
    /// The block must not be empty.
    pub fn unpack<T: EntryLike>(
        &self,
        mut cursor: Cursor,
        last: i64,
        out: &mut Vec<T>,
    ) -> Result<Option<Cursor>, Error> {
        vectorised!({
            while cursor.position <= last {
                // Unpacking the whole frame and dropping the excess is faster than testing each entry.
                let mut reader = self.frames[cursor.frame].reader(&self.bytes);
                reader.resume_at(cursor.index, cursor.position);
                let old_length = out.len();
                reader.append_to(out)?;

                let unpacked = &out[old_length..];
                if unpacked[unpacked.len() - 1].position() > last {
                    let wanted = unpacked.partition_point(|entry| entry.position() <= last);
                    cursor.index += wanted;
                    cursor.position = unpacked[wanted].position();
                    out.truncate(old_length + wanted);
                } else if let Some(next) = self.frames.get(cursor.frame + 1) {
                    cursor = Cursor { frame: cursor.frame + 1, index: 0, position: next.first_position };
                } else {
                    return Ok(None);
                }
            }
            Ok(Some(cursor))
        })
    }

    /// Reads from the first entry.
    pub fn reader(&self) -> BlockReader<'_> {
        BlockReader { frame: FrameReader::default(), later_frames: &self.frames, bytes: &self.bytes }
    }

    /// Reads from the last entry at or before a position, or else from the first.
    #[inline]
    pub fn seek(&self, position: i64) -> BlockReader<'_> {
        let index = self.frames.partition_point(|frame| frame.first_position <= position).saturating_sub(1);
        let Some(frame) = self.frames.get(index) else { return BlockReader::default() };
        let mut frame = frame.reader(&self.bytes);
        frame.seek(position);
        BlockReader { frame, later_frames: &self.frames[index + 1..], bytes: &self.bytes }
    }
}

/// Gives the entries of a block one at a time. The default one has none.
#[derive(Clone, Default)]
pub struct BlockReader<'a> {
    frame: FrameReader<'a>,
    later_frames: &'a [Frame],
    bytes: &'a [u8],
}

impl Iterator for BlockReader<'_> {
    type Item = Entry;

    #[inline(always)]
    fn next(&mut self) -> Option<Entry> {
        loop {
            if let Some(entry) = self.frame.next() {
                return Some(entry);
            }
            self.frame = self.later_frames.split_off_first()?.reader(self.bytes);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_of_every_width_come_back() {
        let mut rng = fastrand::Rng::with_seed(6);
        for shift in 0..=64 {
            for length in [1, 2, FRAME_LENGTH - 1, FRAME_LENGTH, FRAME_LENGTH + 1, 300] {
                let mut entries = Vec::new();
                for _ in 0..length {
                    let position = i64::MIN.wrapping_add_unsigned(rng.u64(..).unbounded_shr(shift));
                    let count = u64::MAX - rng.u64(..).unbounded_shr(shift);
                    entries.push(Entry { position, count });
                }
                entries.sort_by_key(|entry| entry.position);
                let block = Block::new(&entries).unwrap();
                assert_eq!(block.reader().collect::<Vec<_>>(), entries);

                let middle = entries[length / 2].position;
                assert_eq!(block.seek(middle).next().unwrap().position, middle);

                let mut unpacked = Vec::<Entry>::new();
                let rest = block.unpack(block.first_cursor(), middle, &mut unpacked).unwrap();
                assert_eq!(unpacked.len(), entries.partition_point(|entry| entry.position <= middle));
                if let Some(rest) = rest {
                    block.unpack(rest, i64::MAX, &mut unpacked).unwrap();
                }
                assert_eq!(unpacked, entries);
            }
        }
    }
}
