//! Reads a table whose only row is a list of numbers, such as `2,4,1,3`, as a table of one column.

use super::sample::MAX_DATA_ROWS;
use super::{Cells, Decode, Hints, Preview, Projection, SampleRow, Source, Table};
use crate::table::axis::{ParseOptions, ValueType};
use crate::table::error::Result;
use crate::table::place::Numbering;

/// Turns a lone row of numbers into a column, and returns any other table as it is. The table's
/// sample must hold all its rows.
pub fn transpose(mut table: Table, hints: &Hints) -> Table {
    if !hints.may_be_one_column || hints.names_columns() || !table.preview.names.is_empty() {
        return table;
    }
    let [row] = &mut table.preview.sample[..] else { return table };
    strip_brackets(row, &hints.options);
    let numbers = row.value_types().iter().filter(|&&found| found == Some(ValueType::Number)).count();
    if numbers < 2 {
        return table;
    }

    let row = std::mem::take(row);
    let preview = Preview {
        width: 1,
        sample: filled_columns(&row).take(MAX_DATA_ROWS).map(|column| row.only(column)).collect(),
        numbering: Numbering { lone_row: Some(row.number), ..table.preview.numbering },
        first_line: 1,
        doubts_points: table.preview.doubts_points,
        ..Preview::default()
    };
    Table { preview, source: Box::new(LoneRow { unread: Some(row) }) }
}

/// Takes the brackets off a list as a program prints it: `[2, 4, 1, 3]`.
fn strip_brackets(row: &mut SampleRow, options: &ParseOptions) {
    if let [first, .., last] = &mut row.cells[..]
        && first.starts_with('[')
        && last.ends_with(']')
    {
        first.remove(0);
        last.pop();
        *row = SampleRow::new(row.number, std::mem::take(&mut row.cells), options);
    }
}

fn filled_columns(row: &SampleRow) -> impl Iterator<Item = usize> {
    (0..row.cells.len()).filter(|&column| !row.cells[column].is_empty())
}

/// Gives the cells of the row as one piece.
struct LoneRow {
    unread: Option<SampleRow>,
}

impl Source for LoneRow {
    fn next(&mut self, _: &Projection, _: &mut Cells) -> Result<Option<Decode>> {
        let Some(row) = self.unread.take() else { return Ok(None) };
        Ok(Some(Box::new(move |cells| {
            cells.text.clear();
            for column in filled_columns(&row) {
                cells.lines.push(column as u32);
                cells.push(0, row.cells[column].as_bytes(), row.storage(column));
            }
            Ok(())
        })))
    }
}
