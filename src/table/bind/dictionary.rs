//! Numbers the names of groups. Names that differ only in outer spaces, or in how accents are
//! encoded, get one number; each spelling is worked out once, and then found by its bytes.

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};
use unicode_normalization::UnicodeNormalization;

use crate::table::count::Name;
use crate::table::sources::Cells;
use crate::text::{decode, trimmed};

/// A name that has no number yet.
pub const UNKNOWN: u32 = u32::MAX;

const BATCH: usize = 64;

#[derive(Default)]
pub struct Dictionary {
    /// Every spelling, end to end.
    bytes: Vec<u8>,
    spellings: HashTable<Spelled>,
    hasher: DefaultHashBuilder,
    /// Where each spelling stands.
    places: Vec<Range<usize>>,
    /// For each number, the place of the name as it was first written.
    names: Vec<u32>,
}

/// A short name is told by its gist alone, with no further cache miss.
struct Spelled {
    gist: u64,
    place: u32,
    number: u32,
}

#[derive(Clone, Copy, Default)]
struct Key {
    hash: u64,
    /// A name of up to seven bytes and its length, or else a part of its hash and `LONG`.
    gist: u64,
}

const LONG: u64 = 0xFF;

impl Dictionary {
    /// The number of each row, or `UNKNOWN`. This needs no turn.
    pub fn look_up(&self, cells: &Cells, columns: &[usize], numbers: &mut Vec<u32>) {
        if let [column] = *columns
            && cells.columns[column].typed.is_none()
        {
            // Hashing apart keeps the loop that waits for memory short, so that many waits overlap.
            for names in cells.columns[column].cells.chunks(BATCH) {
                let mut keys = [Key::default(); BATCH];
                keys.iter_mut().zip(names).for_each(|(key, cell)| *key = self.key(&cells.text[cell.bytes()]));
                let found = keys
                    .iter()
                    .zip(names)
                    .map(|(&key, cell)| self.find_by(key, || &cells.text[cell.bytes()]));
                numbers.extend(found.map(|number| number.unwrap_or(UNKNOWN)));
            }
            return;
        }
        let mut spelling = Vec::new();
        numbers.extend(
            (0..cells.rows())
                .map(|row| self.find(spell(cells, columns, row, &mut spelling)).unwrap_or(UNKNOWN)),
        );
    }

    /// Numbers the name in a row.
    pub fn add(&mut self, cells: &Cells, columns: &[usize], row: usize, spelling: &mut Vec<u8>) -> u32 {
        let spelling = spell(cells, columns, row, spelling);
        self.find(spelling).unwrap_or_else(|| {
            if spelling.iter().all(u8::is_ascii_graphic) {
                return self.insert(spelling, None);
            }
            let parts: Vec<_> =
                spelling.split(|&byte| byte == Name::JOINT && columns.len() > 1).map(trimmed).collect();
            let number = self.add_name(&parts.iter().map(|part| &**part).collect::<Vec<_>>());
            self.find(spelling).unwrap_or_else(|| self.insert(spelling, Some(number)))
        })
    }

    pub fn add_name(&mut self, parts: &[&str]) -> u32 {
        let join = |form: fn(&str) -> String| {
            parts.iter().map(|part| form(part).into_bytes()).collect::<Vec<_>>().join(&Name::JOINT)
        };
        let (written, composed) = (join(str::to_owned), join(|part| part.nfc().collect()));
        self.find(&composed).unwrap_or_else(|| {
            let number = self.insert(&written, None);
            self.find(&composed).unwrap_or_else(|| self.insert(&composed, Some(number)))
        })
    }

    /// By number.
    pub fn names(&self) -> Vec<Name> {
        self.names.iter().map(|&place| Name::from_joined(self.spelling(place))).collect()
    }

    fn spelling(&self, place: u32) -> &[u8] {
        &self.bytes[self.places[place as usize].clone()]
    }

    #[inline(always)]
    fn key(&self, spelling: &[u8]) -> Key {
        let length = spelling.len();
        let short = match (spelling.first_chunk(), spelling.last_chunk()) {
            _ if length > 7 => None,
            (Some(&first), Some(&last)) => Some(
                u64::from(u32::from_le_bytes(first))
                    | u64::from(u32::from_le_bytes(last)) << (8 * (length - 4)),
            ),
            _ => Some(spelling.iter().fold(0, |short, &byte| short << 8 | u64::from(byte))),
        };
        let gist =
            short.map_or_else(|| self.hasher.hash_one(spelling) | LONG, |short| short << 8 | length as u64);
        Key { hash: self.hasher.hash_one(gist), gist }
    }

    fn find(&self, spelling: &[u8]) -> Option<u32> {
        self.find_by(self.key(spelling), || spelling)
    }

    #[inline(always)]
    fn find_by<'a>(&self, Key { hash, gist }: Key, spelling: impl Fn() -> &'a [u8]) -> Option<u32> {
        let is_it = |known: &Spelled| {
            known.gist == gist && (gist & LONG != LONG || self.spelling(known.place) == spelling())
        };
        self.spellings.find(hash, is_it).map(|known| known.number)
    }

    fn insert(&mut self, spelling: &[u8], number: Option<u32>) -> u32 {
        let (Key { hash, gist }, place) = (self.key(spelling), self.places.len() as u32);
        self.places.push(self.bytes.len()..self.bytes.len() + spelling.len());
        self.bytes.extend(spelling);
        let number = number.unwrap_or_else(|| {
            self.names.push(place);
            self.names.len() as u32 - 1
        });
        self.spellings
            .insert_unique(hash, Spelled { gist, place, number }, |known| self.hasher.hash_one(known.gist));
        number
    }
}

fn spell<'a>(cells: &Cells, columns: &[usize], row: usize, spelling: &'a mut Vec<u8>) -> &'a [u8] {
    spelling.clear();
    for &column in columns {
        let cell = cells.get(column, row).0;
        if columns.len() > 1 && cell.contains(&Name::JOINT) {
            spelling.extend(decode(&cell).as_bytes());
        } else {
            spelling.extend_from_slice(&cell);
        }
        spelling.push(Name::JOINT);
    }
    &spelling[..spelling.len() - 1]
}

/// Whether a cell holds a name, as names compare.
#[inline]
pub fn is_same_name(cell: &[u8], name: &str) -> bool {
    if cell.is_ascii() && name.is_ascii() {
        return cell.trim_ascii() == name.as_bytes();
    }
    cell == name.as_bytes() || trimmed(cell).nfc().eq(name.nfc())
}
