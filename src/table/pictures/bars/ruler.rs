//! Spreads a range of whole numbers evenly over columns.

use super::{ColumnLabel, Space};
use crate::table::axis::{Axis, Tick};
use crate::table::count::Ends;

pub struct Ruler {
    pub first: i128,
    /// How many numbers there are.
    pub length: i128,
    pub columns: usize,
}

impl Ruler {
    /// The number just past the last.
    pub fn end(&self) -> i128 {
        self.first + self.length
    }

    /// The column in which a number begins.
    pub fn column_of(&self, number: i128) -> usize {
        ((number - self.first) * self.columns as i128 / self.length) as usize
    }

    /// The first number that begins to the right of a column.
    pub fn first_after(&self, column: usize) -> i128 {
        let numbers_before = ((column as u128 + 1) * self.length as u128).div_ceil(self.columns as u128);
        self.first + numbers_before as i128
    }

    /// Labels round numbers. If ends are included, a number is a stretch, and is labelled at its middle.
    /// If not, it is an edge between stretches, so the right edge of the ruler can have a label too.
    pub fn labels(&self, axis: &Axis, ends: Ends, space: Space) -> Vec<ColumnLabel> {
        let last = match ends {
            Ends::Included => self.end() - 1,
            Ends::Excluded => self.end(),
        };
        let room = self.columns / space.columns_per_character;
        let mut labels = Vec::new();
        for Tick { position, label } in axis.ticks(self.first..=last, room) {
            let column = match ends {
                Ends::Included => self.column_of_middle(position),
                Ends::Excluded => self.column_of(position),
            };
            labels.push(ColumnLabel { column: column.min(self.columns - 1), text: label });
        }
        labels
    }

    fn column_of_middle(&self, number: i128) -> usize {
        let halves = 2 * (number - self.first) + 1;
        (halves * self.columns as i128 / (2 * self.length)) as usize
    }
}
