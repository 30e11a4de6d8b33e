//! Common wrong solutions, each with what to tell its author.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::case::{Case, Leg};

/// Returns what a solution with a certain mistake answers.
pub type WrongSolution = fn(&Case) -> i64;

pub struct Mistake {
    pub hint: &'static str,
    /// The ways in which people make it.
    pub solutions: &'static [WrongSolution],
}

/// The simplest come first, because the first that fits is named.
pub const MISTAKES: [Mistake; 16] = [
    Mistake {
        hint: "Your answer is one too low. Positions count from 1.",
        solutions: &[|case| i64::from(case.answer()) - 1],
    },
    Mistake {
        hint: "Your answer is one too high. Do you add 1 to an index that is a position already?",
        solutions: &[|case| i64::from(case.answer()) + 1],
    },
    Mistake {
        hint: "Of the positions that tie, you give the highest. The lowest wins.",
        solutions: &[|case| tied_positions(case).pop_last().unwrap_or(1).into()],
    },
    Mistake {
        hint: "You give the last position where the count rises. Compare each count with the highest so far, \
               and update that too.",
        solutions: &[last_rise],
    },
    Mistake {
        hint: "You give the position that reaches the top count first. Count all the legs, and then take \
               the lowest with that count.",
        solutions: &[
            |case| first_to_the_top(case, Walk::Upwards),
            |case| first_to_the_top(case, Walk::AsTheLegRuns),
        ],
    },
    Mistake {
        hint: "You give the number of visits. The answer is the position that has them.",
        solutions: &[|case| right_visits(case).into_iter().max().unwrap_or(0)],
    },
    Mistake {
        hint: "You count only the ends of the legs. A leg also visits every position between them.",
        solutions: &[
            |case| answer_for(case, case.sprints.iter().map(|&sprint| sprint..=sprint)),
            |case| answer_for(case, case.legs().flat_map(|leg| [leg.from..=leg.from, leg.to..=leg.to])),
        ],
    },
    Mistake {
        hint: "You count a joint once. Where two legs meet, each of them visits that position.",
        solutions: &[count_joints_once],
    },
    Mistake {
        hint: "You leave out the upper end of each leg. The count drops only after it, so a sweep must \
               take the starts at a position before the ends.",
        solutions: &[|case| answer_for(case, case.legs().map(without_upper_end))],
    },
    Mistake {
        hint: "You leave out one end of each leg. Both are visited.",
        solutions: &[
            |case| answer_for(case, case.legs().map(without_lower_end)),
            |case| answer_for(case, case.legs().map(without_destination)),
        ],
    },
    Mistake {
        hint: "You count each leg one position past its end. A sweep that puts the drop at end + 1 must \
               take it before the starts there.",
        solutions: &[|case| {
            answer_for(case, case.legs().map(|leg| leg.lower_end()..=case.n.min(leg.upper_end() + 1)))
        }],
    },
    Mistake {
        hint: "You mishandle legs that run backwards. Put the ends of each leg in order first.",
        solutions: &[
            |case| answer_for(case, case.legs().filter(|leg| !leg.runs_backwards()).map(whole_leg)),
            |case| answer_for(case, case.legs().map(|leg| leg.from..=leg.to)),
        ],
    },
    Mistake {
        hint: "You pass over legs that stay put. Such a leg visits its position once.",
        solutions: &[|case| answer_for(case, case.legs().filter(|leg| !leg.stays_put()).map(whole_leg))],
    },
    Mistake {
        hint: "You count a leg past the last sprint. A list of m sprints has only m − 1 legs.",
        solutions: &[
            |case| with_leg_from_last_sprint(case, case.sprints[0]),
            |case| with_leg_from_last_sprint(case, 1),
            |case| with_leg_from_last_sprint(case, case.n),
        ],
    },
    Mistake {
        hint: "You never consider position n. The track includes it.",
        solutions: &[|case| best_position(right_visits(case).into_iter().take(case.n as usize - 1))],
    },
    Mistake {
        hint: "Your counts overflow 16 bits. A position can have almost 100,000 visits.",
        solutions: &[
            |case| best_position(right_visits(case).into_iter().map(|visits| visits as u16)),
            |case| best_position(right_visits(case).into_iter().map(|visits| visits as i16)),
            |case| best_position(right_visits(case).into_iter().map(|visits| visits.min(u16::MAX.into()))),
        ],
    },
];

/// The positions that have the most visits.
pub fn tied_positions(case: &Case) -> BTreeSet<u32> {
    let visits = right_visits(case);
    let most = visits.iter().copied().max().unwrap_or(0);
    (1..=case.n).filter(|&position| visits[position as usize - 1] == most).collect()
}

fn whole_leg(leg: Leg) -> RangeInclusive<u32> {
    leg.lower_end()..=leg.upper_end()
}

fn without_upper_end(leg: Leg) -> RangeInclusive<u32> {
    leg.lower_end()..=leg.upper_end() - 1
}

fn without_lower_end(leg: Leg) -> RangeInclusive<u32> {
    leg.lower_end() + 1..=leg.upper_end()
}

fn without_destination(leg: Leg) -> RangeInclusive<u32> {
    if leg.runs_backwards() { without_lower_end(leg) } else { without_upper_end(leg) }
}

fn count_joints_once(case: &Case) -> i64 {
    let mut visits = right_visits(case);
    for leg in case.legs().skip(1) {
        visits[leg.from as usize - 1] -= 1;
    }
    best_position(visits)
}

fn last_rise(case: &Case) -> i64 {
    let mut answer = 1;
    let mut before = 0;
    for (position, visits) in (1..).zip(right_visits(case)) {
        if visits > before {
            answer = position;
        }
        before = visits;
    }
    answer
}

fn with_leg_from_last_sprint(case: &Case, destination: u32) -> i64 {
    let mut longer = case.clone();
    longer.sprints.push(destination);
    longer.answer().into()
}

/// The order in which a solution goes through the positions of a leg.
#[derive(Clone, Copy, PartialEq)]
enum Walk {
    Upwards,
    AsTheLegRuns,
}

/// The tied position that gets its last visit earliest.
fn first_to_the_top(case: &Case, walk: Walk) -> i64 {
    // Going backwards through the legs, we meet each position at its last visit. The one that we
    // meet last is the answer.
    let mut not_yet_met = tied_positions(case);
    let mut answer = 1;
    for leg in case.legs().rev() {
        let mut met: Vec<u32> = not_yet_met.range(whole_leg(leg)).copied().collect();
        if walk == Walk::AsTheLegRuns && leg.runs_backwards() {
            met.reverse();
        }
        if let Some(&first) = met.first() {
            answer = first;
        }
        for position in &met {
            not_yet_met.remove(position);
        }
    }
    answer.into()
}

/// The answer of a solution that visits these ranges in place of the legs.
fn answer_for(case: &Case, ranges: impl Iterator<Item = RangeInclusive<u32>>) -> i64 {
    best_position(count_visits(case, ranges))
}

fn right_visits(case: &Case) -> Vec<i64> {
    count_visits(case, case.legs().map(whole_leg))
}

/// Counts the visits at positions 1 to `n` with a difference array.
///
/// A range that runs backwards takes visits away, just as it does in a user's difference array.
fn count_visits(case: &Case, ranges: impl Iterator<Item = RangeInclusive<u32>>) -> Vec<i64> {
    let n = case.n as usize;
    let mut changes = vec![0; n + 2];
    for range in ranges {
        changes[*range.start() as usize] += 1;
        changes[*range.end() as usize + 1] -= 1;
    }
    let mut visits = Vec::with_capacity(n);
    let mut sum = 0;
    for change in &changes[1..=n] {
        sum += change;
        visits.push(sum);
    }
    visits
}

/// The lowest position with the most visits, given the visits from position 1 on.
fn best_position<T: Ord + Copy>(visits: impl IntoIterator<Item = T>) -> i64 {
    let mut best = 1;
    let mut most = None;
    for (position, count) in (1..).zip(visits) {
        if most.is_none_or(|most| count > most) {
            best = position;
            most = Some(count);
        }
    }
    best
}
