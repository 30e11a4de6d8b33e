//! The first rows of a table, with what each cell looks like.

use super::Storage;
use crate::table::axis::{ParseOptions, ValueType};
use crate::text::starts_with_number;

/// So many rows that hold a position settle a table's header and columns.
pub const ROWS_SAMPLED: usize = 1000;
/// Past this many lines, a stretch of like lines without data is kept only as its last.
const MAX_LINES: usize = 2000;
const PLACEHOLDERS: [&str; 14] =
    ["n/a", "na", "nan", "nat", "null", "nil", "none", "unknown", "tbd", "tba", "pending", "-", "?", "\\n"];
const TOTALS: [&str; 6] = ["total", "totals", "grand total", "subtotal", "sum", "average"];

#[derive(Clone, Default)]
pub struct Line {
    /// Its number from 1, and in text the bytes before it.
    pub number: u64,
    pub offset: usize,
    /// Without blanks around them.
    pub cells: Vec<String>,
    pub types: Vec<Option<ValueType>>,
    /// Empty if all cells are text.
    pub forms: Vec<Storage>,
    /// Whether it starts as a comment does.
    pub marked: bool,
}

impl Line {
    pub fn new(number: u64, cells: Vec<String>, spelling: &ParseOptions) -> Self {
        let types = cells.iter().map(|cell| spelling.type_of(cell)).collect();
        Self { number, cells, types, ..Self::default() }
    }

    pub fn form(&self, column: usize) -> Storage {
        let usual = if column < self.cells.len() { Storage::Text } else { Storage::Missing };
        self.forms.get(column).copied().unwrap_or(usual)
    }

    pub fn look(&self, column: usize) -> Option<ValueType> {
        *self.types.get(column)?
    }

    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn filled(&self) -> usize {
        self.words().count()
    }

    pub fn positions(&self) -> usize {
        self.types.iter().flatten().count()
    }

    pub fn is_data(&self) -> bool {
        !self.marked && self.positions() > 0
    }

    /// A row of nothing but `#N/A`, `NULL` and the like, which is bad data rather than a header.
    pub fn is_placeholders(&self) -> bool {
        self.filled() > 0 && self.words().all(is_placeholder)
    }

    /// A line drawn under a header, as by Markdown or a database's shell.
    pub fn is_rule(&self) -> bool {
        self.words().all(|word| word.chars().all(|c| "-=+|: ".contains(c)))
            && ["---", "==="].iter().any(|rule| self.cells.concat().contains(rule))
    }

    /// The word that makes it look like a spreadsheet's closing row of sums.
    pub fn total(&self) -> Option<String> {
        let label = self.words().find(|word| !starts_with_number(word))?.trim_end_matches(':');
        TOTALS.contains(&label.to_lowercase().as_str()).then(|| label.into())
    }
}

/// What stands where a value is missing, or a formula has failed.
pub fn is_placeholder(cell: &str) -> bool {
    PLACEHOLDERS.iter().any(|word| word.eq_ignore_ascii_case(cell)) || is_error_value(cell.as_bytes())
}

/// Whether a text begins with `#N/A`, `#DIV/0!`, `#NAME?` or the like, in any language.
pub fn is_error_value(text: &[u8]) -> bool {
    let [b'#', rest @ ..] = text else { return false };
    let length = rest.iter().take_while(|byte| byte.is_ascii_uppercase() || b"/0".contains(byte)).count();
    matches!(&rest[..length], b"N/A" | b"NV") || length >= 3 && matches!(rest.get(length), Some(b'!' | b'?'))
}

#[derive(Default)]
pub struct Sample {
    pub lines: Vec<Line>,
    /// How many lines hold a position.
    pub rows: usize,
}

impl Sample {
    pub fn push(&mut self, line: Line) {
        self.rows += usize::from(line.is_data());
        let sort = |line: &Line| (line.positions() > 0, line.filled() > 0, line.marked);
        if self.lines.len() > MAX_LINES && line.positions() == 0 {
            self.lines.pop_if(|last| sort(last) == sort(&line));
        }
        self.lines.push(line);
    }

    pub fn data(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.is_data())
    }

    /// The usual number of cells in a row of data.
    pub fn width(&self) -> usize {
        let holding_positions = self.lines.iter().filter(|line| line.positions() > 0);
        commonest(self.data().map(|line| line.cells.len()))
            .or_else(|| commonest(holding_positions.map(|line| line.cells.len())))
            .or_else(|| self.lines.iter().filter(|line| !line.marked).map(|line| line.cells.len()).max())
            .unwrap_or(1)
    }
}

/// The value that occurs most often; of several, the first.
pub fn commonest<T: PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(seen, _)| *seen == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    counts.into_iter().rev().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}
