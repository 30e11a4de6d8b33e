//! The keys and values of one record, with numbers left as they are written.

use std::borrow::Cow;
use std::fmt;

use serde_core::Deserializer;
use serde_core::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::table::sources::Storage;

/// Calls `visit` with the dotted key and the JSON of each member, those of inner objects too.
/// `path` leads to `object`, and is left as it was.
pub fn walk<'a>(object: &'a str, path: &mut String, visit: &mut impl FnMut(&str, &'a str)) {
    let length = path.len();
    children(object, |key, value| {
        path.push_str(&unquoted(key));
        visit(path, value);
        if value.starts_with('{') {
            path.push('.');
            walk(value, path, visit);
        }
        path.truncate(length);
    });
}

/// An array or an object is a cell that holds its JSON.
pub fn cell(value: &str) -> (Cow<'_, str>, Storage) {
    match value.as_bytes() {
        [] | b"null" => ("".into(), Storage::Text),
        [b'"', ..] => (unquoted(value), Storage::Text),
        [b'-' | b'0'..=b'9', ..] => (value.into(), Storage::Typed),
        _ => (value.into(), Storage::Text),
    }
}

/// A string that is not Unicode, as with half a surrogate pair, keeps its escapes.
pub fn unquoted(string: &str) -> Cow<'_, str> {
    let inner = &string[1..string.len() - 1];
    let unescaped = inner.contains('\\').then(|| serde_json::from_str(string).ok());
    unescaped.flatten().map_or(inner.into(), Cow::Owned)
}

/// Whether a value has more than so many levels of nesting.
pub fn is_deeper(value: &[u8], levels: usize) -> bool {
    let has_brackets = || memchr::memchr2_iter(b'[', b'{', value).nth(levels).is_some();
    if value.len() <= 2 * levels || value.starts_with(b"\"") || !has_brackets() {
        return false;
    }
    let mut is_found = levels == 0;
    children(&String::from_utf8_lossy(value), |_, child| {
        is_found = is_found || is_deeper(child.as_bytes(), levels - 1);
    });
    is_found
}

/// Of a valid object or array. The keys of an array are empty.
fn children<'a>(json: &'a str, visit: impl FnMut(&'a str, &'a str)) {
    let visited = serde_json::Deserializer::from_str(json).deserialize_any(Children(visit));
    visited.expect("a record is checked when it is cut out");
}

struct Children<F>(F);

impl<'a, F: FnMut(&'a str, &'a str)> Visitor<'a> for Children<F> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object or an array")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut members: M) -> Result<(), M::Error> {
        while let Some((key, value)) = members.next_entry::<&RawValue, &RawValue>()? {
            self.0(key.get(), value.get());
        }
        Ok(())
    }

    fn visit_seq<S: SeqAccess<'a>>(mut self, mut elements: S) -> Result<(), S::Error> {
        while let Some(element) = elements.next_element::<&RawValue>()? {
            self.0("", element.get());
        }
        Ok(())
    }
}
