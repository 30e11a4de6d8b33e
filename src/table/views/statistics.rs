//! The columns that describe a histogram: its mean, its percentiles, and how it compares with a capacity.

use super::{AnswerColumn, Datum, DatumType};
use crate::Histogram;
use crate::table::axis::Decimal;
use crate::table::count::Profiles;

const PERCENTILES: [(&str, f64); 6] =
    [("min", 0.0), ("p50", 50.0), ("p90", 90.0), ("p95", 95.0), ("p99", 99.0), ("max", 100.0)];
/// The terms of a share stay below this, which leaves room to work out its decimals.
const MAX_TERM: u128 = 1 << 100;

#[derive(Clone, Copy, Default)]
pub struct Statistics {
    pub capacity: Option<Decimal>,
}

impl Statistics {
    pub fn columns(self) -> Vec<AnswerColumn> {
        let mut columns = vec![("mean", DatumType::Ratio)];
        for (name, _) in PERCENTILES {
            columns.push((name, DatumType::Visits));
        }
        if self.capacity.is_some() {
            columns.extend([("utilisation", DatumType::Ratio), ("share_over", DatumType::Ratio)]);
        }
        columns
    }

    /// An empty histogram gives nulls.
    pub fn add(self, histogram: &Histogram, profiles: &Profiles, row: &mut Vec<Datum>) {
        if histogram.length() == 0 {
            row.resize(row.len() + self.columns().len(), Datum::Null);
            return;
        }
        row.push(Datum::mean_of(histogram));
        for (_, percent) in PERCENTILES {
            row.push(histogram.percentile(percent).map_or(Datum::Null, Datum::Visits));
        }
        if let Some(capacity) = self.capacity {
            row.push(Self::utilisation(histogram, capacity, profiles));
            row.push(Self::share_over(histogram, capacity, profiles));
        }
    }

    /// It is exact, unless its terms are huge.
    pub fn utilisation(histogram: &Histogram, capacity: Decimal, profiles: &Profiles) -> Datum<'static> {
        let scaled =
            |term: u128, places| term.checked_mul(10_u128.checked_pow(places)?).filter(|&n| n < MAX_TERM);
        let available = histogram.length().checked_mul(capacity.units.unsigned_abs());
        if let Some(part) = scaled(histogram.total(), capacity.places)
            && let Some(whole) = available.and_then(|available| scaled(available, profiles.weight_places))
        {
            return Datum::Share { part, whole };
        }
        const WHOLE: u128 = 1 << 40;
        let mean = histogram.mean().unwrap_or(0.0) / 10_f64.powi(profiles.weight_places as i32);
        let part = (mean / capacity.to_float() * WHOLE as f64) as u128;
        Datum::Share { part, whole: WHOLE }
    }

    pub fn share_over(histogram: &Histogram, capacity: Decimal, profiles: &Profiles) -> Datum<'static> {
        let most = profiles.units_within(capacity);
        let over = histogram.lengths().filter(|&(visits, _)| u128::from(visits) > most);
        Datum::Share { part: over.map(|(_, length)| length).sum(), whole: histogram.length() }
    }
}
