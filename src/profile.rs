use crate::Error;
use crate::ranked::Ranked;
use crate::textbook::deepest_start;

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
/// No query can fail. Below, `d` is the number of distinct ends of legs.
#[derive(Clone, Debug)]
pub struct Profile {
    firsts: Ranked,
    lasts: Ranked,
    peak: Option<Run>,
}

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
    pub(crate) fn new(firsts: Ranked, lasts: Ranked) -> Result<Self, Error> {
        let mut profile = Self { firsts, lasts, peak: None };
        let first = if profile.firsts.is_unweighted() && profile.lasts.is_unweighted() {
            profile.unweighted_peak()?
        } else {
            profile.weighted_peak()?
        };
        profile.peak = first.and_then(|first| profile.runs_from(first).next());
        Ok(profile)
    }

    /// The lowest run with the most visits, or `None` if nothing was visited. O(1).
    pub fn peak(&self) -> Option<Run> {
        self.peak
    }

    /// Every run, in ascending order. O(d) for all of them, with no allocation.
    pub fn runs(&self) -> impl Iterator<Item = Run> + Clone + '_ {
        self.runs_from(i64::MIN)
    }

    /// The visits at one position. O(log d).
    pub fn visits_at(&self, position: i64) -> u64 {
        let started = self.firsts.total_while(|first| first <= position);
        started.wrapping_sub(self.lasts.total_while(|last| last < position))
    }

    /// Where the peak begins, when every leg counts once.
    fn unweighted_peak(&self) -> Result<Option<i64>, Error> {
        let (firsts, lasts) = (&self.firsts.positions, &self.lasts.positions);
        if firsts.iter().zip(lasts).any(|(first, last)| last.saturating_add(1) < *first) {
            return Err(Error::CrossedEnds);
        }
        Ok(deepest_start(firsts, lasts).map(|index| firsts[index]))
    }

    /// Where the peak begins, with every count checked against the range of `u64`.
    fn weighted_peak(&self) -> Result<Option<i64>, Error> {
        let (mut most, mut peak) = (0, None);
        for (position, visits) in self.changes_from(i64::MIN) {
            if visits < 0 {
                return Err(Error::CrossedEnds);
            }
            if visits > most {
                (most, peak) = (visits, Some(position));
            }
        }
        u64::try_from(most).map_err(|_| Error::TooLarge)?;
        Ok(peak)
    }

    /// The runs from `position` on, which must not lie inside one.
    fn runs_from(&self, position: i64) -> impl Iterator<Item = Run> + Clone + '_ {
        let mut changes = self.changes_from(position);
        let mut current = changes.next();
        std::iter::from_fn(move || {
            loop {
                let (first, visits) = current?;
                current = changes.find(|change| change.1 != visits);
                if visits > 0 {
                    let last = current.map_or(i64::MAX, |(next, _)| next - 1);
                    return Some(Run { first, last, visits: visits as u64 });
                }
            }
        })
    }

    /// Each position from `from` on where a leg starts or has just ended, with the visits there.
    fn changes_from(&self, from: i64) -> impl Iterator<Item = (i64, i128)> + Clone + '_ {
        let (firsts, lasts) = (&self.firsts, &self.lasts);
        let mut started = firsts.positions.partition_point(|&first| first < from);
        let mut ended = lasts.positions.partition_point(|&last| last.saturating_add(1) < from);
        let mut visits = i128::from(firsts.total(started).wrapping_sub(lasts.total(ended)));
        std::iter::from_fn(move || {
            let rise = |index: usize| firsts.positions.get(index).copied();
            // A leg that reaches `i64::MAX` never falls.
            let fall = |index: usize| lasts.positions.get(index)?.checked_add(1);
            let position = match (rise(started), fall(ended)) {
                (Some(rise), Some(fall)) => rise.min(fall),
                (rise, fall) => rise.or(fall)?,
            };
            while rise(started) == Some(position) {
                visits += i128::from(firsts.weight(started));
                started += 1;
            }
            while fall(ended) == Some(position) {
                visits -= i128::from(lasts.weight(ended));
                ended += 1;
            }
            Some((position, visits))
        })
    }
}
