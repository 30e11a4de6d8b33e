//! What to count.

use std::fmt;
use std::sync::Arc;

use super::bind::Condition;
use super::counts::Counts;
use super::error::Error;
use super::input::Input;
use super::monitor::Monitor;
use super::plan::Plan;
use super::read;
use super::settings::Settings;
use super::wording::Setting;

/// What the rows of a table mean, and which of them to count.
///
/// A column is given by its name, or by its number from 1. `"date+time"` joins two, or adds numbers.
/// Columns that are not given are found by their headers and their values, and a [note](Counts::notes)
/// says which were chosen.
///
/// Settings are checked by [`count`](Self::count), before anything is read.
///
/// ```
/// use most_visited::table::{Condition, Input, Query, Question};
///
/// let log = "time,action\n09:00,in\n09:20,in\n09:30,out\n10:00,out\n";
/// let counts = Query::events()
///     .open(Condition::equals("action", "in"))
///     .close(Condition::equals("action", "out"))
///     .count([Input::bytes(log)])?;
/// assert_eq!(counts.answer(&Question::peak())?.to_strings()?, [["09:20:00", "09:30:00", "2"]]);
/// # Ok::<(), most_visited::table::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Query {
    pub(super) rows: Rows,
    pub(super) settings: Settings,
    conditions: Vec<(Setting, Condition)>,
    pub(super) genome: Option<Input>,
    pub(super) monitor: Monitor,
}

/// What each row is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rows {
    Spans,
    Events,
    Route,
}

impl Query {
    /// Each row is a span, such as a call or a booking: a start, and an end or a duration.
    pub fn spans() -> Self {
        Self::new(Rows::Spans)
    }

    /// Each row is an event that opens or closes something, such as a login or a logout.
    pub fn events() -> Self {
        Self::new(Rows::Events)
    }

    /// Each row is a position, in the order of travel. A leg visits both of its ends.
    pub fn route() -> Self {
        Self::new(Rows::Route)
    }

    /// Reads the inputs, one after another, and counts their rows together.
    pub fn count(&self, inputs: impl IntoIterator<Item = Input>) -> Result<Counts, Error> {
        let plan = Plan::new(self, inputs.into_iter().collect())?;
        let first = read::open(&plan, 0)?;
        if self.settings.has(Setting::StoredZone)
            && !self.settings.has(Setting::Tz)
            && let Some(zone) = first.stored_zone(&plan)
        {
            return Counts::new(Plan::new(&self.clone().tz(zone), plan.inputs)?, first);
        }
        Counts::new(plan, first)
    }
}

/// Settings for spans.
impl Query {
    /// The column of starts.
    pub fn start(self, column: impl Into<String>) -> Self {
        self.with(Setting::Start, column)
    }

    /// The column of ends. A span whose end is empty is still open.
    pub fn end(self, column: impl Into<String>) -> Self {
        self.with(Setting::End, column)
    }

    /// The column of lengths, in place of the starts or the ends. Where no column has that name, it is
    /// the length of every span, such as `30m`.
    pub fn duration(self, column: impl Into<String>) -> Self {
        self.with(Setting::Duration, column)
    }

    /// The unit of a duration that is a bare number: `ns`, `us`, `ms`, `s`, `min`, `h` or `d`.
    pub fn unit(self, unit: impl Into<String>) -> Self {
        self.with(Setting::Unit, unit)
    }

    /// Counts each value of this column at most once at a position: users, rather than their sessions.
    pub fn distinct(self, column: impl Into<String>) -> Self {
        self.with(Setting::Distinct, column)
    }

    /// Whether an end is part of its span. By default it is not.
    pub fn inclusive(self, is_on: bool) -> Self {
        self.switch(Setting::Inclusive, is_on)
    }

    /// Whether an end before its start is on the next day.
    pub fn overnight(self, is_on: bool) -> Self {
        self.switch(Setting::Overnight, is_on)
    }

    /// Adds a value, such as `NULL`, that means still open where it stands as an end or a duration.
    pub fn open_end(mut self, value: impl Into<String>) -> Self {
        self.settings.add(Setting::OpenEnd, value.into().trim());
        self
    }

    /// Whether the input is BED, grouped by chromosome. A path that ends in `.bed` or `.bed.gz` is anyway.
    pub fn bed(self, is_on: bool) -> Self {
        self.switch(Setting::Bed, is_on)
    }

    /// Whether to count the blocks of BED12 rows, and not the gaps between them.
    pub fn split(self, is_on: bool) -> Self {
        self.switch(Setting::Split, is_on)
    }

    /// For BED, a text with the name and the size of each chromosome.
    pub fn genome(mut self, sizes: Input) -> Self {
        self.genome = Some(sizes);
        self.switch(Setting::Genome, true)
    }
}

/// Settings for events and routes.
impl Query {
    /// The column of positions.
    pub fn column(self, column: impl Into<String>) -> Self {
        self.with(Setting::Column, column)
    }

    /// Adds a way for an event to open.
    pub fn open(self, condition: Condition) -> Self {
        self.with_condition(Setting::Open, condition)
    }

    /// Adds a way for an event to close. It closes at most what is open.
    pub fn close(self, condition: Condition) -> Self {
        self.with_condition(Setting::Close, condition)
    }

    /// The column of events' signed amounts, in place of [`open`](Self::open) and [`close`](Self::close).
    pub fn change(self, column: impl Into<String>) -> Self {
        self.with(Setting::Change, column)
    }

    /// An event closes only what is open with the same value in this column.
    pub fn id(self, column: impl Into<String>) -> Self {
        self.with(Setting::Id, column)
    }

    /// Whether a route keeps only its first point, its last, and those where the direction changes.
    pub fn turns(self, is_on: bool) -> Self {
        self.switch(Setting::Turns, is_on)
    }
}

/// Settings for any rows.
impl Query {
    /// Adds a column whose groups are counted apart.
    pub fn by(mut self, column: impl Into<String>) -> Self {
        self.settings.add(Setting::By, column);
        self
    }

    /// The column that says how many times a span or an event counts. A route has no weights.
    pub fn weight(self, column: impl Into<String>) -> Self {
        self.with(Setting::Weight, column)
    }

    /// Adds a condition for a row to count. It must meet any of one column's equalities, and all else.
    pub fn filter(self, condition: Condition) -> Self {
        self.with_condition(Setting::Where, condition)
    }

    /// As [`filter`](Self::filter), but the condition's value is a regular expression to find in the cell.
    pub fn filter_by_pattern(self, condition: Condition) -> Self {
        self.with_condition(Setting::Match, condition)
    }

    /// Begins the window here, rather than at the lowest position. It is written as in the input, or in ISO.
    pub fn from(self, position: impl ToString) -> Self {
        self.with(Setting::From, position.to_string())
    }

    /// Ends the window here, rather than at the highest position. It is included if ends are.
    pub fn to(self, position: impl ToString) -> Self {
        self.with(Setting::To, position.to_string())
    }

    /// Adds local hours that count, such as `Mon-Fri 08:00-17:00`. The window then holds no others.
    ///
    /// Days or times may stand alone. A night such as `22:00-06:00` belongs to the day on which it begins.
    pub fn hours(mut self, hours: impl Into<String>) -> Self {
        self.settings.add(Setting::Hours, hours);
        self
    }

    /// Whether bad rows are passed over, with a note. By default the first is an error.
    pub fn skip_bad(self, is_on: bool) -> Self {
        self.switch(Setting::SkipBad, is_on)
    }

    /// The sheet of a workbook. By default it is the first with cells.
    pub fn sheet(self, name: impl Into<String>) -> Self {
        self.with(Setting::Sheet, name)
    }

    /// Shows times in a zone, such as `Europe/Paris` or `+05:30`, and places those with no offset in it.
    pub fn tz(self, zone: impl Into<String>) -> Self {
        self.with(Setting::Tz, zone)
    }

    /// Whether the zone that Arrow or Parquet stores with the first input's positions serves as
    /// [`tz`](Self::tz), unless that is given. By default such times are shown in UTC.
    pub fn stored_zone(self, is_on: bool) -> Self {
        self.switch(Setting::StoredZone, is_on)
    }

    /// Reads times by a strftime format, such as `%d/%m/%Y`.
    pub fn time_format(self, format: impl Into<String>) -> Self {
        self.with(Setting::TimeFormat, format)
    }

    /// Reads numbers as times: `s`, `ms`, `us` or `ns` since 1970 in UTC, or `excel` for serial days.
    pub fn epoch(self, kind: impl Into<String>) -> Self {
        self.with(Setting::Epoch, kind)
    }

    /// The decimal mark, `point` or `comma`, for numbers such as `1,234` that read two ways.
    pub fn decimal(self, mark: impl Into<String>) -> Self {
        self.with(Setting::Decimal, mark)
    }
}

/// Settings for the work itself. They also hold for the answers to questions.
impl Query {
    /// The most threads to use, the caller's among them. By default there is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.monitor.threads = Some(threads);
        self
    }

    /// Is told how many bytes of the current input have been read, and its size if that is known.
    ///
    /// It is called often, and on any thread. Parquet files, workbooks and Arrow batches give no progress.
    pub fn on_progress(mut self, report: impl Fn(u64, Option<u64>) + Send + Sync + 'static) -> Self {
        self.monitor.on_progress = Some(Arc::new(report));
        self
    }

    /// Is asked many times a second, on any thread. Once it says yes, the work ends with an error of the
    /// kind [`Cancelled`](super::ErrorKind::Cancelled).
    pub fn cancel_if(mut self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.monitor.is_cancelled = Some(Arc::new(is_cancelled));
        self
    }
}

impl Query {
    fn new(rows: Rows) -> Self {
        Self {
            rows,
            settings: Settings::default(),
            conditions: Vec::new(),
            genome: None,
            monitor: Monitor::default(),
        }
    }

    fn with(mut self, setting: Setting, value: impl Into<String>) -> Self {
        self.settings.replace(setting, value);
        self
    }

    fn switch(mut self, setting: Setting, is_on: bool) -> Self {
        self.settings.switch(setting, is_on);
        self
    }

    fn with_condition(mut self, setting: Setting, condition: Condition) -> Self {
        self.conditions.push((setting, condition));
        self.switch(setting, true)
    }

    pub(super) fn conditions(&self, setting: Setting) -> Vec<Condition> {
        self.conditions
            .iter()
            .filter(|(own, _)| *own == setting)
            .map(|(_, condition)| condition.clone())
            .collect()
    }
}

impl fmt::Debug for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query")
            .field("rows", &self.rows)
            .field("settings", &self.settings)
            .field("conditions", &self.conditions)
            .finish_non_exhaustive()
    }
}
