//! What the judge found out about a solution.

use std::time::Duration;

use super::solution::SolutionKind;
use super::trial::{Outcome, Trial};
use super::{Case, Test};

pub enum Finding {
    DoesNotCompile { message: String },
    Passed { score: Score },
    Failed { score: Score, failure: Box<Failure> },
}

impl Finding {
    /// The abbreviation that online judges use.
    pub fn code(&self) -> &'static str {
        match self {
            Self::DoesNotCompile { .. } => "CE",
            Self::Passed { .. } => "AC",
            Self::Failed { failure, .. } => match failure.trial.outcome {
                Outcome::Answered(_) => "WA",
                Outcome::Crashed(_) => "RE",
                Outcome::TimedOut => "TLE",
            },
        }
    }

    pub fn failing_case(&self) -> Option<&Case> {
        match self {
            Self::Failed { failure, .. } => Some(&failure.trial.case),
            _ => None,
        }
    }
}

/// How far the solution got through the tests.
pub struct Score {
    pub total: usize,
    pub passed: usize,
    pub slowest: Option<SlowestPass>,
}

pub struct SlowestPass {
    pub time: Duration,
    /// Tests are numbered from 1.
    pub test_number: usize,
    pub test_description: &'static str,
}

impl Score {
    pub fn new(total: usize) -> Self {
        Self { total, passed: 0, slowest: None }
    }

    pub fn add_pass(&mut self, test: &Test, time: Duration) {
        self.passed += 1;
        if self.slowest.as_ref().is_none_or(|slowest| time >= slowest.time) {
            self.slowest =
                Some(SlowestPass { time, test_number: self.passed, test_description: test.description });
        }
    }
}

/// All that the report says about the test that failed.
pub struct Failure {
    /// The simplest run that fails as the test did.
    pub trial: Trial,
    /// The test's own run, if the test is a published example and a simpler run was found.
    pub published: Option<Trial>,
    pub is_shrunk: bool,
    pub test_description: &'static str,
    pub solution_kind: SolutionKind,
    pub time_limit: Duration,
    pub hint: Option<String>,
}
