//! What to ask of the counts.

use super::axis::{Decimal, Width};
use super::error::{Error, Result};
use super::settings::{Expected, Settings, UsageError};
use super::views::{Cycle, View, Zeros};
use super::wording::Setting;

/// What to ask of [`Counts`](super::Counts). Each constructor names the columns of its answer, which come
/// after those of the groups.
///
/// A *run* is a stretch of positions with equal visits. The *window* reaches from the lowest position of the
/// input to the highest, unless the query gives its ends. The *statistics* of a stretch are `mean`, `min`,
/// `p50`, `p90`, `p95`, `p99` and `max`, over all its positions.
///
/// ```
/// use most_visited::table::{Input, Query, Question};
///
/// let counts = Query::spans().count([Input::bytes("0,6\n2,4\n18,20\n")])?;
/// let rows = counts.answer(&Question::buckets(10))?.to_strings()?;
/// assert_eq!(rows, [["0", "10", "2"], ["10", "20", "1"]]);
/// # Ok::<(), most_visited::table::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Question {
    /// The setting that names the view.
    view: Setting,
    settings: Settings,
}

impl Question {
    /// `start`, `end`, `visits`: each group's lowest run with the most visits, the busiest group first.
    pub fn peak() -> Self {
        Self::new(Setting::Peak, "")
    }

    /// `start`, `end`, `visits`: every run with the most visits of its group.
    pub fn ties() -> Self {
        Self::new(Setting::Ties, "")
    }

    /// `start`, `end`, `visits`: every run.
    pub fn runs() -> Self {
        Self::new(Setting::Runs, "")
    }

    /// `start`, `end`, `visits`: every unbroken stretch with at least so many visits, and its highest count.
    pub fn at_least(visits: impl ToString) -> Self {
        Self::new(Setting::AtLeast, visits)
    }

    /// `start`, `end`, `visits`: the highest count in each bucket of a width, such as `100`, `15m` or `1mo`.
    pub fn buckets(width: impl ToString) -> Self {
        Self::new(Setting::Every, width)
    }

    /// `start`, `end` and the statistics of the window.
    pub fn summary() -> Self {
        Self::new(Setting::Summary, "")
    }

    /// The statistics by local `hour`, `weekday` or `weekday-hour`, after the columns of those names.
    pub fn cycle(kind: impl Into<String>) -> Self {
        Self::new(Setting::Cycle, kind.into())
    }

    /// `visits`, `length`, `share`, `share_at_least`: how much of the window has each count.
    pub fn histogram() -> Self {
        Self::new(Setting::Histogram, "")
    }

    /// The spans that cover the first position of their group's peak: `file` if there are several inputs,
    /// `line`, and the input's own columns as text. It has no columns of groups.
    ///
    /// It reads the inputs again, so a reader must be [`rereadable`](super::Input::rereadable).
    pub fn list() -> Self {
        Self::new(Setting::List, "")
    }

    /// Asks for the [`summary`](Self::summary) of each bucket of a width.
    pub fn every(mut self, width: impl ToString) -> Self {
        self.settings.replace(Setting::Every, width.to_string());
        self
    }

    /// Whether [`runs`](Self::runs) and [`buckets`](Self::buckets) also give what has no visits.
    pub fn zeros(mut self, is_on: bool) -> Self {
        self.settings.switch(Setting::Zeros, is_on);
        self
    }

    /// Refuses a question that no counts could answer, so that a long count need not come first.
    pub fn check(&self) -> Result<(), Error> {
        self.view()?;
        Ok(())
    }

    fn new(view: Setting, value: impl ToString) -> Self {
        let mut settings = Settings::default();
        settings.add(view, value.to_string());
        Self { view, settings }
    }

    pub(super) fn view(&self) -> Result<View> {
        let settings = &self.settings;
        for setting in settings.given() {
            let views = views_that_take(setting);
            if setting != self.view && !views.contains(&self.view) {
                return Err(UsageError::NotForView { setting, view: self.view, views }.into());
            }
        }

        let zeros = if settings.has(Setting::Zeros) { Zeros::Shown } else { Zeros::Hidden };
        let width = settings.parsed(Setting::Every, Expected::Width, Width::parse)?;
        if let Some(least) = settings.parsed(Setting::AtLeast, Expected::Amount, amount)? {
            return Ok(View::AtLeast(least));
        }
        if let Some(cycle) = settings.parsed(Setting::Cycle, Expected::Cycle, Cycle::named)? {
            return Ok(View::Cycle(cycle));
        }
        Ok(match (self.view, width) {
            (Setting::Summary, _) => View::Summary(width),
            (_, Some(width)) => View::Every(width, zeros),
            (Setting::Ties, _) => View::Ties,
            (Setting::Runs, _) => View::Runs(zeros),
            (Setting::Histogram, _) => View::Histogram,
            _ => View::Peak,
        })
    }

    /// Whether it asks for the rows behind its view, rather than the view itself.
    pub(super) fn is_list(&self) -> bool {
        self.view == Setting::List
    }
}

/// The views that a setting modifies.
fn views_that_take(setting: Setting) -> &'static [Setting] {
    match setting {
        Setting::Every => &[Setting::Summary],
        Setting::Zeros => &[Setting::Runs, Setting::Every],
        _ => &[],
    }
}

fn amount(text: &str) -> Option<Decimal> {
    Decimal::parse_plain(text).filter(|amount| amount.units > 0)
}
