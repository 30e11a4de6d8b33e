//! Helps to write sentences: plurals, short lists and wrapped lines.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::escape::printable;

/// A heading that needs more lines than this ends in an ellipsis.
const MAX_HEADING_LINES: usize = 3;

/// Writes a count with its noun: `1 visit`, `2 visits`.
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// Lists at most `limit` items, and counts the rest: `1, 2, 3 and 4 more legs` for the noun `more leg`.
pub fn cut_short<T>(
    mut items: impl Iterator<Item = T>,
    show: impl Fn(T) -> String,
    limit: usize,
    noun_for_rest: &str,
) -> String {
    let shown: Vec<String> = items.by_ref().take(limit).map(show).collect();
    let list = shown.join(", ");
    match items.count() {
        0 => list,
        rest => format!("{list} and {}", counted(rest as u64, noun_for_rest)),
    }
}

/// Breaks text into lines at spaces. A word is broken only if it is wider than a line.
pub fn wrap(text: &str, width: usize) -> impl Iterator<Item = Cow<'_, str>> {
    let options = textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().filter(|line| !line.is_empty())
}

/// Wraps text, and puts a line end after each line.
#[cfg(feature = "cli")]
pub fn paragraph(text: &str, width: usize) -> String {
    wrap(text, width).map(|line| format!("{line}\n")).collect()
}

/// Escapes a user's name for something, and wraps it into a few lines.
pub fn heading(name: &str, width: usize) -> Vec<String> {
    let name = printable(name);
    let mut lines: Vec<String> = wrap(&name, width).take(MAX_HEADING_LINES + 1).map(Into::into).collect();
    if lines.len() > MAX_HEADING_LINES {
        lines.truncate(MAX_HEADING_LINES);
        end_with_ellipsis(&mut lines[MAX_HEADING_LINES - 1], width);
    }
    lines
}

fn end_with_ellipsis(line: &mut String, width: usize) {
    while !line.is_empty() && line.width() >= width {
        line.pop();
    }
    line.push('…');
}
