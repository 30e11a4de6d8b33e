//! A sprint and what its legs do there, in 32 bits.
//!
//! An inner sprint starts 0, 1 or 2 of its two legs and ends the rest, so one number records both.
//! A leg that stays at one position starts at its earlier sprint.

use fearless_simd::prelude::*;

use super::Bounds;
use crate::{Error, memory};

/// The lowest bit is set for an outer sprint.
const OUTER_BIT: u32 = 1;
/// The next two bits count the legs that start.
const STARTS_SHIFT: u32 = 1;
const STARTS_MASK: u32 = 0b11;
/// The remaining bits hold the offset. They are the highest, so packed sprints sort by offset.
const OFFSET_SHIFT: u32 = 3;
pub const OFFSET_BITS: u32 = u32::BITS - OFFSET_SHIFT;
/// All the bits below the offset.
const LEGS_MASK: u32 = (1 << OFFSET_SHIFT) - 1;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackedSprint(u32);

impl PackedSprint {
    #[inline(always)]
    fn inner(offset: u32, starts: u32) -> Self {
        Self((offset << OFFSET_SHIFT) | (starts << STARTS_SHIFT))
    }

    #[inline(always)]
    fn outer(offset: u32, starts: u32) -> Self {
        Self((offset << OFFSET_SHIFT) | (starts << STARTS_SHIFT) | OUTER_BIT)
    }

    /// The position, counted from the beginning of the stretch that the sprint was gathered from.
    #[inline(always)]
    pub fn offset(self) -> u32 {
        self.0 >> OFFSET_SHIFT
    }

    #[inline(always)]
    pub const fn legs(self) -> LegCounts {
        let starts = (self.0 >> STARTS_SHIFT) & STARTS_MASK;
        let legs = 2 - (self.0 & OUTER_BIT);
        LegCounts { starts: starts as i32, ends: legs as i32 - starts as i32 }
    }

    /// Whether the route goes straight on here, so that one leg ends and the other starts.
    #[inline(always)]
    pub fn goes_straight_on(self) -> bool {
        self.0 & LEGS_MASK == 1 << STARTS_SHIFT
    }
}

/// How many legs start and end somewhere.
#[derive(Clone, Copy, Default)]
pub struct LegCounts {
    pub starts: i32,
    pub ends: i32,
}

/// The legs of a sprint for each value of the bits below its offset.
const LEGS_BY_LOW_BITS: [LegCounts; 1 << OFFSET_SHIFT] = {
    let mut table = [LegCounts { starts: 0, ends: 0 }; 1 << OFFSET_SHIFT];
    let mut bits = 0;
    while bits <= LEGS_MASK {
        table[bits as usize] = PackedSprint(bits).legs();
        bits += 1;
    }
    table
};

impl LegCounts {
    /// Adds the legs of a sprint. They are looked up, because then both counts are added at once.
    #[inline(always)]
    pub fn add(&mut self, sprint: PackedSprint) {
        let legs = LEGS_BY_LOW_BITS[(sprint.0 & LEGS_MASK) as usize];
        *self = Self { starts: self.starts + legs.starts, ends: self.ends + legs.ends };
    }
}

/// How many legs start at an inner sprint, given the sprints before and after it.
#[inline(always)]
pub fn inner_starts(before: u32, sprint: u32, after: u32) -> u32 {
    u32::from(sprint < before) + u32::from(sprint <= after)
}

pub struct OuterSprint {
    pub position: u32,
    /// Whether its one leg starts there, rather than ends.
    pub is_start: bool,
}

/// The first and the last of two or more sprints.
pub fn outer_sprints(sprints: &[u32]) -> [OuterSprint; 2] {
    let last = sprints.len() - 1;
    [
        OuterSprint { position: sprints[0], is_start: sprints[0] <= sprints[1] },
        OuterSprint { position: sprints[last], is_start: sprints[last] < sprints[last - 1] },
    ]
}

/// Packs the sprints that lie in a stretch of the track. There must be at most `max_sprints` of them.
#[inline(always)]
pub fn gather<S: Simd>(
    simd: S,
    sprints: &[u32],
    stretch: Bounds,
    max_sprints: usize,
) -> Result<Vec<PackedSprint>, Error> {
    let lanes = S::u32s::LEN;
    let no_start = S::u32s::splat(simd, 0);
    let one_start = S::u32s::splat(simd, 1 << STARTS_SHIFT);

    // This loop does the work of `inner_starts` and `PackedSprint::inner` for a vector of sprints. It
    // stores a whole vector each time, so the list needs room for one more.
    let mut words = memory::filled(0, max_sprints + lanes)?;
    let mut kept = 0;
    let mut rest = sprints;
    while rest.len() >= lanes + 2 {
        let before = S::u32s::from_slice(simd, &rest[..lanes]);
        let here = S::u32s::from_slice(simd, &rest[1..][..lanes]);
        let after = S::u32s::from_slice(simd, &rest[2..][..lanes]);
        let starts = here.simd_lt(before).select(one_start, no_start)
            + here.simd_le(after).select(one_start, no_start);
        // A sprint below the stretch wraps around to an offset that is too large.
        let offsets = here - stretch.low;
        let is_inside = offsets.simd_le(stretch.spread());
        let packed = (offsets << OFFSET_SHIFT) | starts;
        packed.compress(is_inside).store_slice(&mut words[kept..][..lanes]);
        kept += is_inside.to_bitmask().count_ones() as usize;
        rest = &rest[lanes..];
    }
    words.truncate(kept);

    // Collecting reuses the memory of `words`.
    let mut inside: Vec<PackedSprint> = words.into_iter().map(PackedSprint).collect();
    let positions = stretch.low..=stretch.high;
    for three in rest.windows(3) {
        if positions.contains(&three[1]) {
            let starts = inner_starts(three[0], three[1], three[2]);
            inside.push(PackedSprint::inner(three[1] - stretch.low, starts));
        }
    }
    for outer in outer_sprints(sprints) {
        if positions.contains(&outer.position) {
            inside.push(PackedSprint::outer(outer.position - stretch.low, outer.is_start.into()));
        }
    }
    Ok(inside)
}
