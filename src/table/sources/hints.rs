//! What the caller tells a source, to help it find and read the table.

use super::names;
use crate::table::axis::ParseOptions;

#[derive(Clone, Default)]
pub struct Hints {
    /// The columns that were given for positions, each by its name or number.
    pub position_columns: Vec<String>,
    /// The columns that were given for anything else.
    pub other_columns: Vec<String>,
    /// Whether the table should have a start and an end.
    pub expects_pair: bool,
    /// Whether one column could be enough.
    pub may_be_one_column: bool,
    pub sheet: Option<String>,
    /// Words that may stand in place of a position, and so do not make a row a header.
    pub placeholders: Vec<String>,
    pub options: ParseOptions,
    pub syntax: Syntax,
    pub tuning: Tuning,
}

impl Hints {
    /// Whether any column was given.
    pub fn names_columns(&self) -> bool {
        !self.position_columns.is_empty() || !self.other_columns.is_empty()
    }

    /// Whether a header has every column that was given by name.
    pub fn is_met_by(&self, header: &[String]) -> bool {
        names::find_all(header, &self.position_columns).is_some()
            && names::find_all(header, &self.other_columns).is_some()
    }
}

/// The rules by which a table is written. The default suits what people and spreadsheets save.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Syntax {
    /// Whether a cell may stand in quotes.
    pub has_quotes: bool,
    /// What begins a comment line, besides `#`. None of them is empty.
    pub comment_prefixes: &'static [&'static str],
    /// Whether a line that begins as a comment does may be data all the same, as `#1,5,9` is.
    pub data_may_look_like_comments: bool,
    /// Whether spaces and tabs are tried as the separator before any other is guessed.
    pub tries_blanks_first: bool,
    /// Whether the cells of a row that is too long or too short are still in their columns.
    pub has_ragged_rows: bool,
    /// Whether titles may stand above the header.
    pub has_titles: bool,
    /// Whether a blank row and a header begin another table.
    pub has_further_tables: bool,
}

const MARKDOWN_FENCE: &str = "```";

impl Syntax {
    /// BED, the format of regions of a genome.
    pub const BED: Self = Self {
        has_quotes: false,
        comment_prefixes: &[MARKDOWN_FENCE, "track ", "browser "],
        data_may_look_like_comments: false,
        tries_blanks_first: true,
        has_ragged_rows: true,
        has_titles: false,
        has_further_tables: false,
    };
}

impl Default for Syntax {
    fn default() -> Self {
        Self {
            has_quotes: true,
            comment_prefixes: &[MARKDOWN_FENCE],
            data_may_look_like_comments: true,
            tries_blanks_first: false,
            has_ragged_rows: false,
            has_titles: true,
            has_further_tables: true,
        }
    }
}

/// Settings that must not change any result. The differential tests vary them to check that.
#[derive(Clone, Default)]
pub struct Tuning {
    pub skips_fast_paths: bool,
    /// The number of bytes of separated text to take for a piece.
    pub piece_size: Option<usize>,
}
