//! Describes the table that starts in a sample of a text or a sheet.

use super::header::{Division, HeaderSearch};
use super::sample::Sample;
use super::{Hints, Preview, SampleRow, SourceNote, TableHeader, several_tables, tables};
use crate::table::error::Result;
use crate::table::place::Numbering;
use crate::text::starts_with_number;

/// Where in a sample a table starts.
pub struct TableStart<'a> {
    sample: &'a Sample,
    hints: &'a Hints,
    /// These two are indexes into the rows of the sample.
    header: Option<usize>,
    first_data: usize,
}

impl<'a> TableStart<'a> {
    pub fn find(sample: &'a Sample, division: Division, hints: &'a Hints) -> Self {
        let search = HeaderSearch::new(sample, division, hints);
        let header = search.header();
        Self { sample, hints, header, first_data: search.first_data(header) }
    }

    /// The row at which the source is to begin, if the sample reaches it.
    pub fn first_data_row(&self) -> Option<&SampleRow> {
        self.sample.rows.get(self.first_data)
    }

    /// `next_line` is the number of the line after the sample.
    ///
    /// It fails if the sample holds several tables, and no column is named that could choose one.
    pub fn preview(&self, numbering: &Numbering, next_line: u64) -> Result<Preview> {
        if !self.hints.names_columns() {
            let tables = self.all_tables();
            if tables.len() > 1 {
                return Err(several_tables(numbering, tables, self.hints));
            }
        }
        let header = self.header.map(|index| &self.sample.rows[index]);
        let names = header.map(|row| row.cells.clone()).unwrap_or_default();
        let width = if names.is_empty() { self.sample.width() } else { names.len() };
        Ok(Preview {
            sample: self.rows_of_table(&names, width),
            names,
            width,
            numbering: numbering.clone(),
            header_line: header.map(|row| row.number),
            first_line: self.first_data_row().map_or(next_line, |row| row.number),
            follows_a_table: self.follows_a_table(),
            ..Preview::default()
        })
    }

    /// The notes on rows that are not read as data, where that may be a surprise.
    pub fn notes(&self, preview: &Preview) -> Vec<SourceNote> {
        let mut notes = Vec::new();
        let is_title = |row: &&SampleRow| {
            // With no header below it, a comment such as `#2,2` may well be a damaged row.
            let may_be_data = self.header.is_none() && row.has_position() && !row.cells[0].starts_with("# ");
            !row.is_blank() && !row.is_rule() && (!row.looks_like_comment || may_be_data)
        };
        if !preview.follows_a_table
            && let Some(title) = self.rows_above().iter().rfind(is_title)
        {
            notes.push(SourceNote::Title { numbering: preview.numbering.clone(), last_line: title.number });
        }
        if let Some(name) = preview.names.iter().find(|name| starts_with_number(name)) {
            notes.push(SourceNote::HeaderStartsWithDigit {
                numbering: preview.numbering.clone(),
                line: preview.top_line(),
                name: name.clone(),
            });
        }
        notes
    }

    /// The index of the header, or else of the first row of data.
    fn top(&self) -> usize {
        self.header.unwrap_or(self.first_data)
    }

    fn rows_above(&self) -> &[SampleRow] {
        &self.sample.rows[..self.top()]
    }

    /// The rows from the first data to the next table, without blank ones and comments.
    fn rows_of_table(&self, names: &[String], width: usize) -> Vec<SampleRow> {
        let below = &self.sample.rows[self.first_data..];
        let end = tables::next_header(below, names, self.hints).unwrap_or(below.len());
        let mut rows = Vec::new();
        for row in &below[..end] {
            let may_be_data = self.hints.syntax.data_may_look_like_comments && row.width() == width;
            let is_comment = row.looks_like_comment && !may_be_data;
            if !row.is_blank() && !is_comment {
                rows.push(row.clone());
            }
        }
        rows
    }

    /// Whether the rows above hold a header with data directly under it.
    fn follows_a_table(&self) -> bool {
        let rows = self.rows_above();
        rows.iter().zip(rows.iter().skip(1)).any(|(row, next)| {
            next.is_data() && next.number == row.number + 1 && tables::is_new_header(row, &[], self.hints)
        })
    }

    /// This table, and those below it in the sample.
    fn all_tables(&self) -> Vec<TableHeader> {
        let mut found = Vec::new();
        let mut rest = &self.sample.rows[self.top()..];
        while let [top, below @ ..] = rest {
            found.push(TableHeader { line: top.number, names: top.cells.clone() });
            let Some(next) = tables::next_header(below, &top.cells, self.hints) else { break };
            rest = &below[next..];
        }
        found
    }
}
