//! Finds the function to judge in a source file.

use super::outline::{Outline, Owner, up_to_closing};
use super::parameters::Parameters;
use super::{Language, regex};

const PUBLISHED: [&str; 2] = ["mostVisited", "getMostVisited"];

pub struct Function {
    /// As the file spells it. Like the names of its owners, it is an identifier, and so is safe in a driver.
    pub name: String,
    pub(super) line: usize,
    pub(super) owners: Vec<Owner>,
    pub(super) parameters: Parameters,
}

impl Function {
    pub(super) fn find(outline: &Outline, wanted: Option<&str>) -> Option<Self> {
        let names = wanted.map_or(PUBLISHED.into(), |name| vec![name]);
        let identifiers = regex(r"[\w$]+");
        let mentions = identifiers.find_iter(&outline.code);
        mentions
            .filter(|word| names.iter().any(|name| is_same_name(name, word.as_str())))
            .filter_map(|word| Self::defined_at(outline, word.start(), word.as_str()))
            // An overload with more parameters is a helper.
            .min_by_key(|function| (wanted != Some(&function.name), function.parameters.roles.len() != 2))
    }

    pub fn is_named(&self, name: &str) -> bool {
        is_same_name(&self.name, name)
    }

    fn defined_at(outline: &Outline, at: usize, name: &str) -> Option<Self> {
        let (before, after) = (&outline.code[..at], &outline.code[at + name.len()..]);
        let list = parameter_list(outline.language, before, after)?;
        let mut owners = outline.owners(at)?;
        // `Solution::mostVisited`, or `Solution.prototype.mostVisited`.
        let qualifier = regex(r"([\w$.]+)(?:::|\.)$").captures(before.rsplit('\n').next()?);
        owners.extend(qualifier.map(|found| Owner { name: found[1].into(), is_namespace: false }));
        if owners.last().is_some_and(|class| class.name == name) {
            return None; // A constructor.
        }
        let line = before.matches('\n').count() + 1;
        Some(Self { name: name.into(), line, owners, parameters: Parameters::read(list)? })
    }

    /// The names of its owners, joined.
    pub(super) fn owner_path(&self, separator: &str) -> String {
        self.owners.iter().map(|owner| owner.name.as_str()).collect::<Vec<_>>().join(separator)
    }

    /// What the drivers that look a function up as they run are told: its owners, name, arguments and line.
    pub(super) fn description(&self, separator: &str) -> [String; 4] {
        [
            self.owner_path(separator),
            self.name.clone(),
            self.parameters.arguments(["n", "sprints", "count"]),
            self.line.to_string(),
        ]
    }
}

fn is_same_name(one: &str, other: &str) -> bool {
    one.replace('_', "").eq_ignore_ascii_case(&other.replace('_', ""))
}

/// The parameters, if the name between `before` and `after` is being defined, not called or declared.
fn parameter_list<'a>(language: Language, before: &str, after: &'a str) -> Option<&'a str> {
    let keyword = before.split_whitespace().next_back();
    // What leads from the name to the parameters, and from them to the body.
    let (to_list, to_body) = match language {
        Language::Python if keyword == Some("def") => (r"^\s*(?:\[[^\]]*\])?\(", ""),
        Language::Python => return Some(regex(r"^\s*=\s*lambda\b([^:]*)").captures(after)?.get(1)?.as_str()),
        Language::Rust if keyword == Some("fn") => (r"^\s*(?:<[^(]*>)?\s*\(", r"^[^;{]*\{"),
        Language::Rust => return None,
        Language::Javascript => {
            (r"^\s*(?:[=:]\s*(?:async\b\s*)?(?:function\b[\s\w$]*)?)?\(", r"^\s*(?:\{|=>)")
        }
        Language::Java => (r"^\s*\(", r"^\s*(?:throws[\w\s,.]*)?\{"),
        Language::Cpp => {
            (r"^\s*(?:=\s*\[[^\]]*\]\s*)?\(", r"^\s*(?:(?:const|noexcept|override)\s*)*(?:->[^;{]*)?\{")
        }
    };
    let inside = &after[regex(to_list).find(after)?.end()..];
    let (list, rest) = up_to_closing(inside, ['(', ')'])?;
    regex(to_body).is_match(rest).then_some(list)
}
