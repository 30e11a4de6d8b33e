//! Reads many overlapping blocks along the line, one slab at a time, so that the work fits the cache.

use std::borrow::Borrow;
use std::cmp::Reverse;

use super::block::{Block, Cursor};
use super::entry::{Entry, EntryLike};
use super::frame::FRAME_LENGTH;
use super::sections::{Section, bounds_of_ends};
use crate::{Error, memory};

/// About how many entries a slab holds, unless very many blocks overlap.
const SLAB_LENGTH: usize = 1 << 12;
/// A slab may end at the first position of one frame in this many. The number is prime, so that
/// similar blocks do not all offer the same places.
const FRAMES_PER_CUT: usize = 7;

/// The starts and ends that change the visits in one stretch of the line, in any order.
///
/// An end lowers the visits at the position after it. So the slab for 10 to 19 has the starts from 10
/// to 19, and the ends from 9 to 18. An end at `i64::MAX` is in no slab.
#[derive(Clone, Default)]
pub struct Slab<T = Entry> {
    pub starts: Vec<T>,
    pub ends: Vec<T>,
}

/// Gives the slabs in ascending order. `B` is a `Block`, or a shared one.
pub struct SlabReader<B> {
    starts: BagReader<B>,
    ends: BagReader<B>,
    /// The positions at which the remaining slabs may end, in descending order.
    cuts: Vec<i64>,
}

impl<B: Borrow<Block>> SlabReader<B> {
    pub fn new(Section { bounds, starts, ends, .. }: Section<B>) -> Result<Self, Error> {
        let frame_positions = starts.iter().chain(&ends).flat_map(|block| block.borrow().frame_positions());
        let mut cuts = vec![bounds.high];
        for cut in frame_positions.step_by(FRAMES_PER_CUT) {
            if (bounds.low..bounds.high).contains(&cut) {
                memory::push(&mut cuts, cut)?;
            }
        }
        cuts.sort_unstable_by_key(|&cut| Reverse(cut));
        let starts = BagReader::new(starts, bounds.low)?;
        let ends = BagReader::new(ends, bounds_of_ends(bounds).low)?;
        Ok(Self { starts, ends, cuts })
    }

    /// Fills `slab` with the next one, and says whether there was one.
    pub fn read_next(&mut self, slab: &mut Slab<impl EntryLike>) -> Result<bool, Error> {
        let Some(last) = self.next_cut() else { return Ok(false) };
        slab.starts.clear();
        slab.ends.clear();
        self.starts.read_up_to(last, &mut slab.starts)?;
        if last > i64::MIN {
            self.ends.read_up_to(last - 1, &mut slab.ends)?;
        }
        Ok(true)
    }

    /// Hands over a block that has been read to its end, so that its memory can be used again.
    pub fn take_finished(&mut self) -> Option<B> {
        self.starts.finished.pop().or_else(|| self.ends.finished.pop())
    }

    /// Chooses the last position of the next slab.
    fn next_cut(&mut self) -> Option<i64> {
        // Each open block is read for each slab, which only pays if it gives a few frames.
        let open_blocks = self.starts.open.len() + self.ends.open.len();
        let frames = (SLAB_LENGTH / FRAME_LENGTH).max(2 * open_blocks);
        let index = self.cuts.len().saturating_sub(frames / FRAMES_PER_CUT);
        let cut = *self.cuts.get(index)?;
        self.cuts.truncate(index);
        Some(cut)
    }
}

/// Reads the blocks of one bag side by side.
struct BagReader<B> {
    /// The blocks that have not been reached, in descending order of their first positions.
    waiting: Vec<B>,
    open: Vec<OpenBlock<B>>,
    finished: Vec<B>,
    /// Entries before this position are passed over.
    first: i64,
}

struct OpenBlock<B> {
    block: B,
    /// The first unread entry, if any is left.
    cursor: Option<Cursor>,
}

impl<B: Borrow<Block>> BagReader<B> {
    fn new(mut blocks: Vec<B>, first: i64) -> Result<Self, Error> {
        blocks.sort_unstable_by_key(|block| Reverse(block.borrow().first_position()));
        let mut open = Vec::new();
        let mut finished = Vec::new();
        memory::reserve(&mut open, blocks.len())?;
        memory::reserve(&mut finished, blocks.len())?;
        Ok(Self { waiting: blocks, open, finished, first })
    }

    /// Appends the unread entries up to the position `last`.
    fn read_up_to(&mut self, last: i64, out: &mut Vec<impl EntryLike>) -> Result<(), Error> {
        while let Some(block) = self.waiting.pop_if(|block| (*block).borrow().first_position() <= last) {
            let cursor = block.borrow().cursor_from(self.first);
            self.open.push(OpenBlock { block, cursor });
        }
        for open in &mut self.open {
            if let Some(cursor) = open.cursor {
                open.cursor = open.block.borrow().unpack(cursor, last, out)?;
            }
        }
        for open in self.open.extract_if(.., |open| open.cursor.is_none()) {
            self.finished.push(open.block);
        }
        Ok(())
    }
}
