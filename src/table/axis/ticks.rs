//! Chooses round positions at which to label an axis.

use std::ops::RangeInclusive;

use super::buckets::Spacing;
use super::calendar::{DAY, HOUR, MINUTE};
use super::{Axis, Buckets, Domain, Step};

const ROUND_SECONDS: [i64; 6] = [1, 2, 5, 10, 15, 30];
const ROUND_MINUTES: [i64; 6] = [1, 2, 5, 10, 15, 30];
const ROUND_HOURS: [i64; 5] = [1, 2, 3, 6, 12];
const ROUND_DAYS: [i64; 4] = [1, 2, 7, 14];
const ROUND_MONTHS: [i64; 4] = [1, 2, 3, 6];
const MAX_YEARS_APART: i128 = 5000;
/// The least space between two labels, in characters.
const GAP: usize = 3;

/// A labelled position.
pub struct Tick {
    pub position: i128,
    pub label: String,
}

/// 1, 2, 5, 10, 20, 50 and so on, to well past 64 bits.
pub fn round_numbers() -> impl Iterator<Item = i128> {
    (0..21).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)))
}

impl Axis {
    /// As many round positions in `range` as have room for their labels in `room` characters. If that is
    /// fewer than two, the ends of the range are labelled instead.
    pub fn ticks(&self, range: RangeInclusive<i128>, room: usize) -> Vec<Tick> {
        for spacing in self.spacings() {
            let ticks = self.spaced_ticks(&range, spacing, room);
            if ticks.len() < 2 {
                break;
            }
            if labels_fit(&ticks, &range, room) {
                return ticks;
            }
        }
        let mut ends = vec![*range.start(), *range.end()];
        ends.dedup();
        ends.into_iter().map(|position| Tick { position, label: self.show(position) }).collect()
    }

    /// The round distances between ticks, from the finest to the coarsest.
    fn spacings(&self) -> Vec<Spacing> {
        if self.domain == Domain::Number {
            return round_numbers().map(Spacing::Steps).collect();
        }
        let parts_of_a_second = round_numbers().take_while(|&steps| steps < self.at_second(1));
        let mut spacings: Vec<Spacing> = parts_of_a_second.map(Spacing::Steps).collect();

        let mut lengths = ROUND_SECONDS.to_vec();
        lengths.extend(ROUND_MINUTES.map(|minutes| minutes * MINUTE));
        lengths.extend(ROUND_HOURS.map(|hours| hours * HOUR));
        lengths.extend(ROUND_DAYS.map(|days| days * DAY));
        for seconds in lengths {
            // On an axis of dates, a length shorter than a day has no steps.
            let steps = self.at_second(seconds);
            if steps > 0 {
                spacings.push(Spacing::Steps(steps));
            }
        }

        spacings.extend(ROUND_MONTHS.map(Spacing::Months));
        for years in round_numbers().take_while(|&years| years <= MAX_YEARS_APART) {
            spacings.push(Spacing::Months(12 * years as i64));
        }
        spacings
    }

    /// A tick at the start of each bucket in `range`, but no more than `most`.
    fn spaced_ticks(&self, range: &RangeInclusive<i128>, spacing: Spacing, most: usize) -> Vec<Tick> {
        let buckets = Buckets { axis: self, spacing };
        let mut ticks = Vec::new();
        let mut position = buckets.around(range.start() - 1).end;
        while range.contains(&position) && ticks.len() < most {
            ticks.push(Tick { position, label: self.label(position, spacing) });
            position = buckets.around(position).end;
        }
        ticks
    }

    /// Leaves out the parts of a time that are the same at every tick.
    fn label(&self, position: i128, spacing: Spacing) -> String {
        let text = self.show(position);
        let (date, clock) = match self.domain {
            Domain::Number => return text,
            Domain::Clock => ("", text.as_str()),
            Domain::Calendar if self.step == Step::Day => (text.as_str(), ""),
            Domain::Calendar => text.split_once('T').unwrap_or_default(),
        };
        let clock = without_offset(clock);
        let label = match spacing {
            Spacing::Months(12..) => &date[..date.len().saturating_sub("-01-01".len())],
            Spacing::Months(_) => &date[..date.len().saturating_sub("-01".len())],
            Spacing::Steps(steps) => {
                let begins_a_day = steps >= self.at_second(DAY) || clock == "00:00:00";
                if begins_a_day && !date.is_empty() {
                    date
                } else if steps >= self.at_second(MINUTE) {
                    clock.strip_suffix(":00").unwrap_or(clock)
                } else {
                    clock
                }
            }
        };
        label.to_string()
    }
}

pub(super) fn without_offset(clock: &str) -> &str {
    let end = clock.find(['Z', '+', '-']).unwrap_or(clock.len());
    &clock[..end]
}

/// Whether the longest label fits between any two ticks, when `range` is drawn `room` characters wide.
fn labels_fit(ticks: &[Tick], range: &RangeInclusive<i128>, room: usize) -> bool {
    let length = range.end() - range.start() + 1;
    let needed = ticks.iter().map(|tick| tick.label.len() + GAP).max().unwrap_or(0);
    ticks.windows(2).all(|pair| {
        let distance = pair[1].position - pair[0].position;
        distance * room as i128 >= needed as i128 * length
    })
}
