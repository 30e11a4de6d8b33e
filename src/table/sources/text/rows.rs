//! Splits a piece of text into cells. This is the tolerant path, which takes any row.

use super::quick::QuickSplitter;
use super::split::{Dialect, MAX_ROW, Record, Separator, Unsplit};
use crate::table::sources::cells::Misshapen;
use crate::table::sources::{Cell, Cells, Hints, Preview, Stop, Storage, tables};
use crate::text::{is_blank, trimmed};

pub struct Splitter {
    pub dialect: Dialect,
    pub width: usize,
    names: Vec<String>,
    hints: Hints,
    quick: Option<QuickSplitter>,
}

/// How far a piece has been split.
#[derive(Clone, Copy, Default)]
pub struct RowStart {
    pub offset: usize,
    pub line: u32,
}

impl Splitter {
    /// `data` is the text from the first row of data on.
    pub fn new(dialect: Dialect, head: &Preview, hints: &Hints, data: &[u8]) -> Self {
        let quick = QuickSplitter::new(dialect, head, data).filter(|_| !hints.is_tolerant_only);
        Self { dialect, width: head.width, names: head.names.clone(), hints: hints.clone(), quick }
    }

    /// Splits `cells.text`, which holds whole rows.
    pub fn split(&self, cells: &mut Cells, wanted: &[usize], is_last: bool) {
        let mut text = std::mem::take(&mut cells.text);
        let mut quick = self.quick.as_ref().and_then(|quick| quick.scan(&text, wanted, &self.names));
        let (mut at, mut record, mut unquoted) = (RowStart::default(), Record::default(), Vec::new());
        // After a blank row: how many rows stood before it. Titles and another header may follow.
        let mut gap: Option<usize> = None;
        let mut last_row = None;
        loop {
            if let (Some(quick), None) = (&mut quick, gap) {
                last_row = quick.take_rows(&mut at, cells).or(last_row);
            }
            if at.offset == text.len() {
                break;
            }
            let this = at;
            if let Err(why) = self.split_record(&mut record, &text[this.offset..]) {
                cells.stop = Some(Stop::Broken { line: this.line, why: why.words() });
                break;
            }
            at = RowStart { offset: this.offset + record.length, line: this.line + record.lines as u32 };
            if record.is_blank() {
                gap = gap.or(Some(cells.rows())).filter(|_| self.width > 1 && !self.dialect.is_bed);
                continue;
            }
            if self.is_comment(&record) || self.repeats_header(&record) {
                continue;
            }
            if let Some(rows) = gap.take() {
                let line = record.line(0, &self.hints.spelling);
                let is_followed = !is_last || text[at.offset..].iter().any(u8::is_ascii_alphanumeric);
                if is_followed && tables::is_header(&line, &self.names, &self.hints) {
                    cells.retain(&vec![true; rows]);
                    cells.stop =
                        Some(Stop::NextTable { line: this.line, offset: this.offset, names: line.cells });
                    at.line = cells.lines.last().map_or(0, |last| last + 1);
                    break;
                }
                gap = Some(rows)
                    .filter(|_| tables::is_title(&line) && cells.rows() < rows + tables::MAX_TITLES);
            }
            self.check_shape(&record, &text[this.offset..at.offset], this.line, wanted[0], cells);
            cells.lines.push(this.line);
            for &column in wanted {
                let start = (text.len() + unquoted.len()) as u32;
                let cell = record.cell(column).inspect(|cell| unquoted.extend_from_slice(cell));
                let cell =
                    cell.map(|cell| Cell { start, end: start + cell.len() as u32, form: Storage::Text });
                cells.columns[column].cells.push(cell.unwrap_or(Cell::MISSING));
            }
            last_row = Some(this);
        }
        drop(quick);
        if let Some(last) =
            last_row.filter(|last| self.split_record(&mut record, &text[last.offset..]).is_ok())
        {
            cells.total = record.line(0, &self.hints.spelling).total().map(|label| (last.line, label));
        }
        text.append(&mut unquoted);
        (cells.text, cells.line_count) = (text, at.line.into());
    }

    fn split_record(&self, record: &mut Record, text: &[u8]) -> Result<(), Unsplit> {
        record.split(text, self.dialect, true)?;
        if self.dialect.separator == Separator::WideSpaces && record.cells().len() < self.width {
            // A wide value has left only one space.
            record.split(text, Dialect { separator: Separator::Spaces, ..self.dialect }, true)?;
        }
        if record.length > MAX_ROW + 2 { Err(Unsplit::Incomplete) } else { Ok(()) }
    }

    /// With the table's width, `#1,…` is data.
    fn is_comment(&self, record: &Record) -> bool {
        let first = record.cell(0).unwrap_or_default();
        let is_prose =
            first == b"#" || [&b"# "[..], b"##", b"```"].iter().any(|start| first.starts_with(start));
        let is_separated = matches!(self.dialect.separator, Separator::Byte(_)) && self.width > 1;
        record.marked
            && (self.dialect.is_bed || record.cells().len() != self.width || is_prose && !is_separated)
    }

    fn repeats_header(&self, record: &Record) -> bool {
        let same = |(cell, name): (&[u8], &String)| {
            trimmed(cell).trim_matches(|c| is_blank(c) || c == '"').eq_ignore_ascii_case(name)
        };
        record.cells().len() == self.names.len() && record.cells().zip(&self.names).all(same)
    }

    fn check_shape(&self, record: &Record, text: &[u8], line: u32, position: usize, cells: &mut Cells) {
        let count = record.cells().len();
        let is_short = count < self.width;
        // Between aligned columns, a missing cell shifts the others.
        let is_shifted = !self.dialect.is_bed
            && (record.cells().skip(self.width).any(|cell| !cell.is_empty())
                || is_short && self.dialect.separator.is_aligned());
        if is_short || is_shifted {
            cells.misshapen.push(Misshapen { line, cells: count, is_shifted });
        }
        if record.lines > 1 && cells.swallowed.is_none() {
            let (mut alone, unquoted) = (Record::default(), Dialect { is_bed: true, ..self.dialect });
            let looks_like_a_row = |line: &&[u8]| {
                alone.split(line, unquoted, true).is_ok()
                    && alone.cells().len() >= self.width
                    && alone
                        .cell(position)
                        .and_then(|cell| self.hints.spelling.type_of(trimmed(cell).trim_matches('"')))
                        .is_some()
            };
            let rows = text.split(|byte| b"\r\n".contains(byte)).filter(looks_like_a_row).count();
            cells.swallowed = (rows > 1).then_some(line);
        }
    }
}
