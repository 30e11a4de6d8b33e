//! Replaces typographic and full-width characters, so that the parsers need to know only ASCII.

/// The full-width forms are in the same order as ASCII, this far above it.
const FULL_WIDTH_SHIFT: u32 = '！' as u32 - '!' as u32;

/// The text in ASCII, if every character has such a form: `−１２` becomes `-12`.
pub fn convert(text: &str) -> Option<String> {
    text.chars().map(ascii_form).collect()
}

fn ascii_form(character: char) -> Option<char> {
    match character {
        '−' | '–' => Some('-'),
        '’' => Some('\''),
        '！'..='～' => char::from_u32(character as u32 - FULL_WIDTH_SHIFT),
        _ if character.is_whitespace() => Some(' '),
        _ if character.is_ascii() => Some(character),
        _ => None,
    }
}
