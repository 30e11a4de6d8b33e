//! A route that runs along a table's only row is read as a column.

use anyhow::Result;

use super::sample::ROWS_SAMPLED;
use super::{Cells, Decode, Hints, Line, Preview, Source, Table};
use crate::table::axis::ValueType;

/// The row as a table, if the head is all that there is and holds such a route.
pub fn open(head: &mut Preview, hints: &Hints) -> Option<Table> {
    let is_free = hints.is_single && !hints.picks_columns() && head.names.is_empty();
    let ([line], true) = (&mut head.sample[..], is_free) else { return None };
    // A list as a program prints it.
    if let [first, .., last] = &mut line.cells[..]
        && first.starts_with('[')
        && last.ends_with(']')
    {
        (_, _) = (first.remove(0), last.pop());
        *line = Line::new(line.number, std::mem::take(&mut line.cells), &hints.spelling);
    }
    (line.types.iter().filter(|&&look| look == Some(ValueType::Number)).count() > 1).then_some(())?;
    let line = head.sample.pop()?;
    let alone = |column: usize| Line {
        cells: vec![line.cells[column].clone()],
        types: vec![line.look(column)],
        forms: vec![line.form(column)],
        ..Line::default()
    };
    let head = Preview {
        width: 1,
        sample: filled(&line).take(ROWS_SAMPLED).map(alone).collect(),
        row_noun: format!("{} {}, column", head.row_noun, line.number),
        first_line: 1,
        doubts_points: head.doubts_points,
        is_lone_row: true,
        ..Preview::default()
    };
    Some((head, Box::new(LoneRow(Some(line)))))
}

fn filled(line: &Line) -> impl Iterator<Item = usize> {
    (0..line.cells.len()).filter(|&column| !line.cells[column].is_empty())
}

struct LoneRow(Option<Line>);

impl Source for LoneRow {
    fn next(&mut self, _: &[usize], _: &mut Cells) -> Result<Option<Decode>> {
        let Some(line) = self.0.take() else { return Ok(None) };
        Ok(Some(Box::new(move |cells| {
            cells.text.clear();
            for column in filled(&line) {
                cells.lines.push(column as u32);
                cells.push(0, line.cells[column].as_bytes(), line.form(column));
            }
            Ok(())
        })))
    }
}
