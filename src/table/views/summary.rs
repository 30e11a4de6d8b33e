//! The mean and the percentiles of the whole window, or of each bucket in it.

use std::io;

use crate::Histogram;
use anyhow::Result;

use super::{Heading, Take, Value, View, buckets, headings};
use crate::table::axis::{Buckets, Width};
use crate::table::count::Counts;

pub const STATISTICS: [&str; 7] = ["mean", "min", "p50", "p90", "p95", "p99", "max"];

/// Of a histogram that is not empty.
pub fn statistics(histogram: &Histogram) -> impl Iterator<Item = Value<'static>> {
    let percentiles = [0.0, 50.0, 90.0, 95.0, 99.0, 100.0].map(|percent| histogram.percentile(percent));
    let mean = Value::Mean(histogram.total(), histogram.length());
    [mean].into_iter().chain(percentiles.into_iter().flatten().map(Value::Visits))
}

pub struct Summary<'a> {
    counts: &'a Counts,
    buckets: Option<Buckets<'a>>,
}

impl<'a> Summary<'a> {
    pub fn new(counts: &'a Counts, width: Option<Width>) -> Result<Self> {
        let buckets = width.map(|width| buckets::of_width(counts, width)).transpose()?.flatten();
        buckets.iter().try_for_each(|buckets| buckets::ensure_few(buckets, counts))?;
        Ok(Self { counts, buckets })
    }
}

impl View for Summary<'_> {
    fn headings(&self) -> Vec<Heading> {
        headings(&[&["start", "end"][..], &STATISTICS].concat(), self.counts)
    }

    fn rows(&self, take: &mut Take) -> io::Result<()> {
        let mut values = Vec::new();
        for group in self.counts.groups.iter().filter(|group| !group.window.is_empty()) {
            let whole = self.buckets.is_none().then(|| group.window.clone());
            for range in
                self.buckets.iter().flat_map(|buckets| buckets::within(buckets, &group.window)).chain(whole)
            {
                values.clear();
                values.extend(
                    [(*range.start()).into(), self.counts.end_after((*range.end()).into())]
                        .map(Value::Position),
                );
                values.extend(statistics(&group.profile.histogram(range)));
                take(&group.name, &values)?;
            }
        }
        Ok(())
    }
}
