//! Tells a function's failure from the work of state that earlier calls left in its process.

use anyhow::Result;

use super::report::short_input;
use super::{Solution, Trial, Verdict};

/// A solution that is wrong only by chance, as with the order of a hash map, seldom passes so often.
const RETRIES: usize = 12;
/// How many of the latest calls are tried as the one that does the harm.
const SUSPECTS: usize = 4;

pub enum Confirmed {
    /// The run in a fresh process, which is the one that counts.
    Alone(Trial),
    /// The failure needs other calls before it, as this hint says.
    LeftOver(Trial, String),
}

pub fn confirm(solution: &mut Solution, shared: Trial, earlier: &[Trial]) -> Result<Confirmed> {
    for _ in 0..RETRIES {
        let alone = solution.run_alone(shared.case.clone())?;
        // Time varies anyway, so a run that is in time alone is given the benefit.
        if alone.fails() || shared.verdict == Verdict::TimeLimitExceeded {
            return Ok(Confirmed::Alone(alone));
        }
    }
    let hint = |after: &str| {
        format!(
            "It is right when called alone, and fails after {after}. State is left over from an earlier call: \
             reset each global, static or default argument, or make it local."
        )
    };
    for suspect in earlier.iter().rev().take(SUSPECTS) {
        solution.forget();
        solution.run_shared(suspect.case.clone())?;
        let second = solution.run_shared(shared.case.clone())?;
        if second.fails() {
            return Ok(Confirmed::LeftOver(
                second,
                hint(&format!("a call with {}", short_input(&suspect.case))),
            ));
        }
    }
    Ok(Confirmed::LeftOver(shared, hint("the cases before it")))
}
