//! Divides an axis into buckets of one width.

use std::ops::Range;

use super::calendar::date_of;
use super::{Axis, DAY, Decimal, Domain, Step, Width, epoch_day};

/// Buckets of several days count from 1970-01-05, so that weeks begin on a Monday.
const FIRST_MONDAY: i64 = 4;

pub struct Buckets<'a> {
    pub(super) axis: &'a Axis,
    pub(super) spacing: Spacing,
}

/// A width in the terms of one axis.
#[derive(Clone, Copy)]
pub(super) enum Spacing {
    Steps(i128),
    Months(i64),
}

/// Why a width does not suit an axis.
#[derive(Clone, Copy, Debug)]
pub enum Unfit {
    /// The positions are times, and the width is a bare number.
    NeedsUnit,
    /// The positions are numbers, and the width is a length of time.
    TakesNoUnit,
    /// The positions are clock times, and the width is in months.
    NeedsDates,
    /// The width is not a whole number of the axis's steps that fits 64 bits.
    NoCommonStep,
}

impl<'a> Buckets<'a> {
    pub fn new(axis: &'a Axis, width: Width) -> Result<Self, Unfit> {
        let spacing = match width {
            Width::Number(number) => match axis.domain {
                Domain::Number => Spacing::in_steps(number, axis.step)?,
                Domain::Calendar | Domain::Clock => return Err(Unfit::NeedsUnit),
            },
            Width::Seconds(seconds) => match axis.domain {
                Domain::Number => return Err(Unfit::TakesNoUnit),
                Domain::Calendar | Domain::Clock => Spacing::of_seconds(seconds, axis.step)?,
            },
            Width::Months(months) => match axis.domain {
                Domain::Number => return Err(Unfit::TakesNoUnit),
                Domain::Clock => return Err(Unfit::NeedsDates),
                Domain::Calendar => Spacing::Months(months),
            },
        };
        Ok(Self { axis, spacing })
    }

    /// The usual number of positions in a bucket. A month counts as 31 days.
    pub fn width(&self) -> i128 {
        match self.spacing {
            Spacing::Steps(steps) => steps,
            Spacing::Months(months) => self.axis.at_second(months * 31 * DAY),
        }
    }

    /// The bucket that holds a position. On a calendar, buckets follow the local days and months.
    pub fn around(&self, position: i128) -> Range<i128> {
        if self.axis.domain != Domain::Calendar {
            return even_bucket(position, 0, self.width());
        }
        let (moment, _) = self.axis.split_seconds(position);
        let day = self.axis.zone().day_of(moment);
        let width = match self.spacing {
            Spacing::Months(months) => return self.months_around(day, months),
            Spacing::Steps(steps) => steps,
        };

        let one_day = self.axis.at_second(DAY);
        if width < one_day {
            // Short buckets start again at each midnight, so the last of a day may be cut short.
            let bucket = even_bucket(position, self.midnight(day), width);
            bucket.start..bucket.end.min(self.midnight(day + 1))
        } else if width % one_day == 0 {
            let days = (width / one_day) as i64;
            let first = day - (day - FIRST_MONDAY).rem_euclid(days);
            self.midnight(first)..self.midnight(first + days)
        } else {
            even_bucket(position, self.midnight(FIRST_MONDAY), width)
        }
    }

    /// Months count from January of the year 0, so that quarters and years begin where people expect.
    fn months_around(&self, day: i64, months: i64) -> Range<i128> {
        let date = date_of(day);
        let month = date.year * 12 + i64::from(date.month) - 1;
        let first = month - month.rem_euclid(months);
        self.start_of_month(first)..self.start_of_month(first + months)
    }

    fn start_of_month(&self, months_since_year_zero: i64) -> i128 {
        let year = months_since_year_zero.div_euclid(12);
        let month = months_since_year_zero.rem_euclid(12) as u32 + 1;
        self.midnight(epoch_day(year, month, 1).expect("every month has a first day"))
    }

    /// The position at which a local day begins.
    fn midnight(&self, day: i64) -> i128 {
        self.axis.at_second(self.axis.zone().midnight(day))
    }
}

impl Spacing {
    fn of_seconds(seconds: Decimal, step: Step) -> Result<Self, Unfit> {
        match step {
            Step::Day => Self::checked(seconds.units / i128::from(DAY)),
            Step::Places(_) => Self::in_steps(seconds, step),
        }
    }

    fn in_steps(width: Decimal, step: Step) -> Result<Self, Unfit> {
        if width.places > step.places() {
            return Err(Unfit::NoCommonStep);
        }
        Self::checked(width.rounded(step.places()).ok_or(Unfit::NoCommonStep)?)
    }

    fn checked(steps: i128) -> Result<Self, Unfit> {
        if i64::try_from(steps).is_err() {
            return Err(Unfit::NoCommonStep);
        }
        Ok(Self::Steps(steps))
    }
}

/// The bucket that holds a position, if all are equally wide and one begins at `origin`.
fn even_bucket(position: i128, origin: i128, width: i128) -> Range<i128> {
    let start = position - (position - origin).rem_euclid(width);
    start..start + width
}
