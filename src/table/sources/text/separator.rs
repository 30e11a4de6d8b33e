//! Guesses what separates the cells of a table.
//!
//! Each candidate gets a *trial*: the first rows are split by it. The best candidate splits most rows of
//! data into several cells, and gives the header as many cells as the data.

use std::cmp::Reverse;

use super::dialect::{Dialect, Separator};
use super::lookahead::Lookahead;
use crate::table::axis::ValueType;
use crate::table::sources::sample::Sample;
use crate::table::sources::{Hints, SampleRow};

const TAB: Separator = Separator::Byte(b'\t');
const COMMA: Separator = Separator::Byte(b',');
/// Each is likelier to be a separator, rather than part of a cell, than those after it.
const CANDIDATES: [Separator; 6] =
    [TAB, Separator::Byte(b';'), Separator::Byte(b'|'), COMMA, Separator::WideSpaces, Separator::Spaces];
const DATA_ROWS_TRIED: usize = 60;
/// This many bytes usually hold enough rows for the trials.
const SHORT_LENGTH: usize = 16 << 10;

/// The separator that a line names, if it is one such as `sep=;`, which spreadsheets put first.
pub fn declared_by(line: &[u8]) -> Option<Separator> {
    let line = line.strip_prefix(b"\"").unwrap_or(line);
    let (keyword, rest) = line.split_at_checked(4)?;
    let (&separator, padding) = rest.split_first()?;
    let is_declaration = keyword.eq_ignore_ascii_case(b"sep=")
        && b",;|\t:~^!".contains(&separator)
        && padding.iter().all(|&byte| byte == separator || byte == b'"');
    if is_declaration { Some(Separator::Byte(separator)) } else { None }
}

pub fn guess(lookahead: Lookahead, hints: &Hints) -> Separator {
    // A wrong candidate finds no data, and so goes through all the text that it is given. To save that
    // time, empty rows at the end are cut off, and a short stretch is tried first.
    let lookahead = Lookahead { text: without_empty_rows_at_end(lookahead.text), ..lookahead };
    if let Some(text) = lookahead.text.get(..SHORT_LENGTH) {
        let guess = guess_from(Lookahead { text, is_whole: false, ..lookahead }, hints);
        if guess.data_count == DATA_ROWS_TRIED {
            return guess.separator;
        }
    }
    guess_from(lookahead, hints).separator
}

fn without_empty_rows_at_end(text: &[u8]) -> &[u8] {
    let last_filled = text.iter().rposition(|byte| !b",;|\t \r\n".contains(byte)).unwrap_or(0);
    match memchr::memchr(b'\n', &text[last_filled..]) {
        Some(line_end) => &text[..=last_filled + line_end],
        None => text,
    }
}

struct Guess {
    separator: Separator,
    /// The number of rows of data that it rests on.
    data_count: usize,
}

fn guess_from(lookahead: Lookahead, hints: &Hints) -> Guess {
    if hints.syntax.tries_blanks_first {
        let blanks = Trial::run(Separator::Blanks, lookahead, hints);
        let has_no_rival = !lookahead.text.iter().any(|byte| b",;|".contains(byte));
        if has_no_rival || blanks.sample.data().any(is_split_by_blanks_alone) {
            return Guess { separator: Separator::Blanks, data_count: blanks.sample.data_count };
        }
    }
    let trials = Trials::run(lookahead, hints);
    let best = trials.best();
    let is_one_column =
        hints.may_be_one_column && (trials.is_column_of_times() || trials.has_header_of_one_cell(best));
    let separator = if is_one_column { Separator::None } else { best.separator };
    Guess { separator, data_count: trials.data_count }
}

/// Blanks also split `a, 1, 5` into three cells, but there they only follow the real separator.
fn is_split_by_blanks_alone(row: &SampleRow) -> bool {
    row.width() >= 3 && !row.cells[0].ends_with([',', ';', '|'])
}

/// The trials of all the candidates on one text.
struct Trials {
    /// They are in the order of `CANDIDATES`.
    candidates: [Trial; CANDIDATES.len()],
    /// The rows when they are not split at all.
    whole_lines: Sample,
    /// The most rows of data that any trial found.
    data_count: usize,
}

impl Trials {
    fn run(lookahead: Lookahead, hints: &Hints) -> Self {
        let candidates = CANDIDATES.map(|separator| Trial::run(separator, lookahead, hints));
        let whole_lines = Trial::run(Separator::None, lookahead, hints).sample;
        let mut data_count = whole_lines.data_count;
        for trial in &candidates {
            data_count = data_count.max(trial.sample.data_count);
        }
        Self { candidates, whole_lines, data_count }
    }

    fn of(&self, separator: Separator) -> &Trial {
        self.candidates.iter().find(|trial| trial.separator == separator).expect("it is a candidate")
    }

    fn is_majority(&self, rows: usize) -> bool {
        2 * rows > self.data_count
    }

    fn splits_most_rows(&self, trial: &Trial) -> bool {
        self.is_majority(trial.sample.data().filter(|row| row.width() > 1).count())
    }

    fn best(&self) -> &Trial {
        if self.data_count == 0 {
            // With no positions to go by, any candidate that splits the last row will do.
            return self.candidates.iter().find(|trial| trial.splits_last_row()).unwrap_or(self.of(COMMA));
        }
        // Of trials that fit equally well, this takes the first.
        let splitting = self.candidates.iter().filter(|trial| self.splits_most_rows(trial));
        let Some(best) = splitting.min_by_key(|trial| Reverse(trial.fit())) else { return self.of(COMMA) };
        if best.separator.is_aligned() {
            for rival in &self.candidates {
                if rival.separator.is_byte() && rival.keeps_unknown_times_whole(best) {
                    return rival;
                }
            }
        }
        best
    }

    /// Whether most lines are one time each, although they may hold a comma or spaces, as `Mar 1, 2024` does.
    fn is_column_of_times(&self) -> bool {
        let commas = self.of(COMMA);
        let header_has_columns = commas.sample.width() > 1 && commas.header_matches_data();
        // `09:00:00,5` could be one time with a decimal comma, but is likelier to be two cells.
        let is_position_and_number =
            |row: &&SampleRow| matches!(row.value_types(), [Some(_), Some(ValueType::Number)]);
        let has_two_cells = self.is_majority(commas.sample.data().filter(is_position_and_number).count());
        if header_has_columns || has_two_cells || self.splits_most_rows(self.of(TAB)) {
            return false;
        }
        let times = self.whole_lines.data().filter(|row| row.value_type(0) != Some(ValueType::Number));
        self.is_majority(times.count())
    }

    /// Whether most lines are one position each, such as `1,5`, under a header that `best` does not split.
    fn has_header_of_one_cell(&self, best: &Trial) -> bool {
        self.is_majority(self.whole_lines.data_count)
            && best.header().is_some_and(|header| header.width() == 1)
    }
}

/// The first rows of a text, split by one candidate.
struct Trial {
    separator: Separator,
    sample: Sample,
}

/// How well a candidate fits. Greater is better, and the first field counts for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    header_matches_data: bool,
    suits_every_row: bool,
}

impl Trial {
    fn run(separator: Separator, lookahead: Lookahead, hints: &Hints) -> Self {
        let dialect = Dialect { separator, syntax: hints.syntax };
        Self { separator, sample: lookahead.sample(dialect, &hints.options, DATA_ROWS_TRIED).sample }
    }

    fn fit(&self) -> Fit {
        // Where a wide number leaves only one space before it, wide spaces give that row fewer cells.
        let width = self.sample.width();
        let suits_every_row =
            self.separator != Separator::WideSpaces || self.sample.data().all(|row| row.width() == width);
        Fit { header_matches_data: self.header_matches_data(), suits_every_row }
    }

    fn header_matches_data(&self) -> bool {
        self.header().is_some_and(|header| header.width() == self.sample.width())
    }

    /// The row directly above the first data, apart from comments and rules, unless it is blank.
    fn header(&self) -> Option<&SampleRow> {
        let above_data = self.sample.rows.iter().take_while(|row| !row.is_data());
        let last = above_data.filter(|row| !row.looks_like_comment && !row.is_rule()).last()?;
        if last.is_blank() { None } else { Some(last) }
    }

    fn splits_last_row(&self) -> bool {
        let last = self.sample.rows.iter().rfind(|row| !row.looks_like_comment && !row.is_blank());
        last.is_some_and(|row| row.width() > 1)
    }

    /// Whether the positions that the trial of `spaces` found are only parts of times in an unknown
    /// format, which this candidate keeps whole. That takes two such times in the first row of data, or
    /// one and a header of the same width.
    fn keeps_unknown_times_whole(&self, spaces: &Trial) -> bool {
        let Some(first_data) = spaces.sample.data().next() else { return false };
        let Some(row) = self.row_at(first_data.number) else { return false };
        let times = row.cells.iter().filter(|cell| cell.contains(':') && cell.contains(' ')).count();
        let has_header = self.row_at(row.number - 1).is_some_and(|above| above.width() == row.width());
        row.width() > 1 && (times >= 2 || (times == 1 && has_header))
    }

    fn row_at(&self, line: u64) -> Option<&SampleRow> {
        self.sample.rows.iter().find(|row| row.number == line)
    }
}
