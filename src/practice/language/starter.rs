//! Writes the solutions to start from, which lack only the body of the function.

use super::{Language, regex};

/// In a template, the function stands between two lines that hold this mark.
const CUT_MARK: &str = "8<";

impl Language {
    /// Writes the function inside a program that reads the judge's input.
    pub fn starter_program(self, function_name: &str) -> String {
        let template = self.starter_template(function_name);
        template.split_inclusive('\n').filter(|line| !line.contains(CUT_MARK)).collect()
    }

    /// Writes the function alone.
    pub fn starter_function(self, function_name: &str) -> String {
        let template = self.starter_template(function_name);
        let from_first_mark = template.split_inclusive('\n').skip_while(|line| !line.contains(CUT_MARK));
        let function: String = from_first_mark.skip(1).take_while(|line| !line.contains(CUT_MARK)).collect();
        format!("{}\n", textwrap::dedent(&function).trim_end())
    }

    fn starter_template(self, function_name: &str) -> String {
        let template = match self {
            Self::Python => include_str!("starters/starter.py"),
            Self::Javascript => include_str!("starters/starter.js"),
            Self::Java => include_str!("starters/Solution.java"),
            Self::Cpp => include_str!("starters/starter.cpp"),
            Self::Rust => include_str!("starters/starter.rs"),
        };
        template.replace("mostVisited", function_name).replace("most_visited", &snake_case(function_name))
    }
}

/// Returns the name of the function, if a crash is that of a starter whose body is not yet written.
pub fn placeholder_in(report: &str) -> Option<&str> {
    let captures = regex(r"(?i)\bwrite ((?:get)?_?most_?visited)\b").captures(report)?;
    Some(captures.get(1)?.as_str())
}

fn snake_case(camel_case: &str) -> String {
    let mut name = String::new();
    for character in camel_case.chars() {
        if character.is_ascii_uppercase() {
            name.push('_');
        }
        name.push(character.to_ascii_lowercase());
    }
    name
}
