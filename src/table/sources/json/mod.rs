//! JSON: an array of objects, JSON Lines, or an object that holds one array of objects.

mod items;
mod record;
mod survey;
mod tape;

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use hashbrown::HashMap;
use regex_lite::Regex;

use super::{Cells, Decode, Hints, Preview, Source, Stop, Table};
use crate::stream::Stream;
use crate::table::note::Notes;
use crate::text::{decode, quoted};
use items::{ASIDES, Items};
use survey::Survey;
use tape::Tape;

/// So many bytes tell JSON from other text.
pub const TELLING: u64 = 4096;
/// The bytes of records in a piece.
const PIECE: usize = 1 << 17;

/// It takes an object with a key, or none at all: `[1,2,3]` and `{1,2}` are text.
pub fn begins(text: &[u8]) -> bool {
    const OPENING: &str = r#"^((\[\s*)*\{\s*(\}|$|"([^"\\]|\\.)*("\s*(:|$)|$)|'[^']*'\s*:)|\[\s*\]\s*$)"#;
    let text = decode(text);
    let mut text = text.trim_start();
    while ASIDES.iter().any(|mark| text.starts_with(mark)) {
        text = text.split_once('\n').unwrap_or_default().1.trim_start();
    }
    text.starts_with(['[', '{']) && Regex::new(OPENING).expect("the pattern is valid").is_match(text)
}

pub fn open(text: Stream, hints: &Hints, notes: &Notes) -> Result<Table> {
    let mut tape = Tape::new(text);
    let (survey, is_wrapped) = Survey::of(&mut tape, hints)?;
    let head = survey.head(hints);
    if is_wrapped {
        notes.add(format!("reading the records in {}", quoted(&survey.holder)));
    }
    let json = Json {
        items: Items::new(tape.into_stream()?, is_wrapped),
        holder: survey.holder,
        counts_records: survey.is_in_array,
        passes_other_arrays: hints.picks_columns(),
        next_row: 1,
        keys: Arc::new(Keys::new(&head, notes)),
    };
    Ok((head, Box::new(json)))
}

struct Json {
    items: Items<Stream>,
    holder: String,
    /// Otherwise rows are numbered by their lines.
    counts_records: bool,
    passes_other_arrays: bool,
    next_row: u64,
    keys: Arc<Keys>,
}

impl Source for Json {
    fn next(&mut self, wanted: &[usize], cells: &mut Cells) -> Result<Option<Decode>> {
        let (mut text, mut ends, first_row) = (String::with_capacity(2 * PIECE), Vec::new(), self.next_row);
        while text.len() < PIECE
            && let Some(item) = self.items.next()?
        {
            if item.holder != self.holder && !item.holder.is_empty() {
                if item.is_object() {
                    let [own, other] = [&self.holder, item.holder].map(quoted);
                    ensure!(
                        self.passes_other_arrays,
                        "the JSON holds several arrays of objects, {own} and {other}; choose one by naming its columns, as with --start and --end"
                    );
                    self.keys
                        .notes
                        .add("of several arrays of objects, the first with the named columns is read");
                }
                continue;
            }
            if !item.is_object() {
                bail!(
                    "line {}: {} is not a JSON object, as a record must be; remove it",
                    item.line,
                    quoted(&decode(item.text))
                );
            }
            let row = if self.counts_records { self.next_row } else { item.line.max(first_row) };
            cells.lines.push((row - first_row) as u32);
            // Another record may share the line.
            self.next_row = row + u64::from(self.counts_records);
            text += &decode(item.text);
            ends.push(text.len());
        }
        cells.line_count = self.next_row - first_row;
        let (keys, wanted) = (self.keys.clone(), wanted.to_vec());
        Ok((!ends.is_empty()).then(|| -> Decode {
            Box::new(move |cells| {
                let records =
                    ends.iter().scan(0, |start, &end| Some(&text[std::mem::replace(start, end)..end]));
                keys.split(records, &wanted, cells);
                Ok(())
            })
        }))
    }
}

struct Keys {
    columns: HashMap<String, usize>,
    notes: Notes,
}

impl Keys {
    fn new(head: &Preview, notes: &Notes) -> Self {
        Self { columns: head.names.iter().cloned().zip(0..).collect(), notes: notes.clone() }
    }

    fn split<'a>(&self, records: impl Iterator<Item = &'a str>, wanted: &[usize], cells: &mut Cells) {
        cells.text.clear();
        let (mut values, mut path, mut has_late_keys) = (vec![""; self.columns.len()], String::new(), false);
        let mut is_wanted = vec![false; self.columns.len()];
        wanted.iter().for_each(|&column| is_wanted[column] = true);
        for (row, record) in records.enumerate() {
            let mut is_ambiguous = false;
            record::walk(record, &mut path, &mut |key, value| match self.columns.get(key) {
                Some(&column) if is_wanted[column] => {
                    is_ambiguous |= !values[column].is_empty() && values[column] != value;
                    values[column] = value;
                }
                Some(_) => {}
                None => has_late_keys |= !value.starts_with('{') && value != "null",
            });
            if is_ambiguous {
                let why = "a key stands twice in this record, with different values; remove one";
                cells.stop = Some(Stop::Broken { line: cells.lines[row], why });
                return cells.lines.truncate(row);
            }
            for &column in wanted {
                let (text, form) = record::cell(std::mem::take(&mut values[column]));
                cells.push(column, text.as_bytes(), form);
            }
        }
        if has_late_keys && wanted.len() == self.columns.len() {
            self.notes.add("keys that the first records lack are passed over, unless a flag names them");
        }
    }
}
