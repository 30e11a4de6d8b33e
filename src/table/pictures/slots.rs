//! Captions and labels for the slots of a cycle. A slot is one hour, one weekday, or one hour of a weekday.

use super::subject::Subject;
use crate::Histogram;
use crate::table::axis::{HOURS_IN_DAY, WEEKDAYS};
use crate::table::count::Group;
use crate::table::views::Cycle;

/// The characters that an hour's label takes, with the space after it.
const HOUR_LABEL_WIDTH: usize = "23 ".len();

/// Names the slot with the highest mean. The caption is empty if the window touches no slot.
pub fn caption(subject: &Subject, group: &Group, cycle: Cycle, slots: &[Histogram]) -> String {
    let Some(slot) = busiest(slots) else { return String::new() };
    let hour = slot % HOURS_IN_DAY;
    let hours = format!("from {hour:02}:00 to {:02}:00", hour + 1);
    let when = match cycle {
        Cycle::Hour => hours,
        Cycle::Weekday => format!("on {}", WEEKDAYS[slot]),
        Cycle::WeekdayHour => format!("on {} {hours}", WEEKDAYS[slot / HOURS_IN_DAY]),
    };
    let mut lines = vec![format!("Highest mean: {} {when}", subject.labelled_mean(&slots[slot]))];
    lines.extend(subject.capacity_caption(group));
    lines.join("\n")
}

/// The first slot with the highest mean.
fn busiest(slots: &[Histogram]) -> Option<usize> {
    let highest = slots.iter().filter_map(Histogram::mean).max_by(f64::total_cmp)?;
    slots.iter().position(|slot| slot.mean() == Some(highest))
}

/// How far apart the labels of hours must be, when a day is drawn `day_width` characters wide.
pub fn hours_between_labels(day_width: usize) -> usize {
    for hours in [1, 2, 3, 6] {
        let labels = HOURS_IN_DAY / hours;
        if labels * HOUR_LABEL_WIDTH <= day_width {
            return hours;
        }
    }
    12
}
