//! What the name of a column says about it.

use super::Anchor;
use crate::table::axis::Unit;
use crate::table::sources::names::{COMMON_PAIRS, OTHER_PAIRS, letters};

const DURATIONS: [&str; 6] = ["duration", "length", "runtime", "elapsed", "latency", "nights"];
/// These, and units, may as well head something else.
const PERHAPS_DURATIONS: [&str; 6] = ["dur", "len", "size", "width", "span", "delta"];
const UNITS_WITHIN_WORDS: [&str; 4] = ["seconds", "minutes", "hours", "days"];

/// A name in lower case, split at anything but letters, and where a capital follows a small letter.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let words = spaced.split(|character: char| !character.is_alphabetic());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

pub fn says_duration(name: &str) -> bool {
    let letters = letters(name);
    DURATIONS.iter().any(|word| letters.contains(word)) && !names_a_start_or_end(name)
}

pub fn may_mean_duration(name: &str) -> bool {
    let suggests_one = |word: &String| {
        let is_plural_unit = word.len() > 1 && word.ends_with('s') && Unit::named(word).is_some();
        is_plural_unit
            || PERHAPS_DURATIONS.contains(&word.as_str())
            || UNITS_WITHIN_WORDS.iter().any(|unit| word.contains(unit))
    };
    words(name).iter().any(suggests_one) && !names_a_start_or_end(name)
}

fn names_a_start_or_end(name: &str) -> bool {
    words(name).iter().any(|word| COMMON_PAIRS.iter().any(|(start, end)| word == start || word == end))
}

pub fn says_date(name: &str) -> bool {
    words(name).iter().any(|word| word == "date" || word == "day")
}

pub struct NamedUnit {
    /// How the header writes it.
    pub word: String,
    pub unit: Unit,
}

/// The unit that a name ends in.
pub fn unit_of(name: &str) -> Option<NamedUnit> {
    let mut words = words(name);
    let word = words.pop()?;
    // A lone letter is a name, not a unit.
    if word.len() == 1 && words.is_empty() {
        return None;
    }
    Some(NamedUnit { unit: Unit::named(&word)?, word })
}

/// Whether a name says that its column holds starts, or ends.
pub fn anchor_of(name: &str) -> Option<Anchor> {
    let words = words(name);
    let pairs = || COMMON_PAIRS.iter().chain(&OTHER_PAIRS);
    if pairs().any(|(start, _)| mentions(&words, start)) {
        Some(Anchor::Start)
    } else if pairs().any(|(_, end)| mentions(&words, end)) {
        Some(Anchor::End)
    } else {
        None
    }
}

/// A long term may run across words, as in `check in`. A short one must not be found in `total` or `endpoint`.
fn mentions(words: &[String], term: &str) -> bool {
    if term.len() > 3 {
        return (0..words.len()).any(|first| words[first..].concat().starts_with(term));
    }
    words
        .iter()
        .filter_map(|word| word.strip_prefix(term))
        .any(|rest| ["", "ed", "time", "date"].contains(&rest))
}
