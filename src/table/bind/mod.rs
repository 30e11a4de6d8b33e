//! What a row means: which columns, which rows, and which layout. Cells become a batch, on any thread.
//!
//! - A **field** is a column, or several whose cells are joined, as in `date+time`.
//! - A **layout** is a way in which a row holds legs: a start and an end, an event, a point of a route.
//! - A **fault** is what is wrong with one row.
//!
//! Whole columns are scanned first, by the fast path in `scan/`. Each row that the scan leaves
//! *irregular* is then read by itself, by the tolerant path in `verdict.rs`, which alone finds faults.

mod choose;
mod columns;
mod dictionary;
mod fault;
mod filter;
mod layouts;
mod remarks;
mod row;
mod scan;
mod select;
mod verdict;
mod wanted;

pub use columns::{ColumnError, ColumnList, ColumnNote, Field, PositionRole};
pub use dictionary::{Dictionary, Speller, UNKNOWN};
pub use fault::{Cure, Fault, Flaw};
pub use filter::{Condition, Test, ValuesSeen};
pub use layouts::{Anchor, Blocks, Meaning, Signal, SpanColumns, SpanRequest};
pub use remarks::is_far_off;
pub use scan::TimeCache;
pub use select::{Selected, Sought};
pub use verdict::Verdict;
pub use wanted::{Search, Wanted};

use super::axis::{Conventions, Domain, Parser};
use super::count::Batch;
use super::error::Result;
use super::note::Notes;
use super::sources::{Cells, Hints, Preview, Projection, commonest, retain};
use columns::Columns;
use filter::Filter;
use layouts::Layout;
use row::RowReader;
use scan::{IRREGULAR, Scanner};

/// What to read from every table. Columns are given by name or by number from 1.
pub struct Request {
    pub meaning: Meaning,
    /// The index of a column that is the first group, whatever else is asked for.
    pub leading_group: Option<usize>,
    pub groups: Vec<String>,
    /// The column that says whose legs count as one, or balance each other.
    pub member: Option<String>,
    pub weight: Option<String>,
    pub tests: Vec<Test>,
    /// Whether the rows that the tests leave out could have widened the window.
    pub measures_left_out_rows: bool,
    pub skips_bad_rows: bool,
    pub hints: Hints,
}

/// A request, applied to the columns of one table.
pub struct Binder<'a> {
    pub request: &'a Request,
    pub preview: Preview,
    pub groups: Vec<usize>,
    pub member: Option<usize>,
    pub weight: Option<Field>,
    layout: Box<dyn Layout>,
    filter: Filter,
}

/// What a piece of a table gave.
#[derive(Default)]
pub struct BoundPiece {
    pub batch: Batch,
    /// Which rows are in the columns of the batch. It is empty if all are.
    pub is_regular: Vec<bool>,
    /// The rows that gave no legs, in order.
    pub bad_rows: Vec<u32>,
    pub first_fault: Option<Fault>,
    /// A fault that skipping its row would not mend. Nothing after it was read.
    pub fatal_fault: Option<Fault>,
    /// Whether a row bears on a convention that is still open. Nothing else is complete then.
    pub needs_settling: bool,
    pub notes: Vec<ColumnNote>,
}

impl<'a> Binder<'a> {
    pub fn new(preview: Preview, request: &'a Request, notes: &Notes) -> Result<Self> {
        let mut columns = Columns::new(&preview, &request.hints.options, notes);
        let mut groups = Vec::from_iter(request.leading_group);
        for asked in &request.groups {
            let column = columns.reserve(asked)?;
            if Some(column) != request.leading_group {
                groups.push(column);
            }
        }
        let member = request.member.as_ref().map(|asked| columns.reserve(asked)).transpose()?;
        let weight = request.weight.as_ref().map(|asked| columns.reserve_sum(asked)).transpose()?;
        let filter = Filter::all_of(&request.tests, &mut columns)?;
        let layout = request.meaning.layout(&mut columns, &request.hints.options)?;
        Ok(Self { request, preview, groups, member, weight, layout, filter })
    }

    /// The columns that the count needs.
    pub fn projection(&self) -> Projection {
        let mut all = Vec::new();
        for field in self.layout.positions().into_iter().chain(&self.weight) {
            all.extend(field.columns());
        }
        all.extend(self.layout.other_columns());
        for filter in self.filters() {
            all.extend(filter.columns());
        }
        all.extend(&self.groups);
        all.extend(self.member);

        let mut needed = Vec::new();
        for column in all {
            if !needed.contains(&column) {
                needed.push(column);
            }
        }
        let positions = self.layout.positions().into_iter().filter_map(Field::single).collect();
        Projection { needed, shown: Vec::new(), positions }
    }

    /// The user's, and the layout's if it has one.
    fn filters(&self) -> impl Iterator<Item = &Filter> {
        [&self.filter].into_iter().chain(self.layout.selection())
    }

    /// Whether the rows have ends, rather than lengths.
    pub fn has_ends(&self) -> bool {
        self.layout.positions().len() == 2
    }

    /// What the sample holds in the columns that the filter looks at.
    pub fn filter_values(&self) -> Vec<ValuesSeen> {
        self.filter.values_seen(&self.preview)
    }

    /// What the sample holds in the columns that tell events apart.
    pub fn signal_values(&self) -> Vec<ValuesSeen> {
        self.layout.selection().map(|selection| selection.values_seen(&self.preview)).unwrap_or_default()
    }

    pub fn parser(&self, conventions: Conventions) -> Parser<'a> {
        Parser {
            options: &self.request.hints.options,
            conventions,
            doubts_points: self.preview.doubts_points,
        }
    }

    /// What most of the positions in some cells are.
    pub fn commonest_domain(&self, cells: &Cells) -> Option<Domain> {
        let parser = self.parser(Conventions::default());
        let fields = self.layout.positions();
        let mut domains = Vec::new();
        for index in 0..cells.rows() {
            let row = RowReader { cells, index, parser };
            for field in &fields {
                // The first number of a sum stands for all.
                let first = Field::of(field.first());
                if let Ok(cell) = row.text(if field.is_sum() { &first } else { field })
                    && let Some(value_type) = parser.options.type_of(&cell.text)
                {
                    domains.push(parser.options.domain_of(value_type));
                }
            }
        }
        commonest(domains.into_iter())
    }

    /// Turns cells into legs. With `is_final`, nothing more will settle a value that reads two ways, so
    /// that such a value is a fault.
    pub fn bind(
        &self,
        cells: &Cells,
        parser: Parser,
        is_final: bool,
        cache: &mut TimeCache,
        bound: &mut BoundPiece,
    ) {
        bound.is_regular.clear();
        bound.bad_rows.clear();
        bound.first_fault = None;
        bound.fatal_fault = None;
        bound.needs_settling = false;

        self.scan(cells, parser, cache, &mut bound.batch);
        if scan::has_irregular(&bound.batch.starts) {
            bound.is_regular.extend(bound.batch.starts.iter().map(|&start| start != IRREGULAR));
            self.read_irregular_rows(cells, parser, is_final, bound);

            let batch = &mut bound.batch;
            batch.rows.extend(0..cells.rows() as u32);
            retain(&mut batch.rows, &bound.is_regular);
            retain(&mut batch.starts, &bound.is_regular);
            retain(&mut batch.ends, &bound.is_regular);
            retain(&mut batch.weights, &bound.is_regular);
            retain(&mut batch.closes, &bound.is_regular);
        }
        scan::coarsen(&mut bound.batch);
        bound.notes.clear();
        bound.notes.extend(self.layout.note(cells));
        bound.notes.extend(self.far_end(cells, &bound.batch, parser));
    }

    /// For each row, whether the fast path can vouch for it.
    pub fn regular_rows(&self, cells: &Cells, parser: Parser, cache: &mut TimeCache) -> Vec<bool> {
        let mut batch = Batch::default();
        self.scan(cells, parser, cache, &mut batch);
        batch.starts.iter().map(|&start| start != IRREGULAR).collect()
    }

    fn scan(&self, cells: &Cells, parser: Parser, cache: &mut TimeCache, batch: &mut Batch) {
        let mut scanner = Scanner { cells, parser, cache };
        batch.clear();
        if !self.request.hints.tuning.skips_fast_paths {
            self.layout.scan(&mut scanner, batch);
        }
        batch.starts.resize(cells.rows(), IRREGULAR);
        if let Some(weight) = &self.weight {
            batch.weight_places = scanner.numbers(weight, &mut batch.weights).places();
            scan::mark_irregular(&mut batch.starts, &batch.weights, |_, weight| weight < 0);
        }
        for misshapen in &cells.misshapen {
            if let Ok(row) = cells.lines.binary_search(&misshapen.line) {
                batch.starts[row] = IRREGULAR;
            }
        }
    }

    fn read_irregular_rows(&self, cells: &Cells, parser: Parser, is_final: bool, bound: &mut BoundPiece) {
        for index in 0..cells.rows() {
            if bound.is_regular[index] {
                continue;
            }
            let fault = match self.read_row(cells, index, parser, &mut bound.batch.irregular) {
                Verdict::Read => continue,
                Verdict::Bad(fault) => fault,
                Verdict::Ambiguous(_, fault) if is_final => fault,
                Verdict::Ambiguous(..) | Verdict::Shows(_) => {
                    bound.needs_settling = true;
                    return;
                }
            };
            bound.bad_rows.push(index as u32);
            if fault.is_fatal() {
                bound.fatal_fault = Some(fault);
                return;
            }
            bound.first_fault.get_or_insert(fault);
        }
    }
}
