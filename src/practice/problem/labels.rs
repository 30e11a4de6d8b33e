//! Recognises the labels and brackets of a pasted problem: `n =`, `sprints =`, `Input:` and `[`.
//!
//! Each function takes the text from where a label might start, and returns it from the value on.

use super::rest::{after_word, before, skip_blanks, skip_blanks_and};
use crate::text::{is_blank, starts_with_number};

/// What Markdown, LaTeX and JSON put around a name or a value.
const MARKUP: &str = "\"'“”`*$\\";
/// What a copied page has between a heading and its numbers, such as `Copy code`.
const CAPTION_WORDS: [&str; 9] =
    ["text", "plaintext", "txt", "copy", "code", "edit", "for", "custom", "testing"];
/// A list whose name holds one of these words is a result, and not the sprints.
const RESULT_WORDS: [&str; 9] =
    ["count", "visit", "freq", "diff", "change", "delta", "prefix", "output", "result"];
/// What code may put before the bracket of a list. Several may follow each other, in this order.
const LIST_PREFIXES: [&str; 13] = [
    "&",
    "vec!",
    "new int[]",
    "new long[]",
    "new Integer[]",
    "new ArrayList<>(",
    "Arrays.asList",
    "List.of",
    "listOf",
    "std::",
    "vector<int>",
    "np.array(",
    "\\",
];

/// A list whose opening bracket has been read.
#[derive(Clone, Copy)]
pub struct Bracketed<'a> {
    /// The text after the opening bracket.
    pub inside: &'a str,
    /// The bracket that will close the list.
    pub closer: char,
}

/// Reads the bracket that opens a list, as in `[2, 4]` or `new int[]{2, 4}`.
pub fn open_bracket(mut text: &str) -> Option<Bracketed<'_>> {
    for prefix in LIST_PREFIXES {
        text = text.strip_prefix(prefix).unwrap_or(text);
    }
    let mut characters = text.trim_start_matches(' ').chars();
    let closer = match characters.next()? {
        '[' => ']',
        '(' => ')',
        '{' => '}',
        _ => return None,
    };
    Some(Bracketed { inside: characters.as_str(), closer })
}

pub fn opens_list(text: &str) -> bool {
    open_bracket(text).is_some()
}

/// Finds the number in `n = 5`.
pub fn n(text: &str) -> Option<&str> {
    let after_name = after_word(text, "n")?;
    assigned_value(after_name).filter(|value| starts_with_number(value))
}

/// Finds the list in `sprints = [2, 4]`. A problem that is often taken for this one calls it `rounds`.
pub fn sprints(text: &str) -> Option<&str> {
    let after_name = after_word(text, "sprints").or_else(|| after_word(text, "rounds"))?;
    assigned_value(after_name).filter(|value| starts_with_number(value) || opens_list(value))
}

/// Finds a list of any other name after `n`, as in `, route = [2, 4]`, unless it is a list of results.
pub fn other_list(text: &str) -> Option<&str> {
    let after_name =
        text.trim_start_matches(|c: char| is_blank(c) || c.is_alphabetic() || ",;_\"'`*".contains(c));
    let name = before(text, after_name).to_lowercase();
    if RESULT_WORDS.iter().any(|word| name.contains(word)) {
        return None;
    }
    assigned_value(after_name).filter(|value| opens_list(value))
}

/// Finds the list in `5, [2, 4]` or `5 | [2, 4]`.
pub fn list_after_number(text: &str) -> Option<&str> {
    if !starts_with_number(text) {
        return None;
    }
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit() || "_^*e-".contains(c));
    let list = skip_blanks_and(after_number, ",|`");
    if opens_list(list) { Some(list) } else { None }
}

/// Finds the bare numbers after `Input:` or `Input 0`.
pub fn input(text: &str) -> Option<&str> {
    let after_name = after_word(text, "input")?;
    let after_heading = after_name.trim_start_matches(|c: char| c.is_ascii_digit() || " #".contains(c));
    let value = skip_captions(after_heading);
    if starts_with_number(value) { Some(value) } else { None }
}

/// Skips what stands between a heading and its numbers: a code fence, and the words on its buttons.
pub fn skip_captions(mut text: &str) -> &str {
    loop {
        text = skip_blanks_and(text, ":*`");
        match CAPTION_WORDS.iter().find_map(|word| after_word(text, word)) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}

/// Finds the value after `=` or `:`, or after a type as in `: list[int] =`.
fn assigned_value(after_name: &str) -> Option<&str> {
    let after_name = after_name.strip_prefix("[]").unwrap_or(after_name);
    // The brace closes LaTeX's `\text{sprints}`.
    let sign = after_name.trim_start_matches(|c| is_blank(c) || MARKUP.contains(c) || c == '}');
    let mut value = skip_blanks_and(sign.strip_prefix(['=', ':', '：'])?, MARKUP);

    if sign.starts_with(':') && value.starts_with(char::is_alphabetic) {
        let after_type = value.trim_start_matches(|c: char| c.is_alphanumeric() || "[]<>".contains(c));
        if let Some(after_equals) = after_type.trim_start_matches(' ').strip_prefix('=') {
            value = skip_blanks(after_equals);
        }
    }
    // LaTeX's `\(` opens a formula, and not a list.
    if value.starts_with('(') && before(sign, value).ends_with('\\') {
        value = skip_blanks(&value[1..]);
    }
    Some(value)
}
