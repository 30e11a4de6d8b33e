//! One table of a sheet, as a source.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use hashbrown::HashSet;

use super::grid::Grid;
use super::value::Nature;
use crate::table::note::Notes;
use crate::table::sources::header::Top;
use crate::table::sources::{
    Cells, Decode, Hints, Line, Preview, Source, Stop, Storage, Table, check_width, lone_row, rows_sampled,
    several_tables,
};

const ROWS_IN_PIECE: usize = 4096;
const UNCOMPUTED: &str =
    "a formula has no saved value; open the workbook in a spreadsheet program, and save it";

/// The first table that has the columns asked for.
pub fn open(grid: Grid, row_noun: &str, hints: &Hints, notes: &Notes) -> Result<Table> {
    check_width(grid.used.last().map_or(0, |last| last + 1))?;
    let (mut first, mut passed) = (0, Vec::new());
    loop {
        let sample = grid.sample(first, hints);
        let top = Top::find(&sample, false, hints);
        let mut head = top.head(row_noun, sample.lines.last().map_or(1, |last| last.number + 1));
        let tables: Vec<_> = top.tables().iter().map(|line| (line.number, &line.cells[..])).collect();
        if tables.len() > 1 && !hints.picks_columns() {
            return Err(several_tables(&head, &tables, hints));
        }
        head.follows_a_table |= !passed.is_empty();
        let start = grid.index_of(head.first_line);
        let (end, next_header) = grid.end_of_table(start, &head.names, hints);
        let is_met = hints.is_met_by(&head.names);
        passed.push((head.top_line(), head.names.clone()));
        match next_header {
            Some(header) if !is_met => first = grid.index_of(header.number),
            None if !is_met && passed.len() > 1 => {
                let tables: Vec<_> = passed.iter().map(|(row, names)| (*row, &names[..])).collect();
                return Err(several_tables(&head, &tables, hints));
            }
            _ => {
                top.notes(&head).for_each(|note| notes.add(note));
                return Ok(Rows::new(grid, start..end, next_header, hints).into_table(head, hints));
            }
        }
    }
}

struct Rows {
    grid: Grid,
    own: Range<usize>,
    /// The columns in which a midnight is a moment, since other cells have a time of day.
    timed: HashSet<usize>,
    next_header: Option<Line>,
    /// The word that makes the last row look like a sum.
    total: Option<String>,
}

impl Rows {
    fn new(grid: Grid, own: Range<usize>, next_header: Option<Line>, hints: &Hints) -> Self {
        let entries = own.clone().flat_map(|index| grid.row(index));
        let timed =
            entries.filter(|entry| entry.value.nature == Nature::Moment).map(|entry| entry.column).collect();
        let total = own.clone().last().and_then(|last| grid.line(last, 0, hints).total());
        Self { grid, own, timed, next_header, total }
    }

    /// `head` was found among the columns that are used. Now they get their numbers in the sheet.
    fn into_table(self, mut head: Preview, hints: &Hints) -> Table {
        let grid = &self.grid;
        let filled = head.sample.iter().map(|line| line.cells.len()).filter(|_| head.names.is_empty()).max();
        head.width = grid.used[filled.unwrap_or(head.width).clamp(1, grid.used.len()) - 1] + 1;
        let row = |number: u64| (0..head.width).map(move |column| (grid.index_of(number), column));
        let cell = |(index, column)| {
            let (parts, form) = self.cell(index, column);
            (parts.concat(), form)
        };
        head.names = head.header_line.into_iter().flat_map(row).map(|place| cell(place).0).collect();
        head.sample.truncate(rows_sampled(head.width));
        head.sample = head
            .sample
            .iter()
            .map(|line| Line::typed(line.number, row(line.number).map(cell).collect(), hints))
            .collect();
        let lone = (self.own.len() == 1).then(|| lone_row::open(&mut head, hints));
        let sheet = Sheet {
            next: self.own.start,
            next_number: head.first_line,
            names: head.names.clone().into(),
            rows: Arc::new(self),
        };
        lone.flatten().unwrap_or((head, Box::new(sheet)))
    }

    /// Its text comes in two parts.
    fn cell(&self, index: usize, column: usize) -> ([&str; 2], Storage) {
        let Some(value) = self.grid.value(index, column) else { return (["", ""], Storage::Text) };
        let is_moment = value.nature == Nature::Midnight && self.timed.contains(&column);
        ([&value.text, if is_moment { "T00:00:00" } else { "" }], value.form())
    }

    fn fill(
        &self,
        piece: Range<usize>,
        first_number: u64,
        names: &[String],
        wanted: &[usize],
        cells: &mut Cells,
    ) {
        let line = |number: u64| (number - first_number) as u32;
        cells.text.clear();
        for index in piece.clone().filter(|&index| !self.repeats(index, names)) {
            let own_line = line(self.grid.number(index));
            let mut values = wanted.iter().filter_map(|&column| self.grid.value(index, column));
            if values.any(|value| value.nature == Nature::Uncomputed) {
                cells.stop = Some(Stop::Broken { line: own_line, why: UNCOMPUTED });
                return;
            }
            cells.lines.push(own_line);
            for &column in wanted {
                let (parts, form) = self.cell(index, column);
                cells.push(column, parts.concat().as_bytes(), form);
            }
        }
        if piece.end == self.own.end {
            cells.total = cells.lines.last().copied().zip(self.total.clone());
            let stop = |header: &Line| Stop::NextTable {
                line: line(header.number),
                offset: 0,
                names: header.cells.clone(),
            };
            cells.stop = self.next_header.as_ref().map(stop);
        }
    }

    fn repeats(&self, index: usize, names: &[String]) -> bool {
        let is_same =
            |(column, name): (usize, &String)| self.cell(index, column).0[0].eq_ignore_ascii_case(name);
        !names.is_empty() && names.iter().enumerate().all(is_same)
    }
}

struct Sheet {
    rows: Arc<Rows>,
    names: Arc<[String]>,
    /// The index of the next piece's first row, and the number that its lines count from.
    next: usize,
    next_number: u64,
}

impl Source for Sheet {
    fn next(&mut self, wanted: &[usize], cells: &mut Cells) -> Result<Option<Decode>> {
        let (rows, names, wanted) = (self.rows.clone(), self.names.clone(), wanted.to_vec());
        if self.next > rows.own.end {
            return Ok(None);
        }
        let (piece, first_number) =
            (self.next..rows.own.end.min(self.next + ROWS_IN_PIECE), self.next_number);
        self.next = piece.end + usize::from(piece.end == rows.own.end);
        self.next_number = piece.clone().last().map_or(first_number, |last| rows.grid.number(last) + 1);
        cells.line_count = self.next_number - first_number;
        Ok(Some(Box::new(move |cells| {
            rows.fill(piece, first_number, &names, &wanted, cells);
            Ok(())
        })))
    }
}
