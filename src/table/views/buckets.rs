//! The highest count in each bucket.

use std::io;
use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, ensure};

use super::{Heading, STRETCH, Take, Value, View, Zeros, headings};
use crate::table::axis::{Buckets, Unfit, Width};
use crate::table::count::{Counts, Group};

pub const MAX_BUCKETS: usize = 10_000_000;
const TOO_MANY: &str = "--every gives more than the limit of 10,000,000 buckets; choose a greater width";

/// There are none if nothing was read, for then nothing shows what kind of line it is.
pub fn of_width(counts: &Counts, width: Width) -> Result<Option<Buckets<'_>>> {
    let buckets = Buckets::new(&counts.axis, width).map(Some);
    buckets.or_else(|unfit| {
        Err(anyhow!(match unfit {
            _ if counts.is_empty => return Ok(None),
            Unfit::NeedsUnit => "the positions are times, so --every needs a unit, as in 15m, 1h or 1d",
            Unfit::TakesNoUnit => "the positions are numbers, so --every takes no unit",
            Unfit::NeedsDates => "the positions are clock times, so --every cannot count months",
            Unfit::NoCommonStep => "the width of --every and the positions share no step that fits 64 bits",
        }))
    })
}

/// Each bucket that touches a window, cut to it.
pub fn within<'a>(
    buckets: &'a Buckets,
    window: &RangeInclusive<i64>,
) -> impl Iterator<Item = RangeInclusive<i64>> + use<'a> {
    let (first, last) = (*window.start(), *window.end());
    let from = move |first: i64| {
        (first <= last).then(|| first..=(buckets.around(first.into()).end - 1).min(last.into()) as i64)
    };
    std::iter::successors(from(first), move |bucket| from(bucket.end().checked_add(1)?))
}

/// Refuses windows with too many buckets. Only those near the limit have to be counted.
pub fn ensure_few(buckets: &Buckets, counts: &Counts) -> Result<()> {
    let lengths = counts
        .groups
        .iter()
        .map(|group| (i128::from(*group.window.end()) - i128::from(*group.window.start())).max(0));
    let about = lengths.map(|length| length / buckets.width() + 1).sum::<i128>();
    let mut all = counts.groups.iter().flat_map(|group| within(buckets, &group.window));
    let limit = MAX_BUCKETS as i128;
    ensure!(about < limit / 3 || about < limit + limit / 8 && all.nth(MAX_BUCKETS).is_none(), TOO_MANY);
    Ok(())
}

pub struct Every<'a> {
    counts: &'a Counts,
    buckets: Option<Buckets<'a>>,
    zeros: Zeros,
}

impl<'a> Every<'a> {
    pub fn new(counts: &'a Counts, width: Width, zeros: Zeros) -> Result<Self> {
        let view = Self { counts, buckets: of_width(counts, width)?, zeros };
        let Some(too_many) = view.buckets.as_ref().and_then(|buckets| ensure_few(buckets, counts).err())
        else {
            return Ok(view);
        };
        // Without zeros, only the buckets with visits count.
        let mut left = 0..MAX_BUCKETS;
        let mut count = |_: &_, _: &[Value]| left.next().map(drop).ok_or(io::ErrorKind::QuotaExceeded.into());
        if zeros == Zeros::Hidden && view.rows(&mut count).is_ok() { Ok(view) } else { Err(too_many) }
    }

    fn rows_of(&self, group: &Group, buckets: &Buckets, take: &mut Take) -> io::Result<()> {
        let counts = self.counts;
        let (from, to) = (counts.from, group.limit);
        let mut runs = group.profile.runs().peekable();
        let (mut at, window_end) = (i128::from(*group.window.start()), i128::from(*group.window.end()));
        loop {
            // An open end reaches the bucket of the input's last position.
            let reach =
                |last: i64| i128::from(if group.is_open_at(last) { counts.highest.max(from) } else { last });
            while runs.next_if(|run| reach(run.last()) < at).is_some() {}
            at = match runs.peek() {
                _ if self.zeros == Zeros::Shown && at <= window_end => at,
                Some(run) => at.max(run.first().into()),
                None => return Ok(()),
            };
            let (bucket, mut highest) = (buckets.around(at), 0);
            while let Some(run) = runs.peek().filter(|run| i128::from(run.first()) < bucket.end) {
                highest = run.visits().max(highest);
                if runs.next_if(|run| reach(run.last()) < bucket.end).is_none() {
                    break;
                }
            }
            let first = if from > i64::MIN { bucket.start.max(from.into()) } else { bucket.start };
            let last = if to < i64::MAX { (bucket.end - 1).min(to.into()) } else { bucket.end - 1 };
            take(
                &group.name,
                &[Value::Position(first), Value::Position(counts.end_after(last)), Value::Visits(highest)],
            )?;
            at = bucket.end;
        }
    }
}

impl View for Every<'_> {
    fn headings(&self) -> Vec<Heading> {
        headings(&STRETCH, self.counts)
    }

    fn rows(&self, take: &mut Take) -> io::Result<()> {
        let Some(buckets) = &self.buckets else { return Ok(()) };
        self.counts.groups.iter().try_for_each(|group| self.rows_of(group, buckets, take))
    }
}
