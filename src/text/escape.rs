//! Escapes a user's text, so that it cannot control the terminal that shows it.

use std::borrow::Cow;

/// Spells out the characters that are not safe to print, as in `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(needs_escape) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        if needs_escape(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}

fn needs_escape(character: char) -> bool {
    let breaks_or_reorders_line = matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let is_forbidden_in_xml = matches!(character, '\u{FFFE}' | '\u{FFFF}');
    character.is_control() || breaks_or_reorders_line || is_forbidden_in_xml
}

/// Writes the text as a JSON string. Even the control characters that JSON allows are escaped.
#[cfg(feature = "cli")]
pub fn json_string(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character.is_control() {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
