//! Holds the bars to a count that is made position by position.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::{Canvas, Heights, Ink, Plot};
use crate::table::axis::{Axis, DAY};
use crate::table::count::Counts;
use crate::table::pictures::Picture;
use crate::table::pictures::subject::Subject;
use crate::table::pictures::tests::{EARLY_MARCH, Weighted, counts, group, new_york};
use crate::table::views::{Cycle, Question};

fn plot(counts: &Counts, question: Question, characters: usize) -> Plot {
    let subject = Subject::of(&Picture { question, ..Picture::of(counts) });
    Plot::new(&subject, Canvas { characters, columns_per_character: 1, most_steps: 12 })
}

fn legs(rng: &mut Rng, within: RangeInclusive<i64>, heaviest: u64) -> Vec<Weighted> {
    let size = rng.usize(1..12);
    let leg = |_| {
        let (one, other) = (rng.i64(within.clone()), rng.i64(within.clone()));
        (one.min(other), one.max(other), rng.u64(1..=heaviest))
    };
    (0..size).map(leg).collect()
}

fn visits_at(legs: &[Weighted], position: i64) -> u64 {
    legs.iter().filter(|leg| (leg.0..=leg.1).contains(&position)).map(|leg| leg.2).sum()
}

/// The visits at each position, sorted into so many bins.
fn binned(
    legs: &[Weighted],
    window: RangeInclusive<i64>,
    bins: usize,
    bin_of: impl Fn(i64) -> usize,
) -> Vec<Vec<u64>> {
    let mut visits = vec![Vec::new(); bins];
    window.for_each(|position| visits[bin_of(position)].push(visits_at(legs, position)));
    visits
}

fn mean_and_percentile(mut visits: Vec<u64>, percent: usize) -> Option<Heights> {
    visits.sort_unstable();
    let rank = (visits.len() * percent).div_ceil(100).checked_sub(1)?;
    Some(Heights {
        solid: visits.iter().sum::<u64>() as f64 / visits.len() as f64,
        pale: visits[rank] as f64,
    })
}

/// Of the first panel, whose bars must fill the columns.
fn heights(plot: &Plot) -> Vec<Option<Heights>> {
    let bars = &plot.panels[0].bars;
    assert!(bars.iter().flat_map(|bar| bar.columns.clone()).eq(0..plot.columns));
    assert!(bars.iter().all(|bar| !bar.columns.is_empty()));
    bars.iter().map(|bar| bar.heights).collect()
}

#[test]
fn each_column_holds_the_mean_and_the_highest_of_its_positions() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..2000 {
        let length = rng.choice([1, 3, 40, 500]).unwrap();
        let origin = rng.choice([i64::MIN, -20, i64::MAX - (length - 1)]).unwrap();
        let window = origin..=origin + (length - 1);
        let legs = legs(&mut rng, window.clone(), 9);
        let counts = counts(Axis::whole_numbers(), vec![group("", &legs, window.clone())]);
        let visited =
            legs.iter().map(|leg| leg.0).min().unwrap()..=legs.iter().map(|leg| leg.1).max().unwrap();

        for (question, shown) in [(Question::Peak, visited), (Question::Summary(None), window)] {
            let plot = plot(&counts, question, rng.usize(20..200));
            let (first, length) = (*shown.start(), shown.clone().count());
            let column_of = |position: i64| (position - first) as usize * plot.columns / length;
            let columns = binned(&legs, shown, plot.columns, column_of);
            let expected: Vec<_> =
                columns.into_iter().filter_map(|it| mean_and_percentile(it, 100)).collect();
            assert!(heights(&plot).into_iter().eq(expected.iter().copied().map(Some)), "{legs:?}");

            let has_key = plot.key.iter().any(|entry| entry.0 == Ink::Pale);
            assert_eq!(has_key, expected.iter().any(|bar| bar.solid < bar.pale));
            let pointer = plot.panels[0].pointer.as_ref().unwrap();
            let under = plot.panels[0].bars.iter().find(|bar| bar.columns.contains(&pointer.column));
            assert_eq!(under.unwrap().heights.unwrap().pale, counts.groups[0].peak_visits() as f64);
        }
    }
}

#[test]
fn days_and_hours_are_local_when_the_clocks_change() {
    const CHANGE: i64 = 1_710_054_000;
    let local = |moment: i64| moment - 3600 * if moment < CHANGE { 5 } else { 4 };
    let mut rng = Rng::with_seed(7);
    for _ in 0..4 {
        let window = EARLY_MARCH + rng.i64(0..DAY)..=EARLY_MARCH + rng.i64(5 * DAY..6 * DAY);
        let legs = legs(&mut rng, window.clone(), 9);
        let counts = counts(new_york(), vec![group("", &legs, window.clone())]);
        let expected = |bins, percent, bin_of: &dyn Fn(i64) -> i64| -> Vec<_> {
            let bins = binned(&legs, window.clone(), bins, |moment| bin_of(local(moment)) as usize);
            bins.into_iter().map(|visits| mean_and_percentile(visits, percent)).collect()
        };

        let hours = expected(24, 95, &|time| time % DAY / 3600);
        assert_eq!(heights(&plot(&counts, Question::Cycle(Cycle::Hour), 80)), hours);
        let pairs_of_hours = expected(12, 95, &|time| time % DAY / 7200);
        assert_eq!(heights(&plot(&counts, Question::Cycle(Cycle::Hour), 20)), pairs_of_hours);
        let weekdays = expected(7, 95, &|time| (time / DAY + 3) % 7);
        assert_eq!(heights(&plot(&counts, Question::Cycle(Cycle::Weekday), 80)), weekdays);

        let mut days = expected(8, 100, &|time| time / DAY - local(*window.start()) / DAY);
        days.retain(Option::is_some);
        let bars = heights(&plot(&counts, Question::Summary(None), 20));
        // A first day that is shorter than a column shares its bar with the second.
        let whole = bars.len() - 1;
        assert!(days.len() - bars.len() <= 1 && bars[1..] == days[days.len() - whole..], "{legs:?}");
    }
}

#[test]
fn each_bar_of_a_histogram_holds_the_share_of_its_counts() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..1000 {
        let heaviest = rng.choice([1, 30, 5000, u64::MAX / 12]).unwrap();
        let legs = legs(&mut rng, 0..=199, heaviest);
        let counts = counts(Axis::whole_numbers(), vec![group("", &legs, 0..=199)]);
        let plot = plot(&counts, Question::Histogram, rng.usize(20..200));

        let stated = |words: &str| words.split(' ').find_map(|word| word.parse::<u64>().ok()).unwrap();
        let pooled = plot.key.first().map_or(1, |entry| stated(&entry.1));
        let lowest = (0..=199).map(|position| visits_at(&legs, position) / pooled).min().unwrap();
        let bar_of = |position| (visits_at(&legs, position) / pooled - lowest) as usize;
        let bars = heights(&plot);
        for (bar, visits) in bars.iter().zip(binned(&legs, 0..=199, bars.len(), bar_of)) {
            assert!((bar.unwrap().solid - visits.len() as f64 / 2.0).abs() < 1e-9, "{legs:?}");
        }
    }
}
