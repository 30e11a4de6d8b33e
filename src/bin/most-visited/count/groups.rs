//! Finds a group by its name.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use unicode_normalization::UnicodeNormalization;

use crate::input::text::{decode, is_blank};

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
        if self.groups.get(self.latest).is_none_or(|group| group.0.as_bytes() != name) {
            let exact = self
                .by_name
                .find(self.hasher.hash_one(name), |&index| self.groups[index].0.as_bytes() == name);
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
