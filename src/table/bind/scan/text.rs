//! Scans a column of text, or several that are joined.

use super::{Field, IRREGULAR, Scanned, refine};
use crate::table::axis::{Parser, Position, Step};
use crate::table::sources::{Cell, Cells, Projection, Storage};
use crate::text::trimmed;

pub struct TextColumn<'a, T> {
    pub cells: &'a Cells,
    pub field: &'a Field,
    pub parser: Parser<'a>,
    /// This reads a cell in any spelling, given whether it is typed.
    pub tolerant: T,
}

impl<T: Fn(&mut Parser, &str, bool) -> Option<Position>> TextColumn<'_, T> {
    /// Tries `quick` on each cell, and then the tolerant reader.
    #[inline(never)]
    pub fn scan(self, out: &mut Vec<i64>, mut quick: impl FnMut(&[u8], &Cell) -> Option<Scanned>) -> Step {
        let joined;
        let (text, column) = if let Some(column) = self.field.single() {
            (&self.cells.text[..], &self.cells.columns[column].cells)
        } else {
            joined = join(self.cells, self.field);
            (&joined.text[..], &joined.columns[0].cells)
        };
        out.resize(column.len(), IRREGULAR);

        let mut step = Step::Day;
        let mut done = 0;
        loop {
            // The inner loop has no calls: it goes on for as long as the values are quick and share a step.
            let mut on_another_step = None;
            for (units, cell) in out[done..].iter_mut().zip(&column[done..]) {
                match quick(text, cell) {
                    Some(value) if value.step == step => *units = value.units,
                    other => {
                        on_another_step = other;
                        break;
                    }
                }
                done += 1;
            }
            let Some(cell) = column.get(done) else { return step };
            if let Some(value) = on_another_step.or_else(|| self.read_slowly(text, cell)) {
                step = append(value, &mut out[..=done], step);
            }
            done += 1;
        }
    }

    /// A value that shows something new about the conventions is left to the reader of whole rows.
    fn read_slowly(&self, text: &[u8], cell: &Cell) -> Option<Scanned> {
        let mut parser = self.parser;
        let position =
            (self.tolerant)(&mut parser, &trimmed(&text[cell.bytes()]), cell.storage == Storage::Typed)?;
        if parser.conventions != self.parser.conventions {
            return None;
        }
        Some(Scanned { units: position.units.try_into().ok()?, step: position.step })
    }
}

/// Makes a value the last of a column on `step`, and returns the finer of their steps, which both are
/// then on.
#[inline(never)]
fn append(value: Scanned, column: &mut [i64], step: Step) -> Step {
    let (earlier, last) = column.split_at_mut(column.len() - 1);
    last[0] = value.units;
    refine(last, value.step, step);
    refine(earlier, step, value.step);
    step.max(value.step)
}

/// The cells of a field as one column. Where a part is empty, so is the whole.
fn join(cells: &Cells, field: &Field) -> Cells {
    let mut joined = Cells::default();
    joined.reset(&Projection::first_column());
    let mut text = Vec::new();
    let mut buffer = Vec::new();
    for row in 0..cells.rows() {
        text.clear();
        let mut storage = Storage::Text;
        for column in field.columns() {
            if !text.is_empty() {
                text.push(b' ');
            }
            let length_before = text.len();
            append_trimmed(cells.bytes(column, row, &mut buffer), &mut text);
            if text.len() == length_before {
                text.clear();
                break;
            }
            if cells.storage(column, row) == Storage::Typed {
                storage = Storage::Typed;
            }
        }
        joined.push(0, &text, storage);
    }
    joined.seal();
    joined
}

#[inline]
fn append_trimmed(cell: &[u8], text: &mut Vec<u8>) {
    if cell.first().is_some_and(u8::is_ascii_graphic) && cell.last().is_some_and(u8::is_ascii_graphic) {
        text.extend_from_slice(cell);
    } else {
        text.extend_from_slice(trimmed(cell).as_bytes());
    }
}
