//! The fast path: reads the plain rows of a chunk on any thread, and leaves the rest alone.
//!
//! A row is plain if it is one line with the table's width, is good, and holds only values whose
//! meaning no other row can change.

use std::ops::Range;

use super::Columns;
use super::columns::Chosen;
use super::plain_cell::CellReader;
use super::shape::Shape;
use super::split::{Separator, is_marked};
use crate::axis::{Notation, Position, Step, Zone};
use crate::input::scan::{self, Wanted};

pub struct Plan {
    separator: u8,
    bed: bool,
    width: usize,
    columns: Chosen,
    cells: CellReader,
}

impl Plan {
    pub fn new(shape: &Shape, notation: &Notation) -> Option<Self> {
        let separator = match shape.dialect.separator {
            Separator::Byte(byte) if !shape.is_lone_row => byte,
            Separator::None => b'\n',
            _ => return None,
        };
        let Chosen { start, end, weight, group } = shape.columns;
        [Some(start), end, weight, group]
            .iter()
            .flatten()
            .all(|&column| column < shape.width)
            .then_some(())?;
        Some(Self {
            separator,
            bed: shape.dialect.bed,
            width: shape.width,
            columns: shape.columns,
            cells: CellReader::new(notation)?,
        })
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
        let marks = scan::find(text, Wanted::AnyOf([plan.separator, b'\n', b'\r', quote]), &mut self.offsets);
        let mut lines = Lines { text, marks, separator: plan.separator, at: 0 };
        let mut cells = vec![0..0; plan.width];
        while !lines.marks.is_empty() {
            let first = lines.at;
            if lines.split(&mut cells).is_none() {
                lines.skip_line();
            } else if !is_marked(&text[first..lines.at], plan.bed) {
                found.add(text, first..lines.at, &cells, plan);
            }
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
    #[inline(always)]
    fn add(&mut self, text: &[u8], bytes: Range<usize>, cells: &[Range<usize>], plan: &Plan) -> Option<()> {
        let columns = plan.columns;
        let start = plan.cells.read(text, cells[columns.start].clone())?;
        let end = match columns.end {
            Some(column) => plan.cells.read(text, cells[column].clone())?,
            None => start,
        };
        let weight = match columns.weight {
            Some(column) => Some(scan::whole(text, cells[column].start, cells[column].end)?),
            None => None,
        };

        // A coarser row joins a finer stretch, but a date means more than its first moment.
        let previous = self.stretches.last_mut().filter(|stretch| stretch.bytes.end == bytes.start);
        let own_step = start.step.max(end.step);
        let previous = previous
            .filter(|stretch| own_step == stretch.step || (Step::WHOLE..stretch.step).contains(&own_step));
        let step = previous.as_ref().map_or(own_step, |stretch| stretch.step);
        if start.step.min(end.step) == Step::Day && step != Step::Day {
            return None;
        }
        let (start, end) = (start.on(step, &Zone::UTC)?, end.on(step, &Zone::UTC)?);
        if end < start {
            return None;
        }

        let row = self.starts.len();
        match previous {
            Some(stretch) => {
                (stretch.bytes.end, stretch.rows.end) = (bytes.end, row + 1);
                (stretch.lowest, stretch.highest) = (stretch.lowest.min(start), stretch.highest.max(end));
            }
            None => {
                self.stretches.push(Stretch { bytes, rows: row..row + 1, step, lowest: start, highest: end })
            }
        }
        self.starts.push(start);
        if columns.end.is_some() {
            self.ends.push(end);
        }
        if let Some(weight) = weight {
            self.weights.push(weight);
        }
        if let Some(column) = columns.group {
            self.groups.push(cells[column].start as u32..cells[column].end as u32);
        }
        Some(())
    }
}

/// Walks a chunk by the offsets of its separators, line ends and quotes.
struct Lines<'a> {
    text: &'a [u8],
    marks: &'a [u32],
    separator: u8,
    at: usize,
}

impl Lines<'_> {
    /// Takes a line with exactly as many cells as there is room for.
    #[inline(always)]
    fn split(&mut self, cells: &mut [Range<usize>]) -> Option<()> {
        let (mut marks, mut at) = (self.marks.iter(), self.at);
        let last = cells.len() - 1;
        for (column, cell) in cells.iter_mut().enumerate() {
            let mut mark = *marks.next()? as usize;
            *cell = at..mark;
            if self.text[mark] == b'"' && mark == at {
                let close = marks
                    .by_ref()
                    .map(|&mark| mark as usize)
                    .find(|&mark| matches!(self.text[mark], b'"' | b'\n' | b'\r'))?;
                mark = *marks.next()? as usize;
                (self.text[close] == b'"' && mark == close + 1).then_some(())?;
                *cell = at + 1..close;
            }
            at = mark + 1;
            match self.text[mark] {
                byte if column < last => (byte == self.separator).then_some(())?,
                b'\n' => {}
                b'\r' if self.text.get(at) == Some(&b'\n') => at = *marks.next()? as usize + 1,
                _ => return None,
            }
        }
        (self.marks, self.at) = (marks.as_slice(), at);
        Some(())
    }

    fn skip_line(&mut self) {
        let length = self
            .marks
            .iter()
            .position(|&mark| self.text[mark as usize] == b'\n')
            .unwrap_or(self.marks.len() - 1);
        (self.at, self.marks) = (self.marks[length] as usize + 1, &self.marks[length + 1..]);
    }
}
