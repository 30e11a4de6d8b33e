//! Decides which positions each bar of a profile stands for.

use std::ops::{Range, RangeInclusive};

use super::ruler::Ruler;
use crate::table::axis::{Axis, Buckets, DAY, Decimal, Domain, Width};

/// The positions that one bar stands for, and the columns that it covers.
pub struct Slice {
    pub positions: RangeInclusive<i64>,
    pub columns: Range<usize>,
}

/// A day or a week, which no bar splits. Bars of 11 hours would drift against the rhythm of the day,
/// and show waves that are not there.
#[derive(Clone, Copy)]
pub struct Period {
    days: i64,
    /// `daily` or `weekly`, if each bar is one period. There is none if a bar holds several.
    pub adjective: Option<&'static str>,
}

impl Period {
    /// The period that suits the length of a column, if columns are long enough to need one.
    pub fn choose(axis: &Axis, ruler: &Ruler) -> Option<Self> {
        if axis.domain != Domain::Calendar {
            return None;
        }
        let column_exceeds_hours =
            |hours: i128| 24 * ruler.length > hours * axis.at_second(DAY) * ruler.columns as i128;
        if column_exceeds_hours(7 * 24) {
            Some(Self { days: 7, adjective: None })
        } else if column_exceeds_hours(2 * 24) {
            Some(Self { days: 7, adjective: Some("weekly") })
        } else if column_exceeds_hours(24) {
            Some(Self { days: 1, adjective: None })
        } else if column_exceeds_hours(6) {
            Some(Self { days: 1, adjective: Some("daily") })
        } else {
            None
        }
    }

    fn buckets(self, axis: &Axis) -> Option<Buckets<'_>> {
        Buckets::new(axis, Width::Seconds(Decimal::whole(self.days * DAY))).ok()
    }
}

/// Cuts a ruler into the narrowest slices that split no position, no column and no period.
pub fn cut(axis: &Axis, ruler: &Ruler, period: Option<Period>) -> Vec<Slice> {
    let periods = period.and_then(|period| period.buckets(axis));
    let mut slices = Vec::new();
    let mut start = ruler.first;
    while start < ruler.end() {
        let first_column = ruler.column_of(start);
        let mut end = ruler.first_after(first_column);
        if let Some(periods) = &periods {
            end = periods.around(end - 1).end.clamp(end, ruler.end());
        }
        slices.push(Slice {
            positions: start as i64..=(end - 1) as i64,
            columns: first_column..ruler.column_of(end),
        });
        start = end;
    }
    slices
}
