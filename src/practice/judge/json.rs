//! Writes the report as one JSON object.

use super::{Finding, Report};
use crate::text::escape::json_string;

impl Report {
    pub fn json(&self) -> String {
        let mut members = vec![member("verdict", json_string(self.finding.code()))];
        match &self.finding {
            Finding::Passed { hint: None, .. } => {}
            Finding::Passed { hint: Some(hint), .. } => members.push(member("hint", json_string(hint))),
            Finding::DoesNotCompile { message } => members.push(member("message", json_string(message))),
            Finding::Failed { failure, .. } => {
                let case = &failure.trial.case;
                members.push(member("n", case.n.to_string()));
                members.push(member("sprints", format!("{:?}", case.sprints)));
                members.push(member("expected", case.answer().to_string()));
                members.push(member("got", string_or_null(failure.trial.answer())));
                members.push(member("hint", string_or_null(failure.hint.as_deref())));
            }
        }
        members.push(member("rules", json_string(self.rules.name())));
        format!("{{{}}}\n", members.join(", "))
    }
}

fn member(name: &str, json: String) -> String {
    format!("\"{name}\": {json}")
}

fn string_or_null(text: Option<&str>) -> String {
    match text {
        Some(text) => json_string(text),
        None => "null".into(),
    }
}
