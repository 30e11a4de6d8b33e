//! Aligned columns, for people: text to the left, and all else to the right.

use std::io::{self, Write};

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::{Report, RowWriter, write_header};
use crate::table::Value;
use crate::table::arrow_schema::DataType;
use crate::text::escape::printable;

/// A longer text shifts its own row, rather than widening all.
const WIDEST_TEXT: usize = 100;
const GAP: usize = 2;

/// The rows are gone through twice: first to measure them, and then to write them.
pub fn write(report: &Report, out: &mut (impl Write + Send)) -> Result<()> {
    let schema = report.answer.schema();
    let mut names = report.column_names();
    let mut columns = Vec::new();
    for (index, name) in names.iter_mut().enumerate() {
        let is_text =
            index < report.answer.group_columns() || *schema.field(index).data_type() == DataType::Utf8;
        if name == "end" && !is_text {
            *name += if report.counts.includes_ends() { " (included)" } else { " (excluded)" };
        }
        columns.push(Column { width: printable(name).width(), is_text });
    }

    let mut measurer = Measurer { columns, cell: Vec::new() };
    report.write_rows(&mut measurer, &mut io::sink())?;
    let mut aligner = Aligner { columns: measurer.columns, cell: measurer.cell };
    write_header(&names, &mut aligner, out)?;
    report.write_rows(&mut aligner, out)
}

struct Column {
    width: usize,
    is_text: bool,
}

struct Measurer {
    columns: Vec<Column>,
    cell: Vec<u8>,
}

impl Measurer {
    fn widen(&mut self, column: usize, width: usize) {
        let column = &mut self.columns[column];
        column.width = column.width.max(width);
    }
}

impl RowWriter for Measurer {
    fn text(&mut self, column: usize, text: &str, _: &mut Vec<u8>) {
        self.widen(column, printable(text).width().min(WIDEST_TEXT));
    }

    fn value(&mut self, column: usize, value: Value, _: &mut Vec<u8>) {
        self.cell.clear();
        value.write_readable(&mut self.cell);
        self.widen(column, self.cell.len());
    }
}

struct Aligner {
    columns: Vec<Column>,
    cell: Vec<u8>,
}

impl Aligner {
    /// `width` is the cell's, in characters.
    fn write_padded(&self, column: usize, cell: &[u8], width: usize, out: &mut Vec<u8>) {
        if column > 0 {
            write_spaces(GAP, out);
        }
        let padding = self.columns[column].width.saturating_sub(width);
        if self.columns[column].is_text {
            out.extend(cell);
            write_spaces(padding, out);
        } else {
            write_spaces(padding, out);
            out.extend(cell);
        }
    }
}

impl RowWriter for Aligner {
    fn text(&mut self, column: usize, text: &str, out: &mut Vec<u8>) {
        let text = printable(text);
        self.write_padded(column, text.as_bytes(), text.width(), out);
    }

    fn value(&mut self, column: usize, value: Value, out: &mut Vec<u8>) {
        self.cell.clear();
        value.write_readable(&mut self.cell);
        self.write_padded(column, &self.cell, self.cell.len(), out);
    }

    fn end_row(&mut self, out: &mut Vec<u8>) {
        while out.last() == Some(&b' ') {
            out.pop();
        }
        out.push(b'\n');
    }
}

fn write_spaces(count: usize, out: &mut Vec<u8>) {
    out.resize(out.len() + count, b' ');
}
