//! Which stretches of a profile become rows.

use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

use anyhow::{Result, ensure};
use most_visited::Run;

use crate::axis::Buckets;
use crate::count::{Counts, Group};

const MAX_BUCKETS: usize = 10_000_000;

pub enum View<'a> {
    Peak,
    Runs,
    AtLeast(u64),
    Every(Buckets<'a>),
}

#[derive(Clone, Copy)]
pub struct Row {
    pub start: i128,
    /// Included or not, as in the input. Missing if it is still open.
    pub end: Option<i128>,
    pub visits: u64,
}

impl View<'_> {
    /// Refuses too many buckets, before anything is printed.
    pub fn check(&self, counts: &Counts) -> Result<()> {
        let mut left = 0..MAX_BUCKETS;
        let mut count = |_: Row| left.next().map_or(ControlFlow::Break(()), |_| Continue(()));
        let fits = !matches!(self, View::Every(_))
            || counts.groups.iter().all(|group| self.rows(counts, group, &mut count).is_continue());
        ensure!(fits, "--every gives more than the limit of 10,000,000 buckets; choose a greater width");
        Ok(())
    }

    /// The groups in the order in which they are shown.
    pub fn groups<'c>(&self, counts: &'c Counts) -> Vec<&'c Group> {
        match self {
            View::Peak => counts.busiest(),
            _ => counts.groups.iter().collect(),
        }
    }

    /// Hands each row of a group to `take`, in ascending order.
    pub fn rows<B>(
        &self,
        counts: &Counts,
        group: &Group,
        mut take: impl FnMut(Row) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let excluded = i128::from(!counts.inclusive);
        let row = |first: i64, last: i64, visits: u64| Row {
            start: first.into(),
            end: (!group.is_open_at(last)).then(|| i128::from(last) + excluded),
            visits,
        };
        let of_run = |run: Run| row(run.first(), run.last(), run.visits());
        // The peak alone does not need the sorting that this sets off.
        let runs = || group.profile.runs();
        match self {
            View::Peak => group.profile.peak().map(of_run).map_or(Continue(()), take),
            View::Runs => runs().try_for_each(|run| take(of_run(run))),
            View::AtLeast(least) => {
                let mut runs = runs().filter(|run| run.visits() >= *least).peekable();
                while let Some(first) = runs.next() {
                    let (mut last, mut highest) = (first.last(), first.visits());
                    while let Some(next) = runs.next_if(|next| next.first() - 1 == last) {
                        (last, highest) = (next.last(), highest.max(next.visits()));
                    }
                    take(row(first.first(), last, highest))?;
                }
                Continue(())
            }
            View::Every(buckets) => {
                let mut current: Option<(Range<i128>, u64)> = None;
                let mut emit = |bucket: Option<(Range<i128>, u64)>| match bucket {
                    Some((range, visits)) => {
                        take(Row { start: range.start, end: Some(range.end - 1 + excluded), visits })
                    }
                    None => Continue(()),
                };
                for run in runs() {
                    let last = if group.is_open_at(run.last()) { counts.highest } else { run.last() };
                    let mut at = i128::from(run.first());
                    while at <= last.into() {
                        if current.as_ref().is_none_or(|(range, _)| range.end <= at) {
                            emit(current.take())?;
                        }
                        let (range, highest) = current.get_or_insert_with(|| (buckets.around(at), 0));
                        (at, *highest) = (range.end, run.visits().max(*highest));
                    }
                }
                emit(current)
            }
        }
    }
}
