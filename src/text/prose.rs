//! Fits words to a width, and to a number.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::escape::printable;

/// A name that is longer than this many lines ends in an ellipsis.
const NAME_LINES: usize = 3;

/// `1 visit`, `2 visits`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Lists the first items, and counts the rest as so many `more`.
pub fn cut_short<T>(
    mut items: impl Iterator<Item = T>,
    show: impl Fn(T) -> String,
    most: usize,
    more: &str,
) -> String {
    let listed = items.by_ref().take(most).map(show).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => listed,
        rest => format!("{listed} and {}", counted(rest as u64, more)),
    }
}

/// Breaks at spaces, and within a word only if it is wider than a line.
pub fn wrap(text: &str, width: usize) -> impl Iterator<Item = Cow<'_, str>> {
    let options = textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().filter(|line| !line.is_empty())
}

/// Wrapped text with a line end after each line.
pub fn paragraph(text: &str, width: usize) -> String {
    wrap(text, width).map(|line| format!("{line}\n")).collect()
}

/// A user's name for something, as a few safe lines.
pub fn heading(name: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = wrap(&printable(name), width).take(NAME_LINES + 1).map(Into::into).collect();
    if lines.len() > NAME_LINES {
        lines.truncate(NAME_LINES);
        let last = &mut lines[NAME_LINES - 1];
        while last.width() >= width && last.pop().is_some() {}
        last.push('…');
    }
    lines
}
