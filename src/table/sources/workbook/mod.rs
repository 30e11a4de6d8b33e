//! Workbooks: xlsx, xlsb, xls and ods.

mod book;
mod grid;
mod sheet;
mod value;

use std::fs::File;

use anyhow::{Result, bail, ensure};
use calamine::{Sheet, SheetVisible};

use super::{Hints, Line, Preview, Table, names};
use crate::table::note::Notes;
use crate::text::prose::cut_short;
use crate::text::quoted;
use book::Book;
use grid::Grid;

const SHEETS_LISTED: usize = 40;

pub fn open(file: File, name: &str, hints: &Hints, notes: &Notes) -> Result<Table> {
    let mut book = Book::open(file, name)?;
    let (sheet, others) = match &hints.sheet {
        Some(asked) => (called(book.sheets(), asked)?, Vec::new()),
        None => first_with_cells(&mut book)?,
    };
    let (grid, name) = (Grid::new(book.entries(&sheet.name, usize::MAX)?), quoted(&sheet.name));
    drop(book);
    ensure!(grid.height() > 0, "sheet {name} is empty");
    let (head, source) = sheet::open(grid, &format!("sheet {name}, row"), hints, notes)?;
    if !others.is_empty() {
        let choice = format!("--sheet chooses another: {}", list(&others));
        // Notes stand only beside a result, and the first sheet may be a mere cover.
        ensure!(!is_prose(&head, hints), "sheet {name} holds no table of numbers or times; {choice}");
        ensure!(
            hints.is_met_by(&head.names),
            "sheet {name} lacks a column that is named, for it has {}; {choice}",
            names::list(&head.names)
        );
        notes.add(format!("reading sheet {name}; {choice}"));
    }
    Ok((head, source))
}

fn is_prose(head: &Preview, hints: &Hints) -> bool {
    let has_digits = head.sample.iter().flat_map(Line::words).any(|word| word.contains(char::is_numeric));
    let is_one_column = head.names.iter().filter(|name| !name.is_empty()).count() < 2
        && head.sample.iter().all(|line| line.filled() < 2);
    is_one_column && hints.is_pair || !has_digits && (is_one_column || !head.sample.is_empty())
}

fn called(mut sheets: Vec<Sheet>, asked: &str) -> Result<Sheet> {
    let names: Vec<String> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    match names.iter().position(|name| name == asked).or(names::called(&names, asked).first().copied()) {
        Some(index) => Ok(sheets.swap_remove(index)),
        None => bail!("there is no sheet {}; the sheets are {}", quoted(asked), list(&sheets)),
    }
}

/// The first that is visible, and all the others.
fn first_with_cells(book: &mut Book) -> Result<(Sheet, Vec<Sheet>)> {
    let mut filled = Vec::new();
    for sheet in book.sheets() {
        filled.extend((!book.entries(&sheet.name, 1)?.is_empty()).then_some(sheet));
    }
    match filled.iter().position(|sheet| sheet.visible == SheetVisible::Visible) {
        Some(index) => Ok((filled.remove(index), filled)),
        None if filled.is_empty() => bail!("the input is empty: no sheet has any cells"),
        None => bail!("no visible sheet has any cells; --sheet chooses another: {}", list(&filled)),
    }
}

fn list(sheets: &[Sheet]) -> String {
    let show = |sheet: &Sheet| {
        quoted(&sheet.name) + if sheet.visible == SheetVisible::Visible { "" } else { " (hidden)" }
    };
    cut_short(sheets.iter(), show, SHEETS_LISTED, "other")
}
