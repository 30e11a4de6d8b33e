//! Takes the inputs, one after another, through their sources and the binder to a sink.
//!
//! Each table is first *settled*, which finds out how it writes its values, and then read.

mod counting;
mod group_keys;
mod sequencer;
mod settle;
mod table;
mod totals;
mod watch;

use std::sync::RwLock;

use arrow_schema::{DataType, FieldRef};
use hashbrown::HashSet;

pub use counting::Counting;
pub use group_keys::{GroupColumn, GroupKeys};
pub use totals::Totals;

use super::account::Reason;
use super::axis::{Conventions, Domain};
use super::bind::{Binder, Dictionary, Fault, Sought, ValuesSeen};
use super::count::Batch;
use super::error::Result;
use super::input::Input;
use super::note::{Note, Notes};
use super::place::{ColumnNames, Place};
use super::plan::Plan;
use super::sources::{Cells, Preview, Table};
use table::{Reading, TableReader};

/// Takes the legs.
pub trait Sink: Sync {
    /// What it keeps while one table is read.
    type State: Default + Send;

    /// Whether the cells must also hold the columns that the count does not need.
    fn shows_every_column(&self) -> bool {
        false
    }

    /// Is told how a table writes its values, before any of its legs.
    fn begin_table(&mut self, _: Conventions) -> Result<()> {
        Ok(())
    }

    /// Sees one batch at a time, in the order of the input, so it should do next to nothing.
    fn take_turn(&self, state: &mut Self::State, batch: &mut Batch, origin: Origin) -> Result<()>;

    /// Gets each batch after its turn, on any thread.
    fn add(&self, _thread: usize, _: &Batch) {}

    fn end_table(&self, _: Self::State) {}
}

/// Where the legs of a batch come from.
pub struct Origin<'a> {
    pub input: usize,
    pub cells: &'a Cells,
    /// The lines of the rows that the filter took out of the cells.
    pub filtered_lines: &'a [u32],
    /// The number of the piece's first line.
    pub first_line: u64,
    pub groups: &'a RwLock<Dictionary>,
}

/// The names that all inputs share.
#[derive(Default)]
pub struct Dictionaries {
    pub groups: RwLock<Dictionary>,
    members: RwLock<Dictionary>,
}

/// What reading found out, besides the legs.
#[derive(Default)]
pub struct Findings {
    pub conventions: Conventions,
    pub totals: Totals,
    pub groups: Dictionary,
    pub group_keys: GroupKeys,
    /// The names of each input's columns. A column that has none is called by its number.
    pub headers: Vec<Vec<String>>,
    /// Whether the rows have ends, rather than lengths.
    pub has_ends: bool,
    /// The header of the weights.
    pub weight: Option<String>,
    pub position_field: Option<FieldRef>,
}

#[derive(Debug)]
pub enum ReadError {
    Row(BadRow),
    OtherDomain {
        own: Domain,
        earlier: Domain,
    },
    ZoneWithoutDates,
    /// `were_left_out` says that some rows did match, but were filtered or skipped.
    NothingOpens {
        values: Vec<ValuesSeen>,
        were_left_out: bool,
    },
    AllChangesNegative,
}

#[derive(Debug)]
pub struct BadRow {
    pub fault: Fault,
    pub columns: ColumnNames,
    /// Whether the search for a value that settles it ended at its limit.
    pub is_past_lookahead: bool,
    /// Whether skipping it would leave anything.
    pub are_others_readable: bool,
}

#[derive(Debug)]
pub enum ReadNote {
    ReadAsOtherInputs,
    /// The place is that of the table's top.
    OneOfSeveralTables {
        top: Place,
        last_line: u64,
    },
    SwallowedRows,
    TotalRow {
        label: String,
    },
    NoRows,
    Skipped {
        rows: u64,
        first_place: Place,
        first: BadRow,
        is_route: bool,
    },
    FilterLeavesNothing {
        values: Vec<ValuesSeen>,
    },
    NothingCloses {
        values: Vec<ValuesSeen>,
        were_left_out: bool,
    },
    PassedOver {
        reason: Reason,
        rows: u64,
        first: Place,
    },
    Unmatched(Sought),
    EmptyMembers {
        rows: u64,
        column: ColumnNames,
    },
    ClockJumpsBack,
    GivenTwice {
        input: String,
    },
}

/// An input in which a table has been found.
pub struct Opened {
    table: Table,
    notes: Notes,
}

pub fn open(plan: &Plan, index: usize) -> Result<Opened> {
    let input = &plan.inputs[index];
    let notes = Notes::default();
    match input.open(&plan.request.hints, &plan.monitor, &notes) {
        Ok(table) => Ok(Opened { table, notes }),
        Err(error) => Err(error.in_input(name_in_errors(plan, input))),
    }
}

impl Opened {
    /// There is none if the columns cannot be found. Reading the table will say why.
    pub fn stored_zone(&self, plan: &Plan) -> Option<String> {
        let Preview { names, width, sample, schema, .. } = &self.table.preview;
        let has_zone = |field: &FieldRef| matches!(field.data_type(), DataType::Timestamp(_, Some(_)));
        if !schema.as_ref()?.fields().iter().any(has_zone) {
            return None;
        }
        let schema = schema.clone();
        let preview = Preview {
            names: names.clone(),
            width: *width,
            sample: sample.clone(),
            schema,
            ..Preview::default()
        };
        Some(Binder::new(preview, &plan.request, &Notes::default()).ok()?.stored_zone()?.into())
    }
}

/// An error names a lone input too, unless it has no name of its own. A note does so only among others.
fn name_in_errors<'a>(plan: &Plan, input: &'a Input) -> Option<&'a str> {
    (plan.inputs.len() > 1 || input.is_path()).then_some(input.name())
}

/// `first` is the first input. `known` is what an earlier reading of the same inputs has found.
/// With it, no input waits for a later one.
pub fn read(
    plan: &Plan,
    first: Opened,
    known: Option<Conventions>,
    notes: &Notes,
    sink: &mut impl Sink,
) -> Result<Findings> {
    let Plan { inputs, request, monitor, .. } = plan;
    let dictionaries = Dictionaries::default();
    let mut first = Some(first);
    let mut own_notes = Vec::new();
    let name_in_notes = |input: &Input| (inputs.len() > 1).then(|| input.name().to_owned());

    note_repeated_files(inputs, notes);
    let mut findings = Findings::default();
    let mut conventions_of_each = Vec::new();
    let mut undecided = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        let in_input = |error: super::Error| error.in_input(name_in_errors(plan, input));
        let Opened { table, notes } = first.take().map_or_else(|| open(plan, index), Ok)?;
        own_notes.push(notes);
        let mut reader =
            TableReader::new(index, table, request, findings.conventions, &own_notes[index], monitor)
                .map_err(in_input)?;
        findings.headers.push(header_of(reader.preview()));
        let mut reading = reader.read(&dictionaries, &mut findings.group_keys, sink).map_err(in_input)?;
        if let (Reading::Undecided, Some(known)) = (&reading, known) {
            reader.adopt(known);
            reading = reader.read(&dictionaries, &mut findings.group_keys, sink).map_err(in_input)?;
        }
        findings.conventions = reader.conventions();
        conventions_of_each.push(reader.conventions());
        match reading {
            Reading::Done => reader.close(sink, &mut findings, name_in_notes(input)),
            Reading::Undecided => undecided.push((input, reader)),
        }
    }

    findings.conventions.mark = unanimous(conventions_of_each.iter().filter_map(|own| own.mark));
    findings.conventions.date_order = unanimous(conventions_of_each.iter().filter_map(|own| own.date_order));
    for (input, mut reader) in undecided {
        reader.adopt(findings.conventions);
        let outcome = reader.read(&dictionaries, &mut findings.group_keys, sink);
        outcome.map_err(|error| error.in_input(name_in_errors(plan, input)))?;
        findings.conventions.has_offsets = reader.conventions().has_offsets;
        reader.close(sink, &mut findings, name_in_notes(input));
    }

    merge_notes(inputs, &own_notes, notes);
    findings.groups = std::mem::take(&mut crate::parallel::write_lock(&dictionaries.groups));
    Ok(findings)
}

fn note_repeated_files(inputs: &[Input], notes: &Notes) {
    let mut seen = HashSet::new();
    for input in inputs {
        if let Some(path) = input.real_path()
            && !seen.insert(path)
        {
            notes.add(ReadNote::GivenTwice { input: input.name().into() });
        }
    }
}

fn header_of(preview: &Preview) -> Vec<String> {
    let name = |column: usize| preview.names.get(column).cloned().unwrap_or_else(|| (column + 1).to_string());
    (0..preview.width).map(name).collect()
}

/// The value that all agree on, if they do.
fn unanimous<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}

/// Keeps each note once. Unless every input gave it, it names the first that did.
fn merge_notes(inputs: &[Input], own_notes: &[Notes], notes: &Notes) {
    let mut merged: Vec<(String, Note)> = Vec::new();
    for (input, own) in inputs.iter().zip(own_notes) {
        for mut note in own.take() {
            let sentence = note.to_string();
            if let Some((_, first)) = merged.iter_mut().find(|(known, _)| *known == sentence) {
                first.more_inputs += 1;
            } else {
                note.place.input = Some(input.name().into());
                merged.push((sentence, note));
            }
        }
    }
    for (_, mut note) in merged {
        if note.more_inputs + 1 == inputs.len() {
            note.place.input = None;
        }
        notes.add(note);
    }
}
