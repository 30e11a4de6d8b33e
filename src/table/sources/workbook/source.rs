//! Gives the rows of one table of a sheet, a piece at a time.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashSet;

use super::grid::Grid;
use super::value::CellType;
use crate::table::account::Reason;
use crate::table::error::Result;
use crate::table::sources::cells::TotalRow;
use crate::table::sources::{
    Cells, Decode, Preview, Projection, Source, SourceError, Stop, Storage, TableHeader,
};

const ROWS_IN_PIECE: usize = 4096;

/// The rows of data of one table.
pub struct SheetTable {
    grid: Grid,
    indexes: Range<usize>,
    /// The columns in which some date has a time of day. In these, a bare date stands for its midnight.
    timed_columns: HashSet<usize>,
    /// The word that makes the last row look like a row of sums.
    total_label: Option<String>,
    next_header: Option<TableHeader>,
}

impl SheetTable {
    pub fn new(
        grid: Grid,
        indexes: Range<usize>,
        total_label: Option<String>,
        next_header: Option<TableHeader>,
    ) -> Self {
        let mut timed_columns = HashSet::new();
        for cell in indexes.clone().flat_map(|index| grid.row(index)) {
            if cell.value.cell_type == CellType::DateAndTime {
                timed_columns.insert(cell.column());
            }
        }
        Self { grid, indexes, timed_columns, total_label, next_header }
    }

    /// The first `width` cells of the row that has this number.
    pub fn row_numbered(&self, number: u64, width: usize) -> Vec<(String, Storage)> {
        let index = self.grid.index_of(number);
        let cells = (0..width).map(|column| self.cell(index, column, &self.timed_columns));
        cells.map(|(text, storage)| (text.into_owned(), storage)).collect()
    }

    fn cell(&self, index: usize, column: usize, timed_columns: &HashSet<usize>) -> (Cow<'_, str>, Storage) {
        let Some(value) = self.grid.value(index, column) else { return ("".into(), Storage::Text) };
        if value.cell_type == CellType::DateOrMidnight && timed_columns.contains(&column) {
            return (format!("{}T00:00:00", value.text).into(), value.storage());
        }
        (Cow::Borrowed(&value.text), value.storage())
    }

    fn fill(&self, piece: &SheetRows, names: &[String], projection: &Projection, cells: &mut Cells) {
        // Beside a column of times on the same line, a column of nothing but midnights holds times too.
        let mut timed_columns = self.timed_columns.clone();
        if projection.positions.iter().any(|column| timed_columns.contains(column)) {
            timed_columns.extend(&projection.positions);
        }
        cells.text.clear();
        for index in piece.indexes.clone() {
            if self.repeats_header(index, names) {
                continue;
            }
            let line = piece.line_of(self.grid.number(index));
            let mut values = projection.all().filter_map(|column| self.grid.value(index, column));
            if values.any(|value| value.cell_type == CellType::Uncomputed) {
                cells.stop = Some(Stop::Broken { line, cause: SourceError::UncomputedFormula });
                return;
            }
            cells.lines.push(line);
            for column in projection.all() {
                let (text, storage) = self.cell(index, column, &timed_columns);
                cells.push(column, text.as_bytes(), storage);
            }
        }

        let is_last_piece = piece.indexes.end == self.indexes.end;
        if !is_last_piece {
            return;
        }
        if let Some(label) = &self.total_label
            && let Some(&line) = cells.lines.last()
        {
            cells.total = Some(TotalRow { line, label: label.clone() });
        }
        if let Some(header) = &self.next_header {
            let later_rows = (self.grid.height() - self.indexes.end) as u64;
            let first = piece.line_of(self.grid.number(self.indexes.end));
            cells.account.report(Reason::InLaterTable, later_rows, || first);
            let line = piece.line_of(header.line);
            cells.stop = Some(Stop::NextTable { line, offset: 0, names: header.names.clone() });
        }
    }

    fn repeats_header(&self, index: usize, names: &[String]) -> bool {
        !names.is_empty()
            && names.iter().enumerate().all(|(column, name)| {
                let text = self.grid.value(index, column).map_or("", |value| &value.text);
                text.eq_ignore_ascii_case(name)
            })
    }
}

struct SheetRows {
    indexes: Range<usize>,
    /// The number of the row that the lines of the piece count from. That row may be blank.
    first_number: u64,
}

impl SheetRows {
    fn line_of(&self, number: u64) -> u32 {
        (number - self.first_number) as u32
    }
}

pub struct SheetSource {
    table: Arc<SheetTable>,
    names: Arc<[String]>,
    /// Where the next piece begins, as an index and as a number.
    next_index: usize,
    next_number: u64,
    /// Even a table with no rows gives one piece, which says whether another table follows.
    has_ended: bool,
}

impl SheetSource {
    pub fn new(table: SheetTable, preview: &Preview) -> Self {
        Self {
            next_index: table.indexes.start,
            next_number: preview.first_line,
            has_ended: false,
            names: preview.names.clone().into(),
            table: Arc::new(table),
        }
    }
}

impl Source for SheetSource {
    fn next(&mut self, projection: &Projection, cells: &mut Cells) -> Result<Option<Decode>> {
        if self.has_ended {
            return Ok(None);
        }
        let end = self.table.indexes.end.min(self.next_index + ROWS_IN_PIECE);
        let piece = SheetRows { indexes: self.next_index..end, first_number: self.next_number };
        if !piece.indexes.is_empty() {
            self.next_number = self.table.grid.number(end - 1) + 1;
        }
        self.next_index = end;
        self.has_ended = end == self.table.indexes.end;
        cells.line_count = self.next_number - piece.first_number;

        let table = self.table.clone();
        let names = self.names.clone();
        let projection = projection.clone();
        Ok(Some(Box::new(move |cells| {
            table.fill(&piece, &names, &projection, cells);
            Ok(())
        })))
    }
}
