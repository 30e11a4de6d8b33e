//! What the pictures of a cycle say about its slots.

use crate::Histogram;

use super::subject::Subject;
use crate::table::views::{Cycle, Value, WEEKDAYS};

/// Names the first slot with the highest mean. It is empty if the window touches none.
pub fn busiest_slot(subject: &Subject, cycle: Cycle, slots: &[Histogram]) -> String {
    let means = slots.iter().enumerate().filter_map(|(slot, histogram)| Some((slot, histogram.mean()?)));
    let Some((slot, _)) = means.rev().max_by(|a, b| a.1.total_cmp(&b.1)) else { return String::new() };
    let hour = format!("from {:02}:00 to {:02}:00", slot % 24, slot % 24 + 1);
    let when = match cycle {
        Cycle::Hour => hour,
        Cycle::Weekday => format!("on {}", WEEKDAYS[slot]),
        Cycle::WeekdayHour => format!("on {} {hour}", WEEKDAYS[slot / 24]),
    };
    let mean = Value::Mean(slots[slot].total(), slots[slot].length());
    format!("Highest mean: {} {when}", subject.amount(mean))
}

/// For a day that is so many characters wide.
pub fn hours_between_labels(characters: usize) -> usize {
    [1, 2, 3, 6].into_iter().find(|hours| hours * characters >= 24 * "23 ".len()).unwrap_or(12)
}
