//! Moves through a text.
//!
//! The readers in this folder mark a position by the *rest* of the text from there on. In
//! `n = 5, sprints = [2]`, the position of the value of `n` is `5, sprints = [2]`.

use crate::text::{TextPlace, is_blank};

pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// A part of the input, and where it starts.
#[derive(Clone, Copy)]
pub struct Excerpt<'a> {
    pub text: &'a str,
    pub place: TextPlace,
}

impl Excerpt<'_> {
    /// Where `rest` starts in the input. This counts all the lines before it, so it is not for every sprint.
    pub fn place_of(&self, rest: &str) -> TextPlace {
        self.place.then(TextPlace::after(before(self.text, rest).as_bytes()))
    }
}

/// The part of `text` that comes before `rest`.
pub fn before<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}

pub fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

/// Skips blanks, and any of the characters in `marks`.
pub fn skip_blanks_and<'a>(text: &'a str, marks: &str) -> &'a str {
    text.trim_start_matches(|c| is_blank(c) || marks.contains(c))
}

pub fn skip_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

pub fn leading_digits(text: &str) -> &str {
    before(text, skip_digits(text))
}

pub fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

/// The first line, without its end.
pub fn first_line(text: &str) -> &str {
    text.split_once(LINE_ENDS).map_or(text, |(line, _)| line)
}

/// What follows the first CR or LF.
pub fn after_first_line(text: &str) -> &str {
    text.split_once(LINE_ENDS).map_or("", |(_, rest)| rest)
}

/// What follows `word`, if the text starts with it in any letter case.
pub fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    if start.eq_ignore_ascii_case(word) { Some(rest) } else { None }
}

/// Whether a letter that came next would continue a name, as the `n` of `len` does.
pub fn ends_within_name(text: &str) -> bool {
    text.ends_with(|c: char| c.is_alphabetic() || c == '_')
}
