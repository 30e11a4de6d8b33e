//! How much of the window has each count.

use std::ops::ControlFlow;

use super::{AnswerColumn, Datum, DatumType, Take};
use crate::table::count::Profiles;

pub const COLUMNS: [AnswerColumn; 4] = [
    ("visits", DatumType::Visits),
    ("length", DatumType::Length),
    ("share", DatumType::Ratio),
    ("share_at_least", DatumType::Ratio),
];

pub fn rows(profiles: &Profiles, take: &mut Take) -> ControlFlow<()> {
    for group in &profiles.groups {
        let histogram = profiles.histogram(group);
        let whole = histogram.length();
        let mut length_at_least = whole;
        for (visits, length) in histogram.lengths() {
            let share = Datum::Share { part: length, whole };
            let share_at_least = Datum::Share { part: length_at_least, whole };
            take(group, &[Datum::Visits(visits), Datum::Length(length), share, share_at_least])?;
            length_at_least -= length;
        }
    }
    ControlFlow::Continue(())
}
