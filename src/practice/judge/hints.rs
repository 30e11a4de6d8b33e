//! Names the simplest mistake that accounts for every run, or none if the evidence is thin.

use std::collections::BTreeSet;

use super::mistakes::{MISTAKES, Mistake, tied};
use super::{Case, Trial, Verdict, returned};

/// Fewer runs of a kind than this fit too many stories.
pub const ENOUGH_RUNS: usize = 3;
/// A failure below this size is hardly the fault of a fixed array.
const SMALLEST_ARRAY: u64 = 16;
/// Fewer steps than this take no language a second.
const LONG_WALK: u64 = 5_000_000;

/// `shown` is the one of the `trials` that the report shows.
pub fn hint(shown: &Trial, trials: &[Trial], of_function: bool) -> Option<String> {
    let (failures, passes) = trials.iter().partition(|trial| trial.fails());
    let runs = Evidence { failures, passes };
    if shown.verdict == Verdict::TimeLimitExceeded {
        return runs.long_walks();
    }
    let wrong_type = returned::hint(shown).filter(|_| of_function);
    if runs.failures.len() < ENOUGH_RUNS {
        return wrong_type;
    }
    (runs.no_legs().or(wrong_type))
        .or_else(|| runs.same_answer(of_function))
        .or_else(|| runs.trigger())
        .or_else(|| runs.known_mistake())
        .or_else(|| runs.sort_by_text(&shown.case))
        .or_else(|| runs.any_tie())
        .or_else(|| runs.among_text())
        .or_else(|| runs.outgrown())
}

struct Evidence<'a> {
    failures: Vec<&'a Trial>,
    passes: Vec<&'a Trial>,
}

impl Evidence<'_> {
    fn no_legs(&self) -> Option<String> {
        self.fails_only(|case| !case.has_legs()).then(|| {
            "It fails when there is one sprint, and so no leg. Nothing is visited, so all positions \
             tie and the answer is 1."
                .into()
        })
    }

    fn same_answer(&self, of_function: bool) -> Option<String> {
        let first = self.failures[0].answer()?;
        let right_answers: BTreeSet<u32> = self.failures.iter().map(|trial| trial.case.answer()).collect();
        let question = if of_function {
            "Is the best position ever updated?"
        } else {
            "Does the program read its input from stdin?"
        };
        (right_answers.len() >= ENOUGH_RUNS && self.all_answers(|_, answer| answer == first))
            .then(|| format!("You give the same answer for every input. {question}"))
    }

    fn trigger(&self) -> Option<String> {
        let predicts = |trigger: fn(&Case) -> bool| {
            self.fails_only(trigger) && !self.passes.iter().any(|trial| trigger(&trial.case))
        };
        if predicts(|case| case.legs().any(|(from, to)| from == to)) {
            return Some(
                "It fails when a leg stays put. Do you divide by a leg's length, or step \
                 until you pass its end?"
                    .into(),
            );
        }
        (predicts(|case| case.highest() == case.n)
            || predicts(|case| case.highest() == case.n && case.has_legs()))
        .then(|| "It fails when a sprint is at position n. Is your array one slot short?".into())
    }

    fn known_mistake(&self) -> Option<String> {
        // Solutions with the same mistake differ where there is no leg to make it on.
        let reproduces = |mistake: &Mistake| {
            let with_legs = || self.all().filter(|trial| trial.case.has_legs());
            with_legs()
                .all(|trial| trial.answer().is_some_and(|answer| answer.parse() == Ok(mistake(&trial.case))))
        };
        MISTAKES.iter().find(|(_, variants)| variants.iter().any(reproduces)).map(|&(hint, _)| hint.into())
    }

    /// Text sorts as numbers do while they are equally long. A sweep also sorts the position after a leg.
    fn sort_by_text(&self, shown: &Case) -> Option<String> {
        let mixes_lengths = |case: &Case| case.lowest().ilog10() != (case.highest() + 1).ilog10();
        let passes_two_digits =
            self.passes.iter().filter(|trial| trial.case.lowest() >= 10).count() >= ENOUGH_RUNS;
        let is_tiny = shown.sprints.len() <= 5 && u64::from(shown.highest()) < SMALLEST_ARRAY;
        (shown.highest() >= 9 && is_tiny && passes_two_digits && self.fails_only(mixes_lengths)).then(|| {
            "It fails only when positions differ in their number of digits. Are they sorted as text, with 10 before 9? \
             JavaScript's sort() does that unless it is given a comparison, such as (a, b) => a - b."
                .into()
        })
    }

    fn any_tie(&self) -> Option<String> {
        let with_legs = self.failures.iter().filter(|trial| trial.case.has_legs()).count();
        let is_tied =
            |case: &Case, answer: &str| answer.parse().is_ok_and(|answer| tied(case).contains(&answer));
        (with_legs >= ENOUGH_RUNS && self.all_answers(is_tied)).then(|| {
            "You give one of the tied positions, but not always the lowest. The order of a hash map \
             can do that."
                .into()
        })
    }

    fn among_text(&self) -> Option<String> {
        self.all_answers(|case, answer| returned::holds(answer, case.answer()))
            .then(|| "The right number is in your answer, among other text. Write it alone.".into())
    }

    fn outgrown(&self) -> Option<String> {
        let sizes = [
            ("n is", self.threshold(|case| case.n.into())),
            ("a sprint is", self.threshold(|case| case.highest().into())),
            (
                "n or the position after a sprint is",
                self.threshold(|case| case.n.max(case.highest() + 1).into()),
            ),
        ];
        let outgrown = sizes
            .into_iter()
            .filter_map(|(what, size)| Some((what, size.filter(|&size| size >= SMALLEST_ARRAY)?)));
        let (what, size) = outgrown.min_by_key(|(_, size)| *size)?;
        Some(format!(
            "It fails when {what} {size} or more. Is there an array of a fixed size, or a limit \
             that is too low?"
        ))
    }

    fn long_walks(&self) -> Option<String> {
        (self.threshold(Case::distance)? > LONG_WALK).then(|| {
            "It is in time until the legs are long. Do you walk each one? Mark only where a leg \
             starts and ends, and add the marks up once."
                .into()
        })
    }

    fn all(&self) -> impl Iterator<Item = &Trial> {
        self.failures.iter().chain(&self.passes).copied()
    }

    fn all_answers(&self, fits: impl Fn(&Case, &str) -> bool) -> bool {
        self.all().all(|trial| trial.answer().is_some_and(|answer| fits(&trial.case, answer)))
    }

    /// Whether some cases pass, and all that fail are of this kind.
    fn fails_only(&self, is_of_kind: impl Fn(&Case) -> bool) -> bool {
        !self.passes.is_empty() && self.failures.iter().all(|trial| is_of_kind(&trial.case))
    }

    /// The size of the smallest failure, if every pass that has a leg is smaller.
    fn threshold(&self, size: impl Fn(&Case) -> u64) -> Option<u64> {
        let smallest = self.failures.iter().map(|trial| size(&trial.case)).min()?;
        let largest =
            self.passes.iter().filter(|trial| trial.case.has_legs()).map(|trial| size(&trial.case)).max()?;
        (largest < smallest).then_some(smallest)
    }
}
