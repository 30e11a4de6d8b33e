//! `Tally` and `Profile` against a count at each position, and against a map of changes.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::panic::{RefUnwindSafe, UnwindSafe};

use fastrand::Rng;
use most_visited::{Error, Histogram, Profile, Run, Tally};

/// Two ends and a weight.
type Leg = (i64, i64, u64);

fn parts(run: Run) -> Leg {
    (run.first(), run.last(), run.visits())
}

fn runs(profile: &Profile) -> Vec<Leg> {
    profile.runs().map(parts).collect()
}

/// The runs of legs whose ends are in order, or crossed.
fn expected_runs(legs: &[Leg]) -> Result<Vec<Leg>, Error> {
    let line_end = i128::from(i64::MAX) + 1;
    let mut changes = BTreeMap::new();
    for &(first, last, weight) in legs {
        *changes.entry(i128::from(first)).or_insert(0) += i128::from(weight);
        *changes.entry(i128::from(last) + 1).or_insert(0) -= i128::from(weight);
    }
    changes.retain(|_, change| *change != 0);
    let (mut visits, mut runs) = (0, Vec::new());
    for ((&first, change), next) in changes.iter().zip(changes.keys().skip(1).chain([&line_end])) {
        visits += change;
        match u64::try_from(visits) {
            Ok(0) => {}
            Ok(visits) => runs.push((first as i64, (next - 1) as i64, visits)),
            Err(_) => return Err(if visits < 0 { Error::CrossedEnds } else { Error::TooLarge }),
        }
    }
    Ok(runs)
}

/// Holds every query to the expected runs.
fn check(rng: &mut Rng, tally: Tally, legs: &[Leg]) {
    let (profile, expected) = match (tally.finish(), expected_runs(legs)) {
        (Ok(profile), Ok(expected)) => (profile, expected),
        (ours, expected) => return assert_eq!(ours.err(), expected.err()),
    };
    let most = expected.iter().map(|run| run.2).max();
    let ties: Vec<Leg> = expected.iter().copied().filter(|run| Some(run.2) == most).collect();
    assert_eq!(profile.peak().map(parts), ties.first().copied());
    assert_eq!(profile.peaks().count(), ties.len());
    assert!(profile.peaks().map(parts).eq(ties));
    assert!(runs(&profile) == expected);

    for _ in 0..6 {
        let mut near_an_end = || {
            let leg = rng.choice(legs).unwrap();
            [leg.0, leg.1][rng.usize(..2)].saturating_add(rng.i64(-1..=1))
        };
        let (from, to) = (near_an_end(), near_an_end());
        let cut = |from: i64, to: i64| {
            expected
                .iter()
                .map(move |run| (run.0.max(from), run.1.min(to), run.2))
                .filter(|run| run.0 <= run.1)
        };
        assert!(profile.runs_in(from..=to).map(parts).eq(cut(from, to)));
        assert_eq!(profile.visits_at(from), cut(from, from).map(|run| run.2).sum::<u64>());

        let length = |first: i64, last: i64| (i128::from(last) - i128::from(first) + 1).max(0) as u128;
        let mut lengths = BTreeMap::new();
        cut(from, to).for_each(|run| *lengths.entry(run.2).or_insert(0) += length(run.0, run.1));
        lengths.insert(0, length(from, to) - lengths.values().sum::<u128>());
        assert!(profile.histogram(from..=to).lengths().eq(lengths.into_iter().filter(|entry| entry.1 > 0)));
    }
}

/// Adds legs in batches to several tallies, by every way in, and merges them.
fn tally_of(rng: &mut Rng, legs: &[Leg]) -> Tally {
    let mut tallies = vec![Tally::new(); rng.usize(1..4)];
    for batch in legs.chunks(rng.usize(1..=legs.len().min(9000))) {
        let tally = rng.choice(&mut tallies).unwrap();
        if batch.iter().all(|leg| leg.2 == 1) {
            tally.extend(batch.iter().map(|leg| (leg.1, leg.0)));
        } else {
            batch.iter().for_each(|leg| tally.add_weighted_leg(leg.0, leg.1, leg.2));
        }
    }
    let merge = |mut all: Tally, other| {
        all.merge(other);
        all
    };
    tallies.into_iter().reduce(merge).unwrap()
}

/// The two ends of the leg with some index.
type Shape = fn(&mut Rng, i64) -> (i64, i64);

const SHAPES: [Shape; 12] = [
    |rng, _| (rng.i64(0..100), rng.i64(0..100)),
    |rng, _| (rng.i64(0..100_000), rng.i64(0..100_000)),
    |rng, _| (i64::MIN + rng.i64(0..900), i64::MAX - rng.i64(0..900)),
    |rng, _| (rng.i64(-300..300) << 54, rng.i64(-300..300) << 54),
    |rng, _| (rng.i64(..), rng.i64(..)),
    |rng, index| (rng.i64(0..50) - index * 3, -index * 3),
    |rng, index| (rng.i64(0..9000), if index % 500 == 499 { rng.i64(..) } else { rng.i64(0..9000) }),
    |rng, index| (index * 900, index * 900 + rng.i64(0..90_000)),
    |rng, index| (index * 900, if rng.u8(..) == 0 { i64::MAX } else { index * 900 + rng.i64(0..2000) }),
    |rng, index| (index * 100, index * 100 + rng.i64(97..100)),
    |_, index| (index * 100, index * 100 + 99),
    |rng, _| Some(rng.i64(0..1 << 30)).map(|start| (start, start + rng.i64(0..1 << 20))).unwrap(),
];

fn legs_of(rng: &mut Rng, shape: Shape, length: i64) -> Vec<Leg> {
    let (heaviest, one_in) = rng.choice([(1, 1), (1, 1), (64, 1), (1000, 300), (u64::MAX / 99, 50)]).unwrap();
    let leg = |index| {
        let (from, to) = shape(rng, index);
        (
            from.min(to),
            from.max(to),
            if heaviest > 1 && rng.u32(..one_in) == 0 { rng.u64(..=heaviest) } else { 1 },
        )
    };
    (0..length).map(leg).collect()
}

#[test]
fn a_profile_matches_a_count_at_each_position() {
    let mut rng = Rng::with_seed(3);
    for round in 0..600 {
        let origin = [i64::MIN, -10, i64::MAX - 20][round % 3];
        let mut visits = [0; 21];
        let mut tallies = [Tally::new(), Tally::new()];
        for _ in 0..[3, 12, 1500][round / 3 % 3] {
            let (from, to) = (rng.usize(..=20), rng.usize(..=20));
            let weight = if round % 2 == 0 { 1 } else { rng.u64(..4) };
            tallies[rng.usize(..2)].add_weighted_leg(origin + from as i64, origin + to as i64, weight);
            visits[from.min(to)..=from.max(to)].iter_mut().for_each(|count| *count += weight);
        }
        let [mut tally, other] = tallies;
        tally.merge(other);
        let profile = tally.finish().unwrap();

        let mut expected: Vec<(i64, i64, u64)> = Vec::new();
        for (offset, &count) in visits.iter().enumerate() {
            let position = origin + offset as i64;
            assert_eq!(profile.visits_at(position), count);
            match expected.last_mut() {
                Some(run) if run.2 == count => run.1 = position,
                _ => expected.push((position, position, count)),
            }
        }
        expected.retain(|run| run.2 > 0);
        let most = visits.iter().max();
        assert!(profile.peaks().eq(profile.runs().filter(|run| Some(&run.visits()) == most)));
        let (from, to) = (rng.usize(..=20), rng.usize(..=20));
        let mut lengths = BTreeMap::new();
        (from..=to).for_each(|offset| *lengths.entry(visits[offset]).or_insert(0) += 1);
        assert!(profile.histogram(origin + from as i64..=origin + to as i64).lengths().eq(lengths));
        assert_eq!(runs(&profile), expected);
        let peak = expected.iter().rev().max_by_key(|run| run.2).copied();
        assert_eq!(profile.peak().map(|run| (run.first(), run.last(), run.visits())), peak);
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
        (|p| p.saturating_mul(60), |p| p.saturating_mul(60).saturating_add(59)),
        (|p| p / 1000, |p| p / 1000),
        (|p| p, |_| i64::MAX),
        (|p| p, |p| p.saturating_sub(99)),
        (|p| p.min(!p), |p| p.max(!p)),
    ];
    let mut rng = Rng::with_seed(5);
    for shape in SHAPES {
        for (first, last) in moves {
            let length = rng.choice([40, 2000, 20_000]).unwrap();
            let mut legs = legs_of(&mut rng, shape, length);
            legs.iter_mut().for_each(|leg| leg.2 %= 1 << 40);
            let mut tally = tally_of(&mut rng, &legs).move_ends(first, last);
            legs.iter_mut().for_each(|leg| *leg = (first(leg.0), last(leg.1), leg.2));
            tally.add_leg(0, 9);
            legs.push((0, 9, 1));
            check(&mut rng, tally, &legs);
        }
    }
}

#[test]
fn a_route_is_its_adjacent_pairs_and_profiles_compare_by_visits() {
    let profile_of = |legs: &[(i64, i64)]| Tally::from_iter(legs.iter().copied()).finish().unwrap();
    let mut routes = Tally::new();
    [&[2, 4, 1][..], &[], &[7]].into_iter().for_each(|route| routes.add_route(route.iter().copied()));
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
        ((Unbounded, Unbounded), Some((i64::MIN, i64::MAX, 1))),
        ((Excluded(1), Excluded(3)), Some((2, 2, 1))),
        ((Included(i64::MAX), Unbounded), Some((i64::MAX, i64::MAX, 1))),
        ((Included(3), Excluded(3)), None),
        ((Included(3), Included(2)), None),
        ((Excluded(i64::MAX), Unbounded), None),
        ((Unbounded, Excluded(i64::MIN)), None),
    ] {
        assert!(profile.runs_in(range).map(parts).eq(expected));
        assert_eq!(profile.histogram(range) == Histogram::default(), expected.is_none());
    }
    let outlives_its_range = {
        let (from, to) = (1, 2);
        profile.runs_in(&from..&to)
    };
    assert!(outlives_its_range.map(parts).eq([(1, 1, 1)]));
}

const _: () = {
    const fn is_shareable<T: Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    is_shareable::<(Tally, Profile, Histogram, Error)>();
};

#[test]
fn only_a_total_at_one_position_can_be_too_large() {
    let mut tally = Tally::new();
    tally.add_weighted_leg(i64::MIN, -1, u64::MAX);
    tally.add_weighted_leg(0, i64::MAX, u64::MAX);
    assert_eq!(runs(&tally.clone().finish().unwrap()), [(i64::MIN, i64::MAX, u64::MAX)]);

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
        assert_eq!(runs(&finer), [(10, 20, weight), (30, 40, weight)]);
        assert_eq!(tally.clone().move_ends(|p| p, |p| p - 2).finish().unwrap().peak(), None);
        assert_eq!(tally.move_ends(|p| p, |p| p - 3).finish().unwrap_err(), Error::CrossedEnds);
    }
}

/// Runs itself again with little memory.
#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_an_error() {
    if std::env::var_os("HAS_LITTLE_MEMORY").is_some() {
        let (mut rng, mut tally) = (Rng::with_seed(6), Tally::new());
        (0..4_000_000).for_each(|_| tally.add_weighted_leg(rng.i64(..), rng.i64(..), rng.u64(..1 << 40)));
        let mut merged = Tally::from_iter([(1, 2)]);
        merged.merge(tally.move_ends(|p| p, |p| p));
        return assert_eq!(merged.finish().err(), Some(Error::OutOfMemory));
    }
    let script = r#"ulimit -v 50000 && RUST_BACKTRACE=0 HAS_LITTLE_MEMORY=1 exec "$0" running_out_of_memory"#;
    let run = std::process::Command::new("sh")
        .args(["-c", script])
        .arg(std::env::current_exe().unwrap())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&run.stdout).contains(" 1 passed"), "{run:?}");
}
