//! What to ask of the counts.

use super::axis::{Decimal, Width};
use super::counts::Counts;
use super::error::{Error, Result};
use super::input::Input;
use super::listing::Listed;
use super::note::Notes;
use super::regions;
use super::settings::{Expected, Settings, UsageError};
use super::views::{Cycle, Moments, Parts, Side, Statistics, View, Zeros};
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
    regions: Option<Input>,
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

    /// `start`, `end`, `visits`: every unbroken stretch of the window with at most so many visits, and its
    /// lowest count.
    pub fn at_most(visits: impl ToString) -> Self {
        Self::new(Setting::AtMost, visits)
    }

    /// `at`, `visits`: the count at each of some positions, in ascending order.
    ///
    /// On a calendar, a clock time stands for that local time on each day of the window. With
    /// [`every`](Self::every), `start` and `end` stand for each bucket's first and last position.
    pub fn at(positions: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut settings = Settings::default();
        for position in positions {
            settings.add(Setting::At, position.to_string());
        }
        Self { view: Setting::At, settings, regions: None }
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

    /// As [`list`](Self::list), but the spans that overlap a stretch of their group with at least so many
    /// visits.
    pub fn list_at_least(visits: impl ToString) -> Self {
        let mut question = Self::list();
        question.settings.add(Setting::AtLeast, visits.to_string());
        question
    }

    /// As [`list`](Self::list), but every span that was counted, and last the `visits` of its group at its
    /// start. They are null where the query's bounds or hours leave out that start.
    ///
    /// The inputs are read again whenever the rows are asked for, so they take no memory.
    pub fn each() -> Self {
        Self::new(Setting::Each, "")
    }

    /// `visits`: only the last column of [`each`](Self::each), but for every row of the input, in order.
    /// It is null for a row that was filtered or skipped.
    pub fn visits_at_start() -> Self {
        Self::new(Setting::VisitsAtStart, "")
    }

    /// `start`, `end`, `weight`: spans that count as the input does, and are no more than its distinct ends.
    ///
    /// Counting the digests of an input's parts, with the same groups and rule for ends, counts the whole. So
    /// parts can be counted on other machines. Give a window only to that last count. In Arrow batches,
    /// numbers with decimals are `Decimal128`, so that they stay exact.
    pub fn digest() -> Self {
        Self::new(Setting::Digest, "")
    }

    /// Asks for the [`peak`](Self::peak), the [`summary`](Self::summary) or the count [`at`](Self::at) an
    /// edge of each bucket of a width.
    pub fn every(mut self, width: impl ToString) -> Self {
        self.settings.replace(Setting::Every, width.to_string());
        self
    }

    /// Whether [`runs`](Self::runs) and [`buckets`](Self::buckets) also give what has no visits.
    pub fn zeros(mut self, is_on: bool) -> Self {
        self.settings.switch(Setting::Zeros, is_on);
        self
    }

    /// Adds two columns to a [`summary`](Self::summary) or a [`cycle`](Self::cycle): `utilisation`, the
    /// mean as a share of the capacity, and `share_over`, the share of the positions with more visits
    /// than it.
    pub fn capacity(mut self, visits: impl ToString) -> Self {
        self.settings.replace(Setting::Capacity, visits.to_string());
        self
    }

    /// Asks for the [`summary`](Self::summary) of each span in a table, whose columns are found as usual.
    ///
    /// Beside BED it is BED: a region belongs to its chromosome, and its name is a last column `name`.
    /// Otherwise each group gets every region. A region with no position in the window has null statistics.
    pub fn regions(mut self, regions: Input) -> Self {
        self.regions = Some(regions);
        self.settings.switch(Setting::Regions, true);
        self
    }

    /// Refuses a question that no counts could answer, so that a long count need not come first.
    pub fn check(&self) -> Result<(), Error> {
        self.values()?;
        Ok(())
    }

    fn new(view: Setting, value: impl ToString) -> Self {
        let mut settings = Settings::default();
        settings.add(view, value.to_string());
        Self { view, settings, regions: None }
    }

    fn values(&self) -> Result<Values> {
        let settings = &self.settings;
        for setting in settings.given() {
            let views = views_that_take(setting);
            if setting != self.view && !views.contains(&self.view) {
                return Err(UsageError::NotForView { setting, view: self.view, views }.into());
            }
        }
        let has_width = settings.has(Setting::Every);
        if has_width && settings.has(Setting::Regions) {
            return Err(UsageError::Conflict(Setting::Every, Setting::Regions).into());
        }
        for position in settings.values(Setting::At) {
            match Side::named(&position) {
                Some(_) if !has_width => return Err(UsageError::EdgeWithoutBuckets.into()),
                None if has_width => return Err(UsageError::PositionWithBuckets.into()),
                _ => {}
            }
        }
        Ok(Values {
            width: settings.parsed(Setting::Every, Expected::Width, Width::parse)?,
            least: settings.parsed(Setting::AtLeast, Expected::Amount, amount)?,
            most: settings.parsed(Setting::AtMost, Expected::AmountOrZero, amount_or_zero)?,
            cycle: settings.parsed(Setting::Cycle, Expected::Cycle, Cycle::named)?,
            capacity: settings.parsed(Setting::Capacity, Expected::Amount, amount)?,
        })
    }

    /// Positions are written as the input's are, so a view needs the counts.
    pub(super) fn view(&self, counts: &Counts, notes: &Notes) -> Result<View> {
        let Values { width, least, most, cycle, capacity } = self.values()?;
        let statistics = Statistics { capacity };
        let zeros = if self.settings.has(Setting::Zeros) { Zeros::Shown } else { Zeros::Hidden };
        if let Some(least) = least {
            return Ok(View::AtLeast(least));
        }
        if let Some(most) = most {
            return Ok(View::AtMost(most));
        }
        if let Some(cycle) = cycle {
            return Ok(View::Cycle(cycle, statistics));
        }
        if let Some(input) = &self.regions {
            return Ok(View::Summary(Parts::Regions(regions::read(input, counts, notes)?), statistics));
        }
        Ok(match (self.view, width) {
            (Setting::At, _) => View::At(Moments::parse(&self.settings.values(Setting::At), width, counts)?),
            (Setting::Summary, None) => View::Summary(Parts::Window, statistics),
            (Setting::Summary, Some(width)) => View::Summary(Parts::Buckets(width), statistics),
            (Setting::Peak, Some(width)) => View::PeakEvery(width),
            (_, Some(width)) => View::Every(width, zeros),
            (Setting::Ties, _) => View::Ties,
            (Setting::Runs, _) => View::Runs(zeros),
            (Setting::Histogram, _) => View::Histogram,
            (Setting::Digest, _) => View::Digest,
            _ => View::Peak,
        })
    }

    /// Which rows of the input it asks for, if it asks for those rather than for a view.
    pub(super) fn listed(&self) -> Option<(Setting, Listed)> {
        match self.view {
            Setting::List => Some((self.view, Listed::BehindView)),
            Setting::Each => Some((self.view, Listed::Counted)),
            Setting::VisitsAtStart => Some((self.view, Listed::OnlyVisits)),
            _ => None,
        }
    }
}

/// The values of the settings that can be parsed without the counts.
struct Values {
    width: Option<Width>,
    least: Option<Decimal>,
    most: Option<Decimal>,
    cycle: Option<Cycle>,
    capacity: Option<Decimal>,
}

/// The views that a setting modifies.
fn views_that_take(setting: Setting) -> &'static [Setting] {
    match setting {
        Setting::Every => &[Setting::Summary, Setting::Peak, Setting::At],
        Setting::Zeros => &[Setting::Runs, Setting::Every],
        Setting::Capacity => &[Setting::Summary, Setting::Cycle],
        Setting::Regions => &[Setting::Summary],
        Setting::AtLeast => &[Setting::List],
        _ => &[],
    }
}

fn amount(text: &str) -> Option<Decimal> {
    Decimal::parse_plain(text).filter(|amount| amount.units > 0)
}

fn amount_or_zero(text: &str) -> Option<Decimal> {
    Decimal::parse_plain(text).filter(|amount| amount.units >= 0)
}
