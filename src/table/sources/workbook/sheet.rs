//! Finds a table in a sheet, by the same rules as in text.
//!
//! The search sees only the columns that are used, because an empty margin would make a header look as
//! sparse as a title. The table that it finds then gets the columns of the sheet itself.

use super::grid::{Grid, GridCell};
use super::source::{SheetSource, SheetTable};
use crate::table::axis::ParseOptions;
use crate::table::error::Result;
use crate::table::monitor::Monitor;
use crate::table::note::Notes;
use crate::table::place::Numbering;
use crate::table::sources::header::Division;
use crate::table::sources::sample::Sample;
use crate::table::sources::start::TableStart;
use crate::table::sources::{
    Hints, Preview, SampleRow, Storage, Table, TableHeader, check_width, lone_row, rows_sampled,
    several_tables, tables,
};

/// For each row of data that a sample should have, this many rows of any sort may be looked at.
const ROWS_TRIED_PER_DATA_ROW: usize = 100;
/// This many rows can hold the start of a table: a blank row, titles, a header, a blank row and data.
const ROWS_OF_TABLE_START: usize = tables::MAX_TITLES + 4;

/// Opens the first table that has the columns asked for.
pub fn open(
    grid: Grid,
    numbering: &Numbering,
    hints: &Hints,
    monitor: &Monitor,
    notes: &Notes,
) -> Result<Table> {
    check_width(grid.used_columns.last().map_or(0, |last| last + 1))?;
    let mut passed = Vec::new();
    let mut first_index = 0;
    loop {
        let sample = sample(&grid, first_index, &hints.options, monitor)?;
        let start = TableStart::find(&sample, Division::Exact, hints);
        let mut preview = start.preview(numbering, sample.rows.last().map_or(1, |last| last.number + 1))?;
        preview.follows_a_table |= !passed.is_empty();
        let next_table = find_next_table(&grid, &preview, hints, monitor)?;

        if !hints.is_met_by(&preview.names) {
            passed.push(TableHeader::of(&preview));
            if let Some(next_table) = &next_table {
                first_index = grid.index_of(next_table.header.line);
                continue;
            }
            // If there is only one table, choosing its columns will fail, and say which is missing.
            if passed.len() > 1 {
                return Err(several_tables(numbering, passed, hints));
            }
        }
        for note in start.notes(&preview) {
            notes.add(note);
        }
        return Ok(into_table(grid, preview, next_table, hints));
    }
}

struct NextTable {
    /// The index of its first title, or else of its header.
    first_index: usize,
    header: TableHeader,
}

/// Finds the table below the one of the preview.
fn find_next_table(
    grid: &Grid,
    preview: &Preview,
    hints: &Hints,
    monitor: &Monitor,
) -> Result<Option<NextTable>> {
    for index in grid.index_of(preview.first_line)..grid.height() {
        if !grid.follows_gap(index) {
            continue;
        }
        monitor.check()?;
        let mut rows: Vec<SampleRow> =
            SampleRows::new(grid, index, &hints.options).take(ROWS_OF_TABLE_START).collect();
        // A header below rows of data belongs to a later gap.
        if let Some(found) = tables::next_header(&rows, &preview.names, hints)
            && rows[..found]
                .iter()
                .all(|row| row.is_blank() || row.looks_like_comment || tables::is_title(row))
        {
            let row = rows.swap_remove(found);
            let header = TableHeader { line: row.number, names: row.cells };
            return Ok(Some(NextTable { first_index: index, header }));
        }
    }
    Ok(None)
}

fn into_table(grid: Grid, mut preview: Preview, next_table: Option<NextTable>, hints: &Hints) -> Table {
    let end = next_table.as_ref().map_or(grid.height(), |next| next.first_index);
    let indexes = grid.index_of(preview.first_line)..end;
    let has_one_row = indexes.len() == 1;
    let total_label =
        indexes.clone().last().and_then(|last| sample_row(&grid, last, &hints.options).total_label());
    preview.width = width_in_sheet(&grid, &preview);

    let table = SheetTable::new(grid, indexes, total_label, next_table.map(|next| next.header));
    if let Some(line) = preview.header_line {
        preview.names = table.row_numbered(line, preview.width).into_iter().map(|(text, _)| text).collect();
    }
    preview.sample.truncate(rows_sampled(preview.width));
    for row in &mut preview.sample {
        *row = SampleRow::with_storage(
            row.number,
            table.row_numbered(row.number, preview.width),
            &hints.options,
        );
    }
    let source = Box::new(SheetSource::new(table, &preview));
    let table = Table { preview, source };
    if has_one_row { lone_row::transpose(table, hints) } else { table }
}

/// The number of columns of the sheet, up to the last one of the table.
fn width_in_sheet(grid: &Grid, preview: &Preview) -> usize {
    let mut used = preview.width;
    if preview.names.is_empty()
        && let Some(widest) = preview.sample.iter().map(SampleRow::width).max()
    {
        used = widest;
    }
    let last_column = grid.used_columns[used.clamp(1, grid.used_columns.len()) - 1];
    last_column + 1
}

fn sample(grid: &Grid, first_index: usize, options: &ParseOptions, monitor: &Monitor) -> Result<Sample> {
    let data_rows = rows_sampled(grid.used_columns.len());
    let mut sample = Sample::default();
    for (count, row) in
        SampleRows::new(grid, first_index, options).take(data_rows * ROWS_TRIED_PER_DATA_ROW).enumerate()
    {
        if count.is_multiple_of(data_rows) {
            monitor.check()?;
        }
        sample.push(row);
        if sample.data_count == data_rows {
            break;
        }
    }
    Ok(sample)
}

/// The cells of a row in the columns that are used, up to its last filled one.
fn sample_row(grid: &Grid, index: usize, options: &ParseOptions) -> SampleRow {
    let last_column = grid.row(index).last().map_or(0, GridCell::column);
    let mut cells = Vec::new();
    for &column in grid.used_columns.iter().take_while(|&&column| column <= last_column) {
        cells.push(match grid.value(index, column) {
            Some(value) => (value.text.to_string(), value.storage()),
            None => (String::new(), Storage::Text),
        });
    }
    SampleRow::with_storage(grid.number(index), cells, options)
}

/// Gives the rows of a sheet as text would have them: each gap is one blank row, and a row of data has
/// empty cells up to the width of its header.
struct SampleRows<'a> {
    grid: &'a Grid,
    options: &'a ParseOptions,
    index: usize,
    /// Whether the blank row for the gap before `index` has been given.
    is_gap_given: bool,
    /// The width of the latest row without a position, which may be the header.
    header_width: usize,
}

impl<'a> SampleRows<'a> {
    fn new(grid: &'a Grid, first_index: usize, options: &'a ParseOptions) -> Self {
        Self { grid, options, index: first_index, is_gap_given: false, header_width: 0 }
    }
}

impl Iterator for SampleRows<'_> {
    type Item = SampleRow;

    fn next(&mut self) -> Option<SampleRow> {
        if self.index >= self.grid.height() {
            return None;
        }
        if self.grid.follows_gap(self.index) && !self.is_gap_given {
            self.is_gap_given = true;
            return Some(SampleRow::new(self.grid.number(self.index) - 1, Vec::new(), self.options));
        }
        let mut row = sample_row(self.grid, self.index, self.options);
        if !row.has_position() {
            self.header_width = row.width();
        } else if row.width() < self.header_width {
            row.cells.resize(self.header_width, String::new());
        }
        self.index += 1;
        self.is_gap_given = false;
        Some(row)
    }
}
