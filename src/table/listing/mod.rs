//! Answers that are rows of the input. No count remembers its rows, so they are found by reading again.

mod finder;
mod header;

use std::borrow::Cow;
use std::ops::{ControlFlow, RangeInclusive};

pub use finder::InputChanged;

use super::count::{Group, Leg, Profiles, last_covered, place};
use super::counts::Counts;
use super::error::Result;
use super::note::Notes;
use super::read::Origin;
use super::views::{Datum, DatumType, View, stretches_reaching};
use crate::tally::lookup::{Lookup, visits_at_each};
use crate::text::decode;
use finder::{Found, read_again};
use header::Header;

/// Which rows are listed.
#[derive(Clone, Copy, PartialEq)]
pub enum Listed {
    /// Those that overlap the stretches of a threshold, or the first position of a peak.
    BehindView,
    /// All that were counted, with the visits at their starts.
    Counted,
    /// All, with nothing but those visits.
    OnlyVisits,
}

pub struct Listing<'a> {
    counts: &'a Counts,
    listed: Listed,
    header: Header,
    /// The rows behind a view. They are found at once, so that no error follows the first.
    kept: Vec<KeptRow>,
}

struct KeptRow {
    input: usize,
    line: u64,
    cells: Vec<String>,
}

type TakeRow<'a> = dyn FnMut(&[Datum]) -> ControlFlow<()> + Send + 'a;

impl<'a> Listing<'a> {
    pub fn new(counts: &'a Counts, listed: Listed, view: &View, notes: &Notes) -> Result<Self> {
        let mut header = Header::default();
        for names in &counts.headers {
            header.add_input(names);
        }
        let mut listing = Self { counts, listed, header, kept: Vec::new() };
        if listed != Listed::BehindView || matches!(view, View::AtLeast(_)) {
            counts.profiles.sort(&counts.plan.monitor)?;
        }
        match listed {
            Listed::BehindView => listing.kept = listing.rows_behind(view, notes)?,
            // One piece shows whether the input can be read again, and which of its columns cannot.
            Listed::Counted => read_again(counts, true, notes, |_| ControlFlow::Break(()))?,
            Listed::OnlyVisits => {}
        }
        Ok(listing)
    }

    pub fn columns(&self) -> Vec<(&str, DatumType)> {
        let mut columns = Vec::new();
        if self.listed != Listed::OnlyVisits {
            if self.counts.plan.inputs.len() > 1 {
                columns.push(("file", DatumType::Text));
            }
            columns.push(("line", DatumType::Whole));
            for name in &self.header.names {
                columns.push((name, DatumType::Text));
            }
        }
        if self.listed != Listed::BehindView {
            columns.push(("visits", DatumType::Visits));
        }
        columns
    }

    pub fn rows(&self, take: &mut TakeRow) -> Result<()> {
        let notes = Notes::default();
        match self.listed {
            Listed::BehindView => {
                for row in &self.kept {
                    if take(&self.data(row.input, row.line, &row.cells)).is_break() {
                        break;
                    }
                }
                Ok(())
            }
            Listed::Counted => read_again(self.counts, true, &notes, |found| self.counted_rows(&found, take)),
            Listed::OnlyVisits => {
                read_again(self.counts, false, &notes, |found| self.only_visits(&found, take))
            }
        }
    }

    fn rows_behind(&self, view: &View, notes: &Notes) -> Result<Vec<KeptRow>> {
        let profiles = &*self.counts.profiles;
        let targets: Vec<_> = profiles.groups.iter().map(|group| targets_of(view, profiles, group)).collect();
        let overlaps_a_target = |leg: &Leg| {
            let first = place(leg.start, &profiles.axis);
            let last = last_covered(leg.end, leg.ending, &profiles.axis);
            let own = &targets[leg.group as usize];
            let next = own.get(own.partition_point(|target| *target.end() < first));
            first <= last && next.is_some_and(|target| *target.start() <= last)
        };

        let mut kept = Vec::new();
        read_again(self.counts, true, notes, |found| {
            let mut cells = Vec::new();
            for legs in found.rows().filter(|legs| legs.iter().any(overlaps_a_target)) {
                let origin = found.origin;
                self.read_cells(origin, &legs[0], &mut cells);
                let cells = cells.iter().map(|cell| cell.to_string()).collect();
                kept.push(KeptRow { input: origin.input, line: line_of(origin, &legs[0]), cells });
            }
            ControlFlow::Continue(())
        })?;
        Ok(kept)
    }

    fn counted_rows(&self, found: &Found, take: &mut TakeRow) -> ControlFlow<()> {
        let origin = found.origin;
        let mut cells = Vec::new();
        for (legs, visits) in found.rows().zip(self.visits_at_starts(found)) {
            self.read_cells(origin, &legs[0], &mut cells);
            let mut data = self.data(origin.input, line_of(origin, &legs[0]), &cells);
            data.push(visits);
            take(&data)?;
        }
        ControlFlow::Continue(())
    }

    /// A row that is filtered or bad has no legs, and gets a null.
    fn only_visits(&self, found: &Found, take: &mut TakeRow) -> ControlFlow<()> {
        let mut counted = found.rows().zip(self.visits_at_starts(found)).peekable();
        let mut filtered = found.origin.filtered_lines.iter().peekable();
        for (row, line) in (0..).zip(&found.origin.cells.lines) {
            while filtered.next_if(|&other| other < line).is_some() {
                take(&[Datum::Null])?;
            }
            take(&[counted
                .next_if(|(legs, _)| legs[0].row == row)
                .map_or(Datum::Null, |(_, visits)| visits)])?;
        }
        for _ in filtered {
            take(&[Datum::Null])?;
        }
        ControlFlow::Continue(())
    }

    /// There is one for each row that has legs.
    fn visits_at_starts(&self, found: &Found) -> Vec<Datum<'static>> {
        let profiles = &*self.counts.profiles;
        let mut lookups = Vec::with_capacity(found.legs.len());
        let mut are_counted = Vec::with_capacity(found.legs.len());
        for legs in found.rows() {
            let group = &profiles.groups[legs[0].group as usize];
            let position = place(legs[0].start, &profiles.axis);
            lookups.push(Lookup { profile: &group.uncut, position });
            are_counted.push(profiles.counts(group, position));
        }
        let datum = |(visits, is_counted)| if is_counted { Datum::Visits(visits) } else { Datum::Null };
        visits_at_each(&lookups).into_iter().zip(are_counted).map(datum).collect()
    }

    fn read_cells<'c>(&self, origin: &Origin<'c>, leg: &Leg, cells: &mut Vec<Cow<'c, str>>) {
        let source = origin.cells;
        let row = leg.row as usize;
        cells.clear();
        cells.resize(self.header.names.len(), Cow::Borrowed(""));
        for (index, (column, &place)) in
            source.columns.iter().zip(&self.header.places[origin.input]).enumerate()
        {
            cells[place] = match column.cells.get(row) {
                Some(cell) => decode(source.text[cell.bytes()].trim_ascii()),
                None => source.trimmed(index, row),
            };
        }
    }

    fn data<'d>(&'d self, input: usize, line: u64, cells: &'d [impl AsRef<str>]) -> Vec<Datum<'d>> {
        let inputs = &self.counts.plan.inputs;
        let mut data = Vec::with_capacity(cells.len() + 3);
        if inputs.len() > 1 {
            data.push(Datum::Text(inputs[input].name()));
        }
        data.push(Datum::Whole(line));
        data.extend(cells.iter().map(|cell| Datum::Text(cell.as_ref())));
        data
    }
}

/// The stretches that a row of a group must overlap, in order.
fn targets_of(view: &View, profiles: &Profiles, group: &Group) -> Vec<RangeInclusive<i64>> {
    match view {
        View::AtLeast(least) => {
            stretches_reaching(profiles, group, *least).map(|stretch| stretch.first..=stretch.last).collect()
        }
        _ => group.peak().iter().map(|peak| peak.first()..=peak.first()).collect(),
    }
}

fn line_of(origin: &Origin, leg: &Leg) -> u64 {
    origin.first_line + u64::from(origin.cells.lines[leg.row as usize])
}
