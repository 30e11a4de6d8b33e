//! Works out what to pass for each parameter of a solution's function.

use super::regex;

const SELF_PARAMETER: &str = r"^(?:&?\s*(?:mut\s+)?self|cls)\b";
/// Matches the mark of an array, a generic type, a pointer or variable arguments.
const LIST_TYPE: &str = r"[\[<*]|\.\.\.";
/// Matches a name for a number. `nums` and `numbers` are names for a list.
const NUMBER_NAME: &str = r"(?i)\b[nm]\b|size|count|len|\bnum[^sb]";
const NAMED_N: &str = r"(?i)\bn\b";

/// What a parameter stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    N,
    Sprints,
    /// How many sprints there are, which a C array needs beside it.
    Count,
}

/// The text to pass for each role.
pub struct Arguments<'a> {
    pub n: &'a str,
    pub sprints: &'a str,
    pub count: &'a str,
}

pub struct Parameters {
    /// The roles in the order of the parameters, without `self`.
    pub roles: Vec<Role>,
    pub takes_self: bool,
    /// Whether the list's type has an `&`.
    pub borrows_list: bool,
}

impl Parameters {
    /// Reads a list such as `int n, int[] sprints`. Returns `None` if it does not fit the problem.
    pub fn read(list: &str) -> Option<Self> {
        let mut parameters = split(list);
        let takes_self = regex(SELF_PARAMETER).is_match(parameters.first()?);
        if takes_self {
            parameters.remove(0);
        }
        while parameters.len() > 2 && parameters.last().is_some_and(|last| is_optional(last)) {
            parameters.pop();
        }
        let fits = match parameters.len() {
            // A helper that takes only the visits may well have the same name.
            1 => parameters[0].contains("sprints"),
            2 | 3 => true,
            _ => false,
        };
        if !fits {
            return None;
        }

        let mut roles = vec![Role::Count; parameters.len()];
        let sprints = index_of_sprints(&parameters);
        roles[sprints] = Role::Sprints;
        if let Some(n) = index_of_n(&parameters, sprints) {
            roles[n] = Role::N;
        }
        Some(Self { roles, takes_self, borrows_list: parameters[sprints].contains('&') })
    }

    /// Writes the arguments of a call, in the order of the parameters.
    pub fn argument_list(&self, arguments: Arguments<'_>) -> String {
        let mut list = Vec::new();
        for role in &self.roles {
            list.push(match role {
                Role::N => arguments.n,
                Role::Sprints => arguments.sprints,
                Role::Count => arguments.count,
            });
        }
        list.join(",")
    }

    /// Names the roles, as in `sprints,n`, for a driver that makes the call at run time.
    pub fn role_list(&self) -> String {
        self.argument_list(Arguments { n: "n", sprints: "sprints", count: "count" })
    }
}

/// Whether the parameter has a default value, or is Python's `*args` or `**kwargs`.
fn is_optional(parameter: &str) -> bool {
    parameter.contains('=') || parameter.starts_with('*')
}

/// The list is known by its type or, failing that, by not being named like a number.
fn index_of_sprints(parameters: &[&str]) -> usize {
    let list_type = regex(LIST_TYPE);
    if let Some(index) = parameters.iter().position(|parameter| list_type.is_match(parameter)) {
        return index;
    }
    let number_name = regex(NUMBER_NAME);
    let last = parameters.len() - 1;
    parameters.iter().rposition(|parameter| !number_name.is_match(parameter)).unwrap_or(last)
}

/// Of the parameters other than the list, `n` is the one of that name, or else the first.
fn index_of_n(parameters: &[&str], sprints: usize) -> Option<usize> {
    let others: Vec<usize> = (0..parameters.len()).filter(|&index| index != sprints).collect();
    let named_n = regex(NAMED_N);
    let by_name = others.iter().find(|&&index| named_n.is_match(parameters[index]));
    by_name.or(others.first()).copied()
}

/// Splits at the commas outside brackets, and drops Python's lone `/` and `*`.
fn split(list: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (offset, character) in list.char_indices() {
        match character {
            '(' | '[' | '{' | '<' => depth += 1,
            ')' | ']' | '}' | '>' => depth -= 1,
            ',' if depth <= 0 => {
                parts.push(list[start..offset].trim());
                start = offset + 1;
            }
            _ => {}
        }
    }
    parts.push(list[start..].trim());
    parts.retain(|part| !matches!(*part, "" | "/" | "*"));
    parts
}
