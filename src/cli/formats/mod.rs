//! Writes the rows of any view: one file a format.

mod bedgraph;
mod csv;
mod json;
mod table;

use std::io::{self, Write};

use anyhow::Result;

use crate::table::count::Counts;
use crate::table::note::Notes;
use crate::table::views::{Heading, Value, View};

const BUFFER: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Json,
    Bedgraph,
}

/// A view, with the columns of its groups put first.
pub struct Report<'a> {
    pub counts: &'a Counts,
    pub view: &'a dyn View,
    pub group_columns: usize,
    pub is_for_terminal: bool,
}

impl Format {
    /// Refuses what cannot be written, before anything is.
    pub fn check(self, report: &Report, notes: &Notes) -> Result<()> {
        if self == Self::Bedgraph { bedgraph::check(report, notes) } else { Ok(()) }
    }

    pub fn write(self, report: &Report, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Table => table::write(report, out),
            Self::Csv => csv::write(report, out),
            Self::Json => json::write(report, out),
            Self::Bedgraph => bedgraph::write(report, out),
        }
    }
}

impl Report<'_> {
    fn headings(&self) -> Vec<Heading> {
        let group = |number: usize| if number == 1 { "group".into() } else { format!("group{number}") };
        let groups = (1..=self.group_columns).map(|number| Heading { name: group(number), gloss: "" });
        groups.chain(self.view.headings()).collect()
    }

    /// Writes each row as `cell` spells its values, given their columns, and then `row_end`. The cells
    /// of a group are spelled once for all its rows.
    fn write_rows(
        &self,
        out: &mut impl Write,
        mut cell: impl FnMut(usize, Value, &mut Vec<u8>),
        mut row_end: impl FnMut(&mut Vec<u8>),
    ) -> io::Result<()> {
        let (mut text, mut lead, mut latest) = (Vec::new(), Vec::new(), std::ptr::null());
        self.view.rows(&mut |group, values| {
            if self.group_columns > 0 && !std::ptr::eq(group, latest) {
                lead.clear();
                let names = group.parts().chain(std::iter::repeat(""));
                (0..self.group_columns)
                    .zip(names)
                    .for_each(|(column, name)| cell(column, Value::Text(name), &mut lead));
                latest = group;
            }
            text.extend(&lead);
            (self.group_columns..).zip(values).for_each(|(column, &value)| cell(column, value, &mut text));
            row_end(&mut text);
            if text.len() >= BUFFER {
                out.write_all(&text)?;
                text.clear();
            }
            Ok(())
        })?;
        out.write_all(&text)
    }
}
