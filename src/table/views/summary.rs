//! The mean and the percentiles of the whole window, or of each bucket in it.

use std::ops::{ControlFlow, RangeInclusive};

use super::{Column, Datum, DatumType, Take, buckets};
use crate::Histogram;
use crate::table::axis::{Buckets, Width};
use crate::table::count::{Group, Profiles};

const PERCENTILES: [(&str, f64); 6] =
    [("min", 0.0), ("p50", 50.0), ("p90", 90.0), ("p95", 95.0), ("p99", 99.0), ("max", 100.0)];

pub fn add_statistics_columns(columns: &mut Vec<Column>) {
    columns.push(("mean", DatumType::Ratio));
    for (name, _) in PERCENTILES {
        columns.push((name, DatumType::Visits));
    }
}

/// The histogram must not be empty.
pub fn add_statistics(histogram: &Histogram, row: &mut Vec<Datum>) {
    row.push(Datum::Mean { total: histogram.total(), length: histogram.length() });
    for (_, percent) in PERCENTILES {
        row.push(histogram.percentile(percent).map_or(Datum::Null, Datum::Visits));
    }
}

pub fn columns() -> Vec<Column> {
    let mut columns = vec![("start", DatumType::Position), ("end", DatumType::Position)];
    add_statistics_columns(&mut columns);
    columns
}

pub fn rows(profiles: &Profiles, width: Option<Width>, take: &mut Take) -> ControlFlow<()> {
    // A width that is unfit has been refused, unless nothing was read.
    let buckets = width.and_then(|width| Buckets::new(&profiles.axis, width).ok());
    let mut row = Vec::new();
    let mut summarise = |group: &Group, range: RangeInclusive<i64>| {
        row.clear();
        row.push(Datum::Position((*range.start()).into()));
        row.push(Datum::Position(profiles.end_after((*range.end()).into())));
        add_statistics(&group.profile.histogram(range), &mut row);
        take(group, &row)
    };
    for group in &profiles.groups {
        if let Some(buckets) = &buckets {
            for bucket in buckets::within(buckets, &group.window) {
                summarise(group, bucket)?;
            }
        } else if !group.window.is_empty() {
            summarise(group, group.window.clone())?;
        }
    }
    ControlFlow::Continue(())
}
