//! Gives the hint for a function that does not return an integer.

use super::trial::{Outcome, Trial};

/// A sentence may also give `n` and the visits. With more numbers than this, it is a list.
const MAX_NUMBERS_IN_SENTENCE: usize = 3;

/// `trial` is the one of the `failures` that the report shows.
pub fn hint(trial: &Trial, failures: &[&Trial]) -> Option<String> {
    let answer = match &trial.outcome {
        Outcome::Answered(Some(answer)) => answer.as_str(),
        Outcome::Answered(None) => {
            return Some("The function ended the process. Return the answer instead.".into());
        }
        Outcome::Crashed(_) | Outcome::TimedOut { .. } => return None,
    };
    if answer.parse::<i128>().is_ok() {
        return None;
    }
    if trial.has_no_answer() {
        let mut runs_alone = failures.iter().filter(|failure| failure.ran_alone());
        if prints_answer(trial) && runs_alone.all(|failure| prints_answer(failure)) {
            return Some("You print the answer. Return it instead.".into());
        }
        return Some(format!("You return nothing ({answer}). Every path must return a position."));
    }
    if answer.starts_with('[') {
        let hint = "You return a list. The answer is one integer: of the positions that tie, the lowest.";
        return Some(hint.into());
    }
    Some(format!("The answer is an integer, but you return {}", describe_type(answer)))
}

fn describe_type(answer: &str) -> &'static str {
    if answer.starts_with(['"', '\'']) {
        return "a string. Convert it to a number.";
    }
    if answer.starts_with('(') {
        return "a tuple.";
    }
    match answer.parse::<f64>() {
        Ok(number) if number.is_finite() => "a floating-point number.",
        Ok(_) => "no finite number. Is a count used before it is set?",
        Err(_) => "another type.",
    }
}

/// Whether the right answer is in the last line on stdout.
fn prints_answer(trial: &Trial) -> bool {
    let Some(printed) = &trial.printed else {
        return false;
    };
    let last_line = printed.stdout.trim_end().lines().next_back().unwrap_or("");
    states_number(last_line, trial.case.answer())
}

/// Whether the text has the number, and not just its digits within a longer one, or within a list.
pub fn states_number(text: &str, number: u32) -> bool {
    let numbers: Vec<u32> =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect();
    numbers.len() <= MAX_NUMBERS_IN_SENTENCE && numbers.contains(&number)
}
