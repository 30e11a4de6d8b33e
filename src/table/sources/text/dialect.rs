//! How one text is written: what separates its cells, and what marks its comments.

use crate::table::sources::Syntax;
use crate::table::sources::sample::starts_with_error_value;

#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: Separator,
    pub syntax: Syntax,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separator {
    /// One character, such as a comma or a tab.
    Byte(u8),
    /// Two spaces or more, so that a cell can hold single ones.
    WideSpaces,
    /// Any spaces, except those inside a time.
    Spaces,
    /// Any spaces and tabs. In a row whose first cells have only tabs between them, only tabs separate,
    /// so that a later cell can hold spaces.
    Blanks,
    /// The table has one column.
    None,
}

impl Separator {
    /// Whether a run of spaces counts as one separator, so that no cell can be empty.
    pub fn is_aligned(self) -> bool {
        matches!(self, Self::Spaces | Self::WideSpaces | Self::Blanks)
    }

    pub fn is_byte(self) -> bool {
        matches!(self, Self::Byte(_))
    }
}

impl Dialect {
    /// Whether a line begins as a comment does.
    pub fn looks_like_comment(&self, line: &[u8]) -> bool {
        let indent = line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let unindented = &line[indent..];
        if unindented.starts_with(b"#") {
            let is_value = self.syntax.data_may_look_like_comments && starts_with_error_value(unindented);
            return !is_value;
        }
        self.syntax.comment_prefixes.iter().any(|prefix| line.starts_with(prefix.as_bytes()))
    }

    /// For each byte, whether a line that begins with it may look like a comment.
    pub fn first_bytes_of_comments(&self) -> [bool; 256] {
        let mut is_first_byte = [false; 256];
        for prefix in ["#", " ", "\t"].iter().chain(self.syntax.comment_prefixes) {
            is_first_byte[usize::from(prefix.as_bytes()[0])] = true;
        }
        is_first_byte
    }
}
