//! Reads `n` as people write it: `5`, `1,000,000`, `10^5`, `2*10^4`, `1e6`.

use anyhow::{Result, bail};

use super::labels::{open_bracket, skip_digits};
use crate::text::{Place, is_blank, quoted};

/// A longer number is refused unread, so that an endless one is too.
pub const MAX_DIGITS: usize = 100;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// The part of `text` that spells the number after `n =`.
pub fn labelled(text: &str) -> &str {
    let ends_number = |&(at, c): &(usize, char)| match c {
        'e' | 'E' | 'x' => {
            !text[at + 1..].trim_start_matches([' ', '+']).starts_with(|c: char| c.is_ascii_digit())
        }
        '\n' | '\r' => true,
        // Between digits, a space sets off a group of three, or another number.
        ' ' if text[..at].ends_with(char::is_numeric) => {
            let next = text[at..].trim_start_matches(' ');
            !matches!(next.len() - skip_digits(next).len(), 0 | 3)
        }
        _ => !(c.is_numeric() || is_blank(c) || ",._^*×+-".contains(c)),
    };
    let end = text.char_indices().find(ends_number).map_or(text.len(), |(at, _)| at);
    text[..end].trim_end_matches(|c: char| !c.is_numeric())
}

/// The part of `text` that spells an `n` with no label. Commas separate, except in a grouped number
/// that stands before a bracket.
pub fn bare(text: &str) -> &str {
    let word =
        text.split(|c| is_blank(c) || "[({;|`\\".contains(c)).next().unwrap_or(text).trim_end_matches(',');
    let before_bracket =
        open_bracket(text[word.len()..].trim_start_matches(|c| is_blank(c) || ",|`".contains(c))).is_some();
    if before_bracket { word } else { word.split(',').next().unwrap_or(word) }
}

pub fn read(text: &str, place: Place) -> Result<u32> {
    let shown = quoted(text);
    match evaluate(text) {
        Some(0) => bail!("{place}: n is {shown}, but a track needs at least one position"),
        Some(n) => u32::try_from(n).or_else(|_| {
            bail!(
                "{place}: n is {shown}, over the limit of 4,294,967,295; `most-visited route` has \
                   no such limit"
            )
        }),
        None => bail!(
            "{place}: {shown} is not a track length; give n as a whole number from 1, as \
                       in `5 2,4,1,3`"
        ),
    }
}

/// The value, or `u64::MAX` if it is larger.
fn evaluate(text: &str) -> Option<u64> {
    if text.len() > MAX_DIGITS {
        return Some(u64::MAX);
    }
    let text = text.replace("**", "^").replace(['e', 'E'], "*10^");
    text.split(['*', '×', 'x'])
        .try_fold(1_u64, |product, factor| Some(product.saturating_mul(power(factor)?)))
}

fn power(text: &str) -> Option<u64> {
    let raised = |c: char| SUPERSCRIPTS.chars().position(|superscript| superscript == c);
    let (base, exponent) = match text.split_once('^') {
        Some((base, exponent)) => (base, exponent.trim().parse().ok()?),
        None => match text.trim_end().char_indices().next_back() {
            Some((at, last)) if raised(last).is_some() => (&text[..at], raised(last)? as u32),
            _ => (text, 1),
        },
    };
    let groups: Vec<&str> = base.trim().split(|c| is_blank(c) || c == ',' || c == '_').collect();
    if groups[0].is_empty() || groups[1..].iter().any(|group| group.len() != 3) {
        return None;
    }
    let append =
        |value: u64, digit: char| Some(value.saturating_mul(10).saturating_add(digit.to_digit(10)?.into()));
    Some(groups.concat().chars().try_fold(0, append)?.saturating_pow(exponent))
}
