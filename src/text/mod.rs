//! Bytes as characters, and places in them as an editor counts.

pub mod escape;
pub mod prose;
pub mod scan;

use std::borrow::Cow;
use std::fmt;

use memchr::{memchr_iter, memrchr2};

/// A piece of a UTF-8 file. One that holds a stray byte is read as Windows-1252, which loses nothing.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// White space, and the invisible marks that pasting and joining files leave behind.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}' | '\u{200E}' | '\u{200F}')
}

/// A cell without the blanks around it.
pub fn trimmed(bytes: &[u8]) -> Cow<'_, str> {
    match decode(bytes) {
        Cow::Borrowed(text) => text.trim_matches(is_blank).into(),
        Cow::Owned(text) => text.trim_matches(is_blank).to_owned().into(),
    }
}

pub fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit())
}

/// A user's value for a message: in quotes, escaped, and cut short if long.
pub fn quoted(value: &str) -> String {
    match value.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}", format!("{}…", &value[..cut])),
        None => format!("{value:?}"),
    }
}

/// The line ends in a text: LF, CRLF or CR.
pub fn count_lines(text: &[u8]) -> u64 {
    let lone_returns = memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    (memchr_iter(b'\n', text).count() + lone_returns.count()) as u64
}

/// A distance into a text, shown as a line and a column from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    lines: u64,
    columns: u64,
}

impl Place {
    /// The place just past a UTF-8 text.
    pub fn after(text: &[u8]) -> Self {
        let last_line = &text[memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)..];
        let columns = last_line.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() as u64;
        Self { lines: count_lines(text), columns }
    }

    pub fn then(self, further: Place) -> Self {
        let carried = if further.lines == 0 { self.columns } else { 0 };
        Self { lines: self.lines + further.lines, columns: carried + further.columns }
    }

    pub fn past(self, text: &str) -> Self {
        self.then(Self::after(text.as_bytes()))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.lines + 1, self.columns + 1)
    }
}
