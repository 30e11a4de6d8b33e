//! Cases beyond the suite, which show what kind of fault a solution has.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use fastrand::Rng;

use super::mistakes::MISTAKES;
use super::suite::uniform;
use super::{Case, Rules};

const CANDIDATES: usize = 200;
const TELLING_CASES: usize = 10;

/// Cases that touch no edge, so that a solution which can answer at all answers one of them.
///
/// The first has many visits where the second has none, so any that are left over change its answer.
pub fn plain() -> [Case; 4] {
    [
        Case { n: 4, sprints: vec![2, 3, 2, 3, 2, 3] },
        Case { n: 9, sprints: vec![6, 8] },
        Case { n: 9, sprints: vec![6, 8, 4, 7, 5] },
        Case { n: 40, sprints: vec![12, 31, 27, 35, 17, 29] },
    ]
}

/// Of many random cases, those on which the known mistakes give the most different answers.
pub fn telling(rules: Rules, seed: u64) -> Vec<Case> {
    let mut rng = Rng::with_seed(seed);
    let mut cases = Vec::new();
    for _ in 0..CANDIDATES {
        let n = rng.u32(8..30);
        let length = rng.u32(5..12);
        cases.extend(rules.admit(Case { n, sprints: uniform(&mut rng, n, length) }));
    }
    cases.sort_by_cached_key(|case| Reverse(different_answers(case)));
    cases.truncate(TELLING_CASES);
    cases
}

fn different_answers(case: &Case) -> usize {
    let solutions = MISTAKES.iter().flat_map(|mistake| mistake.solutions);
    solutions.map(|solution| solution(case)).collect::<BTreeSet<i64>>().len()
}
