//! Several tables in one text or sheet: a blank row and then another header begin the next.

use anyhow::anyhow;
use hashbrown::HashSet;

use super::header::columns_of;
use super::sample::{Line, is_placeholder};
use super::{Hints, Preview, names};
use crate::text::starts_with_number;

/// So many lines of one cell may stand between the blank row and the header.
pub const MAX_TITLES: usize = 2;
const TABLES_LISTED: usize = 8;

/// Whether a line is a header other than `own`, rather than a bad row.
pub fn is_header(line: &Line, own: &[String], hints: &Hints) -> bool {
    let mut seen = HashSet::new();
    let is_name = |word| {
        !starts_with_number(word)
            && !is_placeholder(word)
            && !hints.open_ends.iter().any(|open| open == word)
            && seen.insert(word)
    };
    let own_words = own.iter().filter(|name| !name.is_empty());
    let repeats = own_words.map(|name| name.to_lowercase()).eq(line.words().map(str::to_lowercase));
    !line.marked && line.positions() == 0 && line.filled() > 1 && line.words().all(is_name) && !repeats
}

pub fn is_title(line: &Line) -> bool {
    line.filled() == 1 && line.positions() == 0
}

/// Where the next table's header stands among the lines below the header `own`.
pub fn next_header(lines: &[Line], own: &[String], hints: &Hints) -> Option<usize> {
    (0..lines.len()).find(|&index| {
        let mut above = lines[..index].iter().rev().filter(|line| !line.marked).take(MAX_TITLES + 1);
        !hints.is_bed
            && above.find(|line| !is_title(line)).is_some_and(|line| line.filled() == 0)
            && is_header(&lines[index], own, hints)
            && lines[index + 1..].iter().any(|line| line.filled() > 0)
    })
}

impl Hints {
    pub fn picks_columns(&self) -> bool {
        self.positions.len() + self.others.len() > 0
    }

    /// Whether a header has every column that is asked for by name.
    pub fn is_met_by(&self, names: &[String]) -> bool {
        columns_of(names, &self.positions).and(columns_of(names, &self.others)).is_some()
    }
}

/// Lists tables by the numbers and cells of their first rows.
pub fn several_tables(head: &Preview, tables: &[(u64, &[String])], hints: &Hints) -> anyhow::Error {
    let show =
        |(line, cells): &(u64, &[String])| format!("at {} {line}, {}", head.row_noun, names::list(cells));
    let listed: Vec<String> = tables.iter().take(TABLES_LISTED).map(show).collect();
    let cure = match hints {
        _ if hints.picks_columns() => "and none has all the columns that are named",
        Hints { is_pair: true, .. } => "so choose one by naming its columns with --start and --end",
        _ => "so choose one by naming its column with --column",
    };
    anyhow!("there are several tables, {cure}: {}", listed.join("; "))
}
