//! bedGraph: a chromosome, a start, an excluded end and a value, between tabs.

use std::io::Write;

use anyhow::{Result, bail};

use super::{Report, RowWriter, separate};
use crate::cli::commands::note;
use crate::table::Value;
use crate::text::escape::printable;

const COMMENT_PREFIXES: [&str; 3] = ["#", "track", "browser"];

pub fn check(Report { counts, answer, .. }: &Report) -> Result<()> {
    let refusal = if answer.group_columns() == 0 {
        "needs groups; give --by or --bed, or use"
    } else if answer.group_columns() > 1 {
        "holds one column of groups; pick the others with --where, or use"
    } else if !answer.is_on_whole_numbers() {
        "needs whole numbers; use"
    } else if counts.includes_ends() {
        "needs excluded ends; use"
    } else if counts.has_open_end() {
        "cannot hold an open end; use"
    } else {
        return Ok(());
    };
    bail!("--format bedgraph {refusal} --format csv")
}

pub fn write(report: &Report, out: &mut (impl Write + Send)) -> Result<()> {
    let mut writer = Bedgraph::default();
    report.write_rows(&mut writer, out)?;
    if writer.has_negative_position {
        note("readers of bedGraph refuse negative positions, and the input has some");
    }
    if writer.has_odd_name {
        note(
            "readers of bedGraph refuse or skip a name that is empty, holds spaces, or begins with #, track or browser",
        );
    }
    Ok(())
}

#[derive(Default)]
struct Bedgraph {
    has_negative_position: bool,
    has_odd_name: bool,
}

impl RowWriter for Bedgraph {
    fn text(&mut self, _: usize, name: &str, out: &mut Vec<u8>) {
        let is_comment = COMMENT_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        self.has_odd_name |= name.is_empty() || name.contains(char::is_whitespace) || is_comment;
        out.extend(printable(name).as_bytes());
    }

    #[inline]
    fn value(&mut self, column: usize, value: Value, out: &mut Vec<u8>) {
        separate(column, b'\t', out);
        let start = out.len();
        value.write(out);
        self.has_negative_position |= out.get(start) == Some(&b'-');
    }
}
