//! The first rows of a table, with what each cell looks like.

use super::split::{Dialect, Row, Unsplit};
use crate::axis::{Family, Notation};
use crate::input::text::{decode, is_blank};

/// Past this many lines, only the last of a stretch of blanks or comments is kept.
const MAX_LINES: usize = 2000;

/// The start of the input.
#[derive(Clone, Copy)]
pub struct Head<'a> {
    pub text: &'a [u8],
    pub is_whole: bool,
}

pub struct Line {
    /// The bytes and the lines before it.
    pub offset: usize,
    pub lines_before: u64,
    pub cells: Vec<String>,
    pub families: Vec<Option<Family>>,
    /// Whether it starts as a comment does.
    pub marked: bool,
}

impl Line {
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub fn positions(&self) -> usize {
        self.families.iter().flatten().count()
    }

    pub fn is_data(&self) -> bool {
        !self.marked && self.positions() > 0
    }

    /// A blank row, or a comment that could not be data.
    fn is_void(&self) -> bool {
        self.filled() == 0 || self.marked && self.positions() == 0
    }

    /// A line drawn under a header, as by Markdown or a database's shell.
    pub fn is_rule(&self) -> bool {
        let text = self.cells.concat();
        text.chars().all(|c| "-=+|: ".contains(c)) && (text.contains("---") || text.contains("==="))
    }
}

pub struct Sample {
    pub lines: Vec<Line>,
    /// Where the first row that was not taken begins, as in `Line`.
    pub end: (usize, u64),
    /// Why that row could not be taken, if it could not.
    pub stop: Option<Unsplit>,
}

impl Sample {
    /// Takes rows until `wanted` of them hold a position.
    pub fn take(head: Head, dialect: Dialect, notation: &Notation, mut wanted: usize) -> Self {
        let mut sample = Self { lines: Vec::new(), end: (0, 0), stop: None };
        let mut row = Row::default();
        while wanted > 0 && sample.end.0 < head.text.len() {
            let (offset, lines_before) = sample.end;
            sample.stop = row.split(&head.text[offset..], dialect, head.is_whole).err();
            if sample.stop.is_some() {
                break;
            }
            let cells: Vec<String> =
                row.cells().map(|cell| decode(cell).trim_matches(is_blank).to_owned()).collect();
            let families = cells.iter().map(|cell| notation.family_of(cell)).collect();
            let line = Line { offset, lines_before, cells, families, marked: row.marked };
            wanted -= usize::from(line.is_data());
            if sample.lines.len() > MAX_LINES {
                sample.lines.pop_if(|last| last.is_void() && line.is_void() && last.marked == line.marked);
            }
            sample.lines.push(line);
            sample.end = (offset + row.length, lines_before + row.lines);
        }
        sample
    }

    pub fn data(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.is_data())
    }

    /// The usual number of cells in a row of data.
    pub fn width(&self) -> usize {
        let holding_positions = self.lines.iter().filter(|line| line.positions() > 0);
        commonest(self.data().map(|line| line.cells.len()))
            .or_else(|| commonest(holding_positions.map(|line| line.cells.len())))
            .or_else(|| self.lines.iter().filter(|line| !line.marked).map(|line| line.cells.len()).max())
            .unwrap_or(1)
    }
}

/// The value that occurs most often; of several, the first.
pub fn commonest<T: PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(seen, _)| *seen == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    counts.into_iter().rev().max_by_key(|(_, count)| *count).map(|(value, _)| value)
}
