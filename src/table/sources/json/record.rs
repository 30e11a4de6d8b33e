//! The keys and values of one record, with numbers left as they are written.
//!
//! All the JSON that comes here has been checked already. It is walked by hand because serde_json gives the
//! text of a value only by reading it once more for each level of nesting.

use std::borrow::Cow;

use memchr::memchr2;

use crate::table::sources::Storage;

/// Calls `visit` with the dotted key and the JSON text of each member, and of the members of inner
/// objects too. `prefix` goes before each key, and is left as it was.
///
/// `json` begins with the object. Returns the object's length.
pub fn walk<'a>(json: &'a str, prefix: &mut String, visit: &mut impl FnMut(&str, &'a str)) -> usize {
    let bytes = json.as_bytes();
    let prefix_length = prefix.len();
    let mut at = after_punctuation(bytes, "{".len());
    while bytes[at] != b'}' {
        let key_end = at + string_length(&bytes[at..]);
        prefix.push_str(&unquoted(&json[at..key_end]));
        at = after_punctuation(bytes, key_end);

        let length;
        if bytes[at] == b'{' {
            prefix.push('.');
            length = walk(&json[at..], prefix, visit);
            prefix.pop();
        } else {
            length = measure(&bytes[at..]).length;
        }
        visit(prefix, &json[at..at + length]);
        prefix.truncate(prefix_length);
        at = after_punctuation(bytes, at + length);
    }
    at + "}".len()
}

/// The cell for the JSON text of a value, which is empty if the key is missing. An array or an object
/// makes a cell that holds its JSON.
pub fn cell(value: &str) -> (Cow<'_, str>, Storage) {
    match value.as_bytes() {
        [] | b"null" => ("".into(), Storage::Text),
        [b'"', ..] => (unquoted(value), Storage::Text),
        [b'[' | b'{', ..] => (value.into(), Storage::Text),
        _ => (value.into(), Storage::Typed),
    }
}

/// The text of a JSON string. One that is not Unicode, as with half a surrogate pair, keeps its escapes.
pub fn unquoted(string: &str) -> Cow<'_, str> {
    let inner = &string[1..string.len() - 1];
    if inner.contains('\\')
        && let Ok(unescaped) = serde_json::from_str(string)
    {
        return Cow::Owned(unescaped);
    }
    Cow::Borrowed(inner)
}

/// Whether a value has more than this many levels of nesting.
pub fn is_deeper_than(value: &[u8], levels: usize) -> bool {
    // Each level takes two brackets, so nearly every value is too short.
    value.len() > 2 * levels && measure(value).depth > levels
}

/// The length of the string that a text begins with, or of the whole text if the string is cut off.
pub fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(found) = text.get(at..).and_then(|rest| memchr2(b'"', b'\\', rest)) {
        if text[at + found] == b'"' {
            return at + found + 1;
        }
        at += found + r#"\""#.len();
    }
    text.len()
}

struct ValueSize {
    length: usize,
    depth: usize,
}

/// Measures the value that a text begins with.
fn measure(text: &[u8]) -> ValueSize {
    if !b"[{\"".contains(&text[0]) {
        let length = text.iter().take_while(|byte| !b",]} \t\r\n".contains(byte)).count();
        return ValueSize { length, depth: 0 };
    }
    let mut size = ValueSize { length: 0, depth: 0 };
    let mut open_brackets = 0;
    loop {
        let mut token_length = 1;
        match text[size.length] {
            b'"' => token_length = string_length(&text[size.length..]),
            b'[' | b'{' => open_brackets += 1,
            b']' | b'}' => open_brackets -= 1,
            _ => {}
        }
        size.length += token_length;
        size.depth = size.depth.max(open_brackets);
        if open_brackets == 0 {
            return size;
        }
    }
}

fn after_punctuation(text: &[u8], at: usize) -> usize {
    at + text[at..].iter().take_while(|byte| b",: \t\r\n".contains(byte)).count()
}
