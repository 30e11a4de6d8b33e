//! Round positions at which to label an axis.

use std::iter::successors;
use std::ops::RangeInclusive;

use super::buckets::Spacing;
use super::{Axis, Buckets, DAY, Kind, Step};

const MINUTE: i64 = 60;
const HOUR: i64 = 3600;
const ROUND_SECONDS: [(i64, &[i64]); 4] = [
    (1, &[1, 2, 5, 10, 15, 30]),
    (MINUTE, &[1, 2, 5, 10, 15, 30]),
    (HOUR, &[1, 2, 3, 6, 12]),
    (DAY, &[1, 2, 7, 14]),
];
/// The least space between two labels, in characters.
const GAP: usize = 3;

pub struct Tick {
    pub position: i128,
    pub label: String,
}

/// 1, 2, 5, 10, 20, 50 and so on, to well past 64 bits.
pub fn round_numbers() -> impl Iterator<Item = i128> {
    (0..21).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)))
}

impl Axis {
    /// As many round positions in `range` as have room for their labels in `room` characters,
    /// or its ends if that is fewer than two.
    pub fn ticks(&self, range: RangeInclusive<i128>, room: usize) -> Vec<Tick> {
        let length = range.end() - range.start() + 1;
        let have_room = |ticks: &Vec<Tick>| {
            let needed = ticks.iter().map(|tick| tick.label.len() + GAP).max().unwrap_or(0) as i128;
            ticks
                .windows(2)
                .all(|pair| (pair[1].position - pair[0].position) * room as i128 >= needed * length)
        };
        let ticks_at = |spacing: Spacing| {
            let tick = |position: i128| Tick { position, label: self.label(position, spacing) };
            let buckets = Buckets { axis: self, spacing };
            let after = |position: i128| Some(buckets.around(position).end);
            let positions = successors(after(range.start() - 1), |&position| after(position));
            positions.take_while(|position| range.contains(position)).take(room).map(tick).collect()
        };
        let ticks = self.spacings().into_iter().map(ticks_at).find(have_room).filter(|ticks| ticks.len() > 1);
        let ends = [*range.start(), *range.end()].into_iter().take(length.min(2) as usize);
        ticks.unwrap_or_else(|| ends.map(|position| Tick { position, label: self.show(position) }).collect())
    }

    /// From the finest to the coarsest.
    fn spacings(&self) -> Vec<Spacing> {
        if self.kind == Kind::Number {
            return round_numbers().map(Spacing::Steps).collect();
        }
        let fractions = round_numbers().take_while(|&steps| steps < self.at_second(1));
        let seconds =
            ROUND_SECONDS.iter().flat_map(|&(unit, counts)| counts.iter().map(move |count| unit * count));
        let steps =
            fractions.chain(seconds.map(|seconds| self.at_second(seconds))).filter(|&steps| steps > 0);
        let months = [1, 2, 3, 6].into_iter().chain(round_numbers().take(12).map(|years| 12 * years as i64));
        steps.map(Spacing::Steps).chain(months.map(Spacing::Months)).collect()
    }

    /// Leaves out the parts of a time that are the same at every tick.
    fn label(&self, position: i128, spacing: Spacing) -> String {
        let text = self.show(position);
        let (date, clock) = match (self.kind, self.step) {
            (Kind::Number, _) => return text,
            (Kind::Clock, _) => ("", &text[..]),
            (_, Step::Day) => (&text[..], ""),
            _ => text.split_once('T').unwrap_or_default(),
        };
        let clock = clock.split(['Z', '+', '-']).next().unwrap_or_default();
        match spacing {
            Spacing::Months(12..) => &date[..date.len().saturating_sub("-01-01".len())],
            Spacing::Months(_) => &date[..date.len().saturating_sub("-01".len())],
            Spacing::Steps(steps)
                if !date.is_empty() && (steps >= self.at_second(DAY) || clock == "00:00:00") =>
            {
                date
            }
            Spacing::Steps(steps) if steps >= self.at_second(MINUTE) => {
                clock.strip_suffix(":00").unwrap_or(clock)
            }
            Spacing::Steps(_) => clock,
        }
        .into()
    }
}
