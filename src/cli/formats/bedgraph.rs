//! bedGraph: a chromosome, a start, an excluded end and a value, between tabs.

use std::io::Write;

use anyhow::{Result, bail};

use super::{Report, RowWriter, separate};
use crate::cli::commands::note;
use crate::table::Value;
use crate::text::escape::printable;

const START_COLUMN: usize = 1;
const COMMENT_PREFIXES: [&str; 3] = ["#", "track", "browser"];

pub fn check(Report { counts, answer, is_one_based, .. }: &Report) -> Result<()> {
    let refusal = if answer.group_columns() == 0 {
        "needs groups; give --by or --bed, or use"
    } else if answer.group_columns() > 1 {
        "holds one column of groups; pick the others with --where, or use"
    } else if !answer.is_on_whole_numbers() {
        "needs whole numbers; use"
    } else if counts.includes_ends() && !is_one_based {
        "needs excluded ends; use"
    } else if counts.has_open_end() {
        "cannot hold an open end; use"
    } else {
        return Ok(());
    };
    bail!("--format bedgraph {refusal} --format csv")
}

pub fn write(report: &Report, out: &mut (impl Write + Send)) -> Result<()> {
    let mut writer = Bedgraph { lowers_starts: report.is_one_based, ..Bedgraph::default() };
    report.write_rows(&mut writer, out)?;
    if report.is_one_based {
        note(
            "the input is taken to count from 1, as GFF does; bedGraph counts from 0, so each start \
             is one lower",
        );
    }
    if writer.has_negative_position {
        note("readers of bedGraph refuse negative positions, and the input has some");
    }
    if writer.has_odd_name {
        note(
            "readers of bedGraph refuse or skip a name that is empty, holds spaces, or begins with \
             #, track or browser",
        );
    }
    Ok(())
}

#[derive(Default)]
struct Bedgraph {
    lowers_starts: bool,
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
        if column == START_COLUMN
            && self.lowers_starts
            && let Some(position) = value.as_integer()
        {
            out.extend(itoa::Buffer::new().format(position - 1).bytes());
        } else {
            value.write(out);
        }
        self.has_negative_position |= out.get(start) == Some(&b'-');
    }
}
