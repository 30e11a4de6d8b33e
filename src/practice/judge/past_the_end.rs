//! Tells from the reports of its crashes whether a solution reads past its last sprint.

use super::Solution;
use super::trial::{Trial, Verdict};
use crate::practice::language::regex;

/// Matches each language's words for an index that is too high.
const OUT_OF_RANGE: &str = r"(?i)out.?of.?(?:range|bounds)|buffer-overflow|__n < ";
/// Matches `name[`, `name.get(` or `name.at(`, and an index such as `i + 1` after it.
const INDEXING: &str = r"(?<name>\w+)\s*(?:\[|\.get\(|\.at\()(?<ahead>\s*\w+\s*\+\s*1\s*[\])])?";

pub fn fits<'a>(trials: impl Iterator<Item = &'a Trial>, solution: &Solution) -> bool {
    let mut reports = Vec::new();
    let mut always_crashes = true;
    for trial in trials {
        if trial.verdict != Verdict::RuntimeError {
            always_crashes &= !trial.case.has_legs();
        } else if let Some(printed) = &trial.printed {
            reports.push(printed.stderr.as_str());
        }
    }
    !reports.is_empty() && reports.iter().all(|report| blames_the_sprints(report, always_crashes, solution))
}

/// If the line also indexes another list, that may be the one that is too short.
fn blames_the_sprints(report: &str, always_crashes: bool, solution: &Solution) -> bool {
    // Of a command we have no source, but its report may quote the line.
    let line = match &solution.source {
        Some(source) => source.line_of_crash(report).unwrap_or_default(),
        None => report,
    };
    let mut indexes_sprints = false;
    let mut looks_ahead = false;
    let mut indexes_another_list = false;
    for indexing in regex(INDEXING).captures_iter(line) {
        let name = &indexing["name"];
        let is_sprints = match &solution.function {
            Some(function) => function.calls_its_sprints(name),
            None => name == "sprints",
        };
        if is_sprints {
            indexes_sprints = true;
            looks_ahead |= indexing.name("ahead").is_some();
        } else {
            indexes_another_list = true;
        }
    }
    let only_sprints_can_fail = !indexes_another_list || (looks_ahead && always_crashes);
    regex(OUT_OF_RANGE).is_match(report) && indexes_sprints && only_sprints_can_fail
}
