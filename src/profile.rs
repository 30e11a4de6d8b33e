use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, LazyLock};

use crate::Error;
use crate::ends::Ends;
use crate::sides::Sides;
use crate::sweep::Sweep;

/// The visits at every position, as counted by [`Tally::finish`](crate::Tally::finish).
///
/// ```
/// let mut tally = most_visited::Tally::new();
/// tally.add_route([1, 3, 5]);
/// let profile = tally.finish()?;
///
/// let runs: Vec<_> = profile.runs().map(|run| (run.first(), run.last(), run.visits())).collect();
/// assert_eq!(runs, [(1, 2, 1), (3, 3, 2), (4, 5, 1)]);
/// assert_eq!(profile.visits_at(6), 0);
/// # Ok::<(), most_visited::Error>(())
/// ```
///
/// No query can fail. Below, `d` is the number of distinct ends of legs. The peak of a large tally is
/// often found without sorting them; the first other query then does so, in O(d log d).
#[derive(Clone, Debug)]
pub struct Profile {
    peak: Option<Run>,
    sweep: Arc<LazyLock<Sweep, Sort>>,
}

type Sort = Box<dyn FnOnce() -> Sweep + Send + UnwindSafe + RefUnwindSafe>;

/// A stretch of positions with equal visits, above zero, that cannot be made longer.
///
/// ```
/// let mut tally = most_visited::Tally::new();
/// tally.add_leg(1, 2);
/// tally.add_leg(3, 4);
/// let run = tally.finish()?.peak().unwrap();
/// assert_eq!((run.first(), run.last(), run.visits()), (1, 4, 1));
/// # Ok::<(), most_visited::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    first: i64,
    last: i64,
    visits: u64,
}

impl Run {
    pub(crate) fn new(first: i64, last: i64, visits: u64) -> Self {
        Self { first, last, visits }
    }

    /// The lowest position of the run.
    pub fn first(&self) -> i64 {
        self.first
    }

    /// The highest position of the run, which is part of it.
    pub fn last(&self) -> i64 {
        self.last
    }

    /// The visits at each position of the run.
    pub fn visits(&self) -> u64 {
        self.visits
    }
}

impl Profile {
    pub(crate) fn sorted(ends: Sides<Ends>) -> Result<Self, Error> {
        let profile = Self::unsorted(ends, None);
        Ok(Self { peak: profile.sweep.peak()?, ..profile })
    }

    pub(crate) fn unsorted(mut ends: Sides<Ends>, peak: Option<Run>) -> Self {
        let sort: Sort = Box::new(move || ends.map(Ends::take_ranked));
        Self { peak, sweep: Arc::new(LazyLock::new(sort)) }
    }

    /// The lowest run with the most visits, or `None` if nothing was visited. O(1).
    pub fn peak(&self) -> Option<Run> {
        self.peak
    }

    /// Every run, in ascending order. O(d) for all of them.
    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone + '_ {
        self.sweep.runs_from(i64::MIN)
    }

    /// The visits at one position. O(log d).
    pub fn visits_at(&self, position: i64) -> u64 {
        self.sweep.visits_at(position)
    }
}
