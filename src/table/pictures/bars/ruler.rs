//! Spreads whole numbers evenly over columns.

use super::Canvas;
use crate::table::axis::{Axis, Tick};
use crate::table::count::Ends;

pub struct Ruler {
    pub first: i128,
    pub length: i128,
    pub columns: usize,
}

impl Ruler {
    pub fn column_of(&self, number: i128) -> usize {
        ((number - self.first) * self.columns as i128 / self.length) as usize
    }

    /// The first number that lies to the right of a column.
    pub fn after(&self, column: usize) -> i128 {
        self.first + ((column as u128 + 1) * self.length as u128).div_ceil(self.columns as u128) as i128
    }

    /// Labels round numbers: at their middles if ends are included, and else at their edges.
    pub fn ticks(&self, axis: &Axis, ends: Ends, canvas: Canvas) -> Vec<(usize, String)> {
        let middle = i128::from(ends == Ends::Included);
        let place = |Tick { position, label }| {
            let column = (2 * (position - self.first) + middle) * self.columns as i128 / (2 * self.length);
            ((column as usize).min(self.columns - 1), label)
        };
        let room = self.columns / canvas.columns_per_character;
        axis.ticks(self.first..=self.first + self.length - middle, room).into_iter().map(place).collect()
    }
}
