//! The ways of writing that differ between files, and that the values themselves reveal.

use super::{Domain, ParseError};

/// What the values have shown so far. A field is `None` until some value settles it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conventions {
    pub domain: Option<Domain>,
    /// Whether times come with an offset from UTC.
    pub has_offsets: Option<bool>,
    pub mark: Option<Mark>,
    pub date_order: Option<DateOrder>,
    /// Whether some serial day has a fraction, so that a whole one is a midnight rather than a date.
    pub has_serial_times: bool,
}

/// The decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DateOrder {
    /// `12/25/2024`
    MonthFirst,
    /// `25/12/2024`
    DayFirst,
}

/// A convention that a value can leave open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ambiguity {
    /// `1,234` may be more than a thousand, or less than two.
    DecimalMark,
    /// `3/4/2024` may be in March or in April.
    DateOrder,
}

impl Conventions {
    /// These conventions with an ambiguity settled one way, and settled the other way.
    pub fn either_way(self, ambiguity: Ambiguity) -> [Self; 2] {
        match ambiguity {
            Ambiguity::DecimalMark => {
                [Self { mark: Some(Mark::Point), ..self }, Self { mark: Some(Mark::Comma), ..self }]
            }
            Ambiguity::DateOrder => [
                Self { date_order: Some(DateOrder::MonthFirst), ..self },
                Self { date_order: Some(DateOrder::DayFirst), ..self },
            ],
        }
    }
}

/// What a text means under one convention.
pub(super) struct Candidate<C, T> {
    pub convention: C,
    /// It is `None` if the text is not valid under that convention.
    pub value: Option<T>,
}

/// Picks the candidate that follows the `settled` convention. If none is settled yet and only one
/// candidate is valid, that one settles it. The result is `None` if neither is valid.
pub(super) fn choose<C: Copy + PartialEq, T: PartialEq>(
    settled: &mut Option<C>,
    first: Candidate<C, T>,
    second: Candidate<C, T>,
    ambiguity: Ambiguity,
) -> Result<Option<T>, ParseError> {
    if first.value == second.value {
        return Ok(first.value);
    }
    let chosen = match *settled {
        Some(convention) if convention == first.convention => first,
        Some(_) => second,
        None if second.value.is_none() => first,
        None if first.value.is_none() => second,
        None => return Err(ParseError::Ambiguous(ambiguity)),
    };
    if chosen.value.is_none() {
        return Err(ParseError::Contradicts(ambiguity));
    }
    *settled = Some(chosen.convention);
    Ok(chosen.value)
}
