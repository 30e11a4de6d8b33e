//! Reads `n` as people write it: `5`, `1,000,000`, `10^5`, `2*10^4`, `1e6`.

use anyhow::{Result, bail};

use super::labels::opens_list;
use super::rest::{leading_digits, skip_blanks_and, starts_with_digit};
use crate::text::{TextPlace, is_blank, quoted};

/// A longer number is refused without being read, so that an endless one is refused too.
pub const MAX_DIGITS: usize = 100;
const SUPERSCRIPT_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// The start of `text` that spells the number after `n =`.
pub fn labelled_spelling(text: &str) -> &str {
    let mut spelling = text;
    for (at, character) in text.char_indices() {
        let after = &text[at + character.len_utf8()..];
        if !continues_number(&text[..at], character, after) {
            spelling = &text[..at];
            break;
        }
    }
    spelling.trim_end_matches(|c: char| !c.is_numeric())
}

fn continues_number(before: &str, character: char, after: &str) -> bool {
    match character {
        'e' | 'E' | 'x' => starts_with_digit(after.trim_start_matches([' ', '+'])),
        '\n' | '\r' => false,
        // Between digits, a space sets off a group of three. Any other digits are another number.
        ' ' if before.ends_with(char::is_numeric) => {
            let digits = leading_digits(after.trim_start_matches(' '));
            digits.is_empty() || digits.len() == 3
        }
        _ => character.is_numeric() || is_blank(character) || ",._^*×+-".contains(character),
    }
}

/// The start of `text` that spells an `n` with no label.
///
/// A comma ends it, as in `5,2,4`, unless a list in brackets follows, as in `1,000 [2, 4]`.
pub fn bare_spelling(text: &str) -> &str {
    let end = text.find(|c| is_blank(c) || "[({;|`\\".contains(c)).unwrap_or(text.len());
    let word = text[..end].trim_end_matches(',');
    if opens_list(skip_blanks_and(&text[word.len()..], ",|`")) {
        return word;
    }
    word.split_once(',').map_or(word, |(first, _)| first)
}

pub fn parse(spelling: &str, place: TextPlace) -> Result<u32> {
    let shown = quoted(spelling);
    let Some(n) = evaluate(spelling) else {
        bail!("{place}: {shown} is not a track length; give n as a whole number from 1, as in `5 2,4,1,3`");
    };
    if n == 0 {
        bail!("{place}: n is {shown}, but a track needs at least one position");
    }
    let Ok(n) = u32::try_from(n) else {
        bail!(
            "{place}: n is {shown}, over the limit of 4,294,967,295; `most-visited route` has no such limit"
        );
    };
    Ok(n)
}

/// Evaluates a product of powers. Here and below, a value that is too large becomes `u64::MAX`.
fn evaluate(spelling: &str) -> Option<u64> {
    if spelling.len() > MAX_DIGITS {
        return Some(u64::MAX);
    }
    let expression = spelling.replace("**", "^").replace(['e', 'E'], "*10^");
    let mut product: u64 = 1;
    for factor in expression.split(['*', '×', 'x']) {
        product = product.saturating_mul(evaluate_power(factor)?);
    }
    Some(product)
}

/// Evaluates `10^5`, `10⁵` or a plain number.
fn evaluate_power(text: &str) -> Option<u64> {
    if let Some((base, exponent)) = text.split_once('^') {
        let exponent = exponent.trim().parse().ok()?;
        return Some(evaluate_digits(base)?.saturating_pow(exponent));
    }
    for (exponent, superscript) in (0..).zip(SUPERSCRIPT_DIGITS.chars()) {
        if let Some(base) = text.trim_end().strip_suffix(superscript) {
            return Some(evaluate_digits(base)?.saturating_pow(exponent));
        }
    }
    evaluate_digits(text)
}

/// Evaluates digits that may be in groups of three, as in `100,000`, `100 000` or `100_000`.
fn evaluate_digits(text: &str) -> Option<u64> {
    let groups: Vec<&str> = text.trim().split(|c| is_blank(c) || c == ',' || c == '_').collect();
    if groups[0].is_empty() || groups[1..].iter().any(|group| group.len() != 3) {
        return None;
    }
    let mut value: u64 = 0;
    for character in groups.concat().chars() {
        let digit = character.to_digit(10)?;
        value = value.saturating_mul(10).saturating_add(digit.into());
    }
    Some(value)
}
