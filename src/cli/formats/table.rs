//! Aligned columns, for people: text to the left, and all else to the right.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Report;
use crate::table::views::Value;
use crate::text::escape::printable;

/// A longer text shifts its own row, rather than widening all.
const WIDEST_TEXT: usize = 100;

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let names: Vec<String> =
        report.headings().iter().map(|heading| format!("{}{}", heading.name, heading.gloss)).collect();
    // The width of each column, and whether it holds text.
    let mut columns: Vec<(usize, bool)> = (0..)
        .zip(&names)
        .map(|(column, name)| (printable(name).width(), column < report.group_columns))
        .collect();
    let mut cell = Vec::new();
    let measure = |column: usize, value: Value, _: &mut Vec<u8>| {
        let (width, is_text) = (spell(value, report, &mut cell), matches!(value, Value::Text(_)));
        columns[column] =
            (columns[column].0.max(if is_text { width.min(WIDEST_TEXT) } else { width }), is_text);
    };
    report.write_rows(&mut io::sink(), measure, |_| ())?;

    let mut aligned = |column: usize, value: Value, text: &mut Vec<u8>| {
        let (width, is_text) = columns[column];
        let padding = width.saturating_sub(spell(value, report, &mut cell));
        let (before, after) = if is_text { (0, padding) } else { (padding, 0) };
        text.resize(text.len() + before + if column > 0 { 2 } else { 0 }, b' ');
        text.extend(&cell);
        text.resize(text.len() + after, b' ');
    };
    let row_end = |text: &mut Vec<u8>| {
        while text.pop_if(|byte| *byte == b' ').is_some() {}
        text.push(b'\n');
    };
    let mut header = Vec::new();
    names.iter().enumerate().for_each(|(column, name)| aligned(column, Value::Text(name), &mut header));
    row_end(&mut header);
    out.write_all(&header)?;
    report.write_rows(out, aligned, row_end)
}

/// Puts a value in `cell`, and returns its width.
fn spell(value: Value, report: &Report, cell: &mut Vec<u8>) -> usize {
    cell.clear();
    if let Value::Text(text) = value {
        let text = printable(text);
        cell.extend(text.as_bytes());
        return text.width();
    }
    value.show(report.counts, cell);
    cell.len()
}
