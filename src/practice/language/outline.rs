//! Just enough of a source file's syntax to find a definition, and what encloses it.

use regex_lite::Captures;

use super::{Language, regex};

pub struct Outline {
    pub language: Language,
    /// The text with its comments and literals blanked, byte for byte and line for line.
    pub code: String,
}

/// A class, namespace, module or object.
#[derive(Debug, PartialEq)]
pub struct Owner {
    pub name: String,
    pub is_namespace: bool,
}

impl Outline {
    pub fn of(text: &str, language: Language) -> Self {
        let comments = r"//.*|/\*(?s:.*?)\*/";
        let (double, single) = (r#""(?:\\(?s:.)|[^"\\\n])*""#, r"'(?:\\.|[^'\\\n])*'");
        let (long, character) = (r#""""(?s:\\.|.)*?""""#, r"'(?:\\.[^'\n]*|[^'\\\n])'");
        let not_code: &[&str] = match language {
            Language::Python => &["#.*", long, r"'''(?s:\\.|.)*?'''", double, single],
            Language::Javascript => &[comments, r"`(?:\\(?s:.)|[^`\\])*`", double, single],
            Language::Java => &[comments, long, double, character],
            Language::Cpp => {
                &[comments, r"(?m:^[ \t]*#(?:\\\n|.)*)", r#"R"\((?s:.*?)\)""#, double, character]
            }
            Language::Rust => &[comments, r##"r#"(?s:.*?)"#"##, r#""(?:\\(?s:.)|[^"\\])*""#, character],
        };
        let blank = |found: &Captures| -> String {
            found[0].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
        };
        Self { language, code: regex(&not_code.join("|")).replace_all(text, blank).into() }
    }

    /// What encloses a place, outermost first. `None` within a function, which nothing can reach into.
    pub fn owners(&self, at: usize) -> Option<Vec<Owner>> {
        let (headers, owner) = match self.language {
            Language::Python => (self.indented_under(at), r"^\s*(class)\s+(\w+)"),
            Language::Javascript => {
                (self.braced_under(at), r"\b(class)\s+([\w$]+)[\w\s.]*$|()([\w$.]+)\s*=\s*(?:class\s*)?$")
            }
            Language::Java => (self.braced_under(at), r"\b(class|interface|enum|record)\s+([\w$]+)"),
            Language::Cpp => {
                (self.braced_under(at), r"\b(class|struct|namespace)\b\s*(\w+(?:::\w+)*|)[^<>()]*$")
            }
            Language::Rust => (self.braced_under(at), r"\b(mod|impl)\s+(?:[^()]*\bfor\s+)?(\w+)\s*$"),
        };
        let pattern = regex(owner);
        let owner = |header: &str| {
            let found = pattern.captures(header)?;
            let mut groups = found.iter().skip(1).flatten().map(|group| group.as_str());
            Some(Owner {
                is_namespace: matches!(groups.next()?, "namespace" | "mod"),
                name: groups.next()?.into(),
            })
        };
        let owners: Vec<Owner> = headers.into_iter().map(owner).collect::<Option<_>>()?;
        Some(owners.into_iter().filter(|owner| !owner.name.is_empty()).collect())
    }

    /// The text that leads up to each brace which is still open.
    fn braced_under(&self, at: usize) -> Vec<&str> {
        let (mut headers, mut start) = (Vec::new(), 0);
        for (end, mark) in self.code[..at].match_indices(['{', '}', ';']) {
            match mark {
                "{" => headers.push(&self.code[start..end]),
                "}" => drop(headers.pop()),
                _ => {}
            }
            start = end + 1;
        }
        headers
    }

    /// Each earlier line that is indented less than all since.
    fn indented_under(&self, at: usize) -> Vec<&str> {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let mut lines = self.code[..at].rsplit('\n');
        let mut depth = lines.next().map_or(0, indent);
        let mut headers = Vec::new();
        for line in lines.filter(|line| line.trim_start().starts_with(char::is_alphabetic)) {
            if indent(line) < depth {
                depth = indent(line);
                headers.insert(0, line);
            }
        }
        headers
    }
}

/// The code before and after the bracket that closes one already open.
pub fn up_to_closing(code: &str, [open, close]: [char; 2]) -> Option<(&str, &str)> {
    let mut depth = 1;
    code.split_once(|c| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    })
}
