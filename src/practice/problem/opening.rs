//! Reads a problem up to its first sprint.

use anyhow::Result;

use super::labels::{self, after_word, open_bracket, skip_blanks, skip_digits, split_line};
use super::start::{Wording, is_row_with_commas};
use super::tail::ARROWS;
use super::{Wanted, size};
use crate::text::{Place, is_blank, starts_with_number};

const CIRCULAR: &str = "\"rounds\" is the list of LeetCode 1560, whose track is a circle; \
                        this answer is for a straight track, which is another problem";

#[derive(Default)]
pub struct Opening {
    /// Missing if it is labelled and follows the list.
    pub n: Option<u32>,
    /// The second number, if it stands where a count would.
    pub count: Option<(String, Place)>,
    pub ending: ListEnd,
    /// Whether `n` and the list are nothing but numbers, and begin on one line.
    pub is_row: bool,
    /// Whether the labels stand beside a column of stdin: `8 → sprints = [8, 2, 6]`.
    pub is_annotated: bool,
    /// Where the list begins.
    pub place: Place,
    pub note: Option<String>,
}

/// What ends the list.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ListEnd {
    Bracket(char),
    /// A line end, unless it follows a comma.
    LineEnd,
    /// The first line end at which the list is this long.
    Length(usize),
    /// Something that is no sprint.
    #[default]
    Text,
}

/// The opening, and the text from the first sprint on. `text` holds `form`, and begins at `place`.
pub fn read<'a>(
    text: &'a str,
    place: Place,
    form: Wording<'a>,
    wanted: Wanted,
) -> Result<(Opening, &'a str)> {
    let before = |rest: &str| &text[..text.len() - rest.len()];
    let place_of = |rest: &str| place.past(before(rest));
    let mut opening = Opening::default();

    let (n, list) = match form {
        Wording::Bare(n) => (Some((n, size::bare(n))), None),
        Wording::Labelled { n, list } => (n.map(|n| (n, size::labelled(n))), list),
    };
    opening.n = n.map(|(at, digits)| size::read(digits, place_of(at))).transpose()?;
    let after_n = n.map_or("", |(at, digits)| &at[digits.len()..]);
    let mut rest = list.or_else(|| labels::other_list(after_n)).unwrap_or(after_n);
    opening.is_annotated = list.is_some() && ARROWS.iter().any(|arrow| before(rest).contains(arrow));
    let label = before(rest)
        .trim_end_matches(|c: char| !c.is_alphabetic())
        .rsplit(|c: char| !c.is_alphabetic())
        .next();
    if label.is_some_and(|label| after_word(label, "rounds").is_some()) {
        opening.note = Some(CIRCULAR.into());
    }

    let separated = rest.trim_start_matches(|c| is_blank(c) || c == '`').strip_prefix([',', ';', '|']);
    let follows_n = rest.starts_with(is_blank) && separated.is_none();
    let on_a_new_line = rest.trim_start_matches([' ', '\t']).starts_with(['\n', '\r']);
    rest = separated.unwrap_or(rest).trim_start_matches(|c| is_blank(c) || c == '`');

    let after_second = skip_digits(rest);
    if follows_n && after_second.len() < rest.len() {
        let next = skip_blanks(after_second);
        let ends_line =
            next.is_empty() || after_second[..after_second.len() - next.len()].contains(['\n', '\r']);
        let more_lines = on_a_new_line || starts_with_number(next);
        if (ends_line && more_lines && !next.starts_with(',')) || open_bracket(next).is_some() {
            opening.count = Some((rest[..rest.len() - after_second.len()].to_owned(), place_of(rest)));
            rest = next;
        }
    }

    if let Some((closer, inside)) = open_bracket(rest) {
        (opening.ending, rest) = (ListEnd::Bracket(closer), inside);
    } else if let (Some((count, _)), Wanted::All) = (&opening.count, wanted) {
        opening.ending = ListEnd::Length(count.parse().unwrap_or(usize::MAX));
    } else if let (None, Wording::Bare(n)) = (&opening.count, form) {
        opening.is_row = !on_a_new_line;
        let (line, next) = split_line(n);
        if wanted == Wanted::All || (is_row_with_commas(line) && is_row_with_commas(skip_blanks(next))) {
            opening.ending = ListEnd::LineEnd;
        } else if opening.is_row && starts_with_number(skip_blanks(next)) && !line.trim_end().ends_with(',') {
            opening.note = Some("the lines are read as one list; if each is a problem, add --all".into());
        }
    }
    opening.place = place_of(rest);
    Ok((opening, rest))
}
