//! `Tally` and `Profile` against a count at each position, and against a map of changes.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::panic::{RefUnwindSafe, UnwindSafe};

use fastrand::Rng;
use most_visited::{Error, Histogram, Profile, Run, Tally};

/// A leg with its weight, or a run with its visits.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stretch {
    first: i64,
    last: i64,
    count: u64,
}

fn stretch(first: i64, last: i64, count: u64) -> Stretch {
    Stretch { first, last, count }
}

fn stretches(runs: impl IntoIterator<Item = Run>) -> Vec<Stretch> {
    runs.into_iter().map(|run| stretch(run.first(), run.last(), run.visits())).collect()
}

/// The number of positions from `first` to `last`.
fn length(first: i64, last: i64) -> u128 {
    if first > last { 0 } else { u128::from(last.abs_diff(first)) + 1 }
}

/// The runs of legs, by a map of changes. The ends of a leg may be crossed.
fn expected_runs(legs: &[Stretch]) -> Result<Vec<Stretch>, Error> {
    let mut changes = BTreeMap::new();
    for leg in legs {
        *changes.entry(i128::from(leg.first)).or_insert(0) += i128::from(leg.count);
        *changes.entry(i128::from(leg.last) + 1).or_insert(0) -= i128::from(leg.count);
    }
    changes.retain(|_, change| *change != 0);

    let mut visits = 0;
    let mut runs = Vec::new();
    // The last change always leaves no visits, so it begins no run.
    for ((&first, change), next) in changes.iter().zip(changes.keys().skip(1)) {
        visits += change;
        if visits < 0 {
            return Err(Error::CrossedEnds);
        }
        if visits > 0 {
            let visits = u64::try_from(visits).map_err(|_| Error::TooLarge)?;
            runs.push(stretch(first as i64, (next - 1) as i64, visits));
        }
    }
    Ok(runs)
}

fn cut_to_range(runs: &[Stretch], from: i64, to: i64) -> Vec<Stretch> {
    let cut = runs.iter().map(|run| stretch(run.first.max(from), run.last.min(to), run.count));
    cut.filter(|run| run.first <= run.last).collect()
}

fn position_near_an_end(rng: &mut Rng, legs: &[Stretch]) -> i64 {
    let leg = rng.choice(legs).unwrap();
    let end = if rng.bool() { leg.first } else { leg.last };
    end.saturating_add(rng.i64(-1..=1))
}

/// Finishes a tally of these legs, and checks every query.
fn check(rng: &mut Rng, tally: Tally, legs: &[Stretch]) {
    let expected = match expected_runs(legs) {
        Ok(runs) => runs,
        Err(error) => {
            assert_eq!(tally.finish().err(), Some(error));
            return;
        }
    };
    let profile = tally.finish().unwrap();
    check_peaks(&profile, &expected);
    // `assert_eq` would print thousands of runs.
    assert!(stretches(profile.runs()) == expected);
    for _ in 0..6 {
        let from = position_near_an_end(rng, legs);
        let to = position_near_an_end(rng, legs);
        check_range(&profile, &expected, from, to);
    }
}

fn check_peaks(profile: &Profile, expected: &[Stretch]) {
    let most = expected.iter().map(|run| run.count).max();
    let ties: Vec<Stretch> = expected.iter().copied().filter(|run| Some(run.count) == most).collect();
    assert_eq!(stretches(profile.peak()).first(), ties.first());
    assert_eq!(profile.peaks().count(), ties.len());
    assert!(stretches(profile.peaks()) == ties);
}

fn check_range(profile: &Profile, expected: &[Stretch], from: i64, to: i64) {
    let inside = cut_to_range(expected, from, to);
    assert!(stretches(profile.runs_in(from..=to)) == inside);

    let visits = cut_to_range(expected, from, from).first().map_or(0, |run| run.count);
    assert_eq!(profile.visits_at(from), visits);

    let mut lengths = BTreeMap::new();
    for run in inside {
        *lengths.entry(run.count).or_insert(0) += length(run.first, run.last);
    }
    let unvisited = length(from, to) - lengths.values().sum::<u128>();
    if unvisited > 0 {
        lengths.insert(0, unvisited);
    }
    assert!(profile.histogram(from..=to).lengths().eq(lengths));
}

/// Adds legs in batches to several tallies, both singly and by `extend`, and merges the tallies.
fn tally_of(rng: &mut Rng, legs: &[Stretch]) -> Tally {
    let mut tallies = vec![Tally::new(); rng.usize(1..4)];
    for batch in legs.chunks(rng.usize(1..=legs.len().min(9000))) {
        let tally = rng.choice(&mut tallies).unwrap();
        if batch.iter().all(|leg| leg.count == 1) {
            tally.extend(batch.iter().map(|leg| (leg.last, leg.first)));
        } else {
            for leg in batch {
                tally.add_weighted_leg(leg.first, leg.last, leg.count);
            }
        }
    }
    let mut merged = tallies.remove(0);
    for tally in tallies {
        merged.merge(tally);
    }
    merged
}

/// Gives the two ends of the leg with some index.
type Shape = fn(&mut Rng, i64) -> (i64, i64);

const SHAPES: [Shape; 12] = [
    // Crowded on a short stretch, and on a longer one.
    |rng, _| (rng.i64(0..100), rng.i64(0..100)),
    |rng, _| (rng.i64(0..100_000), rng.i64(0..100_000)),
    // From one end of the line to the other.
    |rng, _| (i64::MIN + rng.i64(0..900), i64::MAX - rng.i64(0..900)),
    // Repeating a few distant positions.
    |rng, _| (rng.i64(-300..300) << 54, rng.i64(-300..300) << 54),
    // Anywhere.
    |rng, _| (rng.i64(..), rng.i64(..)),
    // Drifting down.
    |rng, index| (rng.i64(0..50) - index * 3, -index * 3),
    // Crowded, with outliers.
    |rng, index| (rng.i64(0..9000), if index % 500 == 499 { rng.i64(..) } else { rng.i64(0..9000) }),
    // A log in order, and one in which some legs never end.
    |rng, index| (index * 900, index * 900 + rng.i64(0..90_000)),
    |rng, index| (index * 900, if rng.u8(..) == 0 { i64::MAX } else { index * 900 + rng.i64(0..2000) }),
    // Sometimes touching, and always touching.
    |rng, index| (index * 100, index * 100 + rng.i64(97..100)),
    |_, index| (index * 100, index * 100 + 99),
    // A log in random order.
    |rng, _| {
        let start = rng.i64(0..1 << 30);
        (start, start + rng.i64(0..1 << 20))
    },
];

/// One leg in `one_in` gets a random weight of up to `heaviest`. The others count once.
#[derive(Clone, Copy)]
struct Weights {
    heaviest: u64,
    one_in: u32,
}

const WEIGHTS: [Option<Weights>; 5] = [
    None,
    None,
    Some(Weights { heaviest: 64, one_in: 1 }),
    Some(Weights { heaviest: 1000, one_in: 300 }),
    Some(Weights { heaviest: u64::MAX / 99, one_in: 50 }),
];

fn legs_of(rng: &mut Rng, shape: Shape, length: i64) -> Vec<Stretch> {
    let weights = rng.choice(WEIGHTS).unwrap();
    let mut legs = Vec::new();
    for index in 0..length {
        let (from, to) = shape(rng, index);
        let mut weight = 1;
        if let Some(weights) = weights
            && rng.u32(..weights.one_in) == 0
        {
            weight = rng.u64(..=weights.heaviest);
        }
        legs.push(stretch(from.min(to), from.max(to), weight));
    }
    legs
}

#[test]
fn a_profile_matches_a_count_at_each_position() {
    let mut rng = Rng::with_seed(3);
    for round in 0..600 {
        let origin = [i64::MIN, -10, i64::MAX - 20][round % 3];
        let legs = [3, 12, 1500][round / 3 % 3];
        let mut visits = [0; 21];
        let mut tallies = [Tally::new(), Tally::new()];
        for _ in 0..legs {
            let from = rng.usize(..=20);
            let to = rng.usize(..=20);
            let weight = if round % 2 == 0 { 1 } else { rng.u64(..4) };
            tallies[rng.usize(..2)].add_weighted_leg(origin + from as i64, origin + to as i64, weight);
            for count in &mut visits[from.min(to)..=from.max(to)] {
                *count += weight;
            }
        }
        let [mut tally, other] = tallies;
        tally.merge(other);
        let profile = tally.finish().unwrap();

        let mut expected: Vec<Stretch> = Vec::new();
        for (offset, &count) in visits.iter().enumerate() {
            let position = origin + offset as i64;
            assert_eq!(profile.visits_at(position), count);
            match expected.last_mut() {
                Some(run) if run.count == count => run.last = position,
                _ => expected.push(stretch(position, position, count)),
            }
        }
        expected.retain(|run| run.count > 0);
        assert_eq!(stretches(profile.runs()), expected);
        check_peaks(&profile, &expected);
        check_range(&profile, &expected, origin + rng.i64(0..=20), origin + rng.i64(0..=20));
    }
}

#[test]
fn every_shape_on_both_sides_of_each_threshold() {
    let mut rng = Rng::with_seed(4);
    for shape in SHAPES {
        for length in [1, 2, 32, 33, 511, 512, 513, 1025, 3000, 3000, 16_385, 70_000] {
            let legs = legs_of(&mut rng, shape, length);
            let tally = tally_of(&mut rng, &legs);
            check(&mut rng, tally, &legs);
        }
    }
}

#[test]
fn every_shape_with_moved_ends() {
    type Move = fn(i64) -> i64;
    let moves: [(Move, Move); 5] = [
        // To a finer unit, and to a coarser one.
        (|p| p.saturating_mul(60), |p| p.saturating_mul(60).saturating_add(59)),
        (|p| p / 1000, |p| p / 1000),
        // No leg ends.
        (|p| p, |_| i64::MAX),
        // The ends of short legs cross.
        (|p| p, |p| p.saturating_sub(99)),
        // The positions change their order.
        (|p| p.min(!p), |p| p.max(!p)),
    ];
    let mut rng = Rng::with_seed(5);
    for shape in SHAPES {
        for (move_first, move_last) in moves {
            let length = rng.choice([40, 2000, 20_000]).unwrap();
            let mut legs = legs_of(&mut rng, shape, length);
            for leg in &mut legs {
                leg.count %= 1 << 40;
            }
            let mut tally = tally_of(&mut rng, &legs).move_ends(move_first, move_last);
            for leg in &mut legs {
                leg.first = move_first(leg.first);
                leg.last = move_last(leg.last);
            }
            tally.add_leg(0, 9);
            legs.push(stretch(0, 9, 1));
            check(&mut rng, tally, &legs);
        }
    }
}

#[test]
fn a_route_is_its_adjacent_pairs_and_profiles_compare_by_visits() {
    let profile_of = |legs: &[(i64, i64)]| Tally::from_iter(legs.iter().copied()).finish().unwrap();
    let mut routes = Tally::new();
    routes.add_route([2, 4, 1]);
    routes.add_route([]);
    routes.add_route([7]);
    let routes = routes.finish().unwrap();
    assert_eq!(routes, profile_of(&[(1, 2), (3, 4), (4, 2)]));
    assert_ne!(routes, profile_of(&[(0, 4), (4, 2)]));
    assert_eq!(profile_of(&[]).peaks().count(), 0);
    assert!(profile_of(&[]).histogram(..).lengths().eq([(0, 1 << 64)]));
}

#[test]
fn ranges_of_every_kind() {
    let profile = Tally::from_iter([(i64::MIN, i64::MAX)]).finish().unwrap();
    for (range, expected) in [
        ((Unbounded, Unbounded), Some(stretch(i64::MIN, i64::MAX, 1))),
        ((Excluded(1), Excluded(3)), Some(stretch(2, 2, 1))),
        ((Included(i64::MAX), Unbounded), Some(stretch(i64::MAX, i64::MAX, 1))),
        ((Included(3), Excluded(3)), None),
        ((Included(3), Included(2)), None),
        ((Excluded(i64::MAX), Unbounded), None),
        ((Unbounded, Excluded(i64::MIN)), None),
    ] {
        assert_eq!(stretches(profile.runs_in(range)), expected.as_slice());
        assert_eq!(profile.histogram(range) == Histogram::default(), expected.is_none());
    }
    let outlives_its_range = {
        let from = 1;
        let to = 2;
        profile.runs_in(&from..&to)
    };
    assert_eq!(stretches(outlives_its_range), [stretch(1, 1, 1)]);
}

// This fails to compile if a public type loses one of these traits.
const _: () = {
    const fn is_shareable<T: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    is_shareable::<(Tally, Profile, Histogram, Error)>();
};

#[test]
fn only_a_total_at_one_position_can_be_too_large() {
    let mut tally = Tally::new();
    tally.add_weighted_leg(i64::MIN, -1, u64::MAX);
    tally.add_weighted_leg(0, i64::MAX, u64::MAX);
    let profile = tally.clone().finish().unwrap();
    assert_eq!(stretches(profile.runs()), [stretch(i64::MIN, i64::MAX, u64::MAX)]);

    for position in [i64::MIN, 0, 7, i64::MAX] {
        for weight in [1, u64::MAX] {
            let mut over = tally.clone();
            over.add_weighted_leg(position, position, weight);
            assert!(over.finish().unwrap_err().to_string().contains("too large"));
        }
    }
}

#[test]
fn moved_ends_stay_apart_and_may_not_cross() {
    for weight in [1, 2] {
        let mut tally = Tally::new();
        tally.add_weighted_leg(1, 2, weight);
        tally.add_weighted_leg(3, 4, weight);
        let finer = tally.clone().move_ends(|p| p * 10, |p| p * 10).finish().unwrap();
        assert_eq!(stretches(finer.runs()), [stretch(10, 20, weight), stretch(30, 40, weight)]);
        assert_eq!(tally.clone().move_ends(|p| p, |p| p - 2).finish().unwrap().peak(), None);
        assert_eq!(tally.move_ends(|p| p, |p| p - 3).finish().unwrap_err(), Error::CrossedEnds);
    }
}

/// The test runs itself again, in a process with little memory.
#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_an_error() {
    if std::env::var_os("HAS_LITTLE_MEMORY").is_some() {
        let mut rng = Rng::with_seed(6);
        let mut tally = Tally::new();
        for _ in 0..4_000_000 {
            tally.add_weighted_leg(rng.i64(..), rng.i64(..), rng.u64(..1 << 40));
        }
        let mut merged = Tally::from_iter([(1, 2)]);
        merged.merge(tally.move_ends(|p| p, |p| p));
        assert_eq!(merged.finish().err(), Some(Error::OutOfMemory));
        return;
    }
    let script = r#"ulimit -v 50000 && RUST_BACKTRACE=0 HAS_LITTLE_MEMORY=1 exec "$0" running_out_of_memory"#;
    let run = std::process::Command::new("sh")
        .args(["-c", script])
        .arg(std::env::current_exe().unwrap())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&run.stdout).contains(" 1 passed"), "{run:?}");
}
