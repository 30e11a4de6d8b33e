//! Finds where a problem starts, among prose, constraints and code.

use super::labels::{self, open_bracket, opens_list};
use super::rest::{
    LINE_ENDS, after_word, ends_within_name, first_line, skip_blanks, skip_blanks_and, skip_digits,
};
use super::{tail, track_length};
use crate::text::starts_with_number;

/// We look this many characters into a list to tell an example from an illustration.
const LOOKAHEAD: usize = 200;

/// Where a problem starts, and where its parts are.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    /// The text from the problem's first label, bracket or number on.
    pub text: &'a str,
    pub syntax: Syntax<'a>,
}

/// How a problem is written. Each field is the text from that value on.
#[derive(Clone, Copy)]
pub enum Syntax<'a> {
    /// `n` and then the list, with no labels: `5 2,4,1,3`.
    Bare { n: &'a str },
    /// `n = 5, sprints = [2, 4]`. If `list` is missing, the list follows `n`. If `n` is missing, it
    /// should follow the list.
    Labelled { n: Option<&'a str>, list: Option<&'a str> },
}

impl<'a> Start<'a> {
    pub fn bare(text: &'a str) -> Self {
        Self { text, syntax: Syntax::Bare { n: text } }
    }

    fn list_without_n(text: &'a str, list: &'a str) -> Self {
        Self { text, syntax: Syntax::Labelled { n: None, list: Some(list) } }
    }
}

/// Finds the first problem. In a text that has none, this finds whatever is most like one, so that
/// the error can say what is wrong with it.
pub fn first(text: &str) -> Option<Start<'_>> {
    let beginning = skip_blanks_and(text, "`");
    if is_bare_problem(beginning) {
        return Some(Start::bare(beginning));
    }
    if let Some(example) = next(text) {
        return Some(example);
    }
    if let Some(with_any_list) = Search::run(text, |_| true) {
        return Some(with_any_list);
    }
    if opens_list(beginning) {
        return Some(Start::list_without_n(beginning, beginning));
    }
    if tail::is_prose(beginning) { None } else { Some(Start::bare(beginning)) }
}

/// Finds the next problem whose list looks like a real example.
pub fn next(text: &str) -> Option<Start<'_>> {
    Search::run(text, is_example)
}

/// Whether the text starts with `n`, and then has a number or a list.
pub fn is_bare_problem(text: &str) -> bool {
    let n = track_length::bare_spelling(text);
    let after_n = skip_blanks_and(&text[n.len()..], ",");
    starts_with_number(text) && (starts_with_number(after_n) || opens_list(after_n))
}

/// Whether the text starts like `5 4,2`, where the commas show that the 5 is not one of the list.
pub fn is_row_with_commas(text: &str) -> bool {
    let list = skip_digits(text).trim_start_matches([' ', '\t']);
    let Some(after_comma) = skip_digits(list).strip_prefix(',') else {
        return false;
    };
    let second_sprint = after_comma.trim_start_matches(' ');
    starts_with_number(text) && starts_with_number(list) && starts_with_number(second_sprint)
}

/// Finds the value of an `n` that directly follows a list. The text may start anywhere in the list.
pub fn n_after_list(text: &str) -> Option<&str> {
    let mut rest = text.trim_start_matches(|c: char| !c.is_alphabetic());
    for word in ["and ", "with ", "int ", "let ", "const "] {
        if let Some(after) = after_word(rest, word) {
            rest = after.trim_start_matches(|c: char| !c.is_alphanumeric());
        }
    }
    labels::n(rest)
}

/// An `n = 5` in the text.
#[derive(Clone, Copy)]
struct LabelledN<'a> {
    label: &'a str,
    value: &'a str,
}

impl<'a> LabelledN<'a> {
    fn start(self, list: Option<&'a str>) -> Start<'a> {
        Start { text: self.label, syntax: Syntax::Labelled { n: Some(self.value), list } }
    }
}

/// One pass over a text. Each `at_` method returns a start if the search is over.
struct Search<'a> {
    /// Says whether a list could be the sprints.
    accepts_list: fn(&str) -> bool,
    latest_n: Option<LabelledN<'a>>,
    /// The problem that `latest_n` makes with an unlabelled list after it. It is the result unless
    /// `sprints =` comes before anything else that starts a problem.
    fallback: Option<Start<'a>>,
    /// Whether `Example` or `Input` has come since `latest_n`.
    is_past_heading: bool,
    /// Whether we are in a Markdown table, where a `|` may come before `n`.
    is_in_table: bool,
}

impl<'a> Search<'a> {
    fn run(text: &'a str, accepts_list: fn(&str) -> bool) -> Option<Start<'a>> {
        // The text may start at the closing bracket of a list in a table's cell.
        let after_bracket = text.get(1..).unwrap_or("");
        let mut search = Self {
            accepts_list,
            latest_n: None,
            fallback: None,
            is_past_heading: false,
            is_in_table: skip_blanks(after_bracket).starts_with(['|', '`']),
        };
        for (at, character) in text.char_indices() {
            let (before, here) = text.split_at(at);
            let found = if character.is_alphabetic() && !ends_within_name(before) {
                search.at_word(before, here)
            } else if "([{".contains(character) || (character == '|' && search.is_in_table) {
                search.at_bracket(here)
            } else if character.is_ascii_digit() && before.ends_with(LINE_ENDS) {
                search.at_line_of_numbers(here)
            } else {
                None
            };
            if found.is_some() {
                return found;
            }
        }
        search.fallback
    }

    fn at_word(&mut self, before: &str, here: &'a str) -> Option<Start<'a>> {
        if let Some(value) = labels::n(here) {
            if self.fallback.is_some() {
                return self.fallback;
            }
            self.remember_n(LabelledN { label: here, value });
            return None;
        }
        // `Number of sprints: 4` does not label the list.
        if let Some(list) = labels::sprints(here)
            && (self.accepts_list)(list)
            && !before.ends_with("of ")
        {
            return Some(self.start_with_labelled_list(here, list));
        }

        if after_word(here, "example").is_some() || after_word(here, "input").is_some() {
            self.is_past_heading = true;
            if self.fallback.is_some() {
                return self.fallback;
            }
        }
        if is_column_heading(here) {
            self.is_in_table = true;
        }
        let n = labels::input(here)?;
        if is_bare_problem(n) && (self.accepts_list)(n) {
            return Some(Start { text: here, syntax: Syntax::Bare { n } });
        }
        None
    }

    fn remember_n(&mut self, n: LabelledN<'a>) {
        self.latest_n = Some(n);
        self.is_past_heading = false;
        if (self.accepts_list)(unlabelled_list_after(n.value)) {
            self.fallback = Some(n.start(None));
        }
    }

    fn start_with_labelled_list(&self, label: &'a str, list: &'a str) -> Start<'a> {
        // An example's own `n` counts for more than one in the prose above its heading.
        let has_own_n = self.is_past_heading && n_after_list(list).is_some();
        match self.latest_n {
            Some(n) if !has_own_n => n.start(Some(list)),
            _ => Start::list_without_n(label, list),
        }
    }

    /// Looks for a call or a table's row: `(5, [2, 4])` or `| 5 | [2, 4] |`.
    fn at_bracket(&self, here: &'a str) -> Option<Start<'a>> {
        let n = skip_blanks_and(&here[1..], "`");
        let list = labels::list_after_number(n)?;
        if !(self.accepts_list)(list) || has_zero(list) {
            return None;
        }
        Some(self.fallback.unwrap_or(Start { text: here, syntax: Syntax::Bare { n } }))
    }

    /// Looks for a line such as `5 [2, 4]` or `5 2,4`.
    fn at_line_of_numbers(&self, here: &'a str) -> Option<Start<'a>> {
        if self.fallback.is_some() {
            return None;
        }
        let line = first_line(here);
        let is_problem = match labels::list_after_number(line) {
            Some(list) if list.starts_with('[') => (self.accepts_list)(list) && !has_zero(list),
            _ => is_row_with_commas(here) && (self.accepts_list)(here) && !has_zero(line),
        };
        if is_problem && !tail::is_about_numbers(here) { Some(Start::bare(here)) } else { None }
    }
}

/// Whether the text starts with the heading `sprints |` of a Markdown table.
fn is_column_heading(text: &str) -> bool {
    after_word(text, "sprints").is_some_and(|rest| rest.trim_start_matches([' ', '`', '*']).starts_with('|'))
}

/// Where the list after a labelled `n` would be if it had no label, or an unknown one.
fn unlabelled_list_after(n: &str) -> &str {
    let after_n = &n[track_length::labelled_spelling(n).len()..];
    labels::other_list(after_n).unwrap_or_else(|| skip_blanks_and(after_n, ",;"))
}

/// Whether a list holds real numbers, unlike `[s1, s2]`, `[1, 2, ...]`, `1 to 100` or `2 <= m`.
fn is_example(list: &str) -> bool {
    let items = match open_bracket(list) {
        Some(bracketed) => first_items(bracketed.inside, &[bracketed.closer]),
        None => {
            let items = first_items(list, &['\n']);
            if goes_on_as_prose(items) {
                return false;
            }
            items
        }
    };
    starts_with_number(skip_blanks(items)) && !items.contains("..") && !items.contains('…')
}

/// Whether the first number is followed by a word or a symbol that no list would have.
fn goes_on_as_prose(items: &str) -> bool {
    let after_number = skip_digits(skip_blanks(items)).trim_start_matches(' ');
    after_number.starts_with(|c: char| c.is_alphabetic() || "<≤.–^*)".contains(c))
}

/// No sprint is 0, so a list with no name and a 0 in it is taken for a list of counts.
fn has_zero(list: &str) -> bool {
    let inside = open_bracket(list).map_or(list, |bracketed| bracketed.inside);
    first_items(inside, &[']', ')', '}']).split(',').any(|item| item.trim() == "0")
}

/// The text up to one of the `ends`, but no more than `LOOKAHEAD` characters of it.
fn first_items<'a>(text: &'a str, ends: &[char]) -> &'a str {
    let text = text.char_indices().nth(LOOKAHEAD).map_or(text, |(limit, _)| &text[..limit]);
    text.split_once(ends).map_or(text, |(items, _)| items)
}
