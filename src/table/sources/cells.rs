//! A piece of a table, column by column.

use std::borrow::Cow;
use std::ops::Range;

use super::Line;
use crate::table::axis::{Axis, Kind, Step};

/// Follows the text of a piece, so that a scanner can load whole words from any cell.
const PADDING: [u8; 64] = [0; 64];

#[derive(Default)]
pub struct Cells {
    /// What the cells point into: less than 4 GiB.
    pub text: Vec<u8>,
    /// By their index in the table. Those not wanted are empty.
    pub columns: Vec<Column>,
    /// For each row, how many lines of this piece stand before it.
    pub lines: Vec<u32>,
    /// The lines that the piece takes up.
    pub line_count: u64,
    /// The rows that are too short or too long, in order.
    pub misshapen: Vec<Misshapen>,
    /// The first line at which a quoted cell swallows what look like rows.
    pub swallowed: Option<u32>,
    /// A word such as `Total` that begins the last row, and that row's line.
    pub total: Option<(u32, String)>,
    /// Why the table does not go on after these rows.
    pub stop: Option<Stop>,
}

#[derive(Default)]
pub struct Column {
    pub cells: Vec<Cell>,
    /// Stands in place of `cells`.
    pub typed: Option<Typed>,
    /// The memory of an earlier piece's typed values.
    pub spare: Vec<i64>,
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub start: u32,
    pub end: u32,
    pub form: Storage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Text,
    /// A number or a time that the source has spelled, as a plain decimal or as ISO.
    Typed,
    /// The row ends before it.
    Missing,
}

/// A column of whole numbers of steps, which need not pass through text.
pub struct Typed {
    pub kind: Kind,
    pub step: Step,
    pub units: Vec<i64>,
    /// Empty if no value is null.
    pub nulls: Vec<bool>,
}

#[derive(Clone, Copy)]
pub struct Misshapen {
    pub line: u32,
    pub cells: usize,
    /// Whether no cell can be trusted to be in its column. Otherwise the last ones are just missing.
    pub is_shifted: bool,
}

pub enum Stop {
    Broken {
        line: u32,
        why: &'static str,
    },
    /// Another table's header stands at `line`, and at `offset` in the piece.
    NextTable {
        line: u32,
        offset: usize,
        names: Vec<String>,
    },
}

impl Cell {
    pub const MISSING: Cell = Cell { start: 0, end: 0, form: Storage::Missing };

    #[inline(always)]
    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Cells {
    pub fn of_lines(lines: &[Line], wanted: &[usize]) -> Self {
        let mut cells = Self::default();
        cells.reset(wanted);
        for (index, line) in (0..).zip(lines) {
            cells.push_line(index, line, wanted);
        }
        cells.seal();
        cells
    }

    /// Leaves no rows, but keeps the memory. The text is left to be overwritten or cleared.
    pub fn reset(&mut self, wanted: &[usize]) {
        self.columns.resize_with(wanted.iter().max().map_or(0, |last| last + 1), Column::default);
        for &column in wanted {
            let Column { cells, typed, spare } = &mut self.columns[column];
            cells.clear();
            *spare = typed.take().map(|typed| typed.units).unwrap_or_default();
        }
        self.lines.clear();
        self.misshapen.clear();
        (self.line_count, self.swallowed, self.total, self.stop) = (0, None, None, None);
    }

    pub fn seal(&mut self) {
        self.text.extend(PADDING);
    }

    pub fn push(&mut self, column: usize, text: &[u8], form: Storage) {
        let start = self.text.len() as u32;
        self.text.extend(text);
        self.columns[column].cells.push(Cell { start, end: self.text.len() as u32, form });
    }

    /// Adds a row that has `before` lines before it in this piece.
    pub fn push_line(&mut self, before: u32, line: &Line, wanted: &[usize]) {
        self.lines.push(before);
        for &column in wanted {
            let text = line.cells.get(column).map_or("", String::as_str);
            self.push(column, text.as_bytes(), line.form(column));
        }
    }

    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    #[inline]
    pub fn get(&self, column: usize, row: usize) -> (Cow<'_, [u8]>, Storage) {
        let Column { cells, typed, .. } = &self.columns[column];
        match typed {
            None => (self.text[cells[row].bytes()].into(), cells[row].form),
            Some(typed) => (typed.spell(row).into(), Storage::Typed),
        }
    }

    pub fn misshapen_at(&self, row: usize) -> Option<Misshapen> {
        let index = self.misshapen.binary_search_by_key(&self.lines[row], |misshapen| misshapen.line);
        Some(self.misshapen[index.ok()?])
    }

    /// Keeps the rows that are marked.
    pub fn retain(&mut self, kept: &[bool]) {
        retain(&mut self.lines, kept);
        for Column { cells, typed, .. } in &mut self.columns {
            retain(cells, kept);
            if let Some(Typed { units, nulls, .. }) = typed {
                retain(units, kept);
                retain(nulls, kept);
            }
        }
    }
}

impl Typed {
    fn spell(&self, row: usize) -> Vec<u8> {
        let mut text = Vec::new();
        if self.nulls.get(row) != Some(&true) {
            Axis { kind: self.kind, step: self.step, ..Axis::whole_numbers() }
                .write(self.units[row].into(), &mut text);
        }
        text
    }
}

/// With no branch on `kept`, which seldom follows a pattern.
pub fn retain<T: Copy>(values: &mut Vec<T>, kept: &[bool]) {
    let mut length = 0;
    for (index, &is_kept) in kept.iter().enumerate().take(values.len()) {
        values[length] = values[index];
        length += usize::from(is_kept);
    }
    values.truncate(length);
}
