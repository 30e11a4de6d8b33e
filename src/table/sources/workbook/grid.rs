//! The filled cells of a sheet, and the tables among them.

use std::ops::Range;

use super::value::Spelt;
use crate::table::sources::sample::Sample;
use crate::table::sources::{Hints, Line, Storage, rows_sampled, tables};

pub struct Placed {
    /// From 1, as the sheet shows it.
    pub row: u64,
    pub column: usize,
    pub value: Spelt,
}

impl Placed {
    pub fn new((row, column): (u32, u32), value: Spelt) -> Self {
        Self { row: u64::from(row) + 1, column: column as usize, value }
    }
}

/// Rows are found by their index among those that are not blank.
pub struct Grid {
    entries: Vec<Placed>,
    rows: Vec<Range<usize>>,
    /// The columns that hold anything. A margin would make a header look as sparse as a title.
    pub used: Vec<usize>,
}

impl Grid {
    pub fn new(mut entries: Vec<Placed>) -> Self {
        if !entries.is_sorted_by_key(|entry| (entry.row, entry.column)) {
            entries.sort_by_key(|entry| (entry.row, entry.column));
        }
        let lengths = entries.chunk_by(|a, b| a.row == b.row).map(<[Placed]>::len);
        let rows = lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end)).collect();
        let used: hashbrown::HashSet<usize> = entries.iter().map(|entry| entry.column).collect();
        let mut used = Vec::from_iter(used);
        used.sort_unstable();
        Self { entries, rows, used }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn row(&self, index: usize) -> &[Placed] {
        &self.entries[self.rows[index].clone()]
    }

    pub fn number(&self, index: usize) -> u64 {
        self.row(index)[0].row
    }

    /// The index of the first row with this number or a higher one.
    pub fn index_of(&self, number: u64) -> usize {
        self.rows.partition_point(|row| self.entries[row.start].row < number)
    }

    pub fn value(&self, index: usize, column: usize) -> Option<&Spelt> {
        let row = self.row(index);
        Some(&row[row.binary_search_by_key(&column, |entry| entry.column).ok()?].value)
    }

    /// The cells of a row in the columns that are used, as far as its last, or for data as far as `reach`.
    pub fn line(&self, index: usize, reach: usize, hints: &Hints) -> Line {
        let row = self.row(index);
        let columns = self.used.iter().take_while(|&&column| column <= row[row.len() - 1].column);
        let cell = |&column| {
            self.value(index, column)
                .map_or((String::new(), Storage::Text), |value| (value.text.to_string(), value.form()))
        };
        let mut line = Line::typed(row[0].row, columns.map(cell).collect(), hints);
        if line.positions() > 0 && line.cells.len() < reach {
            line.cells.resize(reach, String::new());
        }
        line
    }

    /// As text would give them: with one blank line for each gap, and empty cells under a header.
    pub fn lines(&self, first: usize, hints: &Hints) -> impl Iterator<Item = Line> {
        let mut reach = 0;
        (first..self.height()).flat_map(move |index| {
            let line = self.line(index, reach, hints);
            reach = if line.positions() == 0 { line.cells.len() } else { reach };
            let blank =
                self.follows_a_gap(index).then(|| Line { number: line.number - 1, ..Line::default() });
            blank.into_iter().chain([line])
        })
    }

    pub fn sample(&self, first: usize, hints: &Hints) -> Sample {
        let mut sample = Sample::default();
        let most = rows_sampled(self.used.len());
        for line in self.lines(first, hints).take(most * 100) {
            sample.push(line);
            if sample.rows == most {
                break;
            }
        }
        sample
    }

    /// Where the table whose data begins at `first` ends, and the next header if there is one.
    pub fn end_of_table(&self, first: usize, names: &[String], hints: &Hints) -> (usize, Option<Line>) {
        let next_table = |index: usize| {
            let mut lines: Vec<Line> = self.lines(index, hints).take(tables::MAX_TITLES + 4).collect();
            let header = tables::next_header(&lines, names, hints)?;
            Some((index, Some(lines.swap_remove(header))))
        };
        (first..self.height())
            .filter(|&index| self.follows_a_gap(index))
            .find_map(next_table)
            .unwrap_or((self.height(), None))
    }

    fn follows_a_gap(&self, index: usize) -> bool {
        index > 0 && self.number(index - 1) + 1 < self.number(index)
    }
}
