//! A group's name: one text for each column that it is grouped by.

use std::cmp::Ordering;
use std::fmt;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Name(Box<[u8]>);

impl Name {
    /// Stands between the parts. No UTF-8 holds it.
    pub const JOINT: u8 = 0xFF;

    pub fn from_joined(parts: &[u8]) -> Self {
        Self(parts.into())
    }

    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.0.split(|&byte| byte == Self::JOINT).map(|part| str::from_utf8(part).unwrap_or_default())
    }

    pub fn first(&self) -> &str {
        self.parts().next().unwrap_or_default()
    }
}

/// By the bytes of the first part, then of the second.
impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        let joint_first = |byte: &u8| byte.wrapping_add(1);
        self.0.iter().map(joint_first).cmp(other.0.iter().map(joint_first))
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.parts().collect::<Vec<_>>().join(" / "))
    }
}
