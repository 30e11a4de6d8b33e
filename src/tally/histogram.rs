//! How many positions have each count of visits.

/// A percentage is rounded to this many parts of 1%, which makes ordinary decimals exact.
const PARTS_PER_PERCENT: u64 = 1_000_000_000_000;

/// How many positions have each count of visits, from [`Profile::histogram`](crate::Profile::histogram).
///
/// ```
/// let tally: most_visited::Tally = [(1, 4), (4, 5)].into_iter().collect();
/// let histogram = tally.finish()?.histogram(1..=10);
///
/// assert_eq!(histogram.lengths().collect::<Vec<_>>(), [(0, 5), (1, 4), (2, 1)]);
/// assert_eq!((histogram.length(), histogram.total(), histogram.mean()), (10, 6, Some(0.6)));
/// assert_eq!(histogram.percentile(90.0), Some(1));
/// # Ok::<(), most_visited::Error>(())
/// ```
///
/// Each method takes O(k) time for `k` distinct counts. Sums are exact for any range of one profile.
/// Only [`merge`](Self::merge) can take one past 128 bits, and it then stays at `u128::MAX`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram {
    /// The bins are in ascending order of their visits. None is empty, and no two have the same visits.
    pub(super) bins: Vec<Bin>,
}

/// The number of positions that have one count of visits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bin {
    pub visits: u64,
    pub length: u128,
}

impl Histogram {
    /// Each count that occurs, in ascending order, with the number of positions that have it.
    pub fn lengths(&self) -> impl DoubleEndedIterator<Item = (u64, u128)> + Clone + '_ {
        self.bins.iter().map(|bin| (bin.visits, bin.length))
    }

    /// The number of positions, visited or not.
    pub fn length(&self) -> u128 {
        self.bins.iter().map(|bin| bin.length).fold(0, u128::saturating_add)
    }

    /// The sum of the visits at all positions.
    pub fn total(&self) -> u128 {
        self.bins.iter().map(|bin| bin.length.saturating_mul(bin.visits.into())).fold(0, u128::saturating_add)
    }

    /// The mean visits at a position, or `None` if there are no positions.
    pub fn mean(&self) -> Option<f64> {
        if self.bins.is_empty() {
            return None;
        }
        let total = match self.total() {
            // The exact sum has saturated, so it is worked out again in floating point.
            u128::MAX => self.bins.iter().map(|bin| bin.visits as f64 * bin.length as f64).sum(),
            exact => exact as f64,
        };
        Some(total / self.length() as f64)
    }

    /// The lowest count that at least `percent` of the positions do not exceed.
    ///
    /// So 0 gives the minimum and 100 the maximum. `percent` is taken as a decimal of up to twelve
    /// places: 99.9 is exactly 999 in 1,000. Gives `None` if there are no positions, or if `percent`
    /// is not in `0.0..=100.0`.
    pub fn percentile(&self, percent: f64) -> Option<u64> {
        if !(0.0..=100.0).contains(&percent) {
            return None;
        }
        let parts = u128::from((percent * PARTS_PER_PERCENT as f64 + 0.5) as u64);
        let whole = u128::from(100 * PARTS_PER_PERCENT);
        let length = self.length();
        // This is `length * parts / whole`, rounded up. It takes two terms because the product may not fit.
        let mut rank = length / whole * parts + (length % whole * parts).div_ceil(whole);
        for bin in &self.bins {
            if rank <= bin.length {
                return Some(bin.visits);
            }
            rank -= bin.length;
        }
        None
    }

    /// Adds the positions of another histogram, as to pool all the Mondays of a year.
    ///
    /// ```
    /// let profile = most_visited::Tally::from_iter([(0, 2)]).finish()?;
    /// let mut pooled = profile.histogram(0..2);
    /// pooled.merge(&profile.histogram(7..9));
    /// assert_eq!(pooled.mean(), Some(0.5));
    /// # Ok::<(), most_visited::Error>(())
    /// ```
    pub fn merge(&mut self, other: &Histogram) {
        let sorted = self.bins.len();
        for theirs in &other.bins {
            match self.bins[..sorted].binary_search_by_key(&theirs.visits, |bin| bin.visits) {
                Ok(index) => {
                    let ours = &mut self.bins[index];
                    ours.length = ours.length.saturating_add(theirs.length);
                }
                Err(_) => self.bins.push(*theirs),
            }
        }
        if self.bins.len() > sorted {
            self.bins.sort_by_key(|bin| bin.visits);
        }
    }

    /// Adds positions with no visits until it has so many positions.
    #[cfg(feature = "table")]
    pub(crate) fn pad_to(&mut self, length: u128) {
        if length > self.length() {
            self.merge(&Histogram { bins: vec![Bin { visits: 0, length: length - self.length() }] });
        }
    }
}
