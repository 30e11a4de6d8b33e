//! What a row means: which columns, which rows, and which layout. Cells become a batch, on any thread.
//!
//! Whole columns are scanned first. Each row that the scan leaves odd is then read by itself, by the
//! tolerant path, which alone finds faults.

mod choose;
mod columns;
mod dictionary;
mod fault;
mod filter;
mod layouts;
mod row;
mod scan;

use anyhow::Result;

use crate::table::axis::{Conventions, ParseError, Parser};
use crate::table::count::{Batch, Leg};
use crate::table::note::Notes;
use crate::table::sources::{Cells, Hints, Preview, commonest, retain};
use columns::Columns;
pub use columns::Field;
pub use dictionary::{Dictionary, UNKNOWN};
pub use fault::{Cure, Fault, Flaw};
pub use filter::{Condition, Filter};
use layouts::Layout;
pub use layouts::{Meaning, Signal, SpanRequest};
use row::Row;
pub use scan::Memo;
use scan::{ODD, Scanner};

/// What to read from every table. Columns are given by name or by number from 1.
pub struct Request {
    pub meaning: Meaning,
    pub groups: Vec<String>,
    /// Whose legs count as one, or balance each other.
    pub member: Option<String>,
    pub weight: Option<String>,
    pub conditions: Vec<Condition>,
    pub skips_bad_rows: bool,
    pub hints: Hints,
}

/// A request, applied to the columns of one table.
pub struct Binder<'a> {
    pub request: &'a Request,
    pub head: Preview,
    pub layout: Box<dyn Layout>,
    pub filter: Filter,
    pub groups: Vec<usize>,
    pub member: Option<usize>,
    pub weight: Option<Field>,
}

/// What a piece of a table gave.
#[derive(Default)]
pub struct Bound {
    pub batch: Batch,
    /// Which rows are in the columns of the batch, unless all are.
    pub is_regular: Vec<bool>,
    pub remark: Option<&'static str>,
    /// The rows that gave no legs, in order, and why the first and the first fatal one did not.
    pub bad_rows: Vec<u32>,
    pub faults: Vec<Fault>,
    /// The first row that can be read two ways.
    pub doubt: Option<Fault>,
    /// What a row has shown of the conventions. Nothing else is complete then.
    pub lesson: Option<Conventions>,
}

impl<'a> Binder<'a> {
    pub fn new(head: Preview, request: &'a Request, notes: &Notes) -> Result<Self> {
        let mut columns = Columns::new(&head, notes);
        let chromosome = request.hints.is_bed.then_some(0);
        let mut groups = Vec::from_iter(chromosome);
        for asked in &request.groups {
            groups.extend(Some(columns.reserve(asked)?).filter(|&column| Some(column) != chromosome));
        }
        let member = request.member.as_ref().map(|asked| columns.reserve(asked)).transpose()?;
        let weight =
            request.weight.as_ref().map(|asked| columns.reserve(asked).map(Field::of)).transpose()?;
        let filter = Filter::all_of(&request.conditions, &mut columns)?;
        let layout = request.meaning.layout(&mut columns, &request.hints)?;
        Ok(Self { request, head, layout, filter, groups, member, weight })
    }

    /// The columns to read, of which the first holds positions.
    pub fn wanted(&self) -> Vec<usize> {
        let fields = self.layout.positions().into_iter().chain(&self.weight);
        let filters =
            self.filter.columns().chain(self.layout.selection().into_iter().flat_map(Filter::columns));
        let all = fields.flat_map(Field::columns).chain(self.layout.other_columns()).chain(filters);
        let mut wanted = Vec::new();
        for column in all.chain(self.groups.iter().copied()).chain(self.member) {
            wanted.extend((!wanted.contains(&column)).then_some(column));
        }
        wanted
    }

    /// Drops the rows that are not to be read. Says how many the filter, and then the layout, left out.
    pub fn select(&self, cells: &mut Cells) -> [usize; 2] {
        [Some(&self.filter), self.layout.selection()]
            .map(|filter| filter.map_or(0, |filter| filter.apply(cells)))
    }

    /// Lets the sample settle what it can, so that neither an early odd row nor every thread has to.
    pub fn first_lessons(&self, known: Conventions) -> Conventions {
        let mut cells = Cells::of_lines(&self.head.sample, &self.wanted());
        self.select(&mut cells);
        let (mut notation, fields) = (self.notation(known), self.layout.positions());
        let spelling = notation.given;
        let looks = (0..cells.rows())
            .flat_map(|index| fields.iter().map(move |field| (index, field)))
            .filter_map(|(index, field)| {
                spelling
                    .type_of(&Row { cells: &cells, index, notation }.text(field).ok()?.0)
                    .map(|look| look.domain())
            });
        notation.found.domain =
            spelling.format.as_ref().map(|format| format.domain()).or_else(|| commonest(looks));
        // `1,5` proves the comma, while `1.234` only suggests the point.
        let has_points = cells.text.contains(&b'.') && !notation.doubts_points;
        for doubts_points in [true, false].into_iter().take(1 + usize::from(has_points)) {
            for index in 0..cells.rows() {
                let row = Row { cells: &cells, index, notation: Parser { doubts_points, ..notation } };
                notation.found = self.read_row(row, &mut Vec::new()).0;
            }
        }
        notation.found
    }

    pub fn notation(&self, found: Conventions) -> Parser<'a> {
        Parser { given: &self.request.hints.spelling, found, doubts_points: self.head.doubts_points }
    }

    pub fn bind(&self, cells: &Cells, found: Conventions, memo: &mut Memo, bound: &mut Bound) {
        let Bound { batch, is_regular, remark, bad_rows, faults, doubt, lesson } = bound;
        let notation = self.notation(found);
        batch.clear();
        bad_rows.clear();
        is_regular.clear();
        *remark = self.layout.remark(cells);
        (*faults, *doubt, *lesson) = (Vec::new(), None, None);
        self.scan(&mut Scanner { cells, notation, memo }, batch);
        if batch.starts.contains(&ODD) {
            is_regular.extend(batch.starts.iter().map(|&start| start != ODD));
            for index in (0..cells.rows()).filter(|&index| !is_regular[index]) {
                match self.read_row(Row { cells, index, notation }, &mut batch.odd) {
                    (learned, _) if learned != found => return *lesson = Some(learned),
                    (_, Ok(())) => {}
                    (_, Err(fault)) if fault.doubt().is_some() => drop(doubt.get_or_insert(fault)),
                    (_, Err(fault)) => {
                        bad_rows.push(index as u32);
                        faults.extend(
                            (faults.is_empty() || faults.len() == 1 && fault.is_fatal()).then_some(fault),
                        );
                    }
                }
            }
            batch.rows.extend(0..cells.rows() as u32);
            retain(&mut batch.rows, is_regular);
            retain(&mut batch.closes, is_regular);
            [&mut batch.starts, &mut batch.ends, &mut batch.weights]
                .into_iter()
                .for_each(|column| retain(column, is_regular));
        }
        scan::coarsen(batch);
        #[cfg(test)]
        crate::table::read::tests::QUICK_SCANS
            .fetch_add(batch.starts.len() as u64, std::sync::atomic::Ordering::Relaxed);
    }

    fn scan(&self, scanner: &mut Scanner, batch: &mut Batch) {
        let cells = scanner.cells;
        if !self.request.hints.is_tolerant_only {
            self.layout.scan(scanner, batch);
        }
        batch.starts.resize(cells.rows(), ODD);
        if let Some(weight) = &self.weight {
            batch.weight_places = scanner.numbers(weight, &mut batch.weights).places();
            scan::mark_odd(&mut batch.starts, &batch.weights, |_, weight| weight < 0);
        }
        for row in
            cells.misshapen.iter().filter_map(|misshapen| cells.lines.binary_search(&misshapen.line).ok())
        {
            batch.starts[row] = ODD;
        }
    }

    /// Also returns the conventions with what the row shows, unless it is bad: then it shows nothing.
    fn read_row(&self, start: Row, legs: &mut Vec<Leg>) -> (Conventions, Result<(), Fault>) {
        let (mut row, before) = (start, legs.len());
        let Err(fault) = self.read_legs(&mut row, legs) else { return (row.notation.found, Ok(())) };
        legs.truncate(before);
        let under = |found| {
            self.read_row(Row { notation: Parser { found, ..start.notation }, ..start }, &mut Vec::new())
        };
        if fault.flaw == Flaw::ParseError(ParseError::MixedOffsets)
            && start.notation.found.has_offsets.is_some()
        {
            // A row that is bad in any case says nothing about the file.
            let alone = under(Conventions { has_offsets: None, ..start.notation.found }).1.err();
            return (start.notation.found, Err(alone.filter(|own| own.doubt().is_none()).unwrap_or(fault)));
        }
        let Some(doubt) = fault.doubt() else { return (start.notation.found, Err(fault)) };
        // Another cell of the row may settle it, or be bad either way.
        let is_contrary = |fault: &Fault| fault.flaw == Flaw::ParseError(ParseError::Contrary(doubt));
        let is_bad =
            |outcome: &Result<(), Fault>| outcome.as_ref().is_err_and(|fault| fault.doubt().is_none());
        match start.notation.found.either_way(doubt).map(under) {
            [(_, Err(wrong)), right] | [right, (_, Err(wrong))] if is_contrary(&wrong) => {
                (if is_bad(&right.1) { start.notation.found } else { right.0 }, right.1)
            }
            [first, second] if is_bad(&first.1) && is_bad(&second.1) => (start.notation.found, first.1),
            _ => (start.notation.found, Err(fault)),
        }
    }

    fn read_legs(&self, row: &mut Row, legs: &mut Vec<Leg>) -> Result<(), Fault> {
        if let Some(misshapen) = row.cells.misshapen_at(row.index) {
            if misshapen.is_shifted {
                return Err(row.fault(&Field::default(), Flaw::Width(misshapen.cells)));
            }
            for &column in self.groups.iter().chain(&self.member) {
                row.text(&Field::of(column))?;
            }
        }
        let before = legs.len();
        self.layout.read(row, legs)?;
        let weight = self.weight.as_ref().map(|weight| row.weight(weight)).transpose()?;
        for leg in &mut legs[before..] {
            (leg.row, leg.weight) = (row.index as u32, weight.unwrap_or(leg.weight));
        }
        Ok(())
    }
}
