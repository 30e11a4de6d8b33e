//! Reads the steps of a profile as runs.

use std::ops::{Bound, RangeBounds};

use super::entry::{Bounds, Entry};
use super::steps::{StepReader, Steps};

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
    pub(super) fn new(first: i64, last: i64, visits: u64) -> Self {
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

/// The runs in a range, cut to it, and the gaps between them as runs with no visits.
#[derive(Clone)]
pub struct RunsAndGaps<'a> {
    steps: StepReader<'a>,
    /// Where the next run or gap begins, with its visits. It is `None` after the last one.
    next: Option<Entry>,
    /// The last position of the range.
    last: i64,
}

impl<'a> RunsAndGaps<'a> {
    #[inline]
    pub fn new(steps: &'a Steps, range: impl RangeBounds<i64>) -> Self {
        let Some(Bounds { low, high }) = bounds_of(range) else {
            return Self { steps: StepReader::default(), next: None, last: 0 };
        };
        Self { steps: steps.seek(low), next: Some(Entry { position: low, count: 0 }), last: high }
    }
}

impl Iterator for RunsAndGaps<'_> {
    type Item = Run;

    #[inline(always)]
    fn next(&mut self) -> Option<Run> {
        let Entry { position: first, count: mut visits } = self.next?;
        for step in &mut self.steps {
            if step.position > self.last {
                break;
            }
            if step.position > first {
                self.next = Some(step);
                return Some(Run { first, last: step.position - 1, visits });
            }
            // This step is not past the beginning of the range, so it gives the visits there.
            visits = step.count;
        }
        self.next = None;
        Some(Run { first, last: self.last, visits })
    }
}

/// The runs that tie for the peak. The first is known already, and so is their number.
#[derive(Clone)]
pub struct Ties<'a> {
    steps: &'a Steps,
    peak: Option<Run>,
    total: usize,
    remaining: usize,
    /// The runs after the peak. Reading them needs the steps, so it is put off until the second tie.
    later_runs: Option<RunsAndGaps<'a>>,
}

impl<'a> Ties<'a> {
    pub fn new(steps: &'a Steps, peak: Option<Run>, total: usize) -> Self {
        Self { steps, peak, total, remaining: total, later_runs: None }
    }
}

impl Iterator for Ties<'_> {
    type Item = Run;

    fn next(&mut self) -> Option<Run> {
        if self.remaining == 0 {
            return None;
        }
        let peak = self.peak?;
        let is_first = self.remaining == self.total;
        self.remaining -= 1;
        if is_first {
            return Some(peak);
        }
        let later_runs = self.later_runs.get_or_insert_with(|| RunsAndGaps::new(self.steps, peak.last + 1..));
        later_runs.find(|run| run.visits == peak.visits)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }

    fn count(self) -> usize {
        self.remaining
    }
}

/// The lowest and the highest position of a range, unless it is empty.
pub fn bounds_of(range: impl RangeBounds<i64>) -> Option<Bounds> {
    let low = match range.start_bound() {
        Bound::Included(&low) => low,
        Bound::Excluded(before) => before.checked_add(1)?,
        Bound::Unbounded => i64::MIN,
    };
    let high = match range.end_bound() {
        Bound::Included(&high) => high,
        Bound::Excluded(after) => after.checked_sub(1)?,
        Bound::Unbounded => i64::MAX,
    };
    if low > high {
        return None;
    }
    Some(Bounds { low, high })
}

/// Gives the lowest start to the lowest end, and so on. Each pair is a leg, whose visits are its weight.
#[cfg(feature = "table")]
pub fn paired(mut starts: Vec<Entry>, mut ends: Vec<Entry>) -> Vec<Run> {
    // The lowest come last, where they can be taken off.
    starts.sort_unstable_by_key(|start| std::cmp::Reverse(start.position));
    ends.sort_unstable_by_key(|end| std::cmp::Reverse(end.position));
    let mut legs: Vec<Run> = Vec::new();
    while let (Some(start), Some(end)) = (starts.last_mut(), ends.last_mut()) {
        let weight = start.count.min(end.count);
        match legs.last_mut() {
            Some(leg) if leg.first == start.position && leg.last == end.position => leg.visits += weight,
            _ => legs.push(Run::new(start.position, end.position, weight)),
        }
        start.count -= weight;
        end.count -= weight;
        starts.pop_if(|start| start.count == 0);
        ends.pop_if(|end| end.count == 0);
    }
    legs
}
