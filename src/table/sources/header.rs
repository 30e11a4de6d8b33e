//! Tells the header from the titles above it and the data below it, in text and in sheets.
//!
//! ```text
//! # exported by the front desk      a comment
//! Bookings in March                 a title
//!                                   a blank row
//! room  start  end                  the header
//! ----  -----  -----                a rule
//! A     09:00  10:30                the first row of data
//! ```

use super::sample::Sample;
use super::{Hints, SampleRow, names};

/// A row with a position is compared with this many rows of data, to tell whether it is a title.
const DATA_ROWS_COMPARED: usize = 20;

/// How the rows of a sample were divided into cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Division {
    /// At a separator such as a comma, or by the columns of a sheet.
    Exact,
    /// At spaces, so that a title falls into several cells too.
    AtSpaces,
}

/// Finds rows of a sample, and gives their indexes in it.
pub struct HeaderSearch<'a> {
    rows: &'a [SampleRow],
    /// The usual number of cells in a row of data.
    width: usize,
    division: Division,
    hints: &'a Hints,
}

impl<'a> HeaderSearch<'a> {
    pub fn new(sample: &'a Sample, division: Division, hints: &'a Hints) -> Self {
        Self { rows: &sample.rows, width: sample.width(), division, hints }
    }

    /// Finds the header by the names that are expected in it, or else by its shape.
    pub fn header(&self) -> Option<usize> {
        let by_names = (0..self.rows.len()).find(|&index| self.is_header_by_names(index));
        by_names.or_else(|| self.header_by_shape())
    }

    /// Finds the first row of data. If the sample has none, it gives the sample's length.
    pub fn first_data(&self, header: Option<usize>) -> usize {
        if let Some(header) = header {
            let rules = self.rows[header + 1..].iter().take_while(|row| row.is_rule()).count();
            return header + 1 + rules;
        }
        for index in self.content_rows() {
            if !self.hints.syntax.has_titles || self.rows[index].has_position() || !self.is_title(index) {
                return index;
            }
        }
        self.rows.len()
    }

    fn is_header_by_names(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let Some(position_columns) = self.expected_columns(&row.cells) else { return false };

        // A title or a comment can mention the names too. A row that might be one has to head the data.
        let might_be_prose =
            row.looks_like_comment || row.has_position() || self.division == Division::AtSpaces;
        if might_be_prose && !self.heads_data(index) {
            return false;
        }
        let has_data_above = self.rows[..index].iter().any(|above| {
            above.is_data() && position_columns.iter().all(|&column| above.value_type(column).is_some())
        });
        !has_data_above
    }

    /// The columns of the positions, if the cells hold all the expected names. Those are the names that
    /// were asked for and, if a pair is expected but not named, a common pair such as `start` and `end`.
    fn expected_columns(&self, cells: &[String]) -> Option<Vec<usize>> {
        let positions = names::find_all(cells, &self.hints.position_columns)?;
        let others = names::find_all(cells, &self.hints.other_columns)?;
        if positions.is_empty() && self.hints.expects_pair {
            let &(start, end) = names::pairs(cells, &names::COMMON_PAIRS).first()?;
            return Some(vec![start, end]);
        }
        if positions.is_empty() && others.is_empty() {
            return None;
        }
        Some(positions)
    }

    /// Whether a row is as wide as the data, and names some position of the row that comes next.
    fn heads_data(&self, index: usize) -> bool {
        let next = self.rows[index + 1..].iter().find(|row| !row.is_blank() && !row.is_rule());
        let row = &self.rows[index];
        if row.width() != self.width {
            return false;
        }
        let Some(next) = next else { return self.hints.syntax.has_titles || !row.has_position() };
        // A row of data may hold the names by chance, but then it has its positions where the next row does.
        (0..next.width()).any(|column| next.value_type(column).is_some() && row.value_type(column).is_none())
    }

    /// The first row below the titles is the header, if it could be one.
    fn header_by_shape(&self) -> Option<usize> {
        if !self.hints.syntax.has_titles {
            let first = self.content_rows().next()?;
            let is_full = self.rows[first].filled_count() == self.width;
            return if is_full && self.could_be_header(first) { Some(first) } else { None };
        }
        if let Some(first) = self.content_rows().find(|&index| !self.is_title(index))
            && self.could_be_header(first)
        {
            return Some(first);
        }
        // A header with a blank row below it passes for a title. So the last title is the header, if it
        // has the shape of one.
        let last = self.content_rows().take_while(|&index| self.could_be_header(index)).last()?;
        let row = &self.rows[last];
        if row.width() == self.width && !self.is_mostly_empty(row) { Some(last) } else { None }
    }

    fn could_be_header(&self, index: usize) -> bool {
        let row = &self.rows[index];
        !row.has_position() && !row.is_all_placeholders()
    }

    fn is_mostly_empty(&self, row: &SampleRow) -> bool {
        2 * row.filled_count() < self.width
    }

    /// The rows that are not blank, rules or comments.
    fn content_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|&index| {
            let row = &self.rows[index];
            !row.is_blank() && !row.is_rule() && !self.is_comment(index)
        })
    }

    /// A row such as `#1,5,9` is no comment if it has the shape of the data, and no header comes after it.
    fn is_comment(&self, index: usize) -> bool {
        let row = &self.rows[index];
        if !row.looks_like_comment {
            return false;
        }
        let has_shape_of_data =
            row.width() == self.width && row.has_position() && !row.cells[0].starts_with("# ");
        if !self.hints.syntax.data_may_look_like_comments || !has_shape_of_data {
            return true;
        }
        let next = self.rows[index..].iter().find(|row| !row.looks_like_comment);
        next.is_some_and(|next| !next.has_position())
    }

    fn is_title(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let mut below = self.rows[index + 1..].iter().filter(|row| !row.looks_like_comment && !row.is_rule());
        let is_above_blank = below.clone().next().is_some_and(SampleRow::is_blank);
        let Some(next) = below.find(|row| !row.is_blank()) else { return false };
        let is_above_fuller_header = !next.has_position() && next.filled_count() > row.filled_count();
        let stands_apart = is_above_blank || is_above_fuller_header;

        if row.has_position() {
            // A title such as `Exported,2024-03-01` has a header below it, and then rows with more positions.
            let mut data = below.filter(|row| row.is_data()).take(DATA_ROWS_COMPARED);
            return stands_apart
                && !next.has_position()
                && data.any(|data| data.position_count() > row.position_count());
        }
        if row.is_all_placeholders() {
            return false;
        }
        let has_shape_of_prose =
            row.width() != self.width && (self.division == Division::AtSpaces || row.width() == 1);
        stands_apart || has_shape_of_prose || self.is_mostly_empty(row)
    }
}
