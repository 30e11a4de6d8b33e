//! Finds the answer that a page states for an example.

use super::StatedAnswer;
use super::labels::skip_captions;
use super::rest::{Excerpt, LINE_ENDS, before, first_line, leading_digits, skip_digits, starts_with_digit};

/// These words introduce an answer at the start of any line.
const HEADINGS: [&str; 3] = ["output", "expected", "answer"];
/// These introduce one only straight after the list, because code and prose have other uses for them.
const VERBS: [&str; 7] = ["return", "returns", "result", "ans", "gives", "prints", "tobe"];
/// These may stand around the word that introduces an answer.
const FILLERS: [&str; 12] = [
    "sample",
    "example",
    "the",
    "correct",
    "final",
    "should",
    "be",
    "is",
    "value",
    "ok",
    "text",
    "plaintext",
];
/// An answer that is more lines than this below its example is about something else.
const MAX_LINES_BELOW: usize = 40;

/// Where we look for an answer.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    EndOfList,
    StartOfLaterLine,
}

/// A number that follows nothing but punctuation and the words above.
struct Candidate<'a> {
    /// The text from the number on.
    number: &'a str,
    /// What stands between the last word and the number.
    punctuation: &'a str,
    /// Whether one of the words introduces an answer.
    is_introduced: bool,
}

/// Finds the answer in the text between a list and the next problem.
pub fn find(tail: Excerpt<'_>) -> Option<StatedAnswer> {
    let number = find_number(tail.text)?;
    let mut value: i64 = leading_digits(number).parse().ok()?;
    if before(tail.text, number).ends_with('-') {
        value = -value;
    }
    Some(StatedAnswer { value, place: tail.place_of(number) })
}

fn find_number(text: &str) -> Option<&str> {
    if let Some(number) = answer_at(text, Origin::EndOfList) {
        return Some(number);
    }
    let mut line_ends = text.match_indices(LINE_ENDS).take(MAX_LINES_BELOW);
    line_ends.find_map(|(line_end, _)| answer_at(&text[line_end + 1..], Origin::StartOfLaterLine))
}

/// Returns the text from the answer on, if `text` starts by stating one.
fn answer_at(text: &str, origin: Origin) -> Option<&str> {
    let candidate = candidate_at(text, origin)?;
    let Candidate { number, punctuation, is_introduced } = candidate;
    if !is_introduced {
        return if origin == Origin::EndOfList && stands_alone(&candidate) { Some(number) } else { None };
    }
    if punctuation.contains([':', '=']) {
        return Some(number);
    }

    // In `Sample Output 0`, the number belongs to the heading, and the answer is below it.
    let after_number = skip_digits(number);
    let below = skip_captions(after_number);
    if punctuation.trim_matches([' ', '#']).is_empty() && number_fills_line(below) {
        return Some(below);
    }
    // `return 1 if there are no legs` is a rule, and not this example's answer.
    let sentence_goes_on = after_number.trim_start_matches([' ', '`', '*']).starts_with(char::is_lowercase);
    if sentence_goes_on { None } else { Some(number) }
}

/// Reads words up to a number, and gives up at a word that has nothing to do with an answer.
fn candidate_at(text: &str, origin: Origin) -> Option<Candidate<'_>> {
    let mut rest = text;
    let mut is_introduced = false;
    loop {
        let next = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '[');
        if starts_with_digit(next) {
            return Some(Candidate { number: next, punctuation: before(rest, next), is_introduced });
        }
        rest = next.trim_start_matches(char::is_alphabetic);
        let word = before(next, rest).to_lowercase();
        let word = word.as_str();

        if HEADINGS.contains(&word) || (origin == Origin::EndOfList && VERBS.contains(&word)) {
            is_introduced = true;
        } else if !FILLERS.contains(&word) {
            return None;
        }
        // In `Example 2`, the number belongs to a title.
        if !is_introduced && word != "ok" && rest.trim_start().starts_with(char::is_numeric) {
            return None;
        }
    }
}

/// Whether nothing else is beside the number. Otherwise it may belong to a heading or a table's row.
fn stands_alone(candidate: &Candidate<'_>) -> bool {
    match candidate.punctuation.rsplit_once(LINE_ENDS) {
        Some((_, indent)) => indent.trim().is_empty() && number_fills_line(candidate.number),
        None => !first_line(skip_digits(candidate.number)).contains(char::is_alphanumeric),
    }
}

fn number_fills_line(text: &str) -> bool {
    starts_with_digit(text) && first_line(skip_digits(text)).trim_matches([' ', '`', '*']).is_empty()
}
