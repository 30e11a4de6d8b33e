//! A view turns profiles into rows. Each has a file, with its columns, its checks and its rows.

mod at;
mod buckets;
mod cycle;
mod datum;
mod digest;
mod edges;
mod histogram;
mod peak;
mod runs;
mod statistics;
mod summary;
mod thresholds;

use std::ops::ControlFlow;

pub use at::Moments;
pub use cycle::Cycle;
pub use datum::{Datum, DatumType};
pub use edges::Side;
pub use statistics::Statistics;
pub use summary::{Parts, Region, Regions};
pub use thresholds::stretches_reaching;

use super::axis::{Decimal, Step, Unfit, Width};
use super::count::{Extent, Group, Profiles, Stretch};
use super::error::Result;
use super::monitor::Monitor;
use super::note::Notes;
use super::wording::Setting;

/// A question, checked.
pub enum View {
    Peak,
    PeakEvery(Width),
    Ties,
    Runs(Zeros),
    AtLeast(Decimal),
    AtMost(Decimal),
    At(Moments),
    Every(Width, Zeros),
    Summary(Parts, Statistics),
    Cycle(Cycle, Statistics),
    Histogram,
    Digest,
}

/// Whether what has no visits gets a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Zeros {
    Hidden,
    Shown,
}

/// The name and the type of a column.
pub type AnswerColumn = (&'static str, DatumType);

/// Takes a row of a group, and says whether to go on.
pub type Take<'a> = dyn FnMut(&Group, &[Datum]) -> ControlFlow<()> + 'a;

#[derive(Debug)]
pub enum ViewError {
    Unfit(Unfit),
    TooManyBuckets,
    TooManySlots,
    TooManyMoments,
    /// A position of this setting does not fit 64 bits on the step of the line.
    OffTheLine(Setting),
    CycleOnNumbers,
    CycleOnClockTimes,
    CycleOnDates,
}

#[derive(Debug)]
pub enum ViewNote {
    Ties {
        runs: u64,
        is_grouped: bool,
    },
    NothingReaches {
        peak: String,
    },
    EmptyWindow,
    MomentsLeftOut,
    /// `share` of the window, on one side of `bound`, has only a few rows, or lies past all of them.
    Stragglers {
        side: Side,
        share: f64,
        bound: String,
    },
    PastTheData {
        side: Side,
        share: f64,
        bound: String,
    },
    /// It has the bounds that the whole input would have, of those that the query does not give.
    ShrunkByFilter {
        from: Option<String>,
        to: Option<String>,
    },
}

const STRETCH: [AnswerColumn; 3] =
    [("start", DatumType::Position), ("end", DatumType::Position), ("visits", DatumType::Visits)];

impl View {
    /// Those after the groups.
    pub fn columns(&self) -> Vec<AnswerColumn> {
        match self {
            Self::At(_) => at::COLUMNS.into(),
            Self::Summary(parts, statistics) => summary::columns(parts, *statistics),
            Self::Cycle(cycle, statistics) => cycle.columns(*statistics),
            Self::Histogram => histogram::COLUMNS.into(),
            Self::Digest => digest::COLUMNS.into(),
            _ => STRETCH.into(),
        }
    }

    /// The coarsest step on which its own positions and widths are exact.
    pub fn step(&self) -> Step {
        match self {
            Self::PeakEvery(width) | Self::Every(width, _) | Self::Summary(Parts::Buckets(width), _) => {
                width.step()
            }
            Self::Summary(Parts::Regions(regions), _) => regions.step(),
            Self::At(moments) => moments.step(),
            _ => Step::Day,
        }
    }

    /// Does all that can fail, so that no error follows the first row.
    /// `left_out` is the reach of the rows that a filter left out.
    pub fn prepare(
        &self,
        profiles: &Profiles,
        left_out: &Extent,
        monitor: &Monitor,
        notes: &Notes,
    ) -> Result<()> {
        // The peak is the one answer that is known without sorting.
        if !matches!(self, Self::Peak) {
            profiles.sort(monitor)?;
        }
        match self {
            Self::Peak => peak::note_ties(profiles, notes),
            Self::AtLeast(least) => thresholds::note_if_out_of_reach(profiles, *least, notes),
            Self::At(moments) => moments.check(profiles, notes)?,
            Self::PeakEvery(width) => buckets::check(profiles, *width, Zeros::Hidden)?,
            Self::Every(width, zeros) => buckets::check(profiles, *width, *zeros)?,
            Self::Summary(Parts::Buckets(width), _) => buckets::check(profiles, *width, Zeros::Shown)?,
            Self::Summary(Parts::Regions(regions), _) => regions.check(profiles)?,
            Self::Cycle(cycle, _) => cycle.check(profiles)?,
            Self::Ties
            | Self::Runs(_)
            | Self::AtMost(_)
            | Self::Summary(..)
            | Self::Histogram
            | Self::Digest => {}
        }

        // In buckets, the edges of the window are plain to see.
        let is_average = matches!(self, Self::Summary(Parts::Window, _) | Self::Cycle(..) | Self::Histogram);
        if is_average {
            edges::note(profiles, left_out, notes);
        }
        let is_about_the_window = is_average || matches!(self, Self::Summary(Parts::Buckets(_), _));
        let has_visits = || profiles.groups.iter().any(Group::has_visits);
        if is_about_the_window && profiles.groups.iter().all(|group| group.window.is_empty()) && has_visits()
        {
            notes.add(ViewNote::EmptyWindow);
        }
        Ok(())
    }

    /// It may be asked any number of times, once it has been prepared.
    pub fn rows(&self, profiles: &Profiles, take: &mut Take) -> ControlFlow<()> {
        match self {
            Self::Peak => peak::rows(profiles, take),
            Self::PeakEvery(width) => buckets::peak_rows(profiles, *width, take),
            Self::Ties => peak::rows_with_ties(profiles, take),
            Self::Runs(zeros) => runs::rows(profiles, *zeros, take),
            Self::AtLeast(least) => thresholds::rows_at_least(profiles, *least, take),
            Self::AtMost(most) => thresholds::rows_at_most(profiles, *most, take),
            Self::At(moments) => moments.rows(profiles, take),
            Self::Every(width, zeros) => buckets::rows(profiles, *width, *zeros, take),
            Self::Summary(parts, statistics) => summary::rows(profiles, parts, *statistics, take),
            Self::Cycle(cycle, statistics) => cycle.rows(profiles, *statistics, take),
            Self::Histogram => histogram::rows(profiles, take),
            Self::Digest => digest::rows(profiles, take),
        }
    }
}

#[inline]
fn stretch_row(profiles: &Profiles, group: &Group, stretch: impl Into<Stretch>) -> [Datum<'static>; 3] {
    let Stretch { first, last, visits } = stretch.into();
    let end =
        if group.is_open_at(last) { Datum::Null } else { Datum::Position(profiles.end_after(last.into())) };
    [Datum::Position(first.into()), end, Datum::Visits(visits)]
}
