//! The fast path: reads the plain rows of a chunk on any thread, and leaves the rest alone.
//!
//! A row is plain if it is one line with the table's width, is good, and holds only values whose
//! meaning no other row can change.

use std::ops::Range;

use super::Columns;
use super::columns::Chosen;
use super::plain_cell::{CellReader, exactly_on, number, whole_number};
use super::plain_line::Lines;
use super::shape::Shape;
use super::split::{Separator, is_marked};
use crate::axis::{Family, Notation, Position, Step};
use crate::input::scan;

pub struct Plan {
    separator: u8,
    bed: bool,
    width: usize,
    columns: Chosen,
    cells: CellReader,
}

impl Plan {
    pub fn new(shape: &Shape, notation: &Notation) -> Option<Self> {
        let lacks_a_column =
            shape.columns.values().chain(shape.columns.group).any(|column| column >= shape.width);
        if shape.is_lone_row || lacks_a_column {
            return None;
        }
        let is_value = |column: usize| shape.columns.values().any(|value| value == column);
        let only_numbers = notation.family == Some(Family::Number) && (0..shape.width).all(is_value);
        let separator = match shape.dialect.separator {
            Separator::Byte(byte) => byte,
            Separator::None => b'\n',
            // Only among numbers is every space sure to separate.
            Separator::Spaces if only_numbers => b' ',
            _ => return None,
        };
        Some(Self {
            separator,
            bed: shape.dialect.bed,
            width: shape.width,
            columns: shape.columns,
            cells: CellReader::new(notation)?,
        })
    }

    /// The finer step of a row's positions.
    fn step_of(&self, text: &[u8], cells: &[Range<usize>]) -> Option<Step> {
        let step = |column: usize| Some(self.cells.read(text, cells[column].clone())?.step);
        self.columns.positions().try_fold(Step::Day, |finest, column| Some(step(column)?.max(finest)))
    }
}

#[derive(Default)]
pub struct Batch {
    offsets: Vec<u32>,
    found: Found,
}

#[derive(Default)]
struct Found {
    starts: Vec<i64>,
    ends: Vec<i64>,
    weights: Vec<u64>,
    groups: Vec<Range<u32>>,
    stretches: Vec<Stretch>,
}

/// Plain rows that follow each other and share a step.
struct Stretch {
    bytes: Range<usize>,
    rows: Range<usize>,
    step: Step,
    lowest: i64,
    highest: i64,
}

impl Batch {
    pub fn scan(&mut self, text: &[u8], plan: &Plan) {
        let found = &mut self.found;
        found.starts.clear();
        found.ends.clear();
        found.weights.clear();
        found.groups.clear();
        found.stretches.clear();

        let quote = if plan.bed { b'\n' } else { b'"' };
        let marks = scan::find(text, [plan.separator, b'\n', b'\r', quote], &mut self.offsets);
        let mut lines = Lines { text, marks, separator: plan.separator, at: 0 };
        let cells = &mut vec![0..0; plan.width];
        while !lines.marks.is_empty() {
            // The loop over the rows is compiled once for each kind of value.
            let rest = match (lines.split(cells).and_then(|_| plan.step_of(text, cells)), &plan.cells) {
                (None, _) => lines,
                (Some(step @ Step::WHOLE), CellReader::Numbers { mark }) => found.add_stretch(
                    lines,
                    plan,
                    cells,
                    step,
                    #[inline(always)]
                    |cell| whole_number(text, cell, *mark),
                ),
                (Some(step), CellReader::Numbers { mark }) => found.add_stretch(
                    lines,
                    plan,
                    cells,
                    step,
                    #[inline(always)]
                    |cell| exactly_on(step, number(text, cell, *mark)?),
                ),
                (Some(step), CellReader::Times(times)) => found.add_stretch(
                    lines,
                    plan,
                    cells,
                    step,
                    #[inline(always)]
                    |cell| exactly_on(step, times.read(text, cell)?),
                ),
            };
            lines = if rest.at > lines.at { rest } else { lines.after_line() };
        }
    }

    /// The bytes that each stretch of plain rows takes up, and its values.
    pub fn stretches<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = (Range<usize>, Columns<'a>)> {
        let found = &self.found;
        found.stretches.iter().map(move |&Stretch { ref bytes, ref rows, step, lowest, highest }| {
            let columns = Columns {
                step,
                lowest: Position { units: lowest, step },
                highest: Position { units: highest, step },
                starts: &found.starts[rows.clone()],
                ends: found.ends.get(rows.clone()).unwrap_or_default(),
                weights: found.weights.get(rows.clone()).unwrap_or_default(),
                groups: found.groups.get(rows.clone()).unwrap_or_default(),
                text,
            };
            (bytes.clone(), columns)
        })
    }
}

impl Found {
    /// Takes rows for as long as they are plain and `read` takes their values. Returns the rest.
    #[inline(never)]
    fn add_stretch<'a>(
        &mut self,
        mut lines: Lines<'a>,
        plan: &Plan,
        cells: &mut [Range<usize>],
        step: Step,
        read: impl Fn(Range<usize>) -> Option<i64>,
    ) -> Lines<'a> {
        let (text, columns) = (lines.text, plan.columns);
        let (first_byte, first_row) = (lines.at, self.starts.len());
        let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
        while let Some(rest) = lines.split(cells).filter(|_| !is_marked(&text[lines.at..], plan.bed)) {
            let Some(start) = read(cells[columns.start].clone()) else { break };
            let end = match columns.end {
                Some(column) => read(cells[column].clone()),
                None => Some(start),
            };
            let Some(end) = end.filter(|&end| start <= end) else { break };
            if let Some(column) = columns.weight {
                let Some(weight) = scan::whole(text, cells[column].start, cells[column].end) else { break };
                self.weights.push(weight);
            }
            if let Some(column) = columns.group {
                self.groups.push(cells[column].start as u32..cells[column].end as u32);
            }
            if columns.end.is_some() {
                self.ends.push(end);
            }
            self.starts.push(start);
            (lines, lowest, highest) = (rest, lowest.min(start), highest.max(end));
        }
        if lines.at > first_byte {
            let (bytes, rows) = (first_byte..lines.at, first_row..self.starts.len());
            self.stretches.push(Stretch { bytes, rows, step, lowest, highest });
        }
        lines
    }
}
