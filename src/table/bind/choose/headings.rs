//! What the name of a column says about it.

use super::Anchor;
use crate::table::axis::Unit;
use crate::table::sources::names::{COMMON_PAIRS, OTHER_PAIRS, letters};

const DURATIONS: [&str; 6] = ["duration", "length", "runtime", "elapsed", "latency", "nights"];
/// These, and units, may as well head something else.
const PERHAPS_DURATIONS: [&str; 6] = ["dur", "len", "size", "width", "span", "delta"];

/// In lower case, split at anything but letters and where a capital follows a small letter.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        spaced.extend((letter.is_uppercase() && spaced.ends_with(char::is_lowercase)).then_some(' '));
        spaced.push(letter);
    }
    spaced
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

pub fn is_length(name: &str, must_be_sure: bool) -> bool {
    let words = words(name);
    let is_unit = |word: &String| word.len() > 1 && word.ends_with('s') && Unit::named(word).is_some();
    let hints = |word: &String| {
        PERHAPS_DURATIONS.contains(&word.as_str())
            || is_unit(word)
            || ["seconds", "minutes", "hours", "days"].iter().any(|unit| word.contains(unit))
    };
    let says_so = DURATIONS.iter().any(|word| letters(name).contains(word));
    let names_an_edge =
        words.iter().any(|word| COMMON_PAIRS.iter().any(|pair| pair.0 == word || pair.1 == word));
    !names_an_edge && (says_so || !must_be_sure && words.iter().any(hints))
}

pub fn says_date(name: &str) -> bool {
    words(name).iter().any(|word| word == "date" || word == "day")
}

/// The unit that a name ends in, as it is written.
pub fn unit_of(name: &str) -> Option<(String, Unit)> {
    let mut words = words(name);
    // A lone letter is a name, not a unit.
    let word = words.pop().filter(|word| word.len() > 1 || !words.is_empty())?;
    Unit::named(&word).map(|unit| (word, unit))
}

/// Whether a name says that its column holds starts, or ends.
pub fn anchor_of(name: &str) -> Option<Anchor> {
    let words = words(name);
    let says = |edge: &str| match edge.len() {
        ..=3 => words.iter().any(|word| {
            word == edge || word.strip_prefix(edge).is_some_and(|rest| ["ed", "time", "date"].contains(&rest))
        }),
        _ => words.iter().enumerate().any(|(index, _)| words[index..].concat().starts_with(edge)),
    };
    let pairs = || COMMON_PAIRS.iter().chain(&OTHER_PAIRS);
    let start = pairs().any(|pair| says(pair.0)).then_some(Anchor::Start);
    start.or_else(|| pairs().any(|pair| says(pair.1)).then_some(Anchor::End))
}
