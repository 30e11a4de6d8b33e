//! Finds the answer that a page states for an example.

use super::labels::{skip_digits, skip_furniture, split_line};

/// These name an answer wherever they begin a line.
const HEADINGS: [&str; 3] = ["output", "expected", "answer"];
/// These do only straight after the list, since code and prose have other uses for them.
const VERBS: [&str; 7] = ["return", "returns", "result", "ans", "gives", "prints", "tobe"];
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
/// An answer further from its example than this many lines is about something else.
const REACH: usize = 40;

/// The answer in the text between a list and the next problem, and the text from there on.
pub fn find(text: &str) -> Option<(i64, &str)> {
    let mut lines = text.match_indices(['\n', '\r']).take(REACH).map(|(end, _)| &text[end + 1..]);
    let number =
        leads_to_number(text, true).or_else(|| lines.find_map(|line| leads_to_number(line, false)))?;
    let is_negative = text[..text.len() - number.len()].ends_with('-');
    let value: i64 = number[..number.len() - skip_digits(number).len()].parse().ok()?;
    Some((if is_negative { -value } else { value }, number))
}

fn leads_to_number(text: &str, follows_list: bool) -> Option<&str> {
    let (mut rest, mut is_named) = (text, false);
    let number = loop {
        let word_start = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '[');
        let after = word_start.trim_start_matches(char::is_alphabetic);
        let word = word_start[..word_start.len() - after.len()].to_lowercase();
        match word.as_str() {
            "" => {
                break Some(word_start).filter(|number| number.starts_with(|c: char| c.is_ascii_digit()))?;
            }
            word if HEADINGS.contains(&word) || (follows_list && VERBS.contains(&word)) => is_named = true,
            // `Example 2` is no answer.
            word if FILLERS.contains(&word)
                && (is_named || word == "ok" || !after.trim_start().starts_with(char::is_numeric)) => {}
            _ => return None,
        }
        rest = after;
    };
    let (lead, after) = (&rest[..rest.len() - number.len()], skip_digits(number));
    if !is_named {
        // On a later line, anything beside the number makes it a heading's or a row's.
        let is_bare = match lead.rsplit_once(['\n', '\r']) {
            Some((_, indent)) => indent.trim().is_empty() && fills_line(number),
            None => !split_line(after).0.contains(char::is_alphanumeric),
        };
        return (follows_list && is_bare).then_some(number);
    }
    if lead.contains([':', '=']) {
        return Some(number);
    }
    // In `Sample Output 0`, the number is the heading's.
    let below = skip_furniture(after);
    if lead.trim_matches([' ', '#']).is_empty() && fills_line(below) {
        return Some(below);
    }
    // Not `return 1 if there are no legs`.
    (!after.trim_start_matches([' ', '`', '*']).starts_with(char::is_lowercase)).then_some(number)
}

fn fills_line(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
        && split_line(skip_digits(text)).0.trim_matches([' ', '`', '*']).is_empty()
}
