//! Tells the header from the titles above it and the data below it.

use super::Request;
use super::columns::named_in;
use super::sample::{Line, Sample};
use super::split::Dialect;

/// Indexes into the lines of a sample.
pub struct Top {
    pub header: Option<usize>,
    pub first_data: usize,
}

pub fn find(sample: &Sample, dialect: Dialect, request: &Request) -> Top {
    let table = Table { lines: &sample.lines, width: sample.width(), dialect };
    let header = table.with_the_names(request).or_else(|| table.first_that_names_columns());
    let first_data = match header {
        Some(header) => {
            header + 1 + table.lines[header + 1..].iter().take_while(|line| line.is_rule()).count()
        }
        None => (0..table.lines.len())
            .find(|&index| {
                table.counts(index) && (table.lines[index].positions() > 0 || !table.is_title(index))
            })
            .unwrap_or(table.lines.len()),
    };
    Top { header, first_data }
}

struct Table<'a> {
    lines: &'a [Line],
    width: usize,
    dialect: Dialect,
}

impl Table<'_> {
    /// The first row with the names asked for, unless their columns hold data above it.
    fn with_the_names(&self, request: &Request) -> Option<usize> {
        let names_in = |index: usize| {
            let line = &self.lines[index];
            let columns = named_in(&line.cells, request)?;
            let is_data = |line: &Line| {
                line.is_data() && columns.iter().all(|&c| matches!(line.families.get(c), Some(Some(_))))
            };
            let below = self.lines[index + 1..].iter().find(|line| line.filled() > 0 && !line.is_rule());
            // A title or a comment can mention the names too, but does not head the data.
            let is_plain = !line.marked && line.positions() == 0 && !self.dialect.separator.is_aligned();
            let heads_data =
                line.cells.len() == self.width && below.is_none_or(|below| below.positions() > 0);
            ((is_plain || heads_data) && !self.lines[..index].iter().any(is_data)).then_some(index)
        };
        (0..self.lines.len()).find_map(names_in)
    }

    /// The first row with no position that is no title, unless there is data above it.
    fn first_that_names_columns(&self) -> Option<usize> {
        let rows = || (0..self.lines.len()).filter(|&index| self.counts(index));
        let without_position = |&index: &usize| self.lines[index].positions() == 0;
        let header = rows().find(|&index| !self.is_title(index));
        header.filter(without_position).or_else(|| {
            // A blank row does not make a title of the only row that could be the header.
            let last = rows().take_while(without_position).last()?;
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
        line.filled() > 0 && !line.is_rule() && (!line.marked || !self.dialect.bed && is_row() && headless())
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
                && below.find(|line| line.is_data()).is_some_and(|data| data.positions() > line.positions());
        }
        let misfit =
            line.cells.len() != self.width && (self.dialect.separator.is_aligned() || line.cells.len() == 1);
        next.is_some() && (above_blank || above_fuller_names || misfit || 2 * line.filled() < self.width)
    }
}
