//! One spelling for each value that a source can store, so that typed cells compare as values.
//!
//! A number is a plain decimal, and a time is in ISO 8601. A local midnight is written as its date.

use std::borrow::Cow;

use super::{Axis, Conventions, Decimal, Domain, Mark, ParseOptions, Parser, Position, Zoning};
use super::{duration, number};

/// The canonical spelling of a typed cell.
#[inline]
pub fn canonical(cell: &[u8]) -> Cow<'_, [u8]> {
    if let Some(date) = cell.strip_suffix(b"T00:00:00") {
        return date.into();
    }
    // JSON keeps a number as it was written, such as `2.50` or `1e3`.
    let may_be_longer =
        cell.ends_with(b"0") && cell.contains(&b'.') || cell.contains(&b'e') || cell.contains(&b'E');
    if may_be_longer && let Some(number) = str::from_utf8(cell).ok().and_then(Decimal::parse_plain) {
        return number.to_string().into_bytes().into();
    }
    cell.into()
}

impl ParseOptions {
    /// The canonical spellings of all that a user's text may mean: a number, a time, a duration, a truth
    /// value or a UUID.
    pub fn canonical_spellings(&self, text: &str) -> Vec<String> {
        let mut spellings = vec![text.to_lowercase()];
        if let Some(number) = number::parse(text, self.mark.unwrap_or(Mark::Point)) {
            spellings.push(number.to_string());
        }
        if let Ok(seconds) = duration::parse(text, None)
            && seconds.units >= 0
        {
            spellings.push(show(Domain::Clock, seconds.into(), Zoning::Local));
        }

        // Read with no zone, a time is as it is written. In the user's zone, it is a moment.
        let as_written = ParseOptions { zone: None, epoch: None, ..self.clone() };
        if let Some(position) = parse_time(text, &as_written, Domain::Clock) {
            spellings.push(show(Domain::Clock, position, Zoning::Local));
        }
        if let Some(position) = parse_time(text, &as_written, Domain::Calendar) {
            let spelling = show(Domain::Calendar, position, Zoning::Local);
            spellings.push(String::from_utf8_lossy(&canonical(spelling.as_bytes())).into());
        }
        if let Some(position) = parse_time(text, self, Domain::Calendar) {
            spellings.push(show(Domain::Calendar, position.decimal(self.zone()).into(), Zoning::Utc));
        }
        spellings
    }
}

fn parse_time(text: &str, options: &ParseOptions, domain: Domain) -> Option<Position> {
    let conventions = Conventions { domain: Some(domain), ..Conventions::default() };
    Some(Parser { options, conventions, doubts_points: false }.position(text, true).ok()?.position)
}

fn show(domain: Domain, Position { units, step }: Position, zoning: Zoning) -> String {
    Axis { domain, step, zoning }.show(units)
}
