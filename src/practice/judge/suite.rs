//! The seeded cases, cheapest first.

use fastrand::Rng;

use super::{Case, Rules};

const EXAMPLES: [(u32, &[u32]); 4] = [(5, &[1, 3, 5]), (5, &[4, 2]), (5, &[2, 4, 1, 3]), (7, &[6, 3, 5])];
const EDGES: [(u32, &[u32]); 16] = [
    (1, &[1]),
    (5, &[3]),
    (1, &[1, 1]),
    (5, &[4, 4]),
    (5, &[1, 4, 4, 4]),
    (2, &[1, 2]),
    (2, &[2, 1]),
    (2, &[1, 2, 1]),
    (5, &[5, 5]),
    (5, &[1, 5, 5]),
    (9, &[9, 7, 3, 1]),
    (9, &[1, 3, 7, 9]),
    (9, &[8, 9, 8]),
    (9, &[1, 9, 4, 6]),
    (12, &[12, 10, 9, 2]),
    (12, &[2, 9, 10, 12]),
];

pub struct Test {
    /// Part of a file name.
    pub name: &'static str,
    pub shape: &'static str,
    pub case: Case,
}

impl Test {
    pub fn own(case: Case) -> Self {
        Self { name: "own", shape: "your own input", case }
    }

    pub fn is_example(&self) -> bool {
        self.name == "example"
    }
}

pub fn suite(rules: Rules, seed: u64) -> Vec<Test> {
    let rng = &mut Rng::with_seed(seed);
    let mut tests = Vec::new();
    let mut add = |name: &'static str, shape: &'static str, n: u32, sprints: Vec<u32>| {
        tests.extend(rules.admit(Case { n, sprints }).map(|case| Test { name, shape, case }));
    };

    for (n, sprints) in EXAMPLES {
        add("example", "a published example", n, sprints.into());
    }
    for (n, sprints) in EDGES {
        add("edge", "an edge case", n, sprints.into());
    }
    for round in 0..32 {
        let n = rng.u32(3..=4 + round / 4);
        add("small", "a small random case", n, uniform(rng, n, 3 + round / 4));
    }
    for n in [20, 50, 100, 300, 1000, 2000] {
        add("ties", "a route with many tied positions", n, mirrored(rng, n, n.min(150)));
    }

    let (n, m) = (*rules.n().end(), *rules.sprints().end());
    let far = rng.u32(n * 3 / 4..n - 9);
    for sprints in [vec![n, 1], vec![n - 1, n, n - 1], vec![far + 9, far, far + 5], uniform(rng, n, 4)] {
        add("huge-track", "the longest track with few sprints", n, sprints);
    }
    // A counter that wraps loses the first of these, and one that saturates loses the second.
    let wrapping = zigzag(2, 3, m * 32 / 100).chain(zigzag(6, 7, m * 68 / 100));
    add("high-counts", "very many visits to a few positions", 8, wrapping.collect());
    let saturating = zigzag(1, 8, m * 9 / 10).chain(zigzag(5, 6, m / 10));
    add("high-counts", "very many visits to a few positions", 8, saturating.collect());

    // Short legs come first, so that a time-out on long ones points at walking them.
    add("walk", "the most sprints, in short legs", n, walk(rng, n, m));
    add("rising", "the most sprints, in rising order", n, (1..=m).map(|index| index * (n / m)).collect());
    add("zigzag", "the most sprints, from end to end", n, zigzag(1, n, m).collect());
    add("uniform", "the most sprints, at random positions", n, uniform(rng, n, m));
    add("mirrored", "the most sprints, with distant ties", n, mirrored(rng, n, m / 2));
    add(
        "spiral",
        "the most sprints, closing in on the middle",
        n,
        (0..m / 2).flat_map(|lap| [1 + lap, n - lap]).collect(),
    );
    tests
}

pub fn uniform(rng: &mut Rng, n: u32, length: u32) -> Vec<u32> {
    (0..length).map(|_| rng.u32(1..=n)).collect()
}

fn zigzag(low: u32, high: u32, length: u32) -> impl Iterator<Item = u32> {
    [low, high].into_iter().cycle().take(length as usize)
}

fn walk(rng: &mut Rng, n: u32, length: u32) -> Vec<u32> {
    let step = |at: &u32| {
        Some(if rng.bool() { at + rng.u32(1..20) } else { at.saturating_sub(rng.u32(1..20)) }.clamp(1, n))
    };
    std::iter::successors(Some(n / 2), step).take(length as usize).collect()
}

/// A route and then its mirror image backwards, so that every count has a twin.
fn mirrored(rng: &mut Rng, n: u32, half: u32) -> Vec<u32> {
    let there = uniform(rng, n, half);
    there.iter().copied().chain(there.iter().rev().map(|sprint| n + 1 - sprint)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases(rules: Rules, seed: u64) -> Vec<Case> {
        suite(rules, seed).into_iter().map(|test| test.case).collect()
    }

    #[test]
    fn the_seed_decides_the_suite() {
        assert!(cases(Rules::Track, 5) == cases(Rules::Track, 5));
        assert!(cases(Rules::Track, 5) != cases(Rules::Track, 6));
    }

    #[test]
    fn every_case_obeys_its_rules_and_some_reach_their_limits() {
        for seed in 0..10 {
            for (rules, least, n, m) in
                [(Rules::Track, 1, 1_000_000, 100_000), (Rules::Marker, 2, 100_000, 20_000)]
            {
                let cases = cases(rules, seed);
                assert!(cases.iter().any(|case| case.n == n && case.sprints.len() == m));
                for case in cases {
                    assert!(
                        (least..=n).contains(&case.n) && (least as usize..=m).contains(&case.sprints.len())
                    );
                    assert!(case.sprints.iter().all(|sprint| (1..=case.n).contains(sprint)));
                    assert!(rules == Rules::Track || case.legs().all(|(from, to)| from != to));
                }
            }
        }
    }
}
