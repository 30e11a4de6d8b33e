//! Tests a solution: runs the cases, shrinks what fails, and names the likely mistake.

mod case;
mod confirm;
mod hints;
mod json;
mod mistakes;
mod report;
mod returned;
mod shrink;
mod solution;
mod suite;
mod trial;

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub use super::process::signals::Interrupted;
pub use case::{Case, Rules};
use confirm::{Confirmed, confirm};
pub use solution::Solution;
pub use suite::{Test, suite};
use trial::{Outcome, Trial, Verdict};

/// What to run.
pub struct Plan {
    pub rules: Rules,
    pub tests: Vec<Test>,
    /// The seed of the search for a smaller failure. Without one, nothing but the tests is run.
    pub shrinking: Option<u64>,
}

pub struct Judgement {
    pub rules: Rules,
    pub finding: Finding,
}

pub enum Finding {
    /// The compiler's words.
    NotBuilt(String),
    Passed(Score),
    Failed(Score, Box<Failure>),
}

pub struct Score {
    total: usize,
    passed: usize,
    /// Of the cases passed: its time, number and shape.
    slowest: Option<(Duration, usize, &'static str)>,
}

pub struct Failure {
    /// The clearest run that fails as the test did.
    trial: Trial,
    /// The test's own run, if it is a published example and was shrunk.
    published: Option<Trial>,
    is_shrunk: bool,
    shape: &'static str,
    of_function: bool,
    time_limit: Duration,
    hint: Option<String>,
}

impl Judgement {
    pub fn failing_case(&self) -> Option<&Case> {
        match &self.finding {
            Finding::Failed(_, failure) => Some(&failure.trial.case),
            _ => None,
        }
    }
}

pub fn judge(solution: &mut Solution, plan: &Plan) -> Result<Finding> {
    let mut score = Score { total: plan.tests.len(), passed: 0, slowest: None };
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg:12}")?;
    let bar = ProgressBar::new(score.total as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    let mut trials = Vec::new();
    for test in &plan.tests {
        bar.set_message(test.name);
        let (mut trial, mut left_over) = (solution.run_shared(test.case.clone())?, None);
        if trial.fails() && !trial.ran_alone() {
            (trial, left_over) = match confirm(solution, trial, &trials)? {
                Confirmed::Alone(trial) => (trial, None),
                Confirmed::LeftOver(trial, hint) => (trial, Some(hint)),
            };
        }
        trials.push(trial.clone());
        if trial.fails() {
            bar.set_message("shrinking");
            let seed =
                plan.shrinking.filter(|_| left_over.is_none() && trial.verdict != Verdict::TimeLimitExceeded);
            let clearest = match seed {
                Some(seed) => shrink::shrink(solution, plan.rules, seed, trial.clone(), &mut trials)?,
                None => trial.clone(),
            };
            let of_function = solution.is_function();
            let failure = Failure {
                hint: left_over.or_else(|| hints::hint(&clearest, &trials, of_function)),
                published: (test.is_example() && clearest.case != trial.case).then_some(trial),
                trial: clearest,
                is_shrunk: seed.is_some(),
                shape: test.shape,
                of_function,
                time_limit: solution.time_limit,
            };
            return Ok(Finding::Failed(score, failure.into()));
        }
        score.passed += 1;
        score.slowest = score.slowest.max(Some((trial.time, score.passed, test.shape)));
        bar.inc(1);
    }
    Ok(Finding::Passed(score))
}
