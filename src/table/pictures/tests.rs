//! No counts, words or width make a picture panic or overflow its space.

use std::ops::RangeInclusive;

use crate::Tally;
use fastrand::Rng;
use unicode_width::UnicodeWidthStr;

use super::Picture;
use crate::table::axis::{Axis, Decimal, Kind, Step, Zone};
use crate::table::count::{Counts, Ends, Group, Name};
use crate::table::views::{Cycle, Question, Zeros};

/// The first position, the last, and the weight.
pub type Weighted = (i64, i64, u64);

/// 2024-03-08, two days before the clocks change in New York.
pub const EARLY_MARCH: i64 = 1_709_856_000;

pub fn group(name: &str, legs: &[Weighted], window: RangeInclusive<i64>) -> Group {
    let mut tally = Tally::new();
    legs.iter().for_each(|&(first, last, weight)| tally.add_weighted_leg(first, last, weight));
    let (name, profile) = (Name::from_joined(name.as_bytes()), tally.finish().unwrap());
    Group { name, profile, has_open_end: false, window, limit: i64::MAX }
}

pub fn counts(axis: Axis, groups: Vec<Group>) -> Counts {
    Counts { axis, groups, ..Counts::of_track(&[1]).unwrap() }
}

pub fn new_york() -> Axis {
    Axis { kind: Kind::Zoned, step: Step::WHOLE, zone: Zone::named("America/New_York").unwrap() }
}

fn awkward_words(rng: &mut Rng) -> String {
    let pieces =
        ["a", " ", "W", "病棟", "❤️", "e\u{301}", "\x1b[31m", "\n", "\0", "\u{202E}", "</text>", "&"];
    let length = rng.choice([0, 1, 5, 150]).unwrap();
    (0..length).map(|_| rng.choice(pieces).unwrap()).collect()
}

fn awkward_counts(rng: &mut Rng, is_time: bool) -> Counts {
    let extremes = [i64::MIN, i64::MIN + 1, -3, 0, 1, 70, 1 << 40, i64::MAX - 1, i64::MAX];
    let ends = |rng: &mut Rng| {
        let mut end =
            || if is_time { EARLY_MARCH + rng.i64(0..700_000) } else { rng.choice(extremes).unwrap() };
        let (one, other) = (end(), end());
        (one.min(other), one.max(other))
    };
    let heaviest = rng.choice([1, 9, 100_000, u64::MAX / 3]).unwrap();
    let size = rng.choice([0, 1, 1, 2, 9]).unwrap();
    let group = |_| {
        let legs = [(); 3].map(|()| (ends(rng), rng.choice([1, heaviest, heaviest]).unwrap()));
        let legs = legs.map(|((first, last), weight)| (first, last, weight));
        let (first, last) = ends(rng);
        let window = if rng.u8(..8) == 0 { last..=first } else { first..=last };
        Group { has_open_end: rng.bool(), ..group(&awkward_words(rng), &legs[..rng.usize(1..=3)], window) }
    };
    let groups = (0..size).map(group).collect();
    let numbers = Axis { step: Step::Places(rng.choice([0, 2, 30]).unwrap()), ..Axis::whole_numbers() };
    Counts {
        ends: if rng.bool() { Ends::Included } else { Ends::Excluded },
        highest: ends(rng).1,
        weight_places: rng.choice([0, 0, 3, 25, 400]).unwrap(),
        ..counts(if is_time { new_york() } else { numbers }, groups)
    }
}

#[test]
fn every_picture_fits_its_space_and_keeps_text_text() {
    let mut rng = Rng::with_seed(13);
    for round in 0..600 {
        let least =
            Decimal::new(rng.choice([1, 25, 10_i128.pow(30)]).unwrap(), rng.choice([0, 1, 400]).unwrap());
        let on_any_line = [
            Question::Peak,
            Question::Runs(Zeros::Shown),
            Question::AtLeast(least),
            Question::Summary(None),
            Question::Histogram,
        ];
        let cycles = [Cycle::Hour, Cycle::Weekday, Cycle::WeekdayHour].map(Question::Cycle);
        let question = [&on_any_line[..], &cycles].concat()[round % 8];
        let is_time = matches!(question, Question::Cycle(_)) || rng.u8(..4) == 0;
        let counts = awkward_counts(&mut rng, is_time);
        let [title, label, source] = [(); 3].map(|()| rng.bool().then(|| awkward_words(&mut rng)));
        let [title, label, source] = [&title, &label, &source].map(Option::as_deref);
        let picture = Picture { counts: &counts, question, title, label, source };

        let is_safe = |text: &str| !text.contains(|c: char| c == '\u{202E}' || c.is_control() && c != '\n');
        for width in [20, rng.usize(21..40), rng.usize(40..200)] {
            let chart = picture.chart(width);
            assert!(is_safe(&chart) && chart.lines().all(|line| line.width() <= width), "{width}:\n{chart}");
        }
        let svg = picture.svg();
        assert!(is_safe(&svg) && !svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        assert_eq!(svg.matches("<text").count(), svg.matches("</text>").count(), "{svg}");
    }
}
