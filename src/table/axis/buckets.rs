//! Divides the line into buckets of one width.

use std::ops::Range;

use super::calendar::date_of;
use super::{Axis, DAY, Decimal, Kind, Step, epoch_day};

/// 1970-01-05, from which buckets of several days count.
const FIRST_MONDAY: i64 = 4;
/// As long as the calendar, and short enough for its arithmetic.
const MAX_YEARS: i128 = 10_000;

#[derive(Clone, Copy)]
pub enum Width {
    Number(Decimal),
    Seconds(Decimal),
    Months(i64),
}

impl Width {
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim_end_matches(char::is_alphabetic);
        let amount = Decimal::typed(digits).filter(|amount| (1..=i64::MAX.into()).contains(&amount.units))?;
        let times = |factor: i64| Decimal::new(amount.units * i128::from(factor), amount.places);
        let width = match &text[digits.len()..] {
            "" => return Some(Self::Number(amount)),
            "ms" => Decimal::new(amount.units, amount.places + 3),
            "s" => amount,
            "m" | "min" => times(60),
            "h" => times(3600),
            "d" => times(DAY),
            "w" => times(7 * DAY),
            unit @ ("mo" | "y") => {
                let months = times(if unit == "y" { 12 } else { 1 });
                let fits = months.places == 0 && months.units <= 12 * MAX_YEARS;
                return fits.then_some(Self::Months(months.units as i64));
            }
            _ => return None,
        };
        (width.places <= 9 && width.rounded(0)? <= MAX_YEARS * 366 * i128::from(DAY))
            .then_some(Self::Seconds(width))
    }

    /// The coarsest step on which the edges of the buckets are exact.
    pub fn step(self) -> Step {
        match self {
            Self::Months(_) => Step::Day,
            Self::Seconds(Decimal { units, places: 0 }) if units % i128::from(DAY) == 0 => Step::Day,
            Self::Number(width) | Self::Seconds(width) => Step::Places(width.places),
        }
    }
}

/// Why a width does not suit a line.
pub enum Unfit {
    NeedsUnit,
    TakesNoUnit,
    NeedsDates,
    NoCommonStep,
}

#[derive(Clone, Copy)]
pub(super) enum Spacing {
    Steps(i128),
    Months(i64),
}

pub struct Buckets<'a> {
    pub(super) axis: &'a Axis,
    pub(super) spacing: Spacing,
}

impl<'a> Buckets<'a> {
    pub fn new(axis: &'a Axis, width: Width) -> Result<Self, Unfit> {
        let steps = match (axis.kind, width) {
            (Kind::Number, Width::Seconds(_) | Width::Months(_)) => return Err(Unfit::TakesNoUnit),
            (Kind::Clock, Width::Months(_)) => return Err(Unfit::NeedsDates),
            (_, Width::Months(months)) => return Ok(Self { axis, spacing: Spacing::Months(months) }),
            (_, Width::Seconds(width)) if axis.step == Step::Day => Some(width.units / i128::from(DAY)),
            (Kind::Number, Width::Number(width)) | (_, Width::Seconds(width)) => {
                width.rounded(axis.step.places()).filter(|_| width.places <= axis.step.places())
            }
            (_, Width::Number(_)) => return Err(Unfit::NeedsUnit),
        };
        let steps = steps.filter(|&steps| i64::try_from(steps).is_ok()).ok_or(Unfit::NoCommonStep)?;
        Ok(Self { axis, spacing: Spacing::Steps(steps) })
    }

    /// The usual number of positions in a bucket.
    pub fn width(&self) -> i128 {
        match self.spacing {
            Spacing::Steps(steps) => steps,
            Spacing::Months(months) => self.axis.at_second(months * 31 * DAY),
        }
    }

    /// The bucket that holds a position.
    pub fn around(&self, position: i128) -> Range<i128> {
        let width = self.width();
        let counted_from = |origin: i128| {
            let start = position - (position - origin).rem_euclid(width);
            start..start + width
        };
        if matches!(self.axis.kind, Kind::Number | Kind::Clock) {
            return counted_from(0);
        }
        let midnight = |day: i64| self.axis.at_second(self.axis.zone.midnight(day));
        let day = self.axis.zone.day_of(self.axis.split_seconds(position).0);
        let one_day = self.axis.at_second(DAY);
        if let Spacing::Months(months) = self.spacing {
            let (year, month, _) = date_of(day);
            let first = (year * 12 + i64::from(month) - 1).div_euclid(months) * months;
            let start = |month: i64| epoch_day(month.div_euclid(12), month.rem_euclid(12) as u32 + 1, 1);
            let [start, end] = [first, first + months].map(|month| start(month).expect("a month has a 1st"));
            midnight(start)..midnight(end)
        } else if width < one_day {
            let bucket = counted_from(midnight(day));
            bucket.start..bucket.end.min(midnight(day + 1))
        } else if width % one_day == 0 {
            let days = (width / one_day) as i64;
            let first = day - (day - FIRST_MONDAY).rem_euclid(days);
            midnight(first)..midnight(first + days)
        } else {
            counted_from(midnight(FIRST_MONDAY))
        }
    }
}
