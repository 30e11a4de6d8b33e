//! Tells where a list ends, and makes sure that what follows is not more of it.

use super::labels::open_bracket;
use super::rest::{
    after_first_line, after_word, before, first_line, leading_digits, skip_blanks, skip_blanks_and,
    skip_digits,
};
use crate::text::starts_with_number;

pub const ARROWS: [&str; 7] = ["→", "->", "-->", "=>", "⟶", "⇒", "➔"];
/// A comment, a code fence or a horizontal rule starts with one of these.
const BLOCK_MARKS: [&str; 4] = ["#", "//", "`", "---"];
/// These words may directly follow a list that has no brackets.
const HEADINGS: [&str; 14] = [
    "output",
    "expected",
    "return",
    "returns",
    "answer",
    "ans",
    "result",
    "explanation",
    "sample",
    "example",
    "constraints",
    "input",
    "sprints",
    "n",
];
/// A line is a sentence if it has this many words before its first number.
const SHORTEST_SENTENCE: usize = 3;

pub fn leading_arrow(text: &str) -> Option<&'static str> {
    ARROWS.into_iter().find(|arrow| text.starts_with(arrow))
}

/// Whether `text` ends a list that has no brackets. Any other word is taken for a mistyped sprint.
pub fn ends_list(text: &str) -> bool {
    ends_statement(text)
        || starts_with_heading(text)
        || leading_arrow(text).is_some()
        || BLOCK_MARKS.iter().any(|mark| text.starts_with(mark))
}

/// A full stop or a semicolon ends a statement, unless a number or a further point follows.
fn ends_statement(text: &str) -> bool {
    let Some(rest) = text.strip_prefix([';', '.']) else {
        return false;
    };
    !starts_with_number(skip_blanks(rest)) && !rest.starts_with('.')
}

fn starts_with_heading(text: &str) -> bool {
    let text = text.trim_start_matches(['*', '#', '/', ' ']);
    for heading in HEADINGS {
        // The slash is for `n/a`, which is a bad sprint.
        if let Some(rest) = after_word(text, heading)
            && !rest.starts_with(|c: char| c.is_alphanumeric() || c == '/')
        {
            return true;
        }
    }
    false
}

/// Whether the first line is a sentence or a heading. `then on to 1 and 3` is neither.
pub fn is_prose(text: &str) -> bool {
    let line = first_line(text).trim_end();
    let words_before_number = line
        .split_whitespace()
        .take_while(|word| !has_digit(word))
        .filter(|word| word.contains(char::is_alphabetic));
    let is_sentence = words_before_number.count() >= SHORTEST_SENTENCE;
    if has_digit(line) {
        is_sentence && !line.starts_with(char::is_lowercase)
    } else {
        is_sentence || line.ends_with(':')
    }
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Whether the numbers that start a line are the subject of a sentence, as in `2, 3 tie for the most`.
pub fn is_about_numbers(text: &str) -> bool {
    let words = first_line(text).trim_start_matches(|c: char| c.is_ascii_digit() || " ,[]".contains(c));
    let second_word = words.split_whitespace().nth(1).unwrap_or("");
    words.starts_with(char::is_alphabetic)
        && second_word.starts_with(char::is_alphabetic)
        && !ends_list(words)
}

/// Finds what could be more of a list after its closing bracket: `] + [1, 3]`, `] * 2` or `], 1, 3`.
pub fn more_after_bracket(tail: &str) -> Option<&str> {
    let rest = tail[1..].trim_start_matches([' ', ',', ';']);
    let is_more = if let Some(after_operator) = rest.strip_prefix(['+', '*', '×']) {
        let operand = after_operator.trim_start_matches(' ');
        starts_with_number(operand) || starts_with_list_of_numbers(operand)
    } else if starts_with_number(rest) {
        // An arrow does not count here, because `], 2 → 4 is the first` speaks of a leg.
        starts_with_number(skip_digits(rest).trim_start_matches([' ', ',', ';']))
    } else {
        starts_with_list_of_numbers(rest) || starts_with_two_numbers(skip_connectors(rest))
    };
    if is_more { Some(rest) } else { None }
}

/// Finds what could be more of a list that has no brackets: any numbers after it, except one answer.
pub fn more_after_open_list(tail: &str) -> Option<&str> {
    if starts_with_heading(tail) {
        let value = tail.trim_start_matches(|c: char| !c.is_ascii_digit() && !"[\n\r".contains(c));
        let is_labelled = before(tail, value).contains([':', '=']);
        return if starts_with_two_numbers(value) && !is_labelled { Some(value) } else { None };
    }

    let next_line = skip_blanks(after_first_line(tail));
    let value = skip_connectors(tail);
    if starts_with_number(value) {
        let has_more_numbers =
            starts_with_two_numbers(value) || starts_with_number(skip_connectors(next_line));
        let is_answer = leading_arrow(tail).is_some() && !has_more_numbers;
        return if is_answer { None } else { Some(value) };
    }

    // The list may go on below a comment or a remark.
    let below = skip_blanks_and(next_line, ",`");
    let is_line_of_numbers = starts_with_number(below) && !first_line(below).contains(char::is_alphabetic);
    if is_line_of_numbers { Some(below) } else { None }
}

/// Skips a closing bracket and a repeat of all the sprints but the first, if the tail has one.
///
/// HackerRank shows stdin as a column beside the arguments, so the rest of that column follows the list.
pub fn skip_stdin_column<'a>(tail: &'a str, sprints: &[u32]) -> &'a str {
    let mut rest = &tail[1..];
    for &sprint in sprints.iter().skip(1) {
        rest = skip_blanks(rest);
        if leading_digits(rest).parse() != Ok(sprint) {
            return tail;
        }
        rest = skip_digits(rest);
    }
    rest
}

/// Round brackets do not count, because they usually hold a remark.
fn starts_with_list_of_numbers(text: &str) -> bool {
    open_bracket(text).is_some_and(|list| list.closer != ')' && starts_with_number(list.inside))
}

fn starts_with_two_numbers(text: &str) -> bool {
    starts_with_number(text) && starts_with_number(skip_connectors(skip_digits(text)))
}

/// Skips whatever might connect two sprints on a line.
fn skip_connectors(text: &str) -> &str {
    text.trim_start_matches(|c| " \t,;`".contains(c) || ARROWS.iter().any(|arrow| arrow.contains(c)))
}
