//! Tells the verdict to a person.

use anyhow::Result;

use super::{Case, Failure, Finding, Judgement, Outcome, Rules, Score, Trial, Verdict};
use crate::practice::explain::{SPRINTS_LISTED, statement};
use crate::practice::process::Printed;
use crate::practice::track::{self, Detail};
use crate::table::count::Counts;
use crate::text::escape::printable;
use crate::text::prose::{counted, paragraph};
use crate::text::quoted;

const PRINTED_LINES: usize = 20;
const COMPILER_LINES: usize = 40;
const ANSWER_CHARACTERS: usize = 40;

impl Finding {
    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::NotBuilt(_) => "CE",
            Self::Passed(_) => "AC",
            Self::Failed(_, failure) => match failure.trial.verdict {
                Verdict::RuntimeError => "RE",
                Verdict::TimeLimitExceeded => "TLE",
                _ => "WA",
            },
        }
    }
}

impl Judgement {
    pub fn text(&self, width: usize) -> Result<String> {
        let (code, rules) = (self.finding.code(), self.rules.name());
        let lines = |lines: &[String]| {
            lines.iter().flat_map(|text| text.lines()).map(|line| paragraph(line, width)).collect::<String>()
        };
        let (score, failure) = match &self.finding {
            Finding::NotBuilt(words) => {
                let verdict =
                    format!("{code}: it does not compile, so no case of the {rules} rules was run.");
                return Ok(lines(&[verdict])
                    + "\n"
                    + &indented(words.trim_end().lines().take(COMPILER_LINES), width));
            }
            Finding::Passed(score) => {
                let cases = if score.total == 1 {
                    "the case is".into()
                } else {
                    format!("all {} cases are", score.total)
                };
                return Ok(lines(&[format!("{code}: {cases} right and in time."), score.summary(rules)]));
            }
            Finding::Failed(score, failure) => (score, failure),
        };

        let Trial { case, printed, .. } = &failure.trial;
        let verdict = format!(
            "{code}: {} on case {} of {}, {}.",
            failure.what(),
            score.passed + 1,
            score.total,
            failure.shape
        );
        let mut parts = vec![lines(&[verdict, score.summary(rules)])];
        parts.extend(failure.published.iter().map(|trial| lines(&failure.facts("As published", trial))));
        let title = if failure.is_shrunk { "Smallest input found" } else { "Input" };
        parts.push(lines(&failure.facts(title, &failure.trial)));
        parts.extend(track::draw(
            case.n,
            &case.sprints,
            &Counts::of_track(&case.sprints)?.groups[0].profile,
            Detail::Visits,
            width,
        ));
        if let Some(Printed { stdout, stderr }) = printed {
            let is_only_answer = !failure.of_function && Some(stdout.trim()) == failure.trial.answer();
            parts.extend(end_of("stdout", stdout, width).filter(|_| !is_only_answer));
            parts.extend(end_of("stderr", stderr, width));
        }
        parts.extend(failure.hint.iter().map(|hint| paragraph(&format!("Hint: {hint}"), width)));
        parts.extend(self.other_rules(case).map(|text| paragraph(&text, width)));
        Ok(parts.join("\n"))
    }

    /// Whatever the marker rules allow, the track rules do too.
    fn other_rules(&self, case: &Case) -> Option<String> {
        let objection = Rules::Marker.objection(case).filter(|_| self.rules == Rules::Track)?;
        Some(format!(
            "The marker rules forbid this input: there, {objection}. If your statement says so too, \
             add --rules marker."
        ))
    }
}

impl Score {
    fn summary(&self, rules: &str) -> String {
        let slowest = self.slowest.map(|(time, number, shape)| {
            format!("\nSlowest: {} ms on case {number}, {shape}.", time.as_millis().max(1))
        });
        format!(
            "Passed {} of {} under the {rules} rules.{}",
            self.passed,
            self.total,
            slowest.unwrap_or_default()
        )
    }
}

impl Failure {
    fn what(&self) -> String {
        match self.trial.outcome {
            Outcome::TimedOut => format!("over the time limit of {:?}", self.time_limit),
            Outcome::Crashed(_) => "runtime error".into(),
            Outcome::Answered(_) => "wrong answer".into(),
        }
    }

    fn facts(&self, title: &str, trial: &Trial) -> [String; 3] {
        let yours = match &trial.outcome {
            Outcome::TimedOut => "none in time".into(),
            Outcome::Crashed(status) => format!("none ({status})"),
            Outcome::Answered(None) if self.of_function => "none (it did not return)".into(),
            Outcome::Answered(None) => "none (nothing in OUTPUT_PATH or on stdout)".into(),
            // A function's answer is in its language's notation already.
            Outcome::Answered(Some(text)) if self.of_function || text.parse::<i64>().is_ok() => {
                clipped(text, ANSWER_CHARACTERS)
            }
            Outcome::Answered(Some(text)) => quoted(text),
        };
        let case = &trial.case;
        let input = if self.is_shrunk { statement(case.n, &case.sprints) } else { short_input(case) };
        [
            format!("{title}: {input}"),
            format!("Right answer: {}", case.answer()),
            format!("Your answer:  {yours}"),
        ]
    }
}

/// The input, or its size if it is long.
pub fn short_input(case: &Case) -> String {
    if case.sprints.len() <= SPRINTS_LISTED {
        return statement(case.n, &case.sprints);
    }
    let (sprints, visits) = (counted(case.sprints.len() as u64, "sprint"), counted(case.distance(), "visit"));
    format!("n = {}, with {sprints} and {visits} in all", case.n)
}

fn end_of(stream: &str, text: &str, width: usize) -> Option<String> {
    let lines: Vec<&str> = text.trim_end().lines().skip_while(|line| line.is_empty()).collect();
    let last = indented(lines[lines.len().saturating_sub(PRINTED_LINES)..].iter().copied(), width);
    (!last.is_empty()).then(|| format!("The end of {stream}:\n{last}"))
}

/// Another program's lines are not wrapped, since its carets point into them.
fn indented<'a>(lines: impl Iterator<Item = &'a str>, width: usize) -> String {
    let line = |line: &str| {
        format!("  {}", clipped(&line.replace('\t', "    "), 4 * width)).trim_end().to_owned() + "\n"
    };
    lines.map(line).collect()
}

fn clipped(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((cut, _)) => format!("{}…", printable(&text[..cut])),
        None => printable(text).into(),
    }
}
