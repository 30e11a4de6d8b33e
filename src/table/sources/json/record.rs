//! The keys and values of one record, with numbers left as they are written.
//!
//! All the JSON that comes here has been checked already.

use std::borrow::Cow;
use std::fmt;

use serde_core::Deserializer;
use serde_core::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::table::sources::Storage;

/// Calls `visit` with the dotted key and the JSON text of each member, and of the members of inner
/// objects too. `prefix` goes before each key, and is left as it was.
pub fn walk<'a>(object: &'a str, prefix: &mut String, visit: &mut impl FnMut(&str, &'a str)) {
    let prefix_length = prefix.len();
    visit_children(object, |key, value| {
        prefix.push_str(&unquoted(key));
        visit(prefix, value);
        if value.starts_with('{') {
            prefix.push('.');
            walk(value, prefix, visit);
        }
        prefix.truncate(prefix_length);
    });
}

/// The cell for the JSON text of a value, which is empty if the key is missing. An array or an object
/// makes a cell that holds its JSON.
pub fn cell(value: &str) -> (Cow<'_, str>, Storage) {
    match value.as_bytes() {
        [] | b"null" => ("".into(), Storage::Text),
        [b'"', ..] => (unquoted(value), Storage::Text),
        [b'-' | b'0'..=b'9', ..] => (value.into(), Storage::Typed),
        _ => (value.into(), Storage::Text),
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
    // Nearly every value is too short or has too few brackets, and need not be parsed.
    if value.len() <= 2 * levels || value.starts_with(b"\"") {
        return false;
    }
    if memchr::memchr2_iter(b'[', b'{', value).nth(levels).is_none() {
        return false;
    }
    if levels == 0 {
        return true;
    }
    let mut has_deep_child = false;
    visit_children(&String::from_utf8_lossy(value), |_, child| {
        has_deep_child = has_deep_child || is_deeper_than(child.as_bytes(), levels - 1);
    });
    has_deep_child
}

/// Calls `visit` with the JSON text of each key and value of an object. For an array, the keys are empty.
fn visit_children<'a>(json: &'a str, visit: impl FnMut(&'a str, &'a str)) {
    let visited = serde_json::Deserializer::from_str(json).deserialize_any(ChildVisitor { visit });
    visited.expect("a record is checked when it is cut out");
}

struct ChildVisitor<F> {
    visit: F,
}

impl<'a, F: FnMut(&'a str, &'a str)> Visitor<'a> for ChildVisitor<F> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object or an array")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut members: M) -> Result<(), M::Error> {
        while let Some((key, value)) = members.next_entry::<&RawValue, &RawValue>()? {
            (self.visit)(key.get(), value.get());
        }
        Ok(())
    }

    fn visit_seq<S: SeqAccess<'a>>(mut self, mut elements: S) -> Result<(), S::Error> {
        while let Some(element) = elements.next_element::<&RawValue>()? {
            (self.visit)("", element.get());
        }
        Ok(())
    }
}
