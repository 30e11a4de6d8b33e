//! A piece of a table, column by column.

use std::borrow::Cow;
use std::ops::Range;

use arrow_array::ArrayRef;
use arrow_buffer::{NullBuffer, ScalarBuffer};
use arrow_schema::FieldRef;

use super::text::Scratch;
use super::{Projection, SampleRow, Stop};
use crate::table::account::Account;
use crate::table::axis::{Axis, Domain, Step};
use crate::text::trimmed;

/// This follows the text of a piece, so that a scanner can load whole words from any cell.
const PADDING: [u8; 64] = [0; 64];

#[derive(Default)]
pub struct Cells {
    /// What the cells point into. It is less than 4 GiB.
    pub text: Vec<u8>,
    /// They stand at their indexes in the table. Those that were not asked for are empty.
    pub columns: Vec<Column>,
    /// For each row, how many lines of this piece stand before it.
    pub lines: Vec<u32>,
    /// The lines that the piece takes up.
    pub line_count: u64,
    /// How many bytes of `text` are lines of the input, as they stood.
    pub input_length: usize,
    /// What became of the rows that are no longer among the cells.
    pub account: Account<u32>,
    /// The rows that are too short or too long, in order.
    pub misshapen: Vec<Misshapen>,
    /// The first line at which a quoted cell takes in what look like rows.
    pub first_swallowing_line: Option<u32>,
    /// The last row, if it looks like a sum of the others.
    pub total: Option<TotalRow>,
    /// Why the table does not go on after these rows.
    pub stop: Option<Stop>,
    /// How many rows the source split by its fast path.
    pub quick_rows: usize,
    pub scratch: Scratch,
}

#[derive(Default)]
pub struct Column {
    pub cells: Vec<Cell>,
    /// If it is there, it stands in place of `cells`.
    pub typed: Option<Typed>,
    /// The column as an Arrow source gave it, with one value for each line.
    pub original: Option<(FieldRef, ArrayRef)>,
}

#[derive(Clone, Copy)]
pub struct Cell {
    pub start: u32,
    pub end: u32,
    pub storage: Storage,
}

/// How the source holds a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Storage {
    Text,
    /// It holds a number or a time, whose text is therefore a plain decimal or ISO.
    Typed,
    /// The row ends before it.
    Missing,
}

/// A column of positions on an axis of its own, which need not pass through text.
#[derive(Clone)]
pub struct Typed {
    pub axis: Axis,
    pub units: ScalarBuffer<i64>,
    pub nulls: Option<NullBuffer>,
}

#[derive(Clone, Copy)]
pub struct Misshapen {
    pub line: u32,
    pub cells: usize,
    /// Whether no cell can be trusted to be in its column. Otherwise the last ones are just missing.
    pub is_shifted: bool,
}

pub struct TotalRow {
    pub line: u32,
    /// The word that begins it, such as `Total`.
    pub label: String,
}

impl Cell {
    pub const MISSING: Cell = Cell { start: 0, end: 0, storage: Storage::Missing };

    #[inline(always)]
    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Cells {
    pub fn of_sample(sample: &[SampleRow], projection: &Projection) -> Self {
        let mut cells = Self::default();
        cells.reset(projection);
        for (line, row) in (0..).zip(sample) {
            cells.lines.push(line);
            for column in projection.all() {
                let text = row.cells.get(column).map_or("", String::as_str);
                cells.push(column, text.as_bytes(), row.storage(column));
            }
        }
        cells.seal();
        cells
    }

    /// Leaves no rows, but keeps the memory. The text is left to be overwritten or cleared.
    pub fn reset(&mut self, projection: &Projection) {
        let width = projection.all().max().map_or(0, |last| last + 1);
        self.columns.resize_with(width, Column::default);
        for index in projection.all() {
            let column = &mut self.columns[index];
            column.cells.clear();
            column.typed = None;
            column.original = None;
        }
        self.lines.clear();
        self.line_count = 0;
        self.input_length = 0;
        self.account = Account::default();
        self.misshapen.clear();
        self.first_swallowing_line = None;
        self.total = None;
        self.stop = None;
        self.quick_rows = 0;
    }

    /// Ends the text. A piece must be sealed before it is scanned.
    pub fn seal(&mut self) {
        self.text.extend(PADDING);
    }

    pub fn push(&mut self, column: usize, text: &[u8], storage: Storage) {
        let start = self.text.len() as u32;
        self.text.extend_from_slice(text);
        self.columns[column].cells.push(Cell { start, end: self.text.len() as u32, storage });
    }

    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// The text of a cell. That of a typed cell is written to `buffer`.
    #[inline]
    pub fn bytes<'a>(&'a self, column: usize, row: usize, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        let column = &self.columns[column];
        let Some(typed) = &column.typed else { return &self.text[column.cells[row].bytes()] };
        buffer.clear();
        if !typed.is_null(row) {
            write_typed(&typed.axis, typed.units[row].into(), buffer);
        }
        buffer
    }

    /// The text of a cell, without the blanks around it.
    pub fn trimmed(&self, column: usize, row: usize) -> Cow<'_, str> {
        if self.columns[column].typed.is_some() {
            return String::from_utf8_lossy(self.bytes(column, row, &mut Vec::new())).into_owned().into();
        }
        trimmed(&self.text[self.columns[column].cells[row].bytes()])
    }

    #[inline]
    pub fn storage(&self, column: usize, row: usize) -> Storage {
        let column = &self.columns[column];
        if column.typed.is_some() { Storage::Typed } else { column.cells[row].storage }
    }

    pub fn misshapen_at(&self, row: usize) -> Option<Misshapen> {
        let index = self.misshapen.binary_search_by_key(&self.lines[row], |misshapen| misshapen.line).ok()?;
        Some(self.misshapen[index])
    }

    /// Whether a row ends before a column that was asked for.
    pub fn lacks_a_cell(&self, row: usize) -> bool {
        let is_missing = |cell: &Cell| cell.storage == Storage::Missing;
        self.columns.iter().any(|column| column.cells.get(row).is_some_and(is_missing))
    }

    /// Makes `copy` the rows that are not marked. Its cells point into the text of this piece.
    pub fn copy_all_but(&self, kept: &[bool], copy: &mut Cells) {
        copy.lines.clone_from(&self.lines);
        copy.columns.resize_with(self.columns.len(), Column::default);
        for (column, own) in copy.columns.iter_mut().zip(&self.columns) {
            column.cells.clone_from(&own.cells);
            column.typed.clone_from(&own.typed);
        }
        let others: Vec<bool> = kept.iter().map(|is_kept| !is_kept).collect();
        copy.retain(&others);
    }

    /// Keeps the first rows.
    pub fn truncate(&mut self, rows: usize) {
        let kept: Vec<bool> = (0..self.rows()).map(|row| row < rows).collect();
        self.retain(&kept);
    }

    /// Keeps the rows that are marked.
    pub fn retain(&mut self, kept: &[bool]) {
        retain(&mut self.lines, kept);
        for column in &mut self.columns {
            retain(&mut column.cells, kept);
            if let Some(typed) = &mut column.typed {
                typed.retain(kept);
            }
        }
    }
}

impl Typed {
    #[inline]
    pub fn is_null(&self, row: usize) -> bool {
        self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row))
    }

    fn retain(&mut self, kept: &[bool]) {
        let mut units = self.units.to_vec();
        retain(&mut units, kept);
        self.units = units.into();
        if let Some(nulls) = &mut self.nulls {
            let mut are_valid: Vec<bool> = nulls.iter().collect();
            retain(&mut are_valid, kept);
            *nulls = are_valid.into();
        }
    }
}

/// Writes any stored value, also one that is no position, so that it can be judged in its own row.
#[inline]
pub fn write_typed(axis: &Axis, units: i128, out: &mut Vec<u8>) {
    if axis.domain == Domain::Number {
        return axis.write(units, out);
    }
    // Databases store an infinite time as the largest value that its type has.
    let infinity = if axis.step == Step::Day { i32::MAX.into() } else { i128::from(i64::MAX) };
    let is_infinite = axis.domain == Domain::Calendar && units.abs() == infinity;
    if axis.domain == Domain::Calendar && !is_infinite {
        return axis.write(units, out);
    }
    if units < 0 {
        out.push(b'-');
    }
    if is_infinite {
        out.extend(b"infinity");
    } else {
        axis.write(units.abs(), out);
    }
}

/// Keeps the values that are marked. It has no branch on `kept`, which seldom follows a pattern.
pub fn retain<T: Copy>(values: &mut Vec<T>, kept: &[bool]) {
    let mut length = 0;
    for (index, &is_kept) in kept.iter().enumerate().take(values.len()) {
        values[length] = values[index];
        length += usize::from(is_kept);
    }
    values.truncate(length);
}
