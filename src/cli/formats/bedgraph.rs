//! bedGraph: a chromosome, a start, an excluded end and a value, between tabs.

use std::io::{self, Write};

use anyhow::{Result, ensure};

use super::Report;
use crate::table::count::{Ends, Group};
use crate::table::note::Notes;
use crate::table::views::Value;
use crate::text::escape::printable;

pub fn check(&Report { counts, group_columns, .. }: &Report, notes: &Notes) -> Result<()> {
    let is_open = counts.groups.iter().any(|group| group.has_open_end);
    ensure!(group_columns > 0, "--format bedgraph needs groups; give --by or --bed, or use --format csv");
    ensure!(
        group_columns == 1,
        "--format bedgraph holds one column of groups; pick the others with --where, or use --format csv"
    );
    ensure!(counts.axis.is_whole_numbers(), "--format bedgraph needs whole numbers; use --format csv");
    ensure!(counts.ends == Ends::Excluded, "--format bedgraph needs excluded ends; use --format csv");
    ensure!(!is_open, "--format bedgraph cannot hold an open end; use --format csv");

    let is_misnamed = |group: &Group| {
        let name = group.name.first();
        name.is_empty()
            || name.contains(char::is_whitespace)
            || ["#", "track", "browser"].iter().any(|mark| name.starts_with(mark))
    };
    if counts.groups.iter().any(|group| !group.window.is_empty() && *group.window.start() < 0) {
        notes.add("readers of bedGraph refuse negative positions, and the input has some");
    }
    if counts.groups.iter().any(is_misnamed) {
        notes.add("readers of bedGraph refuse or skip a name that is empty, holds spaces, or begins with #, track or browser");
    }
    Ok(())
}

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let cell = |column: usize, value: Value, text: &mut Vec<u8>| {
        text.extend((column > 0).then_some(b'\t'));
        match value {
            Value::Text(name) => text.extend(printable(name).as_bytes()),
            _ => value.write(report.counts, text),
        }
    };
    report.write_rows(out, cell, |text| text.push(b'\n'))
}
