//! The filled cells of a sheet, row by row.
//!
//! A row has a *number*, which the sheet shows, and an *index*, which counts only the rows that are not
//! blank. If rows 3, 4 and 7 are filled, their indexes are 0, 1 and 2.

use std::ops::Range;

use hashbrown::HashSet;

use super::value::CellValue;

/// Both count from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellPosition {
    row: u32,
    pub column: u32,
}

impl From<(u32, u32)> for CellPosition {
    fn from((row, column): (u32, u32)) -> Self {
        Self { row, column }
    }
}

#[derive(Clone)]
pub struct GridCell {
    pub position: CellPosition,
    pub value: CellValue,
}

impl GridCell {
    pub fn new(position: impl Into<CellPosition>, value: CellValue) -> Self {
        Self { position: position.into(), value }
    }

    pub fn column(&self) -> usize {
        self.position.column as usize
    }

    fn row_number(&self) -> u64 {
        u64::from(self.position.row) + 1
    }
}

pub struct Grid {
    /// They are sorted by row, and then by column.
    cells: Vec<GridCell>,
    /// For each index, where the cells of that row are.
    rows: Vec<Range<usize>>,
    /// The columns that hold anything, in order.
    pub used_columns: Vec<usize>,
}

impl Grid {
    pub fn new(mut cells: Vec<GridCell>) -> Self {
        // The cells are nearly always in order, and even then a sort would allocate.
        if !cells.is_sorted_by_key(|cell| cell.position) {
            cells.sort_by_key(|cell| cell.position);
        }
        let mut rows = Vec::new();
        let mut start = 0;
        for row in cells.chunk_by(|a, b| a.row_number() == b.row_number()) {
            rows.push(start..start + row.len());
            start += row.len();
        }
        let used_columns: HashSet<usize> = cells.iter().map(GridCell::column).collect();
        let mut used_columns = Vec::from_iter(used_columns);
        used_columns.sort_unstable();
        Self { cells, rows, used_columns }
    }

    /// The number of rows that are not blank.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn row(&self, index: usize) -> &[GridCell] {
        &self.cells[self.rows[index].clone()]
    }

    pub fn number(&self, index: usize) -> u64 {
        self.row(index)[0].row_number()
    }

    /// The index of the first row that has this number or a higher one.
    pub fn index_of(&self, number: u64) -> usize {
        self.rows.partition_point(|row| self.cells[row.start].row_number() < number)
    }

    pub fn value(&self, index: usize, column: usize) -> Option<&CellValue> {
        let row = self.row(index);
        let found = row.binary_search_by_key(&column, GridCell::column).ok()?;
        Some(&row[found].value)
    }

    /// Whether blank rows stand between a row and the filled one before it.
    pub fn follows_gap(&self, index: usize) -> bool {
        index > 0 && self.number(index - 1) + 1 < self.number(index)
    }
}
