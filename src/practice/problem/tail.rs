//! Tells where a list ends, and makes sure that what follows is not more of it.

use super::labels::{after_word, open_bracket, skip_blanks, skip_digits, split_line};
use crate::text::{is_blank, starts_with_number};

pub const ARROWS: [&str; 7] = ["→", "->", "-->", "=>", "⟶", "⇒", "➔"];
const WORDS: [&str; 14] = [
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

/// Whether `text` ends a list that has no brackets. Any other word is a mistyped sprint.
pub fn begins(text: &str) -> bool {
    let is_stop = text
        .strip_prefix([';', '.'])
        .is_some_and(|after| !starts_with_number(skip_blanks(after)) && !after.starts_with('.'));
    is_stop
        || is_heading(text)
        || ARROWS.iter().chain(&["#", "//", "`", "---"]).any(|mark| text.starts_with(mark))
}

/// Whether a line is a sentence or a heading. `then on to 1 and 3` is neither.
pub fn is_prose(text: &str) -> bool {
    let line = split_line(text).0.trim_end();
    let has_no_digit = |text: &str| !text.contains(|c: char| c.is_ascii_digit());
    let words = line.split_whitespace().take_while(|word| has_no_digit(word));
    let is_sentence = words.filter(|word| word.contains(char::is_alphabetic)).count() >= 3;
    if has_no_digit(line) {
        is_sentence || line.ends_with(':')
    } else {
        is_sentence && !line.starts_with(char::is_lowercase)
    }
}

/// Whether the numbers that begin a line are the subject of a sentence, as in `2, 3 tie for the most`.
pub fn is_about_numbers(text: &str) -> bool {
    let words = split_line(text).0.trim_start_matches(|c: char| c.is_ascii_digit() || " ,[]".contains(c));
    words.starts_with(char::is_alphabetic)
        && !begins(words)
        && words.split_whitespace().nth(1).is_some_and(|word| word.starts_with(char::is_alphabetic))
}

fn is_heading(text: &str) -> bool {
    let text = text.trim_start_matches(['*', '#', '/', ' ']);
    let runs_on = |after: &str| after.starts_with(|c: char| c.is_alphanumeric() || c == '/');
    WORDS.iter().any(|word| after_word(text, word).is_some_and(|after| !runs_on(after)))
}

/// What could be more of a list, from its closing bracket on: `] + [1, 3]`, `] * 2` or `], 1, 3`.
pub fn more_after_bracket(tail: &str) -> Option<&str> {
    let after = tail[1..].trim_start_matches([' ', ',', ';']);
    let joined = after.strip_prefix(['+', '*', '×']).map(|operand| operand.trim_start_matches(' '));
    let is_list = |text: &str| {
        open_bracket(text).is_some_and(|(closer, inside)| closer != ')' && starts_with_number(inside))
    };
    let is_more = match joined {
        Some(operand) => starts_with_number(operand) || is_list(operand),
        // Not the legs, as in `], 2 → 4 is the first`.
        None if starts_with_number(after) => {
            starts_with_number(skip_digits(after).trim_start_matches([' ', ',', ';']))
        }
        None => is_list(after) || starts_with_two_numbers(skip_joints(after)),
    };
    is_more.then_some(after)
}

/// What could be more of a list that has no brackets: numbers, other than one answer, after what ended it.
pub fn more_after_open_list(tail: &str) -> Option<&str> {
    let next_line = skip_blanks(split_line(tail).1);
    if is_heading(tail) {
        let value = tail.trim_start_matches(|c: char| !c.is_ascii_digit() && !"[\n\r".contains(c));
        let label = &tail[..tail.len() - value.len()];
        return (starts_with_two_numbers(value) && !label.contains([':', '='])).then_some(value);
    }
    let value = skip_joints(tail);
    if starts_with_number(value) {
        let is_answer = ARROWS.iter().any(|arrow| tail.starts_with(arrow));
        let goes_on = starts_with_two_numbers(value) || starts_with_number(skip_joints(next_line));
        return (!is_answer || goes_on).then_some(value);
    }
    // A comment or a remark, in the middle of the list.
    let next_item = next_line.trim_start_matches(|c| is_blank(c) || ",`".contains(c));
    let is_item = starts_with_number(next_item) && !split_line(next_item).0.contains(char::is_alphabetic);
    is_item.then_some(next_item)
}

/// HackerRank shows stdin as a column beside the arguments, so its other sprints follow the list.
pub fn skip_echo<'a>(tail: &'a str, sprints: &[u32]) -> &'a str {
    let after_echo = sprints.iter().skip(1).try_fold(&tail[1..], |rest, sprint| {
        let next = skip_blanks(rest);
        let after = skip_digits(next);
        (next[..next.len() - after.len()].parse() == Ok(*sprint)).then_some(after)
    });
    after_echo.unwrap_or(tail)
}

fn starts_with_two_numbers(text: &str) -> bool {
    starts_with_number(text) && starts_with_number(skip_joints(skip_digits(text)))
}

/// Passes over what might join two sprints on a line.
fn skip_joints(text: &str) -> &str {
    text.trim_start_matches(|c| " \t,;`".contains(c) || ARROWS.iter().any(|arrow| arrow.contains(c)))
}
