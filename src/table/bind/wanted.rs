//! A value or a pattern that the user has given, and the search for it in the cells.

use regex_lite::Regex;

use super::Field;
use super::dictionary::is_same_name;
use crate::table::axis::{ParseOptions, canonical};
use crate::table::sources::{Cells, Storage};
use crate::text::{decode, trimmed};

/// Only so much of a cell is compared, in search of the nearest.
const LENGTH_COMPARED: usize = 64;

#[derive(Clone)]
pub struct Wanted {
    /// As it was given.
    pub text: String,
    comparison: Comparison,
}

#[derive(Clone)]
enum Comparison {
    /// A text cell must be the same name. A typed cell must have one of these canonical spellings.
    Value {
        typed: Vec<String>,
    },
    Pattern(Regex),
}

impl Wanted {
    pub fn value(text: &str, options: &ParseOptions) -> Self {
        let text = text.trim();
        Self { text: text.into(), comparison: Comparison::Value { typed: options.canonical_spellings(text) } }
    }

    pub fn pattern(text: &str) -> Result<Self, regex_lite::Error> {
        Ok(Self { text: text.into(), comparison: Comparison::Pattern(Regex::new(text)?) })
    }

    #[inline]
    pub fn is(&self, cell: &[u8], storage: Storage) -> bool {
        match &self.comparison {
            Comparison::Pattern(pattern) => pattern.is_match(&trimmed(cell)),
            Comparison::Value { typed } if storage == Storage::Typed => {
                let value = canonical(cell);
                is_same_name(cell, &self.text) || typed.iter().any(|spelling| *value == *spelling.as_bytes())
            }
            Comparison::Value { .. } => is_same_name(cell, &self.text),
        }
    }

    /// A typed cell is spelled in `buffer`.
    #[inline]
    pub fn is_in(&self, cells: &Cells, column: usize, row: usize, buffer: &mut Vec<u8>) -> bool {
        self.is(cells.bytes(column, row, buffer), cells.storage(column, row))
    }

    /// Of joined cells, the last may hold it, or all together.
    pub fn is_in_field(&self, cells: &Cells, field: &Field, row: usize, buffer: &mut Vec<u8>) -> bool {
        if self.is_in(cells, field.last(), row, buffer) {
            return true;
        }
        if field.single().is_some() {
            return false;
        }
        let parts: Vec<_> = field.columns().map(|column| cells.trimmed(column, row)).collect();
        self.is(parts.join(" ").as_bytes(), Storage::Text)
    }

    pub fn search(&self, cells: &Cells, field: &Field) -> Search {
        let mut search = Search::Nothing;
        let mut buffer = Vec::new();
        let mut best_likeness = None;
        for row in 0..cells.rows() {
            if self.is_in_field(cells, field, row, &mut buffer) {
                return Search::Found;
            }
            let cell = cells.bytes(field.first(), row, &mut buffer).trim_ascii();
            let likeness = likeness(cell, self.text.as_bytes());
            if !cell.is_empty() && best_likeness < Some(likeness) {
                best_likeness = Some(likeness);
                search = Search::Nearest { likeness, value: decode(cell).into() };
            }
        }
        search
    }
}

/// What the search for a value has met.
#[derive(Clone, Debug)]
pub enum Search {
    Nothing,
    Nearest { likeness: usize, value: String },
    Found,
}

impl Search {
    /// Adds the outcome in later rows.
    pub fn add(&mut self, later: Search) {
        if later.rank() > self.rank() {
            *self = later;
        }
    }

    fn rank(&self) -> Option<usize> {
        match self {
            Self::Nothing => None,
            Self::Nearest { likeness, .. } => Some(*likeness),
            Self::Found => Some(usize::MAX),
        }
    }
}

/// How many bytes two texts share at their start and their end, in any case. That is quick enough for every
/// row, and finds a typing error, another case or an addition.
#[inline]
fn likeness(cell: &[u8], wanted: &[u8]) -> usize {
    let is_same = |(a, b): &(&u8, &u8)| a.eq_ignore_ascii_case(b);
    let at_start = cell.iter().zip(wanted).take(LENGTH_COMPARED).take_while(is_same).count();
    let ends = cell[at_start..].iter().rev().zip(wanted[at_start..].iter().rev());
    at_start + ends.take(LENGTH_COMPARED).take_while(is_same).count()
}
