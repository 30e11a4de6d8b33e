//! Recognises the landmarks of a pasted problem: `n =`, `sprints =`, a call, `Input:`.
//!
//! Each function is given the text from where one might begin, and returns it from the value on.

use crate::text::{is_blank, starts_with_number};

/// What Markdown, LaTeX and JSON put around a name or a value.
const DECORATION: &str = "\"'“”`*$\\";
/// What stands between a heading and its numbers: a code fence, and the words of its buttons.
const FURNITURE: [&str; 9] = ["text", "plaintext", "txt", "copy", "code", "edit", "for", "custom", "testing"];
const CONSTRUCTORS: [&str; 13] = [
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

pub fn n(text: &str) -> Option<&str> {
    assigned(after_word(text, "n")?).filter(|value| starts_with_number(value))
}

/// `rounds` is the name in a problem that is often taken for this one.
pub fn sprints(text: &str) -> Option<&str> {
    let value = assigned(after_word(text, "sprints").or_else(|| after_word(text, "rounds"))?)?;
    (starts_with_number(value) || open_bracket(value).is_some()).then_some(value)
}

/// Any other name for a list, as in `n = 5, route = [2, 4]`, unless it is one of results.
pub fn other_list(text: &str) -> Option<&str> {
    let after = text.trim_start_matches(|c: char| is_blank(c) || c.is_alphabetic() || ",;_\"'`*".contains(c));
    let name = text[..text.len() - after.len()].to_lowercase();
    let results = ["count", "visit", "freq", "diff", "change", "delta", "prefix", "output", "result"];
    assigned(after)
        .filter(|list| open_bracket(list).is_some() && !results.iter().any(|word| name.contains(word)))
}

/// `5, [2, 4]` or `5 | [2, 4]`: the list, if the text is a number and then one.
pub fn list_after_number(text: &str) -> Option<&str> {
    let after_n = text.trim_start_matches(|c: char| c.is_ascii_digit() || "_^*e-".contains(c));
    let list = after_n.trim_start_matches(|c| is_blank(c) || ",|`".contains(c));
    (starts_with_number(text) && open_bracket(list).is_some()).then_some(list)
}

/// `Input:` or `Sample Input 0` before bare numbers. The value is `n`.
pub fn input(text: &str) -> Option<&str> {
    let past_number =
        after_word(text, "input")?.trim_start_matches(|c: char| c.is_ascii_digit() || " #".contains(c));
    Some(skip_furniture(past_number)).filter(|value| starts_with_number(value))
}

pub fn skip_furniture(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(|c| is_blank(c) || ":*`".contains(c));
        match FURNITURE.iter().find_map(|word| after_word(text, word)) {
            Some(after) => text = after,
            None => return text,
        }
    }
}

/// The bracket that will close the list which `text` opens, and the text inside.
pub fn open_bracket(text: &str) -> Option<(char, &str)> {
    let text = CONSTRUCTORS.iter().fold(text, |text, name| text.strip_prefix(name).unwrap_or(text));
    let text = text.trim_start_matches(' ');
    let pairs = [('[', ']'), ('(', ')'), ('{', '}')];
    pairs.into_iter().find_map(|(open, close)| Some((close, text.strip_prefix(open)?)))
}

pub fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

pub fn skip_digits(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_ascii_digit())
}

/// The first line, and the text after its end.
pub fn split_line(text: &str) -> (&str, &str) {
    text.split_once(['\n', '\r']).unwrap_or((text, ""))
}

/// What follows `word`, which may be in either case.
pub fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(word))
        .map(|(_, after)| after)
}

/// The value after `=`, `:`, or a type as in `: list[int] =`.
fn assigned(after_name: &str) -> Option<&str> {
    let is_decoration = |c: char| is_blank(c) || DECORATION.contains(c);
    let sign = after_name
        .strip_prefix("[]")
        .unwrap_or(after_name)
        .trim_start_matches(|c| is_decoration(c) || c == '}');
    let mut value = sign.strip_prefix(['=', ':', '：'])?.trim_start_matches(is_decoration);
    if sign.starts_with(':') && value.starts_with(char::is_alphabetic) {
        let after_type = value.trim_start_matches(|c: char| c.is_alphanumeric() || "[]<>".contains(c));
        value = after_type.trim_start_matches(' ').strip_prefix('=').map_or(value, skip_blanks);
    }
    // LaTeX's `\(` is no bracket.
    let is_math = value.starts_with('(') && sign[..sign.len() - value.len()].ends_with('\\');
    Some(if is_math { skip_blanks(&value[1..]) } else { value })
}
