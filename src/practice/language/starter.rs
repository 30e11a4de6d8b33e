//! Solutions that lack only the body of the function.

use super::Language;

/// In a template, the function alone stands between two lines that hold this.
const CUT: &str = "8<";

impl Language {
    /// The function called `name`, alone or in a program that reads the judge's input.
    pub fn starter(self, name: &str, is_bare: bool) -> String {
        let template = match self {
            Self::Python => include_str!("starters/starter.py"),
            Self::Javascript => include_str!("starters/starter.js"),
            Self::Java => include_str!("starters/Solution.java"),
            Self::Cpp => include_str!("starters/starter.cpp"),
            Self::Rust => include_str!("starters/starter.rs"),
        };
        let snake_case: String = name
            .chars()
            .map(|c| if c.is_uppercase() { format!("_{}", c.to_lowercase()) } else { c.into() })
            .collect();
        let text = template.replace("mostVisited", name).replace("most_visited", &snake_case);
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let parts: Vec<String> = lines.split(|line| line.contains(CUT)).map(<[_]>::concat).collect();
        if is_bare { textwrap::dedent(&parts[1]).trim_end().to_owned() + "\n" } else { parts.concat() }
    }
}
