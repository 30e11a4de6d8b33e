//! The steps of a profile, packed in ascending order.

use std::alloc::{Layout, handle_alloc_error};
use std::sync::Arc;

use super::block::{Block, BlockReader};
use super::entry::Entry;
use super::peak::Peak;
use super::unsorted::Unsorted;
use crate::Error;

#[derive(Clone, Debug)]
pub enum Steps {
    /// A small tally's steps and peak are worked out at once.
    Ready(Block, Peak),
    /// A large tally's steps are worked out on first use, because the peak does not need them.
    Lazy(Arc<Unsorted>),
}

/// A query cannot return an error. The size that failed is not known here, so a block stands in.
fn out_of_memory() -> ! {
    handle_alloc_error(Layout::new::<Block>())
}

impl Steps {
    #[inline]
    pub fn blocks(&self) -> Result<&[Block], Error> {
        match self {
            Self::Ready(block, _) => Ok(std::slice::from_ref(block)),
            Self::Lazy(unsorted) => unsorted.sorted(),
        }
    }

    #[inline]
    pub fn peak(&self) -> Peak {
        match self {
            Self::Ready(_, peak) => *peak,
            Self::Lazy(unsorted) => unsorted.peak().unwrap_or_else(|_| out_of_memory()),
        }
    }

    /// Reads from the last step at or before a position, or else from the first.
    #[inline]
    pub fn seek(&self, position: i64) -> StepReader<'_> {
        let Ok(blocks) = self.blocks() else { out_of_memory() };
        let index = blocks.partition_point(|block| block.first_position() <= position).saturating_sub(1);
        let Some(block) = blocks.get(index) else { return StepReader::default() };
        StepReader { block: block.seek(position), later_blocks: &blocks[index + 1..] }
    }
}

/// Gives steps one at a time. The default one has none.
#[derive(Clone, Default)]
pub struct StepReader<'a> {
    block: BlockReader<'a>,
    later_blocks: &'a [Block],
}

impl Iterator for StepReader<'_> {
    type Item = Entry;

    #[inline(always)]
    fn next(&mut self) -> Option<Entry> {
        loop {
            if let Some(step) = self.block.next() {
                return Some(step);
            }
            self.block = self.later_blocks.split_off_first()?.reader();
        }
    }
}
