//! Entries, which all the lists of a tally are made of.

/// A position with a count: the legs that start or end there or, for a step, the visits from there on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    pub position: i64,
    pub count: u64,
}

/// An [`Entry`], or a plain `i64` position that stands for an entry with a count of 1.
///
/// Most legs have no weight, and plain positions take half as much of the cache.
pub trait EntryLike: Copy + Default {
    const HAS_COUNT: bool;

    /// A plain position ignores `count`.
    fn new(position: i64, count: u64) -> Self;

    fn to_entry(self) -> Entry;

    #[inline(always)]
    fn position(self) -> i64 {
        self.to_entry().position
    }

    #[inline(always)]
    fn count(self) -> u64 {
        self.to_entry().count
    }
}

impl EntryLike for Entry {
    const HAS_COUNT: bool = true;

    #[inline(always)]
    fn new(position: i64, count: u64) -> Self {
        Self { position, count }
    }

    #[inline(always)]
    fn to_entry(self) -> Entry {
        self
    }
}

impl EntryLike for i64 {
    const HAS_COUNT: bool = false;

    #[inline(always)]
    fn new(position: i64, _count: u64) -> Self {
        position
    }

    #[inline(always)]
    fn to_entry(self) -> Entry {
        Entry { position: self, count: 1 }
    }
}

/// The lowest and the highest of some positions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    /// With no entries, `low` is `i64::MAX` and `high` is `i64::MIN`, so that a union ignores them.
    #[inline(always)]
    pub fn of(entries: &[impl EntryLike]) -> Self {
        let mut low = i64::MAX;
        let mut high = i64::MIN;
        for entry in entries {
            low = low.min(entry.position());
            high = high.max(entry.position());
        }
        Self { low, high }
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The distance from the lowest position to the highest.
    #[inline(always)]
    pub fn spread(self) -> u64 {
        self.high.abs_diff(self.low)
    }
}
