//! Reads a problem up to its first sprint, and decides what will end its list.

use anyhow::Result;

use super::labels::{self, open_bracket, opens_list};
use super::rest::{
    Excerpt, LINE_ENDS, after_first_line, after_word, before, first_line, leading_digits, skip_blanks,
    skip_blanks_and,
};
use super::start::{Syntax, is_row_with_commas};
use super::tail::ARROWS;
use super::{Wanted, track_length};
use crate::text::{TextPlace, is_blank, starts_with_number};

const CIRCULAR_TRACK_NOTE: &str = "\"rounds\" is the list of LeetCode 1560, whose track is a circle; \
                                   this answer is for a straight track, which is another problem";
const SEVERAL_LINES_NOTE: &str = "the lines are read as one list; if each is a problem, add --all";

/// What the text says before the first sprint.
#[derive(Default)]
pub struct Opening {
    /// This is missing if `n` should follow the list.
    pub n: Option<u32>,
    pub count: Option<Count>,
    pub list_end: ListEnd,
    /// Whether `n` and the list are bare numbers that start on one line, as in `5 2 4 1 3`.
    pub is_row: bool,
    /// Whether the labels stand beside a column of stdin, as in `8 → sprints = [8, 2, 6]`.
    pub is_beside_stdin: bool,
    /// Where the list starts.
    pub list_place: TextPlace,
    pub note: Option<&'static str>,
}

/// A number between `n` and the list, which seems to say how many sprints follow.
pub struct Count {
    /// These are kept as text, because the list may yet show that they are its first sprint.
    pub digits: String,
    pub place: TextPlace,
}

impl Count {
    pub fn value(&self) -> usize {
        self.digits.parse().unwrap_or(usize::MAX)
    }
}

/// What ends the list.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ListEnd {
    /// This closing bracket.
    Bracket(char),
    /// A line end, unless it follows a comma.
    LineEnd,
    /// The first line end at which the list is this long.
    Length(usize),
    /// Text that is clearly not a sprint.
    #[default]
    Text,
}

/// Returns the opening, and the text from the first sprint on. `syntax` points into `excerpt`.
pub fn read<'a>(excerpt: Excerpt<'a>, syntax: Syntax<'a>, wanted: Wanted) -> Result<(Opening, &'a str)> {
    let mut opening = Opening::default();
    let mut rest = opening.read_n_and_labels(excerpt, syntax)?;

    let starts_on_new_line = rest.trim_start_matches([' ', '\t']).starts_with(LINE_ENDS);
    let after_punctuation = skip_blanks_and(rest, "`").strip_prefix([',', ';', '|']);
    let may_have_count = rest.starts_with(is_blank) && after_punctuation.is_none();
    rest = skip_blanks_and(after_punctuation.unwrap_or(rest), "`");

    if may_have_count && starts_with_count(rest, starts_on_new_line) {
        let digits = leading_digits(rest);
        opening.count = Some(Count { digits: digits.to_owned(), place: excerpt.place_of(rest) });
        rest = skip_blanks(&rest[digits.len()..]);
    }

    if let Some(bracketed) = open_bracket(rest) {
        opening.list_end = ListEnd::Bracket(bracketed.closer);
        rest = bracketed.inside;
    } else if let Some(count) = &opening.count {
        // If more problems may follow, only the count shows where the next one starts.
        if wanted == Wanted::All {
            opening.list_end = ListEnd::Length(count.value());
        }
    } else if let Syntax::Bare { n } = syntax {
        opening.is_row = !starts_on_new_line;
        opening.choose_end_of_bare_list(n, wanted);
    }
    opening.list_place = excerpt.place_of(rest);
    Ok((opening, rest))
}

impl Opening {
    pub fn is_bracketed(&self) -> bool {
        matches!(self.list_end, ListEnd::Bracket(_))
    }

    /// Returns the text after the label of the list or, if the list has none, after `n`.
    fn read_n_and_labels<'a>(&mut self, excerpt: Excerpt<'a>, syntax: Syntax<'a>) -> Result<&'a str> {
        let after_n = match syntax {
            Syntax::Bare { n } => self.read_n(excerpt, n, track_length::bare_spelling(n))?,
            Syntax::Labelled { n: Some(n), .. } => {
                self.read_n(excerpt, n, track_length::labelled_spelling(n))?
            }
            Syntax::Labelled { n: None, .. } => "",
        };
        let rest = if let Syntax::Labelled { list: Some(list), .. } = syntax {
            let labels = before(excerpt.text, list);
            self.is_beside_stdin = ARROWS.iter().any(|arrow| labels.contains(arrow));
            list
        } else {
            labels::other_list(after_n).unwrap_or(after_n)
        };

        let label = last_word(before(excerpt.text, rest));
        if after_word(label, "rounds").is_some() {
            self.note = Some(CIRCULAR_TRACK_NOTE);
        }
        Ok(rest)
    }

    /// Reads the `spelling` with which `rest` starts, and returns the text after it.
    fn read_n<'a>(&mut self, excerpt: Excerpt<'_>, rest: &'a str, spelling: &str) -> Result<&'a str> {
        self.n = Some(track_length::parse(spelling, excerpt.place_of(rest))?);
        Ok(&rest[spelling.len()..])
    }

    /// Decides whether each line of bare numbers is a problem, or all the lines are one list.
    fn choose_end_of_bare_list(&mut self, problem: &str, wanted: Wanted) {
        let line = first_line(problem);
        let below = skip_blanks(after_first_line(problem));
        if wanted == Wanted::All || (is_row_with_commas(line) && is_row_with_commas(below)) {
            self.list_end = ListEnd::LineEnd;
        } else if self.is_row && starts_with_number(below) && !line.trim_end().ends_with(',') {
            self.note = Some(SEVERAL_LINES_NOTE);
        }
    }
}

/// The number after `n` is a count if a bracket follows it, or if it ends a line among several.
fn starts_with_count(text: &str, is_below_n: bool) -> bool {
    let digits = leading_digits(text);
    if digits.is_empty() {
        return false;
    }
    let after_digits = &text[digits.len()..];
    let next = skip_blanks(after_digits);
    if opens_list(next) {
        return true;
    }
    let ends_line = next.is_empty() || before(after_digits, next).contains(LINE_ENDS);
    let has_several_lines = is_below_n || starts_with_number(next);
    ends_line && has_several_lines && !next.starts_with(',')
}

fn last_word(text: &str) -> &str {
    let text = text.trim_end_matches(|c: char| !c.is_alphabetic());
    text.rsplit_once(|c: char| !c.is_alphabetic()).map_or(text, |(_, word)| word)
}
