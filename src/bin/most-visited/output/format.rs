//! Writes the rows of a view as a table, CSV, JSON or bedGraph.

use std::convert::Infallible;
use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};

use anyhow::{Result, ensure};
use unicode_width::UnicodeWidthStr;

use super::escape::{csv_cell, json_string, printable};
use super::view::{Row, View};
use crate::axis::{Kind, write_whole};
use crate::count::Counts;

const BUFFER: usize = 1 << 16;
/// A longer name shifts its own rows, rather than widening all.
const WIDEST_NAME: usize = 100;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Aligned columns, for people
    Table,
    /// With a header
    Csv,
    /// An array of objects
    Json,
    /// For grouped whole numbers with excluded ends
    Bedgraph,
}

pub struct Report<'a> {
    pub counts: &'a Counts,
    pub view: &'a View<'a>,
    pub format: Format,
    pub grouped: bool,
    pub to_terminal: bool,
}

impl Report<'_> {
    /// Refuses what cannot be written, before anything is.
    pub fn check(&self) -> Result<()> {
        if self.format == Format::Bedgraph {
            let is_whole = self.counts.axis.is_whole_numbers();
            let is_open = self.counts.groups.iter().any(|group| group.has_open_end);
            ensure!(self.grouped, "--format bedgraph needs groups; give --by or --bed, or use --format csv");
            ensure!(is_whole, "--format bedgraph needs whole numbers; use --format csv");
            ensure!(!self.counts.inclusive, "--format bedgraph needs excluded ends; use --format csv");
            ensure!(!is_open, "--format bedgraph cannot hold an open end; use --format csv");
        }
        self.view.check(self.counts)
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match self.format {
            Format::Table => self.write_table(out),
            Format::Json => self.write_json(out),
            Format::Bedgraph => self.write_separated(b'\t', |name| printable(name).into(), out),
            Format::Csv => {
                writeln!(out, "{}start,end,visits", if self.grouped { "group," } else { "" })?;
                let cell =
                    |name: &str| csv_cell(&if self.to_terminal { printable(name) } else { name.into() });
                self.write_separated(b',', cell, out)
            }
        }
    }

    fn write_separated(
        &self,
        separator: u8,
        cell: impl Fn(&str) -> String,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let lead = |name: &str| format!("{}{}", cell(name), char::from(separator));
        self.write_rows(lead, out, |lead, row, text| {
            text.extend(lead);
            self.counts.axis.write(row.start, text);
            text.push(separator);
            row.end.inspect(|&end| self.counts.axis.write(end, text));
            text.push(separator);
            write_whole(row.visits, text);
            text.push(b'\n');
        })
    }

    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let quote = (self.counts.axis.kind != Kind::Number).then_some(b'"');
        let position = |position: i128, text: &mut Vec<u8>| {
            text.extend(quote);
            self.counts.axis.write(position, text);
            text.extend(quote);
        };
        let lead = |name: &str| format!("\"group\": {}, ", json_string(name));
        let mut is_first = true;
        self.write_rows(lead, out, |lead, row, text| {
            text.extend(if std::mem::take(&mut is_first) { b"[\n  {" } else { b",\n  {" });
            text.extend(lead);
            text.extend(b"\"start\": ");
            position(row.start, text);
            text.extend(b", \"end\": ");
            match row.end {
                Some(end) => position(end, text),
                None => text.extend(b"null"),
            }
            text.extend(b", \"visits\": ");
            write_whole(row.visits, text);
            text.push(b'}');
        })?;
        out.write_all(if is_first { b"[]\n" } else { b"\n]\n" })
    }

    fn write_table(&self, out: &mut impl Write) -> io::Result<()> {
        let end = if self.counts.inclusive { "end (included)" } else { "end (excluded)" };
        let mut widths = ["start".len(), end.len(), "visits".len()];
        let mut name_width = "group".len();
        let mut cell = Vec::new();
        for group in self.view.groups(self.counts) {
            let mut has_rows = false;
            let Continue(()) = self.view.rows::<Infallible>(self.counts, group, |row| {
                for (column, width) in widths.iter_mut().enumerate() {
                    *width = self.cell(row, column, &mut cell).max(*width);
                }
                has_rows = true;
                Continue(())
            });
            name_width =
                name_width.max(if has_rows { printable(&group.name).width().min(WIDEST_NAME) } else { 0 });
        }

        let lead = |name: &str| {
            let name = printable(name);
            format!("{name}{}", " ".repeat(name_width.saturating_sub(name.width()) + 2))
        };
        let group = if self.grouped { lead("group") } else { String::new() };
        let [start_width, end_width, visits_width] = widths;
        writeln!(out, "{group}{:>start_width$}  {end:>end_width$}  {:>visits_width$}", "start", "visits")?;
        self.write_rows(lead, out, |lead, row, text| {
            text.extend(lead);
            for (column, width) in widths.into_iter().enumerate() {
                let padding = width - self.cell(row, column, &mut cell) + if column > 0 { 2 } else { 0 };
                text.resize(text.len() + padding, b' ');
                text.extend(&cell);
            }
            text.push(b'\n');
        })
    }

    /// Puts the start, the end or the visits in `cell`, and returns its width.
    fn cell(&self, row: Row, column: usize, cell: &mut Vec<u8>) -> usize {
        cell.clear();
        match (column, row.end) {
            (0, _) => self.counts.axis.write(row.start, cell),
            (1, Some(end)) => self.counts.axis.write(end, cell),
            (1, None) => {}
            _ => write_whole(row.visits, cell),
        }
        cell.len()
    }

    /// `lead` spells a group's name once, for `write_row` to put in each of its rows.
    fn write_rows(
        &self,
        lead: impl Fn(&str) -> String,
        out: &mut impl Write,
        mut write_row: impl FnMut(&[u8], Row, &mut Vec<u8>),
    ) -> io::Result<()> {
        let mut text = Vec::new();
        for group in self.view.groups(self.counts) {
            let lead = if self.grouped { lead(&group.name) } else { String::new() };
            let flow = self.view.rows(self.counts, group, |row| {
                write_row(lead.as_bytes(), row, &mut text);
                if text.len() >= BUFFER {
                    out.write_all(&text).map_or_else(Break, Continue)?;
                    text.clear();
                }
                Continue(())
            });
            if let Break(error) = flow {
                return Err(error);
            }
        }
        out.write_all(&text)
    }
}
