//! Tells the verdict as one JSON object.

use super::{Finding, Judgement};
use crate::text::escape::json_string;

impl Judgement {
    pub fn json(&self) -> String {
        let details = match &self.finding {
            Finding::Passed(_) => String::new(),
            Finding::NotBuilt(words) => format!(", \"message\": {}", json_string(words)),
            Finding::Failed(_, failure) => {
                let case = &failure.trial.case;
                let [got, hint] = [failure.trial.answer(), failure.hint.as_deref()]
                    .map(|text| text.map_or("null".into(), json_string));
                let (n, sprints, expected) = (case.n, &case.sprints, case.answer());
                format!(
                    r#", "n": {n}, "sprints": {sprints:?}, "expected": {expected}, "got": {got}, "hint": {hint}"#
                )
            }
        };
        format!(
            "{{\"verdict\": \"{}\"{details}, \"rules\": \"{}\"}}\n",
            self.finding.code(),
            self.rules.name()
        )
    }
}
