//! Finds where the next problem starts, among prose, constraints and code.

use super::labels::{self, after_word, open_bracket, skip_blanks, skip_digits, split_line};
use super::{size, tail};
use crate::text::{is_blank, starts_with_number};

/// How far into a list we look to tell an example from an illustration.
const GLANCE: usize = 200;

/// Each part is the text from there on.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub landmark: &'a str,
    pub form: Wording<'a>,
}

#[derive(Clone, Copy)]
pub enum Wording<'a> {
    /// `n` and the list, with no labels.
    Bare(&'a str),
    /// Without a label of its own, the list follows `n`. Without `n`, that follows the list.
    Labelled { n: Option<&'a str>, list: Option<&'a str> },
}

/// The first problem or, in a text that has none, whatever is most like one, so that it gets its error.
pub fn first(text: &str) -> Option<Start<'_>> {
    let opening = text.trim_start_matches(|c| is_blank(c) || c == '`');
    if is_bare_pair(opening) {
        return Some(Start::bare(opening));
    }
    let last_resort = || match open_bracket(opening) {
        Some(_) => {
            Some(Start { landmark: opening, form: Wording::Labelled { n: None, list: Some(opening) } })
        }
        None => (!tail::is_prose(opening)).then(|| Start::bare(opening)),
    };
    next(text).or_else(|| scan(text, |_| true)).or_else(last_resort)
}

pub fn next(text: &str) -> Option<Start<'_>> {
    scan(text, is_example)
}

impl<'a> Start<'a> {
    pub fn bare(text: &'a str) -> Self {
        Self { landmark: text, form: Wording::Bare(text) }
    }
}

/// Whether the text begins with `n`, and then a number or a list.
pub fn is_bare_pair(text: &str) -> bool {
    let after = text[size::bare(text).len()..].trim_start_matches(|c| is_blank(c) || c == ',');
    starts_with_number(text) && (starts_with_number(after) || open_bracket(after).is_some())
}

/// `5 4,2`: the commas show that the first number is not one of the list.
pub fn is_row_with_commas(text: &str) -> bool {
    let list = skip_digits(text).trim_start_matches([' ', '\t']);
    let has_both = starts_with_number(text) && starts_with_number(list);
    has_both
        && skip_digits(list)
            .strip_prefix(',')
            .is_some_and(|rest| starts_with_number(rest.trim_start_matches(' ')))
}

fn scan(text: &str, is_list: fn(&str) -> bool) -> Option<Start<'_>> {
    // The latest `n = …`, and the problem that it makes if its list has no label.
    let (mut pending, mut unlabelled) = (None, None);
    let (mut is_past_heading, mut is_table) =
        (false, skip_blanks(text.get(1..).unwrap_or("")).starts_with(['|', '`']));
    for (at, character) in text.char_indices() {
        let (before, here) = (&text[..at], &text[at..]);
        let starts_word =
            character.is_alphabetic() && !before.ends_with(|c: char| c.is_alphabetic() || c == '_');
        let mut bare = None;
        if starts_word {
            if let Some(n) = labels::n(here) {
                if unlabelled.is_some() {
                    break;
                }
                let start = Start { landmark: here, form: Wording::Labelled { n: Some(n), list: None } };
                unlabelled = is_list(list_after(n)).then_some(start);
                (pending, is_past_heading) = (Some((here, n)), false);
            } else if let Some(list) =
                labels::sprints(here).filter(|list| is_list(list) && !before.ends_with("of "))
            {
                // An `n` in the prose above a heading yields to the example's own.
                let n = pending.filter(|_| !(is_past_heading && n_after_list(list).is_some()));
                let form = Wording::Labelled { n: n.map(|(_, n)| n), list: Some(list) };
                return Some(Start { landmark: n.map_or(here, |(landmark, _)| landmark), form });
            }
            is_past_heading |= ["example", "input"].iter().any(|word| after_word(here, word).is_some());
            if is_past_heading && unlabelled.is_some() {
                break;
            }
            is_table |= after_word(here, "sprints")
                .is_some_and(|after| after.trim_start_matches(|c| " `*".contains(c)).starts_with('|'));
            bare = labels::input(here).filter(|n| is_bare_pair(n) && is_list(n));
        } else if "([{".contains(character) || (character == '|' && is_table) {
            let n = here[1..].trim_start_matches(|c| is_blank(c) || c == '`');
            bare = labels::list_after_number(n).filter(|list| is_list(list) && !has_zero(list)).map(|_| n);
        } else if character.is_ascii_digit() && before.ends_with(['\n', '\r']) && unlabelled.is_none() {
            let list = labels::list_after_number(split_line(here).0).filter(|list| list.starts_with('['));
            let is_row = list.map_or_else(
                || is_row_with_commas(here) && is_list(here) && !has_zero(split_line(here).0),
                |list| is_list(list) && !has_zero(list),
            );
            bare = (is_row && !tail::is_about_numbers(here)).then_some(here);
        }
        if let Some(n) = bare {
            return unlabelled.or(Some(Start { landmark: here, form: Wording::Bare(n) }));
        }
    }
    unlabelled
}

/// Where the list would be if it had no label, or an unknown one.
fn list_after(n: &str) -> &str {
    let after = &n[size::labelled(n).len()..];
    labels::other_list(after).unwrap_or_else(|| after.trim_start_matches(|c| is_blank(c) || ",;".contains(c)))
}

/// The value of an `n` that directly follows a list, or the end of one.
pub fn n_after_list(text: &str) -> Option<&str> {
    let mut rest = text.trim_start_matches(|c: char| !c.is_alphabetic());
    for word in ["and ", "with ", "int ", "let ", "const "] {
        rest = after_word(rest, word)
            .map_or(rest, |after| after.trim_start_matches(|c: char| !c.is_alphanumeric()));
    }
    labels::n(rest)
}

/// Not `[s1, s2]`, `[1, 2, ...]`, `1 to 100` or `2 <= sprints.length`.
fn is_example(list: &str) -> bool {
    let inside = open_bracket(list);
    let glance = glance(inside.map_or(list, |(_, inside)| inside));
    let items = glance.split(inside.map_or('\n', |(closer, _)| closer)).next().unwrap_or(glance);
    let after_first = skip_digits(skip_blanks(items)).trim_start_matches(' ');
    let is_prose = inside.is_none()
        && (after_first.starts_with(['<', '≤', '.', '–', '^', '*', ')'])
            || after_first.starts_with(char::is_alphabetic));
    starts_with_number(skip_blanks(items)) && !is_prose && !items.contains("..") && !items.contains('…')
}

/// A list with no name and a 0 in it is one of counts.
fn has_zero(list: &str) -> bool {
    let items = glance(open_bracket(list).map_or(list, |(_, inside)| inside));
    items.split([']', ')', '}']).take(1).flat_map(|items| items.split(',')).any(|item| item.trim() == "0")
}

fn glance(text: &str) -> &str {
    text.char_indices().nth(GLANCE).map_or(text, |(end, _)| &text[..end])
}
