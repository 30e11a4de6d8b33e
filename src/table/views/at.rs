//! The count at chosen positions: given ones, a clock time on each day, or the edges of buckets.

use std::ops::{ControlFlow, RangeInclusive};

use super::buckets::{self, MAX_BUCKETS};
use super::{AnswerColumn, Datum, DatumType, Side, Take, ViewError, ViewNote, Zeros};
use crate::table::axis::{Axis, Buckets, Conventions, DAY, Domain, Position, Step, ValueType, Width};
use crate::table::count::{Profiles, place};
use crate::table::counts::Counts;
use crate::table::error::Result;
use crate::table::note::Notes;
use crate::table::wording::Setting;

pub const COLUMNS: [AnswerColumn; 2] = [("at", DatumType::Position), ("visits", DatumType::Visits)];

#[derive(Default)]
pub struct Moments {
    given: Vec<Position>,
    /// Local clock times, from midnight.
    daily: Vec<Position>,
    edges: Vec<Side>,
    width: Option<Width>,
}

impl Moments {
    pub fn parse(texts: &[String], width: Option<Width>, counts: &Counts) -> Result<Self> {
        let mut moments = Self { width, ..Self::default() };
        // With no rows, nothing shows what kind of line it is.
        if counts.conventions.domain.is_none() {
            return Ok(moments);
        }
        let plan = &counts.plan;
        let is_calendar = counts.profiles.axis.domain == Domain::Calendar;
        for text in texts {
            if let Some(edge) = Side::named(text) {
                moments.edges.push(edge);
            } else if is_calendar && plan.options().type_of(text.trim()) == Some(ValueType::Clock) {
                let mut clock = Conventions { domain: Some(Domain::Clock), ..Conventions::default() };
                moments.daily.extend(plan.window.parse_bound(Setting::At, Some(text), &mut clock)?);
            } else {
                let mut conventions = counts.conventions;
                moments.given.extend(plan.window.parse_bound(Setting::At, Some(text), &mut conventions)?);
            }
        }
        Ok(moments)
    }

    pub(super) fn step(&self) -> Step {
        let steps = self.given.iter().chain(&self.daily).map(|position| position.step);
        steps.chain(self.width.map(Width::step)).max().unwrap_or(Step::Day)
    }

    pub(super) fn check(&self, profiles: &Profiles, notes: &Notes) -> Result<()> {
        let axis = &profiles.axis;
        if let Some(width) = self.width {
            buckets::check(profiles, width, Zeros::Shown)?;
        }
        if !self.daily.is_empty() {
            let days: i128 =
                profiles.groups.iter().map(|group| group.window_length() / axis.at_second(DAY)).sum();
            if days * self.daily.len() as i128 > MAX_BUCKETS as i128 {
                return Err(ViewError::TooManyMoments.into());
            }
        }
        if self.given.iter().any(|position| position.on(axis.step, axis.zone()).is_none()) {
            return Err(ViewError::OffTheLine(Setting::At).into());
        }
        if let Some(group) = profiles.groups.first()
            && self.given.iter().any(|&position| profiles.visits_at(group, place(position, axis)).is_none())
        {
            notes.add(ViewNote::MomentsLeftOut);
        }
        Ok(())
    }

    pub(super) fn rows(&self, profiles: &Profiles, take: &mut Take) -> ControlFlow<()> {
        for alike in profiles.groups.chunk_by(|a, b| a.window == b.window) {
            let positions = self.positions(&profiles.axis, &alike[0].window);
            for group in alike {
                for &position in &positions {
                    if let Some(visits) = profiles.visits_at(group, position) {
                        take(group, &[Datum::Position(position.into()), Datum::Visits(visits)])?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// They are in order, and none stands twice.
    fn positions(&self, axis: &Axis, window: &RangeInclusive<i64>) -> Vec<i64> {
        let mut positions: Vec<i64> = self.given.iter().map(|&position| place(position, axis)).collect();
        let mut add_if_in_window = |position: i128| {
            if let Ok(position) = i64::try_from(position)
                && window.contains(&position)
            {
                positions.push(position);
            }
        };

        if !self.daily.is_empty() && !window.is_empty() {
            let day_of = |position: i64| axis.zone().day_of(axis.split_seconds(position.into()).0);
            for &clock in &self.daily {
                let (seconds, fraction) = axis.split_seconds(place(clock, axis).into());
                // `24:00` is on the next day.
                for day in day_of(*window.start()) - 1..=day_of(*window.end()) {
                    add_if_in_window(axis.at_second(axis.zone().earliest(day * DAY + seconds)) + fraction);
                }
            }
        }
        if let Some(Ok(buckets)) = self.width.map(|width| Buckets::new(axis, width)) {
            for part in buckets::within(&buckets, window) {
                let bucket = buckets.around((*part.start()).into());
                for edge in &self.edges {
                    add_if_in_window(match edge {
                        Side::Start => bucket.start,
                        Side::End => bucket.end - 1,
                    });
                }
            }
        }
        positions.sort_unstable();
        positions.dedup();
        positions
    }
}
