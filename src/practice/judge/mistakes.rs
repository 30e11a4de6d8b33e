//! Common wrong solutions, each with what to tell its author.

use std::collections::BTreeSet;

use super::Case;

/// What a solution with the mistake answers.
pub type Mistake = fn(&Case) -> i64;

/// The simplest come first, since the first that fits is named.
pub const MISTAKES: [(&str, &[Mistake]); 14] = [
    ("Your answer is one too low. Positions count from 1.", &[|case| i64::from(case.answer()) - 1]),
    (
        "Your answer is one too high. Do you add 1 to an index that is a position already?",
        &[|case| i64::from(case.answer()) + 1],
    ),
    (
        "Of the positions that tie, you give the highest. The lowest wins.",
        &[|case| tied(case).pop_last().unwrap_or(1).into()],
    ),
    (
        "You give the position that reaches the top count first. Count all the legs, and then take \
         the lowest with that count.",
        &[|case| first_to_the_top(case, false), |case| first_to_the_top(case, true)],
    ),
    (
        "You give the number of visits. The answer is the position that has them.",
        &[|case| visits(case).into_iter().max().unwrap_or(0)],
    ),
    (
        "You count only the ends of the legs. A leg also visits every position between them.",
        &[
            |case| winner(count(case, case.sprints.iter().map(|&at| (at, at)))),
            |case| winner(count(case, case.legs().flat_map(|(from, to)| [(from, from), (to, to)]))),
        ],
    ),
    (
        "You count a joint once. Where two legs meet, each of them visits that position.",
        &[|case| {
            let mut visits = visits(case);
            case.legs().skip(1).for_each(|(joint, _)| visits[joint as usize - 1] -= 1);
            winner(visits)
        }],
    ),
    (
        "You leave out the upper end of each leg. The count drops only after it, so a sweep must \
         take the starts at a position before the ends.",
        &[|case| winner(count(case, ordered(case).map(|(low, high)| (low, high - 1))))],
    ),
    (
        "You leave out one end of each leg. Both are visited.",
        &[
            |case| winner(count(case, ordered(case).map(|(low, high)| (low + 1, high)))),
            |case| {
                winner(count(
                    case,
                    case.legs().map(|(from, to)| if from <= to { (from, to - 1) } else { (to + 1, from) }),
                ))
            },
        ],
    ),
    (
        "You count each leg one position past its end. A sweep that puts the drop at end + 1 must \
         take it before the starts there.",
        &[|case| winner(count(case, ordered(case).map(|(low, high)| (low, case.n.min(high + 1)))))],
    ),
    (
        "You mishandle legs that run backwards. Put the ends of each leg in order first.",
        &[
            |case| winner(count(case, case.legs().filter(|(from, to)| from <= to))),
            |case| winner(count(case, case.legs())),
        ],
    ),
    (
        "You pass over legs that stay put. Such a leg visits its position once.",
        &[|case| winner(count(case, ordered(case).filter(|(low, high)| low < high)))],
    ),
    (
        "You never consider position n. The track includes it.",
        &[|case| winner(visits(case).into_iter().take(case.n as usize - 1))],
    ),
    (
        "Your counts overflow 16 bits. A position can have almost 100,000 visits.",
        &[
            |case| winner(visits(case).into_iter().map(|visits| visits as u16)),
            |case| winner(visits(case).into_iter().map(|visits| visits as i16)),
            |case| winner(visits(case).into_iter().map(|visits| visits.min(u16::MAX.into()))),
        ],
    ),
];

/// The visits at positions 1 to n by a difference array, which a crossed stretch takes from.
fn count(case: &Case, stretches: impl Iterator<Item = (u32, u32)>) -> Vec<i64> {
    let mut changes = vec![0; case.n as usize + 2];
    for (first, last) in stretches {
        changes[first as usize] += 1;
        changes[last as usize + 1] -= 1;
    }
    let mut visits = 0;
    let add = |change: &i64| {
        visits += change;
        visits
    };
    changes[1..=case.n as usize].iter().map(add).collect()
}

fn ordered(case: &Case) -> impl Iterator<Item = (u32, u32)> {
    case.legs().map(|(from, to)| (from.min(to), from.max(to)))
}

fn visits(case: &Case) -> Vec<i64> {
    count(case, ordered(case))
}

fn winner<T: Ord>(visits: impl IntoIterator<Item = T>) -> i64 {
    (1..).zip(visits).reduce(|best, next| if next.1 > best.1 { next } else { best }).map_or(1, |best| best.0)
}

pub fn tied(case: &Case) -> BTreeSet<u32> {
    let visits = visits(case);
    let most = visits.iter().max();
    (1..).zip(&visits).filter(|(_, visits)| Some(*visits) == most).map(|(position, _)| position).collect()
}

/// The tied position whose last visit is earliest. Legs are walked upwards, or else as they run.
fn first_to_the_top(case: &Case, as_run: bool) -> i64 {
    let (mut left, mut first) = (tied(case), 1);
    for (from, to) in case.legs().rev() {
        let visited: Vec<u32> = left.range(from.min(to)..=from.max(to)).copied().collect();
        first = *if as_run && to < from { visited.last() } else { visited.first() }.unwrap_or(&first);
        visited.iter().for_each(|position| _ = left.remove(position));
    }
    first.into()
}
