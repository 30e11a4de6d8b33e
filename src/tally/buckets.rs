//! Cuts a stretch of the line into equal buckets.

use super::entry::Bounds;

/// Buckets whose width is a power of two, so that finding a position's bucket needs no division.
///
/// At most four buckets over the positions 10 to 30 are three: 10 to 17, 18 to 25, and 26 to 33.
#[derive(Clone, Copy)]
pub struct Buckets {
    low: i64,
    /// A bucket is `1 << shift` positions wide.
    shift: u32,
}

impl Buckets {
    /// Covers `bounds` with at most `limit` buckets. The limit must be 2 or more.
    #[inline(always)]
    pub fn covering(bounds: Bounds, limit: usize) -> Self {
        let spread_bits = u64::BITS - bounds.spread().leading_zeros();
        Self { low: bounds.low, shift: spread_bits.saturating_sub(limit.ilog2()) }
    }

    #[inline(always)]
    pub fn index_of(self, position: i64) -> usize {
        (position.wrapping_sub(self.low) as u64 >> self.shift) as usize
    }

    #[inline(always)]
    pub fn first_position(self, index: usize) -> i64 {
        self.low.wrapping_add_unsigned((index as u64) << self.shift)
    }
}
