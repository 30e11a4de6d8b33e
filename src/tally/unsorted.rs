//! The blocks of a large tally, which are searched for the peak, or sorted into steps, when that is first
//! needed.

use std::sync::{Arc, Mutex, OnceLock};

use super::block::Block;
use super::peak::{Peak, PeakFinder};
use super::sections::{self, Section};
use super::slabs::{Slab, SlabReader};
use super::sweep::Sweep;
use crate::parallel::{self, lock};
use crate::{Error, memory};

#[derive(Debug)]
pub struct Unsorted {
    /// The sort takes them.
    blocks: Mutex<Option<Blocks>>,
    threads: usize,
    pub(super) sorted: OnceLock<Result<Vec<Block>, Error>>,
    peak: OnceLock<Result<Peak, Error>>,
}

#[derive(Debug)]
pub struct Blocks {
    pub starts: Vec<Block>,
    pub ends: Vec<Block>,
    pub ends_may_cross: bool,
}

impl Blocks {
    /// Whether it is plain without a search that some position is visited, and that every count fits `u64`.
    pub fn are_sound(&self) -> bool {
        !self.ends_may_cross && !self.starts.is_empty() && self.are_unweighted()
    }

    pub fn are_unweighted(&self) -> bool {
        self.starts.iter().chain(&self.ends).all(Block::is_unweighted)
    }
}

impl Unsorted {
    pub fn new(blocks: Blocks, threads: usize) -> Self {
        Self { blocks: Mutex::new(Some(blocks)), threads, sorted: OnceLock::new(), peak: OnceLock::new() }
    }

    /// Later calls give the same result, and a second thread waits for the first.
    pub fn peak(&self) -> Result<Peak, Error> {
        let search = || {
            if let Some(blocks) = &*lock(&self.blocks) {
                return Peak::of_blocks(blocks, self.threads);
            }
            let mut finder = PeakFinder::default();
            for block in self.sorted()? {
                finder.scan(block.reader());
            }
            Ok(finder.finish())
        };
        self.peak.get_or_init(search).clone()
    }

    #[cfg(feature = "table")]
    pub fn is_searched(&self) -> bool {
        self.peak.get().is_some()
    }

    /// Later calls give the same result, and a second thread waits for the first.
    #[inline]
    pub fn sorted(&self) -> Result<&[Block], Error> {
        let sort = || {
            let blocks = lock(&self.blocks).take();
            blocks.map_or(Err(Error::OutOfMemory), |blocks| sort_into_steps(blocks, self.threads))
        };
        self.sorted.get_or_init(sort).as_deref().map_err(Error::clone)
    }
}

fn sort_into_steps(Blocks { starts, ends, .. }: Blocks, threads: usize) -> Result<Vec<Block>, Error> {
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
