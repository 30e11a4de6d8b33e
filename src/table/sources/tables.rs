//! Several tables in one text or sheet. A blank row and then another header begin the next one.

use hashbrown::HashSet;

use super::{Hints, Preview, SampleRow, SourceError, TableChoice, is_placeholder};
use crate::table::error::Error;
use crate::table::place::Numbering;
use crate::text::starts_with_number;

/// This many titles may stand between the blank row and the header.
pub const MAX_TITLES: usize = 2;

/// What identifies a table in a message: its header or, if it has none, its first row.
#[derive(Clone, Debug)]
pub struct TableHeader {
    pub line: u64,
    pub names: Vec<String>,
}

impl TableHeader {
    pub fn of(preview: &Preview) -> Self {
        Self { line: preview.top_line(), names: preview.names.clone() }
    }
}

/// The error for an input with several tables, of which the hints choose none.
pub fn several_tables(numbering: &Numbering, tables: Vec<TableHeader>, hints: &Hints) -> Error {
    let choice = if hints.names_columns() {
        TableChoice::NoneFits
    } else if hints.expects_pair {
        TableChoice::ByStartAndEnd
    } else {
        TableChoice::ByColumn
    };
    SourceError::SeveralTables { numbering: numbering.clone(), tables, choice }.into()
}

/// Finds the index of the next table's header, among the rows below the header `current`.
pub fn next_header(rows: &[SampleRow], current: &[String], hints: &Hints) -> Option<usize> {
    if !hints.syntax.has_further_tables {
        return None;
    }
    (0..rows.len()).find(|&index| {
        ends_in_blank_row(&rows[..index])
            && is_new_header(&rows[index], current, hints)
            && heads(&rows[index], &rows[index + 1..], current)
    })
}

/// Whether a row could be the header of those below it. A row of data whose positions are empty could
/// not, because it leaves theirs without names.
pub fn heads(row: &SampleRow, below: &[SampleRow], current: &[String]) -> bool {
    let mut below = below.iter().filter(|next| !next.is_blank() && !repeats(next, current)).peekable();
    if below.peek().is_none() {
        return false;
    }
    // A fuller row of words is the header itself, and this one its title.
    let Some(next) = below.find(|next| next.has_position() || next.filled_count() > row.filled_count())
    else {
        return true;
    };
    // The first column may be an index, which pandas leaves without a name.
    (1..next.width()).all(|column| {
        next.value_type(column).is_none() || row.cells.get(column).is_some_and(|name| !name.is_empty())
    })
}

/// Whether the last of the rows is blank, apart from comments and a few titles.
fn ends_in_blank_row(rows: &[SampleRow]) -> bool {
    let upwards = rows.iter().rev().filter(|row| !row.looks_like_comment);
    upwards.take(MAX_TITLES + 1).find(|row| !is_title(row)).is_some_and(SampleRow::is_blank)
}

/// Whether a row is a header, rather than a bad row of data or a repeat of the header `current`.
pub fn is_new_header(row: &SampleRow, current: &[String], hints: &Hints) -> bool {
    if row.looks_like_comment || row.has_position() || row.filled_count() < 2 {
        return false;
    }
    let mut seen = HashSet::new();
    for cell in row.filled_cells() {
        let is_value = starts_with_number(cell)
            || is_placeholder(cell)
            || hints.placeholders.iter().any(|word| word == cell);
        let is_repeated = !seen.insert(cell);
        if is_value || is_repeated {
            return false;
        }
    }
    !repeats(row, current)
}

fn repeats(row: &SampleRow, header: &[String]) -> bool {
    let names = header.iter().filter(|name| !name.is_empty()).map(|name| name.to_lowercase());
    names.eq(row.filled_cells().map(str::to_lowercase))
}

/// Whether a row could be the title of a further table.
pub fn is_title(row: &SampleRow) -> bool {
    row.filled_count() == 1 && !row.has_position()
}
