//! Finds a group by its name.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use unicode_normalization::UnicodeNormalization;

use crate::input::text::{decode, is_blank, quoted};

#[derive(Default)]
pub struct Groups<T> {
    groups: Vec<(Box<str>, T)>,
    /// Indexes into `groups`, so that a name is stored once.
    by_name: HashTable<usize>,
    hasher: DefaultHashBuilder,
    latest: usize,
}

impl<T: Default> Groups<T> {
    /// Names that differ only in outer spaces, or in how accents are encoded, are one group.
    #[inline]
    pub fn named(&mut self, name: &[u8]) -> &mut T {
        if self.groups.get(self.latest).is_none_or(|group| !same_bytes(group.0.as_bytes(), name)) {
            let exact = self
                .by_name
                .find(self.hasher.hash_one(name), |&index| same_bytes(self.groups[index].0.as_bytes(), name));
            self.latest = exact.copied().unwrap_or_else(|| self.find_or_add(name));
        }
        &mut self.groups[self.latest].1
    }

    fn find_or_add(&mut self, name: &[u8]) -> usize {
        let Self { groups, by_name, hasher, .. } = self;
        let name = decode(name);
        let name = name.trim_matches(is_blank);
        let hash = |name: &str| match name.is_ascii() {
            true => hasher.hash_one(name.as_bytes()),
            false => hasher.hash_one(name.nfc().collect::<String>().as_bytes()),
        };
        let same = |&index: &usize| groups[index].0.nfc().eq(name.nfc());
        let index =
            *by_name.entry(hash(name), same, |&index| hash(&groups[index].0)).or_insert(groups.len()).get();
        if index == groups.len() {
            groups.push((name.into(), T::default()));
        }
        index
    }

    pub fn into_named(self) -> impl Iterator<Item = (Box<str>, T)> {
        self.groups.into_iter()
    }
}

/// Names are short or empty, and for those a call to `memcmp` costs far more than this loop.
#[inline]
fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b)
}

/// A note on two names that a person would take for one. Among very many names, nobody would.
pub fn lookalikes<'a>(names: impl Iterator<Item = &'a str>) -> Option<String> {
    const COMPARED: usize = 10_000;
    let mut seen = HashMap::new();
    names.take(COMPARED).find_map(|name| {
        let plain = name.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect::<String>();
        let twin = seen.insert(plain, name)?;
        Some(format!("the groups {} and {} look alike, but are counted apart", quoted(twin), quoted(name)))
    })
}
