//! Counts once, and then answers questions.

use std::fmt;
use std::sync::Arc;

use arrow_schema::FieldRef;

use super::answer::Answer;
use super::axis::{Axis, Conventions, Step};
use super::bind::Dictionary;
use super::count::{Ends, Extent, Name, Profiles, Scope};
use super::error::{Error, Result};
use super::note::{Note, Notes};
use super::plan::Plan;
use super::question::Question;
use super::read::{self, Counting, Findings, GroupColumn, Opened};
use super::remarks::{self, CountNote};

/// The visits at every position, for each group. It is the result of [`Query::count`](super::Query::count).
pub struct Counts {
    pub(super) plan: Plan,
    pub(super) profiles: Arc<Profiles>,
    pub(super) group_columns: Vec<GroupColumn>,
    pub(super) conventions: Conventions,
    /// The names of each input's columns.
    pub(super) headers: Vec<Vec<String>>,
    /// The header of the weights.
    pub(super) weight: Option<String>,
    /// How far the rows reach that the filter left out.
    pub(super) left_out: Extent,
    pub(super) rows_seen: u64,
    position_field: Option<FieldRef>,
    notes: Vec<Note>,
    #[cfg(test)]
    pub(super) totals: read::Totals,
}

impl Counts {
    /// Answers a question. Only those about the input's own rows read it again.
    pub fn answer(&self, question: &Question) -> Result<Answer<'_>, Error> {
        Answer::new(self, question)
    }

    /// What was chosen, passed over or found odd in the input.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Whether the `end` of an answer's row is part of its stretch. It is if the input's ends are.
    pub fn includes_ends(&self) -> bool {
        self.plan.ends == Ends::Included
    }

    /// Whether some visits go on for ever, because a span has no end or an event is never closed.
    pub fn has_open_end(&self) -> bool {
        self.profiles.groups.iter().any(|group| group.has_open_end)
    }

    /// The column that the positions, or the starts, were read from, if Arrow or Parquet stores its type.
    pub fn position_field(&self) -> Option<&FieldRef> {
        self.position_field.as_ref()
    }

    /// The line, were it to have another step.
    pub(super) fn axis_on(&self, step: Step) -> Axis {
        self.plan.options().axis(self.conventions, step)
    }

    pub(super) fn new(plan: Plan, first: Opened) -> Result<Self> {
        let notes = Notes::default();
        let mut counting = Counting::new(&plan);
        let Findings {
            mut conventions,
            mut totals,
            groups,
            group_keys,
            headers,
            has_ends,
            weight,
            position_field,
        } = read::read(&plan, first, None, &notes, &mut counting)?;
        totals.report(&plan.request.meaning, &notes)?;
        let (counter, bounds) = counting.finish(&mut conventions)?;

        let names = group_names(groups, group_keys.width(), &plan, &notes);
        let group_columns = group_keys.finish(names.len());
        let axis = plan.options().axis(conventions, counter.finest_step(bounds));
        let hours = plan.window.hours_on(conventions.domain, axis.step)?;
        let scope = Scope { ends: plan.ends, bounds, hours, sequences: plan.sequences.clone() };
        let (profiles, oddities) = counter.finish(names, axis, scope, &plan.monitor)?;
        remarks::on_oddities(&plan, &profiles, &oddities, has_ends, &notes);
        remarks::on_names(&profiles, &notes);
        if totals.account.counted > oddities.without_length {
            remarks::on_lack_of_visits(&plan, &profiles, &notes);
        }
        Ok(Self {
            plan,
            profiles: Arc::new(profiles),
            group_columns,
            conventions,
            headers,
            weight,
            left_out: totals.left_out.clone(),
            rows_seen: totals.account.seen(),
            position_field,
            notes: notes.take(),
            #[cfg(test)]
            totals,
        })
    }
}

/// The names of the groups, by number. A sequence that has a size is a group even if it has no rows.
fn group_names(mut groups: Dictionary, columns: usize, plan: &Plan, notes: &Notes) -> Vec<Name> {
    if columns == 0 {
        return vec![Name::default()];
    }
    let Some(sequences) = &plan.sequences else { return groups.names() };
    if sequences.sizes.is_empty() {
        return groups.names();
    }

    let mut read: Vec<String> = groups.names().iter().map(|name| name.first().to_owned()).collect();
    read.sort_unstable();
    read.dedup();
    for sequence in sequences.sizes.keys() {
        if read.binary_search(sequence).is_err() {
            let mut parts = vec![""; columns];
            parts[0] = sequence;
            groups.add_name(&parts);
        }
    }
    read.retain(|sequence| !sequences.sizes.contains_key(sequence));
    if !read.is_empty() {
        notes.add(CountNote::WithoutSize { sequences: read });
    }
    groups.names()
}

impl fmt::Debug for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counts")
            .field("inputs", &self.plan.inputs)
            .field("groups", &self.profiles.groups.len())
            .finish_non_exhaustive()
    }
}
