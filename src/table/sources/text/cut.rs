//! Finds where a row ends near the end of a chunk, without splitting the rows before it.

use memchr::{memrchr, memrchr2};

use super::split::{Dialect, Record, Separator};
use crate::table::sources::tables::MAX_TITLES;

/// The length of some whole rows, or 0 if the first is not whole. The text must begin with a row.
pub fn after_last_row(text: &[u8], dialect: Dialect, width: usize) -> usize {
    // A CR at the very end may be half of a CRLF.
    let mut end = line_start(text, text.len() - usize::from(text.ends_with(b"\r")));
    if width > 1 {
        end = before_last_blank(text, end).unwrap_or(end);
    }
    while let Some(quote) = unsure_quote(&text[..end], dialect) {
        end = line_start(text, quote);
    }
    if end == 0 {
        let mut record = Record::default();
        while record.split(&text[end..], dialect, false).is_ok() {
            end += record.length;
        }
    }
    end
}

fn line_start(text: &[u8], at: usize) -> usize {
    memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |end| end + 1)
}

/// A blank line stays with those after it, which may begin another table.
fn before_last_blank(text: &[u8], mut end: usize) -> Option<usize> {
    for _ in 0..=MAX_TITLES {
        let line_end = if text[..end].ends_with(b"\r\n") { 2 } else { 1 };
        let start = line_start(text, end.checked_sub(line_end)?);
        if text[start..end].iter().all(|byte| byte.is_ascii_punctuation() || byte.is_ascii_whitespace()) {
            return Some(start).filter(|&start| start > 0);
        }
        end = start;
    }
    None
}

/// The last quote, if it may open a cell that is still open at the end of the text.
///
/// Doubled quotes never change whether a cell is open. After any other that does not stand at the
/// start of a cell, none is open: it closed one, or was just a character.
fn unsure_quote(mut text: &[u8], dialect: Dialect) -> Option<usize> {
    loop {
        let end = memrchr(b'"', text).filter(|_| !dialect.is_bed)? + 1;
        let quotes = text[..end].iter().rev().take_while(|&&byte| byte == b'"').count();
        text = &text[..end - quotes];
        if quotes % 2 == 1 {
            let starts_cell =
                |&before: &u8| before.is_ascii_whitespace() || dialect.separator == Separator::Byte(before);
            return text.last().is_none_or(starts_cell).then_some(text.len());
        }
    }
}
