//! Works out what to pass for each parameter of a solution's function.

use super::regex;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    N,
    Sprints,
    /// How many sprints there are, as beside a C array.
    Count,
}

pub struct Parameters {
    pub roles: Vec<Role>,
    pub takes_self: bool,
    /// Whether the list's type has an `&`.
    pub borrows_list: bool,
}

impl Parameters {
    /// `None` if they could not be the problem's.
    pub fn read(list: &str) -> Option<Self> {
        let mut all = split(list);
        let takes_self = regex(r"^(?:&?\s*(?:mut\s+)?self|cls)\b").is_match(all.first()?);
        all.drain(..usize::from(takes_self));
        let is_optional = |text: &str| text.contains('=') || text.starts_with("*");
        while all.len() > 2 && all.last().is_some_and(|text| is_optional(text)) {
            all.pop();
        }
        // A helper that takes only the counts may well have the same name.
        if all.len() > 3 || (all.len() == 1 && !all[0].contains("sprints")) {
            return None;
        }

        // The list shows by its type or, failing that, by not being named like a number.
        let (list_type, number_name) =
            (regex(r"[\[<*]|\.\.\."), regex(r"(?i)\b[nm]\b|size|count|len|\bnum[^sb]"));
        let sprints = (all.iter().position(|text| list_type.is_match(text)))
            .or_else(|| all.iter().rposition(|text| !number_name.is_match(text)))
            .or(all.len().checked_sub(1))?;
        let (mut numbers, named_n) = ((0..all.len()).filter(|&index| index != sprints), regex(r"(?i)\bn\b"));
        let n = numbers.clone().find(|&index| named_n.is_match(all[index])).or_else(|| numbers.next());
        let role = |index| match index {
            _ if index == sprints => Role::Sprints,
            _ if Some(index) == n => Role::N,
            _ => Role::Count,
        };
        Some(Self {
            roles: (0..all.len()).map(role).collect(),
            takes_self,
            borrows_list: all[sprints].contains('&'),
        })
    }

    /// The arguments of a call, from the expression for each role.
    pub fn arguments(&self, [n, sprints, count]: [&str; 3]) -> String {
        let argument = |role: &Role| match role {
            Role::N => n,
            Role::Sprints => sprints,
            Role::Count => count,
        };
        self.roles.iter().map(argument).collect::<Vec<_>>().join(",")
    }
}

/// Splits at the commas outside brackets, and drops Python's lone `/` and `*`.
fn split(list: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = list.split(|c| {
        depth += i32::from("([{<".contains(c)) - i32::from(")]}>".contains(c));
        c == ',' && depth <= 0
    });
    parts.map(str::trim).filter(|text| !matches!(*text, "" | "/" | "*")).collect()
}
