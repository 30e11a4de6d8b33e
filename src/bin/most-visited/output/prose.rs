//! Fits words to a width, and to a number.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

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
pub fn wrap(mut text: &str, width: usize) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut used = 0;
        let overflows = |&(at, character): &(usize, char)| {
            used += character.width().unwrap_or(0).max(1);
            used > width && at > 0
        };
        let end = match text.char_indices().find(overflows) {
            Some((at, ' ')) => at,
            Some((at, _)) => text[..at].rfind(' ').filter(|&space| space > 0).unwrap_or(at),
            None => text.len(),
        };
        let line;
        (line, text) = (&text[..end], text[end..].trim_start());
        (!line.is_empty()).then_some(line)
    })
}

/// Wrapped text with a line end after each line.
pub fn paragraph(text: &str, width: usize) -> String {
    wrap(text, width).flat_map(|line| [line, "\n"]).collect()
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
