//! Splits a piece of text into cells.
//!
//! The quick splitter takes rows for as long as they are ordinary. Any other row is left to the tolerant
//! path in this file, which alone decides what is a comment, a bad row or the end of the table.

use std::mem::take;

use super::dialect::{Dialect, Separator};
use super::quick::{QuickPiece, QuickSplitter};
use super::record::{MAX_ROW_LENGTH, Record, SplitError, TextEnd};
use crate::table::account::Reason;
use crate::table::sources::cells::{Misshapen, TotalRow};
use crate::table::sources::{Cell, Cells, Hints, Preview, Projection, SampleRow, Stop, Storage, tables};
use crate::text::{is_blank, trimmed};

/// So many bytes below a row are looked at, to tell whether it heads another table.
pub const LENGTH_BELOW: usize = 4096;

/// What it takes to split any piece of one table. All threads share it.
pub struct Splitter {
    pub dialect: Dialect,
    pub width: usize,
    names: Vec<String>,
    hints: Hints,
    quick: Option<QuickSplitter>,
}

/// Where a row starts, counted from the start of its piece.
#[derive(Clone, Copy, Default)]
pub struct RowStart {
    pub offset: usize,
    pub line: u32,
}

impl Splitter {
    /// `data` is the text from the first row of data on.
    pub fn new(dialect: Dialect, preview: &Preview, hints: &Hints, data: &[u8]) -> Self {
        let quick =
            if hints.tuning.skips_fast_paths { None } else { QuickSplitter::new(dialect, preview, data) };
        Self { dialect, width: preview.width, names: preview.names.clone(), hints: hints.clone(), quick }
    }

    /// Splits `cells.text`, which holds whole rows. `text_below` is the start of the next piece.
    pub fn split(&self, cells: &mut Cells, projection: &Projection, text_below: &[u8]) {
        let mut text = take(&mut cells.text);
        let mut scratch = take(&mut cells.scratch);
        let quick = match &self.quick {
            Some(quick) => quick.begin_piece(&text, projection, &self.names, &mut scratch),
            None => None,
        };
        let mut piece = TolerantPiece {
            splitter: self,
            text: &text,
            projection,
            text_below,
            cells,
            record: Record::default(),
            copied_cells: Vec::new(),
            next_row: RowStart::default(),
            last_row: None,
            rows_before_blank: None,
        };
        piece.take_all_rows(quick);
        piece.look_for_total();

        let TolerantPiece { copied_cells, next_row, .. } = piece;
        cells.input_length = text.len();
        text.extend(copied_cells);
        cells.text = text;
        cells.scratch = scratch;
        cells.line_count = next_row.line.into();
    }

    fn split_record(&self, record: &mut Record, text: &[u8]) -> Result<(), SplitError> {
        record.split(text, self.dialect, TextEnd::EndsRow)?;
        if self.dialect.separator == Separator::WideSpaces && record.width() < self.width {
            // A wide value may have left only one space between two cells.
            record.split(text, Dialect { separator: Separator::Spaces, ..self.dialect }, TextEnd::EndsRow)?;
        }
        if record.length > MAX_ROW_LENGTH + "\r\n".len() {
            return Err(SplitError::Incomplete);
        }
        Ok(())
    }

    /// A row such as `#1,5,9` is data if it has the table's width.
    fn is_comment(&self, record: &Record) -> bool {
        if !record.looks_like_comment {
            return false;
        }
        if !self.dialect.syntax.data_may_look_like_comments || record.width() != self.width {
            return true;
        }
        if self.dialect.separator.is_byte() && self.width > 1 {
            return false;
        }
        // Without separators, prose can have the table's width by chance.
        let first_cell = record.cell(0).unwrap_or_default();
        matches!(first_cell, [b'#'] | [b'#', b' ' | b'#', ..] | [b'`', b'`', b'`', ..])
    }

    /// Joining files leaves their headers among the rows.
    fn repeats_header(&self, record: &Record) -> bool {
        record.width() == self.names.len()
            && record.cells().zip(&self.names).all(|(cell, name)| {
                trimmed(cell).trim_matches(|c| is_blank(c) || c == '"').eq_ignore_ascii_case(name)
            })
    }

    /// Whether the cells of a row cannot be trusted to be in their columns.
    fn is_shifted(&self, record: &Record) -> bool {
        if self.dialect.syntax.has_ragged_rows {
            return false;
        }
        let has_extra_cells = record.cells().skip(self.width).any(|cell| !cell.is_empty());
        // Between aligned columns, a missing cell moves those after it to the left.
        let may_lack_inner_cell = record.width() < self.width && self.dialect.separator.is_aligned();
        has_extra_cells || may_lack_inner_cell
    }

    /// Whether the text of one row would make several rows of data if its quotes were ignored.
    fn swallows_rows(&self, text: &[u8], position_column: usize) -> bool {
        let mut dialect = self.dialect;
        dialect.syntax.has_quotes = false;
        let mut record = Record::default();
        let mut rows = 0;
        for line in text.split(|byte| b"\r\n".contains(byte)) {
            if record.split(line, dialect, TextEnd::EndsRow).is_ok()
                && record.width() >= self.width
                && let Some(cell) = record.cell(position_column)
                && self.hints.options.type_of(trimmed(cell).trim_matches('"')).is_some()
            {
                rows += 1;
            }
        }
        rows > 1
    }
}

/// How many lines of a text hold more than blanks and separators.
pub fn filled_lines(text: &[u8]) -> u64 {
    let is_filled = |line: &&[u8]| line.iter().any(|byte| !b" \t,;|".contains(byte));
    text.split(|byte| b"\r\n".contains(byte)).filter(is_filled).count() as u64
}

/// One piece, while it is being split.
struct TolerantPiece<'a> {
    splitter: &'a Splitter,
    text: &'a [u8],
    projection: &'a Projection,
    text_below: &'a [u8],
    cells: &'a mut Cells,
    /// The row in hand.
    record: Record,
    /// The cells that this path took, without their quotes. They are appended to the text at the end.
    copied_cells: Vec<u8>,
    next_row: RowStart,
    /// The last row that was added to the cells.
    last_row: Option<RowStart>,
    /// After a blank row, and for as long as another table's header may still follow it, this is the
    /// number of rows that were added before it.
    rows_before_blank: Option<usize>,
}

impl TolerantPiece<'_> {
    fn take_all_rows(&mut self, mut quick: Option<QuickPiece>) {
        loop {
            if self.rows_before_blank.is_none()
                && let Some(quick) = &mut quick
                && let Some(taken) = quick.take_rows(self.next_row, self.cells)
            {
                self.last_row = Some(taken.last_row);
                self.next_row = taken.next_row;
            }
            if self.next_row.offset == self.text.len() {
                return;
            }
            if let Err(stop) = self.take_row() {
                self.cells.stop = Some(stop);
                return;
            }
        }
    }

    /// Adds the next row to the cells, or passes over it, or says why the table stops at it.
    fn take_row(&mut self) -> Result<(), Stop> {
        let splitter = self.splitter;
        let start = self.next_row;
        if let Err(error) = splitter.split_record(&mut self.record, &self.text[start.offset..]) {
            return Err(Stop::Broken { line: start.line, cause: error.cause() });
        }
        self.next_row.offset += self.record.length;
        self.next_row.line += self.record.line_count as u32;

        if self.record.is_blank() {
            if splitter.width > 1 && splitter.dialect.syntax.has_further_tables {
                self.rows_before_blank.get_or_insert(self.cells.rows());
            }
            return Ok(());
        }
        if splitter.repeats_header(&self.record) {
            return Ok(());
        }
        if splitter.is_comment(&self.record) {
            self.cells.account.report(Reason::Comment, 1, || start.line);
            return Ok(());
        }
        self.check_for_next_table(start)?;
        self.check_shape(start);
        self.add_row(start);
        Ok(())
    }

    /// Stops the table if the row in hand follows a blank row, and is the header of another table.
    fn check_for_next_table(&mut self, start: RowStart) -> Result<(), Stop> {
        let Some(rows_before_blank) = self.rows_before_blank else { return Ok(()) };
        let Splitter { names, hints, .. } = self.splitter;
        let row = self.record.to_sample_row(&hints.options);
        let titles = self.cells.rows() - rows_before_blank;
        if tables::is_new_header(&row, names, hints) && tables::heads(&row, &self.rows_below(), names) {
            let first = self.cells.lines.get(rows_before_blank).copied().unwrap_or(start.line);
            let rows = titles as u64 + filled_lines(&self.text[start.offset..]);
            self.cells.account.report(Reason::InLaterTable, rows, || first);
            // The rows since the blank one were the titles of the next table, and are taken out again.
            self.cells.truncate(rows_before_blank);
            self.next_row.line = self.cells.lines.last().map_or(0, |last| last + 1);
            return Err(Stop::NextTable { line: start.line, offset: start.offset, names: row.cells });
        }
        if !tables::is_title(&row) || titles >= tables::MAX_TITLES {
            self.rows_before_blank = None;
        }
        Ok(())
    }

    /// The rows that begin just below the row in hand. The last may be cut off.
    fn rows_below(&self) -> Vec<SampleRow> {
        let below = self.text[self.next_row.offset..].iter().chain(self.text_below);
        let text: Vec<u8> = below.take(LENGTH_BELOW).copied().collect();
        let mut rest = &text[..];
        let mut record = Record::default();
        let mut rows = Vec::new();
        // A quote that is cut off must not hide its row.
        while !rest.is_empty() {
            if self.splitter.split_record(&mut record, rest).is_err() {
                rows.push(SampleRow::new(0, vec!["\"".into()], &self.splitter.hints.options));
                break;
            }
            rows.push(record.to_sample_row(&self.splitter.hints.options));
            rest = &rest[record.length..];
        }
        rows
    }

    /// Records it if the row in hand is too short or too long, or seems to swallow other rows.
    fn check_shape(&mut self, start: RowStart) {
        let width = self.record.width();
        let is_shifted = self.splitter.is_shifted(&self.record);
        if is_shifted || width < self.splitter.width {
            self.cells.misshapen.push(Misshapen { line: start.line, cells: width, is_shifted });
        }
        if self.record.line_count > 1 && self.cells.first_swallowing_line.is_none() {
            let text = &self.text[start.offset..self.next_row.offset];
            if self.splitter.swallows_rows(text, self.projection.position_column()) {
                self.cells.first_swallowing_line = Some(start.line);
            }
        }
    }

    fn add_row(&mut self, start: RowStart) {
        self.cells.lines.push(start.line);
        for column in self.projection.all() {
            let cell = match self.record.cell(column) {
                Some(bytes) => {
                    let start = (self.text.len() + self.copied_cells.len()) as u32;
                    self.copied_cells.extend_from_slice(bytes);
                    Cell { start, end: start + bytes.len() as u32, storage: Storage::Text }
                }
                None => Cell::MISSING,
            };
            self.cells.columns[column].cells.push(cell);
        }
        self.last_row = Some(start);
    }

    /// Records it if the last row looks like a row of sums.
    fn look_for_total(&mut self) {
        if let Some(last_row) = self.last_row
            && self.splitter.split_record(&mut self.record, &self.text[last_row.offset..]).is_ok()
            && let Some(label) = self.record.to_sample_row(&self.splitter.hints.options).total_label()
        {
            self.cells.total = Some(TotalRow { line: last_row.line, label });
        }
    }
}
