//! Gives the hint for an accepted solution whose time grows with the length of its legs.
//!
//! Two cases with the same sprints in another order are timed in turns. A busy machine only ever makes a
//! run slower, so the *quickest* run on long legs is set against the *median* one on short legs.

use std::time::Duration;

use anyhow::Result;

use super::hints::{LONG_WALK, MARK_THE_ENDS};
use super::suite::zigzag;
use super::trial::Trial;
use super::{Case, Solution};

const ROUNDS: usize = 5;
/// A tree over the positions may take twice as long on long legs, without walking them.
const CLEAR_FACTOR: u32 = 3;
/// With such a factor, two rounds are enough. That spares the wait for a slow solution.
const OVERWHELMING_FACTOR: u32 = 30;
/// A smaller difference may be chance. Even a vectorised walk of the long legs takes longer.
const CLEAR_DIFFERENCE: Duration = Duration::from_millis(25);

pub fn hint(solution: &mut Solution, passes: &[Trial]) -> Result<Option<String>> {
    let Some(longest) = suspect_run(passes) else {
        return Ok(None);
    };
    let n = longest.case.n;
    let half = longest.case.sprints.len() as u32 / 2;
    let short_legs = Case { n, sprints: [zigzag(1, 2, half), zigzag(n - 1, n, half)].concat() };
    let long_legs = Case { n, sprints: [zigzag(1, n - 1, half), zigzag(2, n, half)].concat() };

    // The time that a program takes to start has nothing to do with its method.
    let start_up = passes.iter().map(|trial| trial.time).min().unwrap_or_default();
    let is_slower = |long: Duration, short: Duration, factor: u32| {
        long > short + CLEAR_DIFFERENCE
            && long.saturating_sub(start_up) > factor * short.saturating_sub(start_up)
    };

    let mut short_times = Vec::new();
    let mut short = Duration::ZERO;
    let mut long = Duration::MAX;
    for round in 1..=ROUNDS {
        short_times.push(solution.run_shared(short_legs.clone())?.time);
        short_times.sort();
        short = short_times[short_times.len() / 2];
        long = long.min(solution.run_shared(long_legs.clone())?.time);
        if round >= 2 && !is_slower(long, short_times[0], CLEAR_FACTOR) {
            return Ok(None);
        }
        if round >= 2 && is_slower(long, short + CLEAR_DIFFERENCE, OVERWHELMING_FACTOR) {
            break;
        }
    }
    if !is_slower(long, short, CLEAR_FACTOR) {
        return Ok(None);
    }
    Ok(Some(format!(
        "Its time grows with the length of the legs: the same sprints take {} ms in short legs, and {} ms in \
         long ones. {MARK_THE_ENDS}",
        short.as_millis().max(1),
        long.as_millis()
    )))
}

/// Returns the test with the longest legs, if it took longer than one of the same size with short legs.
fn suspect_run(passes: &[Trial]) -> Option<&Trial> {
    let longest = passes.iter().max_by_key(|trial| trial.case.total_visits())?;
    for trial in passes {
        let case = &trial.case;
        let is_same_size = case.n == longest.case.n && case.sprints.len() == longest.case.sprints.len();
        if is_same_size
            && case.total_visits() <= LONG_WALK
            && longest.case.total_visits() > LONG_WALK
            && longest.time > trial.time + CLEAR_DIFFERENCE
        {
            return Some(longest);
        }
    }
    None
}
