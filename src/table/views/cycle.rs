//! The mean and the percentiles by hour of the day, by weekday, or by both, in local time.
//!
//! A *slot* is one part of the cycle, such as Monday from 9 to 10. It occurs once in each round.

use std::ops::ControlFlow;

use super::buckets::MAX_BUCKETS;
use super::{AnswerColumn, Datum, DatumType, Statistics, Take, ViewError};
use crate::Histogram;
use crate::table::axis::{Axis, DAY, Domain, HOUR, HOURS_IN_DAY, Step, WEEKDAYS};
use crate::table::count::{Group, Profiles};
use crate::table::error::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Cycle {
    Hour,
    Weekday,
    WeekdayHour,
}

impl Cycle {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "hour" => Some(Self::Hour),
            "weekday" => Some(Self::Weekday),
            "weekday-hour" => Some(Self::WeekdayHour),
            _ => None,
        }
    }

    fn slots(self) -> usize {
        match self {
            Self::Hour => HOURS_IN_DAY,
            Self::Weekday => WEEKDAYS.len(),
            Self::WeekdayHour => WEEKDAYS.len() * HOURS_IN_DAY,
        }
    }

    fn seconds_in_a_slot(self) -> i64 {
        if self == Self::Weekday { DAY } else { HOUR }
    }

    pub(super) fn columns(self, statistics: Statistics) -> Vec<AnswerColumn> {
        let mut columns = Vec::new();
        if self != Self::Hour {
            columns.push(("weekday", DatumType::Text));
        }
        if self != Self::Weekday {
            columns.push(("hour", DatumType::Whole));
        }
        columns.extend(statistics.columns());
        columns
    }

    pub(super) fn check(self, profiles: &Profiles) -> Result<()> {
        let axis = &profiles.axis;
        if !profiles.is_empty {
            if axis.domain == Domain::Number {
                return Err(ViewError::CycleOnNumbers.into());
            }
            if axis.domain == Domain::Clock && self != Self::Hour {
                return Err(ViewError::CycleOnClockTimes.into());
            }
            if axis.step == Step::Day && self != Self::Weekday {
                return Err(ViewError::CycleOnDates.into());
            }
        }
        let slot_length = axis.at_second(self.seconds_in_a_slot()).max(1);
        let occurrences: i128 =
            profiles.groups.iter().map(|group| group.window_length() / slot_length + 1).sum();
        if occurrences > MAX_BUCKETS as i128 {
            return Err(ViewError::TooManySlots.into());
        }
        Ok(())
    }

    /// For each slot from Monday at midnight on, all its occurrences in the group's window.
    pub fn histograms(self, axis: &Axis, group: &Group) -> Vec<Histogram> {
        let mut histograms = vec![Histogram::default(); self.slots()];
        let seconds = self.seconds_in_a_slot();
        let window_end = i128::from(*group.window.end());
        let mut first = i128::from(*group.window.start());
        while first <= window_end {
            let time = axis.time_of_week(first);
            let slot = (time / seconds) as usize % self.slots();
            let last = (axis.after_local_seconds(first, seconds - time % seconds) - 1).min(window_end);
            histograms[slot].merge(&group.histogram(first as i64..=last as i64));
            first = last + 1;
        }
        histograms
    }

    pub(super) fn rows(
        self,
        profiles: &Profiles,
        statistics: Statistics,
        take: &mut Take,
    ) -> ControlFlow<()> {
        for group in &profiles.groups {
            for (slot, histogram) in self.histograms(&profiles.axis, group).iter().enumerate() {
                if histogram.length() == 0 {
                    continue;
                }
                let hour = Datum::Whole((slot % HOURS_IN_DAY) as u64);
                let mut row = match self {
                    Self::Hour => vec![hour],
                    Self::Weekday => vec![Datum::Text(WEEKDAYS[slot])],
                    Self::WeekdayHour => vec![Datum::Text(WEEKDAYS[slot / HOURS_IN_DAY]), hour],
                };
                statistics.add(histogram, profiles, &mut row);
                take(group, &row)?;
            }
        }
        ControlFlow::Continue(())
    }
}
