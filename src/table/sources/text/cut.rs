//! Finds where a row ends near the end of a chunk, without splitting the rows before it.

use memchr::{memrchr, memrchr2};

use super::dialect::{Dialect, Separator};
use super::record::{Record, TextEnd};
use crate::table::sources::tables::MAX_TITLES;

/// The length of some whole rows at the start of a text, or 0 if even the first row is not whole.
/// `width` is the table's number of columns.
pub fn whole_rows_length(text: &[u8], dialect: Dialect, width: usize) -> usize {
    // A CR at the very end may be half of a CRLF.
    let certain = text.strip_suffix(b"\r").unwrap_or(text);
    let mut end = last_line_start(certain);

    // A blank line has to stay in one piece with the lines after it, which may begin another table.
    if width > 1
        && let Some(blank) = blank_line_near_end(&text[..end])
        && blank > 0
    {
        end = blank;
    }
    if dialect.syntax.has_quotes {
        while let Some(quote) = possibly_open_quote(&text[..end], dialect.separator) {
            end = last_line_start(&text[..quote]);
        }
    }
    if end == 0 {
        // Searching backwards found no safe place, so the rows are split after all.
        let mut record = Record::default();
        while record.split(&text[end..], dialect, TextEnd::MayCutRow).is_ok() {
            end += record.length;
        }
    }
    end
}

fn last_line_start(text: &[u8]) -> usize {
    memrchr2(b'\n', b'\r', text).map_or(0, |line_end| line_end + 1)
}

/// The start of the last line that may be blank, among the last few of some whole lines.
fn blank_line_near_end(mut lines: &[u8]) -> Option<usize> {
    for _ in 0..=MAX_TITLES {
        let line_end_length = if lines.ends_with(b"\r\n") { 2 } else { 1 };
        let start = last_line_start(&lines[..lines.len().checked_sub(line_end_length)?]);
        if lines[start..].iter().all(|byte| byte.is_ascii_punctuation() || byte.is_ascii_whitespace()) {
            return Some(start);
        }
        lines = &lines[..start];
    }
    None
}

/// The offset of the last quote, if it may open a cell that is still open at the end of the text.
///
/// Doubled quotes never change whether a cell is open. After any other quote that does not stand at
/// the start of a cell, no cell is open: the quote either closed one, or was an ordinary character.
fn possibly_open_quote(mut text: &[u8], separator: Separator) -> Option<usize> {
    loop {
        let run_end = memrchr(b'"', text)? + 1;
        let run_length = text[..run_end].iter().rev().take_while(|&&byte| byte == b'"').count();
        text = &text[..run_end - run_length];
        if run_length % 2 == 0 {
            continue;
        }
        let starts_cell = match text.last() {
            None => true,
            Some(&before) => before.is_ascii_whitespace() || separator == Separator::Byte(before),
        };
        return if starts_cell { Some(text.len()) } else { None };
    }
}
