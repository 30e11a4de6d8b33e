//! The answer to one question: a schema, and rows that are made as they are asked for.

mod batches;
mod row;
mod runs;
mod schema;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;

pub use batches::TooLargeForArrow;
pub use row::{Row, Value};

use self::schema::Decimals;
use super::count::{Group, Profiles};
use super::counts::Counts;
use super::error::{Error, Result};
use super::listing::Listing;
use super::note::{Note, Notes};
use super::pictures::Picture;
use super::query::Rows;
use super::question::Question;
use super::read::GroupColumn;
use super::settings::UsageError;
use super::views::{Datum, Parts, View};

/// The caller is asked whether to cancel once in so many rows.
const ROWS_BETWEEN_CHECKS: u32 = 256;

/// The answer to a [`Question`]: the columns of the groups, and then those that the question names.
///
/// Its rows are made as they are asked for, so an answer takes next to no memory.
pub struct Answer<'a> {
    counts: &'a Counts,
    /// They are the counts' own, or the same on a finer step if the question needs one.
    profiles: Arc<Profiles>,
    view: View,
    listing: Option<Listing<'a>>,
    group_columns: Vec<GroupColumn>,
    schema: SchemaRef,
    notes: Vec<Note>,
}

impl<'a> Answer<'a> {
    /// The names and types of the columns.
    ///
    /// | Column | Type |
    /// |---|---|
    /// | A group | Its own name and, if Arrow or Parquet gave it, its own type; otherwise `Utf8` |
    /// | A position | `Int64`, `Float64`, `Date32`, `Timestamp`, or for clock times a `Duration` from midnight |
    /// | A length | `Int64` or `Float64` on numbers, and otherwise a `Duration` |
    /// | Visits | `Int64`, or `Float64` if a weight has decimals |
    /// | A mean or a share | `Float64`, not rounded |
    ///
    /// An end that is still open is null, and so is a count or a statistic of positions outside the window.
    pub fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }

    /// How many of the first columns are those of groups.
    pub fn group_columns(&self) -> usize {
        self.group_columns.len()
    }

    /// Whether the positions are numbers, and all of them whole.
    pub fn is_on_whole_numbers(&self) -> bool {
        self.profiles.axis.is_whole_numbers()
    }

    /// What to know about this answer, besides the [notes of the counts](Counts::notes).
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Hands each row to `take`, in order, until that fails. It can be called any number of times.
    pub fn for_each_row<E: From<Error> + Send>(
        &self,
        mut take: impl FnMut(&Row) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let mut outcome = Ok(());
        let mut latest_group = None;
        let mut rows: u32 = 0;
        let mut take_data = |group: Option<&Group>, data: &[Datum]| {
            let number = group.map(|group| group.number);
            let row = Row { group, starts_group: number != latest_group, data, profiles: &self.profiles };
            latest_group = number;
            outcome = take(&row);
            rows = rows.wrapping_add(1);
            if outcome.is_ok() && rows.is_multiple_of(ROWS_BETWEEN_CHECKS) {
                outcome = self.counts.plan.monitor.check().map_err(E::from);
            }
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let is_grouped = self.group_columns() > 0;
        if let Some(listing) = &self.listing {
            listing.rows(&mut |data| take_data(None, data))?;
        } else {
            let _ = self
                .view
                .rows(&self.profiles, &mut |group, data| take_data(is_grouped.then_some(group), data));
        }
        outcome
    }

    /// All the rows as Arrow batches. There is at least one, which may be empty.
    pub fn to_batches(&self) -> Result<Vec<RecordBatch>, Error> {
        match runs::collect(self)? {
            Some(batches) => Ok(batches),
            None => batches::collect(self),
        }
    }

    /// All the rows, with each [`Value`] as text.
    pub fn to_strings(&self) -> Result<Vec<Vec<String>>, Error> {
        let mut rows = Vec::new();
        self.for_each_row(|row| {
            let group = row.group().map(String::from);
            rows.push(group.chain(row.values().map(|value| value.to_string())).collect());
            Ok::<(), Error>(())
        })?;
        Ok(rows)
    }

    /// The picture that suits the question.
    pub fn picture(&self) -> Picture<'_> {
        let source = match &self.counts.plan.inputs[..] {
            [only] => only.file_name(),
            _ => None,
        };
        Picture {
            view: &self.view,
            hours: &self.counts.plan.window.hours,
            label: self.counts.weight.as_deref(),
            source,
            ..Picture::of(&self.profiles)
        }
    }

    pub(super) fn new(counts: &'a Counts, question: &Question) -> Result<Self> {
        let notes = Notes::default();
        let view = question.view(counts, &notes)?;
        let monitor = &counts.plan.monitor;
        let mut profiles = counts.profiles.clone();
        if view.step() > profiles.axis.step {
            profiles = Arc::new(profiles.refined(counts.axis_on(view.step()), monitor)?);
        }
        let mut group_columns = counts.group_columns.clone();
        if let View::Summary(Parts::Regions(regions), _) = &view {
            let missing = regions.missing_groups(&profiles, group_columns.len());
            if !missing.is_empty() {
                Arc::make_mut(&mut profiles).add_groups(missing, monitor)?;
                // The new groups have only their names.
                group_columns =
                    group_columns.iter().map(|column| GroupColumn::of_text(column.field.name())).collect();
            }
        }

        let mut listing = None;
        if let Some((setting, listed)) = question.listed() {
            if counts.plan.rows != Rows::Spans {
                return Err(UsageError::NotForRows { setting, rows: counts.plan.rows }.into());
            }
            group_columns.clear();
            listing = Some(Listing::new(counts, listed, &view, &notes)?);
        } else {
            view.prepare(&profiles, &counts.left_out, monitor, &notes)?;
        }
        let decimals = if matches!(view, View::Digest) { Decimals::Exact } else { Decimals::Floats };
        let schema = match &listing {
            Some(listing) => schema::of(&group_columns, &listing.columns(), &profiles, decimals),
            None => schema::of(&group_columns, &view.columns(), &profiles, decimals),
        };

        // A second reading makes the notes of the first again.
        let mut notes = notes.take();
        notes.retain(|note| counts.notes().iter().all(|known| known.to_string() != note.to_string()));
        Ok(Self { counts, profiles, view, listing, group_columns, schema, notes })
    }
}

impl fmt::Debug for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answer").field("schema", &self.schema).finish_non_exhaustive()
    }
}
