//! Tests a solution: runs the cases, shrinks the one that fails, and names the likely mistake.
//!
//! - A [`Case`] is one input, such as `n = 5, sprints = [4, 2]`. It keeps to a set of [`Rules`].
//! - A [`Test`] is a case of the suite, with a description such as "an edge case".
//! - A [`Solution`] is the user's function or program, ready to run.
//! - A `Trial` is one run of the solution on one case, with its verdict.
//! - A [`Finding`] is the result of all the trials, and a [`Report`] shows it as text or JSON.

mod case;
mod confirm;
mod finding;
mod hints;
mod json;
mod mistakes;
mod report;
mod return_type;
mod rules;
mod shrink;
mod solution;
mod suite;
mod trial;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub use super::process::signals::Interrupted;
pub use case::Case;
use confirm::{Confirmed, run_and_confirm};
pub use finding::Finding;
use finding::{Failure, Score};
pub use report::Report;
pub use rules::Rules;
pub use solution::Solution;
pub use suite::{Test, suite};
use trial::{Trial, Verdict};

/// What to run.
pub struct Plan {
    pub rules: Rules,
    pub tests: Vec<Test>,
    /// The seed of the search for a smaller failure. Without one, only the tests are run.
    pub shrink_seed: Option<u64>,
}

/// Runs the tests in order, up to the first that fails.
pub fn judge(solution: &mut Solution, plan: &Plan) -> Result<Finding> {
    let mut score = Score::new(plan.tests.len());
    let progress = progress_bar(plan.tests.len())?;
    let mut trials = Vec::new();
    for test in &plan.tests {
        progress.set_message(test.name);
        let confirmed = run_and_confirm(solution, &test.case, &trials)?;
        trials.push(confirmed.trial.clone());
        if confirmed.trial.fails() {
            progress.set_message("shrinking");
            let failure = investigate(solution, plan, test, confirmed, trials)?;
            return Ok(Finding::Failed { score, failure: Box::new(failure) });
        }
        score.add_pass(test, confirmed.trial.time);
        progress.inc(1);
    }
    Ok(Finding::Passed { score })
}

fn progress_bar(length: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg:12}")?;
    Ok(ProgressBar::new(length as u64).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// Shrinks the input of a failed test, and looks for a hint. `trials` holds every run so far.
fn investigate(
    solution: &mut Solution,
    plan: &Plan,
    test: &Test,
    Confirmed { trial, leftover_state_hint }: Confirmed,
    mut trials: Vec<Trial>,
) -> Result<Failure> {
    // A smaller input would not time out, and a failure that needs earlier calls would not recur.
    let can_shrink = trial.verdict != Verdict::TimeLimitExceeded && leftover_state_hint.is_none();
    let mut shown = trial.clone();
    let mut is_shrunk = false;
    if can_shrink && let Some(seed) = plan.shrink_seed {
        shown = shrink::shrink(solution, plan.rules, seed, shown, &mut trials)?;
        is_shrunk = true;
    }

    let hint = leftover_state_hint.or_else(|| hints::hint(&shown, &trials, solution.kind));
    let published = if test.is_example() && shown.case != trial.case { Some(trial) } else { None };
    Ok(Failure {
        trial: shown,
        published,
        is_shrunk,
        test_description: test.description,
        solution_kind: solution.kind,
        time_limit: solution.time_limit,
        hint,
    })
}
