//! A row of BED12 is a feature made of blocks, such as a read and its exons.

use super::span::Span;
use super::{Batch, Cells, Fault, Field, Layout, Leg, Row, Scanner};
use crate::table::axis::{Position, Step};
use crate::table::bind::Flaw;
use crate::table::count::Ending;
use crate::table::sources::Storage;

/// The number of blocks, their sizes, and their distances from the feature's start.
const COLUMNS: [usize; 3] = [9, 10, 11];

/// BED's features, whole or by their blocks.
pub struct Feature {
    pub whole: Span,
    /// Whether the first rows have the columns of blocks.
    pub has_blocks: bool,
}

impl Layout for Feature {
    fn positions(&self) -> Vec<&Field> {
        self.whole.positions()
    }

    fn other_columns(&self) -> Vec<usize> {
        if self.has_blocks || self.whole.request.splits_blocks { COLUMNS.into() } else { Vec::new() }
    }

    fn read(&self, row: &mut Row, legs: &mut Vec<Leg>) -> Result<(), Fault> {
        self.whole.read(row, legs)?;
        let is_split =
            self.whole.request.splits_blocks && row.cells.get(COLUMNS[0], row.index).1 != Storage::Missing;
        let Some(feature) = legs.pop_if(|_| is_split) else { return Ok(()) };
        let list = |column: usize| {
            let text = row.text(&Field::of(column))?.0;
            let numbers =
                text.trim_end_matches(',').split(',').map(|number| number.parse::<u64>().map(i128::from));
            numbers.collect::<Result<Vec<_>, _>>().map_err(|_| row.fault(&Field::of(column), Flaw::Blocks))
        };
        let (count, sizes, offsets) = (list(COLUMNS[0])?, list(COLUMNS[1])?, list(COLUMNS[2])?);
        let at = |offset: i128| Position { units: feature.start.units + offset, step: Step::WHOLE };
        let blocks = offsets
            .iter()
            .zip(&sizes)
            .map(|(&offset, size)| Leg::new(at(offset), at(offset + size), Ending::Excluded));
        let fits = count == [sizes.len() as i128]
            && sizes.len() == offsets.len()
            && [feature.start.step, feature.end.step] == [Step::WHOLE; 2]
            && blocks.clone().all(|block| block.end.units <= feature.end.units);
        if !fits {
            return Err(row.fault(&Field::of(COLUMNS[1]), Flaw::Blocks));
        }
        legs.extend(blocks);
        Ok(())
    }

    fn scan(&self, scanner: &mut Scanner, batch: &mut Batch) {
        if !self.whole.request.splits_blocks {
            self.whole.scan(scanner, batch);
        }
    }

    fn remark(&self, cells: &Cells) -> Option<&'static str> {
        let has_several = |row| {
            let is_list = |column| matches!(&*cells.get(column, row).0, [b'0'..=b'9', inner @ .., _] if inner.contains(&b','));
            is_list(COLUMNS[1]) && is_list(COLUMNS[2])
        };
        (self.has_blocks && !self.whole.request.splits_blocks && (0..cells.rows()).any(has_several))
            .then_some(
                "rows with several blocks are counted whole, gaps and all; --split counts only their blocks",
            )
    }
}
