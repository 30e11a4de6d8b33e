//! Workbooks: xlsx, xlsb, xls and ods.
//!
//! This file chooses a sheet of the `book`. The `value` of each of its filled cells is read into a
//! `grid`, and `sheet` finds a table in that, whose rows the `source` gives.

mod archive;
mod book;
mod formulas;
mod grid;
mod ods;
mod sheet;
mod source;
mod value;

use std::fs::File;

use super::{Hints, Preview, SampleRow, SheetName, SourceError, SourceNote, Table, names};
use crate::table::error::Result;
use crate::table::monitor::Monitor;
use crate::table::note::Notes;
use crate::table::place::{Numbering, RowNoun};
use book::{Book, Portion};
use grid::Grid;

pub fn open(file: File, hints: &Hints, monitor: &Monitor, notes: &Notes) -> Result<Table> {
    let mut book = Book::open(file, monitor)?;
    let SheetChoice { sheet, others } = match &hints.sheet {
        Some(asked) => choose_by_name(book.sheets(), asked)?,
        None => choose_first_with_cells(&mut book)?,
    };
    let grid = Grid::new(book.filled_cells(&sheet, Portion::Whole)?);
    // The book may hold all its sheets in memory.
    drop(book);
    if grid.height() == 0 {
        return Err(SourceError::EmptySheet { sheet }.into());
    }
    let numbering = Numbering { sheet: Some(sheet.clone()), ..Numbering::by(RowNoun::Row) };
    let table = sheet::open(grid, &numbering, hints, monitor, notes)?;
    if others.is_empty() {
        return Ok(table);
    }

    // The first sheet may be a mere cover. Notes are not shown beside an error, so if reading this sheet
    // is bound to fail, the error itself has to mention the others.
    if is_prose(&table.preview, hints) {
        return Err(SourceError::SheetWithoutTable { sheet, others }.into());
    }
    if !hints.is_met_by(&table.preview.names) {
        return Err(SourceError::SheetLacksColumn { sheet, header: table.preview.names, others }.into());
    }
    notes.add(SourceNote::SheetChosen { sheet, others });
    Ok(table)
}

struct SheetChoice {
    sheet: String,
    /// The sheets that the user may have meant instead.
    others: Vec<SheetName>,
}

/// An exact match comes before one in another case.
fn choose_by_name(sheets: Vec<SheetName>, asked: &str) -> Result<SheetChoice> {
    let names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    let exact = names.iter().position(|name| name == asked);
    match exact.or_else(|| names::called(&names, asked).first().copied()) {
        Some(index) => Ok(SheetChoice { sheet: names[index].clone(), others: Vec::new() }),
        None => Err(SourceError::NoSuchSheet { asked: asked.into(), sheets }.into()),
    }
}

/// Chooses the first visible sheet that has any cells.
fn choose_first_with_cells(book: &mut Book) -> Result<SheetChoice> {
    let mut filled = Vec::new();
    for sheet in book.sheets() {
        if !book.filled_cells(&sheet.name, Portion::FirstCell)?.is_empty() {
            filled.push(sheet);
        }
    }
    if filled.is_empty() {
        return Err(SourceError::AllSheetsEmpty.into());
    }
    let Some(index) = filled.iter().position(|sheet| !sheet.is_hidden) else {
        return Err(SourceError::OnlyHiddenSheets { sheets: filled }.into());
    };
    let chosen = filled.remove(index);
    Ok(SheetChoice { sheet: chosen.name, others: filled })
}

/// Whether what was found is just text, rather than a table that could be counted.
fn is_prose(preview: &Preview, hints: &Hints) -> bool {
    let named_columns = preview.names.iter().filter(|name| !name.is_empty()).count();
    let is_one_column = named_columns < 2 && preview.sample.iter().all(|row| row.filled_count() < 2);
    if is_one_column && hints.expects_pair {
        return true;
    }
    let has_digits =
        preview.sample.iter().flat_map(SampleRow::filled_cells).any(|cell| cell.contains(char::is_numeric));
    let is_header_without_rows = !is_one_column && preview.sample.is_empty();
    !has_digits && !is_header_without_rows
}
