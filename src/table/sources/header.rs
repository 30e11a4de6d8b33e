//! Tells the header from the titles above it and the data below it, in text and in sheets.

use super::sample::{Line, Sample};
use super::{Hints, Preview, names, tables};
use crate::text::{quoted, starts_with_number};

/// The top of a table, with indexes into the lines of its sample.
pub struct Top<'a> {
    lines: &'a [Line],
    width: usize,
    hints: &'a Hints,
    /// Whether spaces separate, so that a title falls into cells as well.
    is_aligned: bool,
    header: Option<usize>,
    pub first_data: usize,
}

impl<'a> Top<'a> {
    pub fn find(sample: &'a Sample, is_aligned: bool, hints: &'a Hints) -> Self {
        let lines = &sample.lines[..];
        let top = Self { lines, width: sample.width(), hints, is_aligned, header: None, first_data: 0 };
        let header = top.with_the_names().or_else(|| top.first_that_names_columns());
        let is_first_data = |&index: &usize| {
            let line = &lines[index];
            top.counts(index) && (hints.is_bed || line.positions() > 0 || !top.is_title(index))
        };
        let first_data = match header {
            Some(header) => header + 1 + lines[header + 1..].iter().take_while(|line| line.is_rule()).count(),
            None => (0..lines.len()).find(is_first_data).unwrap_or(lines.len()),
        };
        Self { header, first_data, ..top }
    }

    /// Rows are called `row_noun`. `next_line` follows the sample.
    pub fn head(&self, row_noun: &str, next_line: u64) -> Preview {
        let names = self.header.map_or_else(Vec::new, |header| self.lines[header].cells.clone());
        let width = if names.is_empty() { self.width } else { names.len() };
        let below = &self.lines[self.first_data..];
        let own = &below[..tables::next_header(below, &names, self.hints).unwrap_or(below.len())];
        let is_row = |line: &&Line| {
            line.filled() > 0 && (!line.marked || line.cells.len() == width && !self.hints.is_bed)
        };
        Preview {
            sample: own.iter().filter(is_row).cloned().collect(),
            names,
            width,
            row_noun: row_noun.into(),
            header_line: self.header.map(|header| self.lines[header].number),
            first_line: below.first().map_or(next_line, |line| line.number),
            follows_a_table: self.above().iter().filter(|line| line.is_data()).any(|line| {
                self.above().iter().any(|header| {
                    header.number + 1 == line.number && tables::is_header(header, &[], self.hints)
                })
            }),
            ..Preview::default()
        }
    }

    /// The header of each table in the sample, or its first row if it has none.
    pub fn tables(&self) -> Vec<&'a Line> {
        let first = self.header.unwrap_or(self.first_data);
        let next = |&above: &usize| {
            Some(
                above
                    + 1
                    + tables::next_header(
                        self.lines.get(above + 1..)?,
                        &self.lines[above].cells,
                        self.hints,
                    )?,
            )
        };
        std::iter::successors(Some(first), next).filter_map(|index| self.lines.get(index)).collect()
    }

    /// On lines that are not read as data, where that may be a surprise.
    pub fn notes(&self, head: &Preview) -> impl Iterator<Item = String> {
        let noun = &head.row_noun;
        let title = self.above().iter().rfind(|line| line.filled() > 0 && !line.marked && !line.is_rule());
        let title = title.filter(|_| !head.follows_a_table);
        let title = title.map(|line| format!("the text down to {noun} {} is read as a title", line.number));
        let odd_name = head.names.iter().find(|name| starts_with_number(name)).map(|name| {
            let line = self.lines[self.above().len()].number;
            format!("{noun} {line} is read as the header, although {} starts with a digit", quoted(name))
        });
        title.into_iter().chain(odd_name)
    }

    fn above(&self) -> &'a [Line] {
        &self.lines[..self.header.unwrap_or(self.first_data)]
    }

    /// The first row with the names asked for, unless their columns hold data above it.
    fn with_the_names(&self) -> Option<usize> {
        let names_in = |index: usize| {
            let line = &self.lines[index];
            let columns = named_in(&line.cells, self.hints)?;
            let is_data =
                |line: &Line| line.is_data() && columns.iter().all(|&column| line.look(column).is_some());
            let below = self.lines[index + 1..].iter().find(|line| line.filled() > 0 && !line.is_rule());
            // A title or a comment can mention the names too, but does not head the data.
            let is_bare = !line.marked && line.positions() == 0 && !self.is_aligned;
            let heads_data =
                line.cells.len() == self.width && below.is_none_or(|below| below.positions() > 0);
            ((is_bare || heads_data) && !self.lines[..index].iter().any(is_data)).then_some(index)
        };
        (0..self.lines.len()).find_map(names_in)
    }

    /// The first row with no position that is no title, unless there is data above it.
    fn first_that_names_columns(&self) -> Option<usize> {
        let rows = || (0..self.lines.len()).filter(|&index| self.counts(index));
        let has_names =
            |&index: &usize| self.lines[index].positions() == 0 && !self.lines[index].is_placeholders();
        if self.hints.is_bed {
            return rows().next().filter(has_names).filter(|&index| self.lines[index].filled() == self.width);
        }
        rows().find(|&index| !self.is_title(index)).filter(has_names).or_else(|| {
            // A blank row does not make a title of the only row that could be the header.
            let last = rows().take_while(has_names).last()?;
            (self.lines[last].cells.len() == self.width && 2 * self.lines[last].filled() >= self.width)
                .then_some(last)
        })
    }

    /// Whether a line is more than a blank, a rule or a comment.
    fn counts(&self, index: usize) -> bool {
        let line = &self.lines[index];
        let is_row =
            || line.cells.len() == self.width && line.positions() > 0 && !line.cells[0].starts_with("# ");
        let headless =
            || self.lines[index..].iter().find(|line| !line.marked).is_none_or(|next| next.positions() > 0);
        line.filled() > 0 && !line.is_rule() && (!line.marked || !self.hints.is_bed && is_row() && headless())
    }

    fn is_title(&self, index: usize) -> bool {
        let line = &self.lines[index];
        let mut below = self.lines[index + 1..].iter().filter(|line| !line.marked && !line.is_rule());
        let above_blank = below.clone().next().is_some_and(|next| next.filled() == 0);
        let next = below.find(|line| line.filled() > 0);
        let above_fuller_names =
            next.is_some_and(|next| next.positions() == 0 && next.filled() > line.filled());
        if line.positions() > 0 {
            // `Exported,2024-03-01` holds fewer positions than the rows under the header after it.
            let names = next.is_some_and(|next| next.positions() == 0) && (above_blank || above_fuller_names);
            return names
                && below
                    .filter(|line| line.is_data())
                    .take(20)
                    .any(|data| data.positions() > line.positions());
        }
        let misfit = line.cells.len() != self.width && (self.is_aligned || line.cells.len() == 1);
        next.is_some()
            && (above_blank || above_fuller_names || misfit || 2 * line.filled() < self.width)
            && !line.is_placeholders()
    }
}

/// If a row holds every name asked for, or a common pair of names for spans: the columns of positions.
fn named_in(cells: &[String], hints: &Hints) -> Option<Vec<usize>> {
    let (positions, others) = (columns_of(cells, &hints.positions)?, columns_of(cells, &hints.others)?);
    if positions.is_empty() && hints.is_pair {
        let pair = names::pairs(cells, &names::COMMON_PAIRS).first().map(|&(start, end)| vec![start, end]);
        return pair;
    }
    (positions.len() + others.len() > 0).then_some(positions)
}

/// The columns of those asked for by name, if all are there.
pub fn columns_of(cells: &[String], asked: &[String]) -> Option<Vec<usize>> {
    let parts = asked.iter().flat_map(|asked| names::parts(cells, asked));
    let by_name = parts.filter(|part| names::as_number(part).is_none());
    by_name.map(|name| names::called(cells, name).first().copied()).collect()
}
