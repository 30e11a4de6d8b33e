//! Gives the hint for a function that does not return an integer.

use super::trial::{Outcome, Trial};

/// How each language shows the result of a function that returns nothing.
const NOTHING: [&str; 5] = ["None", "undefined", "null", "void", "()"];

pub fn hint(trial: &Trial) -> Option<String> {
    let answer = match &trial.outcome {
        Outcome::Answered(Some(answer)) => answer.as_str(),
        Outcome::Answered(None) => {
            return Some("The function ended the process. Return the answer instead.".into());
        }
        Outcome::Crashed(_) | Outcome::TimedOut => return None,
    };
    if answer.parse::<i128>().is_ok() {
        return None;
    }
    if NOTHING.contains(&answer) {
        if prints_answer(trial) {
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
    contains_number(last_line, trial.case.answer())
}

/// Whether the text has the number, and not just its digits within a longer one.
pub fn contains_number(text: &str, number: u32) -> bool {
    text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.parse() == Ok(number))
}
