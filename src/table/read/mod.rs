//! Drives the inputs, one after another, through source, bind and a sink.

mod counting;
mod ledger;
mod table;
#[cfg(test)]
pub mod tests;
mod totals;
mod words;

use std::fmt::Display;
use std::sync::RwLock;

use anyhow::{Context, Result};

use crate::stream::Input;
use crate::table::axis::Conventions;
use crate::table::bind::{Dictionary, Request};
use crate::table::count::{Batch, Name};
use crate::table::note::Notes;
use crate::table::sources::{self, Cells, Preview, Table};
pub use counting::Counting;
pub use totals::Totals;
pub use words::unread;

/// Takes the legs.
pub trait Sink: Sync {
    /// What it keeps while one input is read.
    type State: Default + Send;
    const WANTS_EVERY_COLUMN: bool = false;

    fn begin_input(&self, _: Conventions) {}
    /// Sees one batch at a time, in the order of the input, so it should do next to nothing.
    fn take_turn(&self, state: &mut Self::State, batch: &mut Batch, origin: Origin);
    fn add(&self, worker: usize, batch: &Batch);
    fn end_input(&self, state: Self::State);
}

/// Where the legs of a batch come from.
pub struct Origin<'a> {
    pub input: usize,
    pub head: &'a Preview,
    pub cells: &'a Cells,
    pub first_line: u64,
}

/// What all the inputs share.
pub struct Reader<'a> {
    pub request: &'a Request,
    pub notes: Notes,
    pub groups: RwLock<Dictionary>,
    members: RwLock<Dictionary>,
}

/// What reading found out, besides the legs.
#[derive(Default)]
pub struct Findings {
    pub conventions: Conventions,
    pub totals: Totals,
    pub group_columns: usize,
    /// Whether the rows have ends, rather than lengths.
    pub has_ends: bool,
    /// The header of the weights.
    pub weight: Option<String>,
}

impl<'a> Reader<'a> {
    pub fn new(request: &'a Request) -> Self {
        Self { request, notes: Notes::default(), groups: RwLock::default(), members: RwLock::default() }
    }

    pub fn read(&self, inputs: &[Input], sink: &impl Sink) -> Result<Findings> {
        let open = |index: usize, notes: &Notes| sources::open(&inputs[index], &self.request.hints, notes);
        let names: Vec<_> = inputs
            .iter()
            .map(|input| (inputs.len() > 1 || input.path.is_some()).then(|| input.name()))
            .collect();
        self.read_tables(&names, open, sink)
    }

    /// By number. Without groups there is one, with no name.
    pub fn group_names(&self) -> Vec<Name> {
        let is_grouped = self.request.hints.is_bed || !self.request.groups.is_empty();
        if is_grouped { self.groups.read().expect("no thread panics").names() } else { vec![Name::default()] }
    }

    /// Frees their memory, once the inputs need not be read again.
    pub fn forget_names(&self) {
        for dictionary in [&self.groups, &self.members] {
            *dictionary.write().expect("no thread panics") = Dictionary::default();
        }
    }

    fn read_tables(
        &self,
        names: &[Option<String>],
        open: impl Fn(usize, &Notes) -> Result<Table>,
        sink: &impl Sink,
    ) -> Result<Findings> {
        let (mut findings, mut in_doubt, mut habits) = (Findings::default(), Vec::new(), Vec::new());
        let notes: Vec<Notes> = names.iter().map(|_| Notes::default()).collect();
        let among_others = |input: usize| names[input].as_deref().filter(|_| names.len() > 1);
        for (input, name) in names.iter().enumerate() {
            let read =
                |table| self.read_table(input, table, findings.conventions, notes[input].clone(), sink);
            let ledger = naming(name.as_ref(), open(input, &notes[input]).and_then(read))?;
            findings.conventions = ledger.conventions;
            habits.push(ledger.conventions);
            if ledger.is_waiting() {
                in_doubt.push((input, ledger));
            } else {
                ledger.close(&mut findings, among_others(input));
            }
        }
        findings.conventions.mark = shared(habits.iter().map(|habit| habit.mark));
        findings.conventions.day_first = shared(habits.iter().map(|habit| habit.day_first));
        for (input, mut ledger) in in_doubt {
            naming(names[input].as_ref(), ledger.borrow_conventions(findings.conventions))?;
            ledger.close(&mut findings, among_others(input));
        }
        self.notes.extend(merged(&notes, names));
        Ok(findings)
    }
}

/// Puts the name of the file, if there is one, before an error.
pub fn naming<T>(name: Option<impl Display>, result: Result<T>) -> Result<T> {
    match name {
        Some(name) => result.with_context(|| name.to_string()),
        None => result,
    }
}

/// What all who have a habit agree on.
fn shared<T: PartialEq>(habits: impl Iterator<Item = Option<T>>) -> Option<T> {
    let mut habits = habits.flatten();
    habits.next().filter(|first| habits.all(|habit| habit == *first))
}

/// Each note once, with the first input that gave it unless all did.
fn merged(notes: &[Notes], names: &[Option<String>]) -> impl Iterator<Item = String> {
    let mut seen: Vec<(String, &str, usize)> = Vec::new();
    for (notes, name) in notes.iter().zip(names) {
        for note in notes.take().iter().map(|note| note.message(&crate::cli::Flags)) {
            match seen.iter_mut().find(|known| known.0 == note) {
                Some((.., count)) => *count += 1,
                None => seen.push((note, name.as_deref().unwrap_or_default(), 1)),
            }
        }
    }
    seen.into_iter().map(|(note, name, count)| match count {
        _ if count == names.len() => note,
        1 => format!("{name}: {note}"),
        _ => format!("{name} and {} more: {note}", count - 1),
    })
}
