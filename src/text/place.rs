//! Counts lines and columns as an editor does.

use std::fmt;

use memchr::{memchr_iter, memrchr2};

/// Counts the line ends in a text. Each is an LF, a CRLF or a CR.
pub fn count_lines(text: &[u8]) -> u64 {
    let line_feeds = memchr_iter(b'\n', text).count();
    let lone_returns = memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n')).count();
    (line_feeds + lone_returns) as u64
}

/// How far into a text something is. The default is the start, which is shown as `line 1, column 1`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextPlace {
    /// The whole lines before the place.
    lines: u64,
    /// The characters before the place on its own line.
    columns: u64,
}

impl TextPlace {
    /// The place just past a UTF-8 text.
    pub fn after(text: &[u8]) -> Self {
        let last_line = match memrchr2(b'\n', b'\r', text) {
            Some(line_end) => &text[line_end + 1..],
            None => text,
        };
        let columns = last_line.iter().filter(|&&byte| !is_continuation_byte(byte)).count();
        Self { lines: count_lines(text), columns: columns as u64 }
    }

    /// Adds a place that was measured from this one.
    pub fn then(self, further: TextPlace) -> Self {
        if further.lines == 0 {
            Self { lines: self.lines, columns: self.columns + further.columns }
        } else {
            Self { lines: self.lines + further.lines, columns: further.columns }
        }
    }

    /// The number of the line, from 1.
    pub fn line(self) -> u64 {
        self.lines + 1
    }

    /// The number of the character in its line, from 1.
    pub fn column(self) -> u64 {
        self.columns + 1
    }
}

impl fmt::Display for TextPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line(), self.column())
    }
}

/// In UTF-8, every byte of a character but its first starts with the bits `10`.
fn is_continuation_byte(byte: u8) -> bool {
    byte & 0b1100_0000 == 0b1000_0000
}
