//! The steps of a profile, packed in ascending order.

use std::alloc::{Layout, handle_alloc_error};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, LazyLock};

use super::block::{Block, BlockReader};
use super::entry::Entry;
use super::sections::{self, Section};
use super::slabs::{Slab, SlabReader};
use super::sweep::Sweep;
use crate::{Error, memory, parallel};

#[derive(Clone, Debug)]
pub enum Steps {
    /// A small tally's steps are worked out at once.
    Ready(Block),
    /// A large tally's steps are worked out on first use, because the peak does not need them.
    Lazy(Arc<LazyLock<Result<Vec<Block>, Error>, SortJob>>),
}

type SortJob = Box<dyn FnOnce() -> Result<Vec<Block>, Error> + Send + UnwindSafe + RefUnwindSafe>;

impl Steps {
    /// The steps of legs whose visits are known to fit `u64`, so that only memory can fail the sort.
    pub fn lazy(starts: Vec<Block>, ends: Vec<Block>, threads: usize) -> Self {
        let job: SortJob = Box::new(move || sort_into_steps(starts, ends, threads));
        Self::Lazy(Arc::new(LazyLock::new(job)))
    }

    /// The blocks of steps. The first call sorts them, and later calls give the same result.
    #[inline]
    pub fn blocks(&self) -> Result<&[Block], Error> {
        match self {
            Self::Ready(block) => Ok(std::slice::from_ref(block)),
            Self::Lazy(sorted) => LazyLock::force(sorted).as_deref().map_err(Error::clone),
        }
    }

    /// Reads from the last step at or before a position, or else from the first.
    #[inline]
    pub fn seek(&self, position: i64) -> StepReader<'_> {
        let Ok(blocks) = self.blocks() else {
            // A query cannot return an error. The size that failed is not known here, so a block stands in.
            handle_alloc_error(Layout::new::<Block>())
        };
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

fn sort_into_steps(starts: Vec<Block>, ends: Vec<Block>, threads: usize) -> Result<Vec<Block>, Error> {
    let shared = |blocks: Vec<Block>| memory::collect(blocks.into_iter().map(Arc::new));
    let sections = sections::cut(shared(starts)?, shared(ends)?, threads)?;
    let mut sorted = Vec::new();
    for blocks in parallel::map(threads, sections, sweep_section) {
        memory::extend(&mut sorted, blocks?.into_iter())?;
    }
    Ok(sorted)
}

/// To save memory, the steps are written over blocks that every section has read.
fn sweep_section(section: Section<Arc<Block>>) -> Result<Vec<Block>, Error> {
    let mut sweep = Sweep::after(section.visits_before);
    let mut slabs = SlabReader::new(section)?;
    let mut slab = Slab::default();
    let mut sorted = Vec::<Block>::new();
    while slabs.read_next(&mut slab)? {
        let mut steps = sweep.steps(&mut slab)?;
        if let Some(latest) = sorted.last_mut() {
            steps = latest.fill(steps);
        }
        while !steps.is_empty()
            && let Some(shared) = slabs.take_finished()
        {
            let Some(mut block) = Arc::into_inner(shared) else { continue };
            steps = block.refill(steps);
            if !block.is_empty() {
                memory::push(&mut sorted, block)?;
            }
        }
        if !steps.is_empty() {
            memory::push(&mut sorted, Block::new(steps)?)?;
        }
    }
    Ok(sorted)
}
