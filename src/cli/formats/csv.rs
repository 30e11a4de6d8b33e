//! CSV that no spreadsheet runs as a formula.

use std::io::Write;

use anyhow::Result;

use super::{Report, RowWriter, separate, write_header};
use crate::table::Value;
use crate::text::escape::printable;

pub fn write(report: &Report, out: &mut (impl Write + Send)) -> Result<()> {
    let mut writer = Csv { is_for_terminal: report.is_for_terminal };
    write_header(&report.column_names(), &mut writer, out)?;
    report.write_rows(&mut writer, out)
}

struct Csv {
    is_for_terminal: bool,
}

impl RowWriter for Csv {
    fn text(&mut self, column: usize, text: &str, out: &mut Vec<u8>) {
        separate(column, b',', out);
        if self.is_for_terminal {
            write_escaped(&printable(text), out);
        } else {
            write_escaped(text, out);
        }
    }

    #[inline]
    fn value(&mut self, column: usize, value: Value, out: &mut Vec<u8>) {
        separate(column, b',', out);
        value.write(out);
    }
}

fn write_escaped(text: &str, out: &mut Vec<u8>) {
    let guard = if looks_like_a_formula(text) { "'" } else { "" };
    if text.bytes().any(|byte| matches!(byte, b',' | b';' | b'"' | b'\n' | b'\r' | b'\t')) {
        out.extend(format!("\"{guard}{}\"", text.replace('"', "\"\"")).as_bytes());
    } else {
        out.extend(guard.as_bytes());
        out.extend(text.as_bytes());
    }
}

fn looks_like_a_formula(text: &str) -> bool {
    let is_number = || text.ends_with(|last: char| last.is_ascii_digit()) && text.parse::<f64>().is_ok();
    text.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number()
}
