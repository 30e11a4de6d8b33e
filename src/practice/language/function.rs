//! Finds the function to judge in a source file.

use super::outline::{Outline, Scope, closing_bracket};
use super::parameters::Parameters;
use super::{Language, regex};

const PUBLISHED_NAMES: [&str; 2] = ["mostVisited", "getMostVisited"];

pub struct Function {
    /// The name as the file spells it. It is an identifier, as are the names of the scopes, so it is
    /// safe to put into a driver.
    pub name: String,
    /// Lines are numbered from 1.
    pub(super) line: usize,
    /// What the function is defined in, outermost first.
    pub(super) scopes: Vec<Scope>,
    pub(super) parameters: Parameters,
}

impl Function {
    /// Finds the function of the wanted name or, without one, of a published name.
    pub(super) fn find(outline: &Outline, wanted: Option<&str>) -> Option<Self> {
        let names = match wanted {
            Some(name) => vec![name],
            None => PUBLISHED_NAMES.to_vec(),
        };
        let mut candidates = Vec::new();
        for identifier in regex(r"[\w$]+").find_iter(&outline.code) {
            if names.iter().any(|name| is_same_name(name, identifier.as_str()))
                && let Some(function) = Self::defined_at(outline, identifier.start(), identifier.as_str())
            {
                candidates.push(function);
            }
        }
        // The exact spelling comes first. An overload that does not take two parameters is likely a helper.
        candidates.into_iter().min_by_key(|function| {
            let is_spelled_otherwise = wanted != Some(&function.name);
            let is_likely_helper = function.parameters.roles.len() != 2;
            (is_spelled_otherwise, is_likely_helper)
        })
    }

    /// Reads the function whose name is at this offset, if it is defined there and a driver can call it.
    fn defined_at(outline: &Outline, offset: usize, name: &str) -> Option<Self> {
        let before = &outline.code[..offset];
        let after = &outline.code[offset + name.len()..];
        let parameters = Parameters::read(parameter_list(outline.language, before, after)?)?;

        let mut scopes = outline.scopes_at(offset)?;
        if let Some(class) = qualifier(before) {
            scopes.push(Scope { name: class.into(), is_namespace: false });
        }
        let is_constructor = scopes.last().is_some_and(|class| class.name == name);
        if is_constructor {
            return None;
        }
        let line = before.matches('\n').count() + 1;
        Some(Self { name: name.into(), line, scopes, parameters })
    }

    pub fn is_named(&self, name: &str) -> bool {
        is_same_name(&self.name, name)
    }

    /// Joins the names of the scopes, as in `outer::Solution`.
    pub(super) fn scope_path(&self, separator: &str) -> String {
        let names: Vec<&str> = self.scopes.iter().map(|scope| scope.name.as_str()).collect();
        names.join(separator)
    }

    /// The command-line arguments that tell the Python or JavaScript driver what to call.
    pub(super) fn script_driver_arguments(&self) -> Vec<String> {
        vec![self.scope_path("."), self.name.clone(), self.parameters.role_list(), self.line.to_string()]
    }
}

/// Letter case and underscores are ignored, so `most_visited` is the same as `mostVisited`.
fn is_same_name(one: &str, other: &str) -> bool {
    one.replace('_', "").eq_ignore_ascii_case(&other.replace('_', ""))
}

/// Returns what a name is qualified with, if the code before it ends like `Solution::` or
/// `Solution.prototype.`.
fn qualifier(before: &str) -> Option<&str> {
    let line = before.rsplit('\n').next()?;
    first_group(r"([\w$.]+)(?:::|\.)$", line)
}

/// Returns the parameters, if the name between `before` and `after` is being defined, rather than
/// called or declared.
fn parameter_list<'a>(language: Language, before: &str, after: &'a str) -> Option<&'a str> {
    let keyword = before.split_whitespace().next_back();
    let syntax = match language {
        Language::Python if keyword == Some("def") => {
            DefinitionSyntax { name_to_parameters: r"^\s*(?:\[[^\]]*\])?\(", parameters_to_body: "" }
        }
        Language::Python => return first_group(r"^\s*=\s*lambda\b([^:]*)", after),
        Language::Rust if keyword == Some("fn") => DefinitionSyntax {
            name_to_parameters: r"^\s*(?:<[^(]*>)?\s*\(",
            parameters_to_body: r"^[^;{]*\{",
        },
        Language::Rust => return None,
        Language::Javascript => DefinitionSyntax {
            name_to_parameters: r"^\s*(?:[=:]\s*(?:async\b\s*)?(?:function\b[\s\w$]*)?)?\(",
            parameters_to_body: r"^\s*(?:\{|=>)",
        },
        Language::Java => DefinitionSyntax {
            name_to_parameters: r"^\s*\(",
            parameters_to_body: r"^\s*(?:throws[\w\s,.]*)?\{",
        },
        Language::Cpp => DefinitionSyntax {
            name_to_parameters: r"^\s*(?:=\s*\[[^\]]*\]\s*)?\(",
            parameters_to_body: r"^\s*(?:(?:const|noexcept|override)\s*)*(?:->[^;{]*)?\{",
        },
    };
    let list_start = regex(syntax.name_to_parameters).find(after)?.end();
    let inside = &after[list_start..];
    let list_end = closing_bracket(inside, '(', ')')?;
    let has_body = regex(syntax.parameters_to_body).is_match(&inside[list_end + 1..]);
    if has_body { Some(&inside[..list_end]) } else { None }
}

/// The patterns of what stands on each side of the parameters in a definition.
struct DefinitionSyntax {
    name_to_parameters: &'static str,
    parameters_to_body: &'static str,
}

fn first_group<'a>(pattern: &str, text: &'a str) -> Option<&'a str> {
    let captures = regex(pattern).captures(text)?;
    Some(captures.get(1)?.as_str())
}
