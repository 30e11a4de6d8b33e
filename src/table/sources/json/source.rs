//! Takes the records from their stream, a piece at a time, and turns them into cells.

use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use hashbrown::HashMap;

use super::elements::Elements;
use super::record;
use crate::stream::Stream;
use crate::table::account::{Account, Reason};
use crate::table::error::{Error, Result};
use crate::table::note::Notes;
use crate::table::place::{Numbering, RowNoun};
use crate::table::sources::{
    Cells, Decode, Hints, Preview, Projection, Source, SourceError, SourceNote, Stop,
};
use crate::text::decode;

/// A piece is full once its records have this many bytes.
const PIECE_SIZE: usize = 1 << 17;

pub struct JsonSource {
    elements: Elements<Stream>,
    /// The path of the array that is read.
    path: String,
    /// The objects of other arrays.
    account: Account,
    /// Whether the array was chosen by its columns. If not, another array of objects is an error.
    is_array_chosen: bool,
    /// Whether rows are numbered as records or by their lines.
    noun: RowNoun,
    /// The lowest number that the next row can have.
    next_number: u64,
    /// The column of each dotted key.
    columns: Arc<HashMap<String, usize>>,
    notes: Notes,
}

impl JsonSource {
    pub fn new(
        mut elements: Elements<Stream>,
        path: String,
        preview: &Preview,
        hints: &Hints,
        notes: &Notes,
    ) -> Self {
        elements.records_path = path.clone();
        Self {
            elements,
            path,
            account: Account::default(),
            is_array_chosen: hints.names_columns(),
            noun: preview.numbering.noun,
            next_number: 1,
            columns: Arc::new(preview.names.iter().cloned().zip(0..).collect()),
            notes: notes.clone(),
        }
    }

    /// Copies out the next records, and gives their lines to `cells`.
    fn fetch(&mut self, cells: &mut Cells) -> Result<RecordTexts> {
        let mut piece = RecordTexts { text: String::with_capacity(2 * PIECE_SIZE), records: Vec::new() };
        let first_number = self.next_number;
        while piece.text.len() < PIECE_SIZE
            && let Some(element) = self.elements.next()?
        {
            let is_in_other_array = element.path != self.path && !element.path.is_empty();
            if is_in_other_array {
                if !element.is_object() {
                    continue;
                }
                if !self.is_array_chosen {
                    let other = element.path.into();
                    return Err(SourceError::SeveralArrays { first: self.path.clone(), other }.into());
                }
                self.account.report(Reason::InOtherArray, 1, || Numbering::default().place(element.line));
                continue;
            }
            if !element.is_object() {
                let cause = SourceError::NotAnObject { text: decode(element.text).into_owned() };
                return Err(Error::from(cause).at(Numbering::by(RowNoun::Line).place(element.line)));
            }

            let number;
            if self.noun == RowNoun::Record {
                number = self.next_number;
                self.next_number = number + 1;
            } else {
                number = element.line.max(first_number);
                // The next record may stand on the same line.
                self.next_number = number;
            }
            cells.lines.push((number - first_number) as u32);
            piece.push(&decode(element.text));
        }
        cells.line_count = self.next_number - first_number;
        Ok(piece)
    }
}

impl Source for JsonSource {
    fn next(&mut self, projection: &Projection, cells: &mut Cells) -> Result<Option<Decode>> {
        let piece = self.fetch(cells)?;
        if piece.records.is_empty() {
            return Ok(None);
        }
        let columns = self.columns.clone();
        let projection = projection.clone();
        let notes = self.notes.clone();
        Ok(Some(Box::new(move |cells| {
            piece.fill(&columns, &projection, cells, &notes);
            Ok(())
        })))
    }

    fn account(&self) -> Account {
        let mut account = self.account.clone();
        account.add(self.elements.account.clone(), |place| place);
        account
    }
}

/// The JSON text of some records.
struct RecordTexts {
    text: String,
    records: Vec<Range<usize>>,
}

impl RecordTexts {
    fn push(&mut self, record: &str) {
        let start = self.text.len();
        self.text += record;
        self.records.push(start..self.text.len());
    }

    fn fill(
        &self,
        columns: &HashMap<String, usize>,
        projection: &Projection,
        cells: &mut Cells,
        notes: &Notes,
    ) {
        let mut is_projected = vec![false; columns.len()];
        for column in projection.all() {
            is_projected[column] = true;
        }
        // The JSON text of each column in the record in hand. It is empty until the key is met.
        let mut values = vec![""; columns.len()];
        let mut key_buffer = String::new();
        let mut has_late_keys = false;

        cells.text.clear();
        for (row, range) in self.records.iter().enumerate() {
            let mut has_conflict = false;
            record::walk(
                &self.text[range.clone()],
                &mut key_buffer,
                &mut |key, value| match columns.get(key) {
                    Some(&column) if is_projected[column] => {
                        has_conflict |= !values[column].is_empty() && values[column] != value;
                        values[column] = value;
                    }
                    Some(_) => {}
                    None => has_late_keys |= !value.starts_with('{') && value != "null",
                },
            );
            if has_conflict {
                cells.stop = Some(Stop::Broken { line: cells.lines[row], cause: SourceError::RepeatedKey });
                cells.lines.truncate(row);
                return;
            }
            for column in projection.all() {
                let (text, storage) = record::cell(take(&mut values[column]));
                cells.push(column, text.as_bytes(), storage);
            }
        }
        // Late keys are missed only by a caller that wants every column.
        if has_late_keys && !is_projected.contains(&false) {
            notes.add(SourceNote::LateKeysPassedOver);
        }
    }
}
