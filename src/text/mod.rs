//! Small tools for text that the readers and the writers share: decoding, trimming and quoting.

pub mod escape;
mod place;
pub mod prose;
pub mod scan;

use std::borrow::Cow;

pub use place::{TextPlace, count_lines};

/// A value in a message is cut short after this many characters.
const MAX_QUOTED_CHARACTERS: usize = 40;

/// Decodes UTF-8. Anything else is read as Windows-1252, which has a character for every byte.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

/// Whether this is white space, or one of the invisible marks that pasting or joining files leaves.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}' | '\u{200E}' | '\u{200F}')
}

/// Decodes the bytes, and removes the blanks around them.
pub fn trimmed(bytes: &[u8]) -> Cow<'_, str> {
    match decode(bytes) {
        Cow::Borrowed(text) => text.trim_matches(is_blank).into(),
        Cow::Owned(text) => text.trim_matches(is_blank).to_owned().into(),
    }
}

/// Whether the text starts with a digit, perhaps after a sign.
pub fn starts_with_number(text: &str) -> bool {
    text.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit())
}

/// Prepares a user's value for a message: in quotes, escaped, and cut short if it is long.
pub fn quoted(value: &str) -> String {
    match value.char_indices().nth(MAX_QUOTED_CHARACTERS) {
        Some((cut, _)) => {
            let shortened = format!("{}…", &value[..cut]);
            format!("{shortened:?}")
        }
        None => format!("{value:?}"),
    }
}
