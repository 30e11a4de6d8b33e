//! CSV that no spreadsheet runs as a formula.

use std::io::{self, Write};

use super::Report;
use crate::table::views::Value;
use crate::text::escape::printable;

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let cell = |column: usize, value: Value, text: &mut Vec<u8>| {
        text.extend((column > 0).then_some(b','));
        match value {
            Value::Text(name) if report.is_for_terminal => write_text(&printable(name), text),
            Value::Text(name) => write_text(name, text),
            _ => value.write(report.counts, text),
        }
    };
    let mut header = Vec::new();
    report
        .headings()
        .iter()
        .enumerate()
        .for_each(|(column, heading)| cell(column, Value::Text(&heading.name), &mut header));
    header.push(b'\n');
    out.write_all(&header)?;
    report.write_rows(out, cell, |text| text.push(b'\n'))
}

fn write_text(text: &str, out: &mut Vec<u8>) {
    let is_number = || text.ends_with(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok();
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number() { "'" } else { "" };
    if text.contains([',', ';', '"', '\n', '\r', '\t']) {
        out.extend(format!("\"{guard}{}\"", text.replace('"', "\"\"")).bytes());
    } else {
        out.extend(guard.bytes().chain(text.bytes()));
    }
}
