use std::{panic, thread};

use crate::ends::Ends;
use crate::ranked::Ranked;
use crate::{Error, Profile};

/// From this many stored ends, sorting takes far longer than starting a thread.
const WORTH_A_THREAD: usize = 1 << 16;

/// Collects legs on any `i64` positions, in any order.
///
/// A leg visits every position between its two ends once, both ends included.
///
/// ```
/// use most_visited::Tally;
///
/// let mut tally = Tally::new();
/// tally.add_leg(-5, 5);
/// tally.add_weighted_leg(9, 3, 10);
/// let peak = tally.finish()?.peak().unwrap();
/// assert_eq!((peak.first(), peak.last(), peak.visits()), (3, 5, 11));
/// # Ok::<(), most_visited::Error>(())
/// ```
///
/// # Complexity
///
/// With `d` distinct ends, memory is O(d), however many legs there are and however long. Adding a
/// leg takes O(log d) amortised time at worst. Adding cannot fail: [`finish`](Self::finish)
/// reports any error.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    firsts: Ends,
    lasts: Ends,
}

impl Tally {
    /// An empty tally. It allocates nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one leg, in either direction.
    #[inline]
    pub fn add_leg(&mut self, from: i64, to: i64) {
        self.firsts.add_one(from.min(to));
        self.lasts.add_one(from.max(to));
    }

    /// Adds a leg that counts `weight` times.
    #[inline(always)]
    pub fn add_weighted_leg(&mut self, from: i64, to: i64, weight: u64) {
        self.firsts.add(from.min(to), weight);
        self.lasts.add(from.max(to), weight);
    }

    /// Adds a leg for each adjacent pair of positions. Separate routes are not joined.
    pub fn add_route(&mut self, route: impl IntoIterator<Item = i64>) {
        route.into_iter().reduce(|from, to| {
            self.add_leg(from, to);
            to
        });
    }

    /// Adds all the legs of another tally, in time that follows the size of `other`.
    pub fn merge(&mut self, other: Tally) {
        self.firsts.merge(other.firsts, |position| position);
        self.lasts.merge(other.lasts, |position| position);
    }

    /// Moves the lower end of every leg by `first` and the upper end by `last`, as for a change
    /// of unit.
    ///
    /// A leg whose upper end lands just before its lower end visits nothing. If it lands further
    /// back, the leg takes visits away, and `finish` refuses a count below zero.
    ///
    /// ```
    /// let mut days = most_visited::Tally::new();
    /// days.add_leg(1, 2);
    /// let hours = days.move_ends(|day| day * 24, |day| day * 24 + 23);
    /// let peak = hours.finish()?.peak().unwrap();
    /// assert_eq!((peak.first(), peak.last()), (24, 71));
    /// # Ok::<(), most_visited::Error>(())
    /// ```
    #[must_use]
    pub fn move_ends(self, first: impl Fn(i64) -> i64, last: impl Fn(i64) -> i64) -> Tally {
        let mut moved = Tally::new();
        moved.firsts.merge(self.firsts, first);
        moved.lasts.merge(self.lasts, last);
        moved
    }

    /// Counts the visits, in O(d log d) time. A large tally is sorted on two threads, if a second
    /// one can be started.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] if the visits at a position exceed `u64::MAX`, and
    /// [`Error::CrossedEnds`] as [`move_ends`](Self::move_ends) describes.
    pub fn finish(mut self) -> Result<Profile, Error> {
        let (firsts, lasts) = self.rank_both();
        Profile::new(firsts, lasts)
    }

    fn rank_both(&mut self) -> (Ranked, Ranked) {
        let Self { firsts, lasts } = self;
        let in_parallel = (firsts.stored() >= WORTH_A_THREAD).then(|| {
            thread::scope(|scope| {
                let helper = thread::Builder::new().spawn_scoped(scope, || lasts.take_ranked()).ok()?;
                let firsts = firsts.take_ranked();
                Some((firsts, helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause))))
            })
        });
        in_parallel.flatten().unwrap_or_else(|| (firsts.take_ranked(), lasts.take_ranked()))
    }
}
