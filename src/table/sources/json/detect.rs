//! Tells JSON records from other text, by their first bytes.

use super::COMMENT_PREFIXES;
use crate::text::decode;

/// This many bytes are enough to tell.
pub const DETECTION_LENGTH: u64 = 4096;

/// Whether a text begins with an object, perhaps inside arrays, or is an empty array. Lists such as
/// `[1,2,3]` and `{1,2}` are read as text. `start` may be cut off anywhere.
pub fn is_json(start: &[u8]) -> bool {
    let start = decode(start);
    let text = without_leading_comments(&start);
    if text.strip_prefix('[').is_some_and(|rest| rest.trim_ascii() == "]") {
        return true;
    }
    let inside_arrays = text.trim_start_matches(|c: char| c == '[' || c.is_ascii_whitespace());
    inside_arrays.strip_prefix('{').is_some_and(|members| begins_with_key_or_end(members.trim_ascii_start()))
}

fn without_leading_comments(text: &str) -> &str {
    let mut text = text.trim_start();
    while COMMENT_PREFIXES.iter().any(|prefix| text.starts_with(prefix)) {
        let (_comment, rest) = text.split_once('\n').unwrap_or_default();
        text = rest.trim_start();
    }
    text
}

/// `members` is what follows the opening brace of an object.
fn begins_with_key_or_end(members: &str) -> bool {
    if let Some(key) = members.strip_prefix('"') {
        let after_key = after_closing_quote(key).trim_ascii_start();
        return after_key.is_empty() || after_key.starts_with(':');
    }
    // Python prints keys in single quotes. That is not valid JSON, and the JSON reader will say so.
    if let Some(key) = members.strip_prefix('\'') {
        return key
            .split_once('\'')
            .is_some_and(|(_, after_key)| after_key.trim_ascii_start().starts_with(':'));
    }
    members.is_empty() || members.starts_with('}')
}

/// What follows a string whose opening quote has been passed. It is empty if the string is cut off.
fn after_closing_quote(string: &str) -> &str {
    let mut characters = string.chars();
    while let Some(character) = characters.next() {
        if character == '"' {
            break;
        }
        if character == '\\' {
            characters.next();
        }
    }
    characters.as_str()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_objects_with_keys_and_empty_arrays() {
        for text in
            [r#"{"a":1}"#, r#" [ [ { "a\"b" : 1"#, r#"{"cut"#, "{", "{}", "[ ]\n", "{'a': 1}", "// x\n[{}]"]
        {
            assert!(is_json(text.as_bytes()), "{text}");
        }
    }

    #[test]
    fn leaves_lists_to_the_reader_of_text() {
        for text in ["[1,2,3]", "{1,2}", r#"{"a","b"}"#, "{'a', 'b'}", "[] 5", "[", "# {}", ""] {
            assert!(!is_json(text.as_bytes()), "{text}");
        }
    }
}
