//! Looks ahead for where the records are, and which keys they have.

use std::io::{self, Read};

use anyhow::{Result, bail};
use hashbrown::HashMap;

use super::items::{Element, Items};
use super::record::{cell, walk};
use super::tape::Tape;
use crate::table::sources::names::{self, COMMON_PAIRS, OTHER_PAIRS};
use crate::table::sources::sample::ROWS_SAMPLED;
use crate::table::sources::{Hints, Preview, check_width, rows_sampled};
use crate::text::{decode, trimmed};

/// The keys in so many bytes of records are columns in any case.
const MIN_SEARCHED: usize = 2 << 20;
/// So many are searched for the end that a start lacks. A key named by flag is sought to the last.
const MAX_SEARCHED: usize = 64 << 20;

/// The first records of one array, or of JSON Lines.
#[derive(Default)]
pub struct Survey {
    pub holder: String,
    pub is_in_array: bool,
    /// In the order in which they appear.
    keys: Vec<String>,
    /// Whether each has held more than null.
    is_filled: HashMap<String, bool>,
    sample: Vec<String>,
    searched: usize,
}

impl Survey {
    /// Also says whether the records are wrapped in an object.
    pub fn of(tape: &mut Tape, hints: &Hints) -> Result<(Self, bool)> {
        let judged = match is_wrapped(tape, hints) {
            Err(error) if error.is::<io::Error>() => return Err(error),
            judged => judged,
        };
        // What is too long for a record may still be a wrapper.
        let is_wrapped = *judged.as_ref().unwrap_or(&true);
        match Self::first_that_fits(Items::new(tape.rewound()?, is_wrapped), hints)? {
            Some(survey) if survey.keys.is_empty() => bail!("the JSON records hold no values"),
            Some(survey) => Ok((survey, is_wrapped)),
            None => judged.map(|_| (Self::of_no_records(hints), false)),
        }
    }

    /// An empty array has whatever columns are wanted, so that a quiet day does not spoil a month.
    fn of_no_records(hints: &Hints) -> Self {
        let missing = (1 + usize::from(hints.is_pair)).saturating_sub(hints.positions.len());
        let unnamed = ["start", "end"]
            .map(String::from)
            .into_iter()
            .filter(|key| !hints.positions.contains(key))
            .take(missing);
        let mut keys = Vec::new();
        for key in hints.positions.iter().chain(&hints.others).cloned().chain(unnamed) {
            keys.extend(names::called(&keys, &key).is_empty().then_some(key));
        }
        Self { keys, ..Self::default() }
    }

    /// The first array with the keys asked for, or with a pair if none are; or else the longest.
    fn first_that_fits(mut items: Items<impl Read>, hints: &Hints) -> Result<Option<Self>> {
        let (mut this, mut longest) = (Self::default(), Self::default());
        let mut reach = 0;
        while let Some(item) = items.next()? {
            if !item.is_object() {
                continue;
            }
            if this.searched > 0 && this.holder != item.holder {
                if this.fits(hints) {
                    return Ok(Some(this));
                }
                longest = std::cmp::max_by_key(longest, std::mem::take(&mut this), |survey| survey.searched);
            }
            let known = this.keys.len();
            this.add(&item)?;
            // Judging takes long with many keys, so it waits until they could be enough.
            if this.searched > MIN_SEARCHED {
                let is_fresh = this.keys.len() > known || this.searched - item.text.len() <= MIN_SEARCHED;
                reach = if is_fresh { this.to_search(hints) } else { reach };
                if this.searched > reach {
                    break;
                }
            }
        }
        let is_it = this.fits(hints) || this.searched > longest.searched;
        Ok(Some(if is_it { this } else { longest }).filter(|survey| survey.searched > 0))
    }

    fn add(&mut self, item: &Element) -> Result<()> {
        if self.searched == 0 {
            (self.holder, self.is_in_array) = (item.holder.into(), item.is_in_array);
        }
        let (record, mut shows_more) = (decode(item.text), false);
        walk(&record, &mut String::new(), &mut |key, value| {
            if !value.starts_with('{') {
                let is_filled = self.is_filled.entry_ref(key).or_insert_with(|| {
                    self.keys.push(key.into());
                    false
                });
                shows_more |= !*is_filled && value != "null";
                *is_filled |= value != "null";
            }
        });
        let is_early = self.sample.len() < ROWS_SAMPLED && self.searched < MIN_SEARCHED;
        if is_early || shows_more && self.sample.len() < 2 * ROWS_SAMPLED {
            self.sample.push(record.into());
        }
        self.searched += item.text.len();
        check_width(self.keys.len())
    }

    /// How far to look, for what the keys so far lack.
    fn to_search(&self, hints: &Hints) -> usize {
        let is_half = |key: &String| {
            let key = names::letters(key);
            COMMON_PAIRS.iter().chain(&OTHER_PAIRS).any(|(opening, _)| key.contains(opening))
        };
        let has_lengths = self.keys.iter().any(|key| names::letters(key).contains("duration"));
        let lacks_an_end = self.keys.iter().any(is_half) && !self.has_a_pair() && !has_lengths;
        match hints.is_met_by(&self.keys) {
            false => usize::MAX,
            true if lacks_an_end && hints.is_pair && hints.positions.len() < 2 => MAX_SEARCHED,
            true => MIN_SEARCHED,
        }
    }

    fn has_a_pair(&self) -> bool {
        !names::pairs(&self.keys, &[&COMMON_PAIRS[..], &OTHER_PAIRS].concat()).is_empty()
    }

    fn fits(&self, hints: &Hints) -> bool {
        if hints.picks_columns() { hints.is_met_by(&self.keys) } else { self.has_a_pair() }
    }

    fn has_positions(&self, hints: &Hints) -> bool {
        hints.is_met_by(&self.keys) && (!hints.positions.is_empty() || self.has_a_pair())
    }

    pub fn head(&self, hints: &Hints) -> Preview {
        // A null where other records have an object is no column of its own.
        let parents = self.keys.iter().flat_map(|key| key.match_indices('.').map(|(dot, _)| &key[..dot]));
        let parents: hashbrown::HashSet<&str> = parents.collect();
        let is_column =
            |key: &&String| !parents.contains(key.as_str()) || self.is_filled.get(*key) != Some(&false);
        let names: Vec<String> = self.keys.iter().filter(is_column).cloned().collect();
        let row = |record: &String| {
            let mut values = HashMap::new();
            walk(record, &mut String::new(), &mut |key, value| _ = values.insert(key.to_owned(), value));
            let cells = names.iter().map(|name| cell(values.get(name).unwrap_or(&"")));
            cells.map(|(text, form)| (trimmed(text.as_bytes()).into(), form)).collect()
        };
        let sample = self.sample.iter().take(2 * rows_sampled(names.len())).map(row);
        Preview::of_records(names.clone(), sample, if self.is_in_array { "record" } else { "line" }, hints)
    }
}

/// An object with an array of objects in it may be a wrapper, or a record. Alone it is taken for a
/// wrapper, and before another object for a record, unless the keys of positions say otherwise.
fn is_wrapped(tape: &mut Tape, hints: &Hints) -> Result<bool> {
    let mut items = Items::new(tape, false);
    if items.peek_outermost()? != Some(b'{') {
        return Ok(false);
    }
    let Some(first) = items.next()? else { return Ok(false) };
    let Some(inner) = Survey::first_that_fits(Items::new(first.text, true), hints)? else { return Ok(false) };
    let mut outer = Survey::default();
    outer.add(&first)?;
    Ok(match (outer.has_positions(hints), inner.has_positions(hints)) {
        (outer, inner) if outer != inner => inner,
        _ => items.peek_outermost()?.is_none(),
    })
}
