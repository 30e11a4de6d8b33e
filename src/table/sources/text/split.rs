//! Splits one row into cells.

use std::ops::Range;

use memchr::{memchr, memchr2, memchr3};

use crate::table::axis::ParseOptions;
use crate::table::sources::Line;
use crate::table::sources::sample::is_error_value;
use crate::text::{count_lines, trimmed};

pub const MAX_ROW: usize = 16 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    Byte(u8),
    /// Two spaces or more, so that a cell can hold single ones.
    WideSpaces,
    /// Any spaces, except those inside a time.
    Spaces,
    /// Any spaces and tabs; but tabs alone, so that a name can hold spaces, in a row that begins so.
    Bed,
    /// The table has one column.
    None,
}

impl Separator {
    pub fn is_aligned(self) -> bool {
        matches!(self, Self::Spaces | Self::WideSpaces | Self::Bed)
    }
}

#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: Separator,
    /// BED has no quotes, and has `track` and `browser` lines.
    pub is_bed: bool,
}

pub enum Unsplit {
    /// The row goes on past the text.
    Incomplete,
    UnclosedQuote,
}

impl Unsplit {
    pub fn words(&self) -> &'static str {
        match self {
            Self::Incomplete => {
                "the row is over the limit of 16 MiB; look for an unclosed quote or missing line ends"
            }
            Self::UnclosedQuote => "a quote (\") opens and is not closed; close or remove it",
        }
    }
}

/// A row's cells, without their quotes. It is reused from row to row.
#[derive(Default)]
pub struct Record {
    text: Vec<u8>,
    cells: Vec<Range<usize>>,
    /// The bytes and the line ends that the row takes up in the input.
    pub length: usize,
    pub lines: u64,
    /// Whether it starts as a comment does.
    pub marked: bool,
}

impl Record {
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.cells.iter().map(|cell| self.text[cell.clone()].trim_ascii())
    }

    pub fn cell(&self, index: usize) -> Option<&[u8]> {
        Some(self.text[self.cells.get(index)?.clone()].trim_ascii())
    }

    pub fn is_blank(&self) -> bool {
        self.cells().all(|cell| cell.is_empty() || !cell[0].is_ascii_graphic() && trimmed(cell).is_empty())
    }

    pub fn line(&self, number: u64, spelling: &ParseOptions) -> Line {
        let cells = self.cells().map(|cell| trimmed(cell).into_owned()).collect();
        Line { marked: self.marked, ..Line::new(number, cells, spelling) }
    }

    /// Splits the first row of `text`. `at_end` says that nothing follows the text.
    pub fn split(&mut self, text: &[u8], mut dialect: Dialect, at_end: bool) -> Result<(), Unsplit> {
        let line = &text[..memchr2(b'\n', b'\r', text).unwrap_or(text.len())];
        self.marked = is_marked(line, dialect.is_bed);
        if dialect.separator == Separator::Bed && begins_with_tabs(line) {
            dialect.separator = Separator::Byte(b'\t');
        }
        // A quote in a comment must not swallow the rows below it.
        let quotes =
            !(dialect.is_bed || line.starts_with(b"# ") && memchr::memchr_iter(b'"', line).count() % 2 == 1);

        self.text.clear();
        self.cells.clear();
        self.lines = 1;
        let mut at = 0;
        loop {
            let is_padding =
                |&&byte: &&u8| matches!(byte, b' ' | b'\t') && dialect.separator != Separator::Byte(byte);
            at += text[at..].iter().take_while(is_padding).count();
            let first = self.text.len();
            if quotes && text.get(at) == Some(&b'"') {
                at += self.quoted_cell(&text[at..], dialect.separator, at_end)?;
            } else {
                let length = cell_length(&text[at..], dialect.separator);
                self.text.extend(&text[at..at + length]);
                at += length;
            }
            self.cells.push(first..self.text.len());

            if !matches!(dialect.separator, Separator::Byte(_)) {
                at += text[at..].iter().take_while(is_padding).count();
            }
            self.length = match text[at..] {
                [] | [b'\r'] if !at_end => return Err(Unsplit::Incomplete),
                [] => at,
                [b'\r', b'\n', ..] => at + 2,
                [b'\r' | b'\n', ..] => at + 1,
                _ => {
                    at += usize::from(matches!(dialect.separator, Separator::Byte(_)));
                    continue;
                }
            };
            return Ok(());
        }
    }

    /// Takes a cell that starts with a quote, and returns its length.
    fn quoted_cell(&mut self, text: &[u8], separator: Separator, at_end: bool) -> Result<usize, Unsplit> {
        let first = self.text.len();
        let mut at = 1;
        loop {
            let unclosed = if at_end { Unsplit::UnclosedQuote } else { Unsplit::Incomplete };
            let length = memchr(b'"', &text[at..]).ok_or(unclosed)?;
            self.text.extend(&text[at..at + length]);
            at += length + 1;
            if text.get(at) != Some(&b'"') {
                break;
            }
            self.text.push(b'"');
            at += 1;
        }
        let breaks = count_lines(&text[..at]);
        self.lines += breaks;
        let length = at + cell_length(&text[at..], separator);
        if !text[at..length].trim_ascii().is_empty() {
            // Text after the closing quote: both quotes were just characters, as in `"Big" Room`.
            if breaks > 0 {
                return Err(Unsplit::UnclosedQuote);
            }
            self.text.truncate(first);
            self.text.extend(&text[..length]);
        }
        Ok(length)
    }
}

/// Whether single tabs, and no spaces, stand between the first three cells.
fn begins_with_tabs(line: &[u8]) -> bool {
    let cells = line.split(|&byte| byte == b'\t').take(3);
    cells.filter(|cell| !cell.is_empty() && !cell.contains(&b' ')).count() == 3
}

/// Whether a line starts as a comment, a Markdown fence or a BED file's own lines do.
#[inline(always)]
pub fn is_marked(line: &[u8], is_bed: bool) -> bool {
    match line {
        [b'#' | b' ' | b'\t', ..] => {
            let line = &line[line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..];
            line.starts_with(b"#") && (is_bed || !is_error_value(line))
        }
        [b'`', b'`', b'`', ..] => true,
        [b't', b'r', b'a', b'c', b'k', b' ', ..] | [b'b', b'r', b'o', b'w', b's', b'e', b'r', b' ', ..] => {
            is_bed
        }
        _ => false,
    }
}

/// The length of an unquoted cell.
fn cell_length(text: &[u8], separator: Separator) -> usize {
    let until = |byte: u8| memchr3(byte, b'\n', b'\r', text).unwrap_or(text.len());
    let ends_at = |at: usize| match text[at..] {
        [b' ', next, ..] if !next.is_ascii_whitespace() => {
            separator == Separator::Spaces && !continues_time(&text[..at], &text[at + 1..])
        }
        _ => matches!(text[at], b' ' | b'\t' | b'\r' | b'\n'),
    };
    match separator {
        Separator::Byte(byte) => until(byte),
        Separator::None => until(b'\n'),
        Separator::Bed => text.iter().position(|byte| b" \t\r\n".contains(byte)).unwrap_or(text.len()),
        Separator::Spaces | Separator::WideSpaces => {
            (0..text.len()).find(|&at| ends_at(at)).unwrap_or(text.len())
        }
    }
}

/// Whether a space stands between a date and its clock time, or before `PM` or an offset.
fn continues_time(before: &[u8], after: &[u8]) -> bool {
    let word = after.split(u8::is_ascii_whitespace).next().unwrap_or(after);
    if before.contains(&b':') {
        let is_suffix = [&b"AM"[..], b"PM", b"UTC"].iter().any(|suffix| word.eq_ignore_ascii_case(suffix));
        return is_suffix || matches!(word, [b'+' | b'-', _, _, b':', _, _] | [b'+' | b'-', b'0', _, _, _]);
    }
    let is_date = before.iter().filter(|byte| b"-/.".contains(byte)).count() == 2;
    is_date && matches!(word, [b'0'..=b'9', b':', ..] | [b'0'..=b'9', b'0'..=b'9', b':', ..])
}
