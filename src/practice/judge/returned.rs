//! Says why what a function returned is not an integer.

use super::{Trial, Verdict};

/// What each language returns when it returns nothing.
const NOTHING: [&str; 5] = ["None", "undefined", "null", "void", "()"];

pub fn hint(trial: &Trial) -> Option<String> {
    let Some(answer) = trial.answer() else {
        let has_exited = trial.verdict == Verdict::WrongAnswer;
        return has_exited.then(|| "The function ended the process. Return the answer instead.".into());
    };
    let kind = match answer.chars().next()? {
        _ if answer.parse::<i128>().is_ok() => return None,
        _ if NOTHING.contains(&answer) => {
            let last_line = trial
                .printed
                .as_ref()
                .map_or("", |printed| &printed.stdout)
                .trim_end()
                .lines()
                .next_back()
                .unwrap_or("");
            return Some(if holds(last_line, trial.case.answer()) {
                "You print the answer. Return it instead.".into()
            } else {
                format!("You return nothing ({answer}). Every path must return a position.")
            });
        }
        '[' => {
            return Some(
                "You return a list. The answer is one integer: of the positions that tie, the lowest.".into(),
            );
        }
        '"' | '\'' => "a string. Convert it to a number.",
        '(' => "a tuple.",
        _ if answer.parse::<f64>().is_ok_and(f64::is_finite) => "a floating-point number.",
        _ if answer.parse::<f64>().is_ok() => "no finite number. Is a count used before it is set?",
        _ => "another type.",
    };
    Some(format!("The answer is an integer, but you return {kind}"))
}

/// Whether the number stands in the text.
pub fn holds(text: &str, number: u32) -> bool {
    text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.parse() == Ok(number))
}
