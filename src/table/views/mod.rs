//! A view turns profiles into rows. Each has a file, with its columns, its checks and its rows.

mod at_least;
mod buckets;
mod cycle;
mod datum;
mod edges;
mod histogram;
mod peak;
mod runs;
mod summary;

use std::ops::ControlFlow;

pub use cycle::{Cycle, WEEKDAYS};
pub use datum::{Datum, DatumType};
pub use edges::Side;

use super::axis::{Decimal, Unfit, Width};
use super::count::{Extent, Group, Profiles};
use super::error::Result;
use super::monitor::Monitor;
use super::note::Notes;

/// A question, checked.
#[derive(Clone, Copy)]
pub enum View {
    Peak,
    Ties,
    Runs(Zeros),
    AtLeast(Decimal),
    Every(Width, Zeros),
    Summary(Option<Width>),
    Cycle(Cycle),
    Histogram,
}

/// Whether what has no visits gets a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Zeros {
    Hidden,
    Shown,
}

/// The name and the type of a column.
pub type Column = (&'static str, DatumType);

/// Takes a row of a group, and says whether to go on.
pub type Take<'a> = dyn FnMut(&Group, &[Datum]) -> ControlFlow<()> + 'a;

#[derive(Debug)]
pub enum ViewError {
    Unfit(Unfit),
    TooManyBuckets,
    TooManySlots,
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

const STRETCH: [Column; 3] =
    [("start", DatumType::Position), ("end", DatumType::Position), ("visits", DatumType::Visits)];

impl View {
    /// Those after the groups.
    pub fn columns(self) -> Vec<Column> {
        match self {
            Self::Peak | Self::Ties | Self::Runs(_) | Self::AtLeast(_) | Self::Every(..) => STRETCH.into(),
            Self::Summary(_) => summary::columns(),
            Self::Cycle(cycle) => cycle.columns(),
            Self::Histogram => histogram::COLUMNS.into(),
        }
    }

    pub fn width(self) -> Option<Width> {
        match self {
            Self::Every(width, _) | Self::Summary(Some(width)) => Some(width),
            _ => None,
        }
    }

    /// Does all that can fail, so that no error follows the first row.
    /// `left_out` is the reach of the rows that a filter left out.
    pub fn prepare(
        self,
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
            Self::Peak => peak::note_ties(profiles, monitor, notes),
            Self::AtLeast(least) => at_least::note_if_out_of_reach(profiles, least, notes),
            Self::Every(width, zeros) => buckets::check(profiles, width, zeros)?,
            Self::Summary(Some(width)) => buckets::check(profiles, width, Zeros::Shown)?,
            Self::Cycle(cycle) => cycle.check(profiles)?,
            Self::Ties | Self::Runs(_) | Self::Summary(None) | Self::Histogram => {}
        }

        // In buckets, the edges of the window are plain to see.
        if matches!(self, Self::Summary(None) | Self::Cycle(_) | Self::Histogram) {
            edges::note(profiles, left_out, notes);
        }
        let is_about_the_window = matches!(self, Self::Summary(_) | Self::Cycle(_) | Self::Histogram);
        let has_visits = || profiles.groups.iter().any(|group| group.peak_visits() > 0);
        if is_about_the_window && profiles.groups.iter().all(|group| group.window.is_empty()) && has_visits()
        {
            notes.add(ViewNote::EmptyWindow);
        }
        Ok(())
    }

    /// It may be asked any number of times, once it has been prepared.
    pub fn rows(self, profiles: &Profiles, take: &mut Take) -> ControlFlow<()> {
        match self {
            Self::Peak => peak::rows(profiles, take),
            Self::Ties => peak::rows_with_ties(profiles, take),
            Self::Runs(zeros) => runs::rows(profiles, zeros, take),
            Self::AtLeast(least) => at_least::rows(profiles, least, take),
            Self::Every(width, zeros) => buckets::rows(profiles, width, zeros, take),
            Self::Summary(width) => summary::rows(profiles, width, take),
            Self::Cycle(cycle) => cycle.rows(profiles, take),
            Self::Histogram => histogram::rows(profiles, take),
        }
    }
}

/// The row of a stretch of positions.
#[inline]
fn stretch(profiles: &Profiles, group: &Group, first: i64, last: i64, visits: u64) -> [Datum<'static>; 3] {
    let end =
        if group.is_open_at(last) { Datum::Null } else { Datum::Position(profiles.end_after(last.into())) };
    [Datum::Position(first.into()), end, Datum::Visits(visits)]
}
