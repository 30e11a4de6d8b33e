//! Cuts the line into *sections*, which threads can sweep side by side.
//!
//! A sweep only has to know the visits with which its section begins. Those are the legs that start
//! before it less those that end before it, which takes no sorting.

use std::borrow::Borrow;
use std::num::Wrapping;

use super::block::Block;
use super::entry::Bounds;
use crate::{Error, memory, parallel};

/// A section with fewer frames would not repay the start of a thread.
const MIN_FRAMES: usize = if cfg!(test) { 4 } else { 1 << 11 };
/// With more sections than threads, one that takes long holds up the others less.
const SECTIONS_PER_THREAD: usize = 2;
/// The cuts are chosen from the first positions of one frame in this many.
const FRAMES_PER_SAMPLE: usize = if cfg!(test) { 1 } else { 61 };

/// `B` is a shared `Block`.
pub struct Section<B> {
    /// The positions at which it changes the visits.
    pub bounds: Bounds,
    pub visits_before: u64,
    /// These blocks may also hold entries of other sections.
    pub starts: Vec<B>,
    pub ends: Vec<B>,
}

impl<B: Borrow<Block>> Section<B> {
    pub fn whole(starts: Vec<B>, ends: Vec<B>) -> Self {
        Self { bounds: Bounds { low: i64::MIN, high: i64::MAX }, visits_before: 0, starts, ends }
    }

    /// If this wraps around, the sweep finds the count that does not fit, and refuses it.
    fn net_change(&self) -> Wrapping<u64> {
        let sum = |blocks: &[B], bounds| blocks.iter().map(|block| block.borrow().sum_within(bounds)).sum();
        let started: Wrapping<u64> = sum(&self.starts, self.bounds);
        started - sum(&self.ends, bounds_of_ends(self.bounds))
    }
}

/// An end lowers the visits at the position after it.
pub fn bounds_of_ends(bounds: Bounds) -> Bounds {
    Bounds { low: bounds.low.saturating_sub(1), high: bounds.high.saturating_sub(1) }
}

pub fn cut<B: Borrow<Block> + Clone + Sync>(
    starts: Vec<B>,
    ends: Vec<B>,
    threads: usize,
) -> Result<Vec<Section<B>>, Error> {
    let blocks = || starts.iter().chain(&ends).map(Borrow::borrow);
    let frames: usize = blocks().map(Block::frame_count).sum();
    let count = (SECTIONS_PER_THREAD * threads).min(frames / MIN_FRAMES);
    if threads == 1 || count < 2 {
        return Ok(vec![Section::whole(starts, ends)]);
    }

    let mut sample = Vec::new();
    for position in blocks().flat_map(Block::frame_positions).step_by(FRAMES_PER_SAMPLE) {
        memory::push(&mut sample, position)?;
    }
    sample.sort_unstable();
    let mut highs: Vec<i64> = (1..count).map(|index| sample[index * sample.len() / count]).collect();
    highs.retain(|&high| high > i64::MIN);
    highs.push(i64::MAX);
    highs.dedup();

    let mut sections = Vec::new();
    let mut low = i64::MIN;
    for high in highs {
        let bounds = Bounds { low, high };
        let touching = |blocks: &[B], bounds| {
            memory::collect(blocks.iter().filter(|&block| block.borrow().touches(bounds)).cloned())
        };
        let starts = touching(&starts, bounds)?;
        let ends = touching(&ends, bounds_of_ends(bounds))?;
        sections.push(Section { bounds, visits_before: 0, starts, ends });
        low = high.saturating_add(1);
    }

    let all_but_last = sections[..sections.len() - 1].iter().collect();
    let changes = parallel::map(threads, all_but_last, Section::net_change);
    let mut visits = Wrapping(0);
    for (section, change) in sections[1..].iter_mut().zip(changes) {
        visits += change;
        section.visits_before = visits.0;
    }
    Ok(sections)
}
