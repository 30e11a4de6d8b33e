//! A row is a feature that may be made of blocks, such as a read and its exons, as BED12 lists them.

use super::span::Span;
use super::{Batch, Blocks, Cells, ColumnNote, Fault, Field, Layout, Leg, RowReader, Scanner};
use crate::table::axis::{Position, Step};
use crate::table::bind::Flaw;
use crate::table::count::Ending;
use crate::table::sources::Storage;

const COUNT: usize = 9;
const SIZES: usize = 10;
/// These are the blocks' distances from the feature's start.
const OFFSETS: usize = 11;
pub const BLOCK_COLUMNS: [usize; 3] = [COUNT, SIZES, OFFSETS];

pub struct Feature {
    pub whole: Span,
    pub blocks: Blocks,
}

impl Layout for Feature {
    fn positions(&self) -> Vec<&Field> {
        self.whole.positions()
    }

    fn other_columns(&self) -> Vec<usize> {
        BLOCK_COLUMNS.into()
    }

    fn read(&self, row: &mut RowReader, legs: &mut Vec<Leg>) -> Result<(), Fault> {
        self.whole.read(row, legs)?;
        if self.blocks == Blocks::WholeSpan || row.cells.storage(COUNT, row.index) == Storage::Missing {
            return Ok(());
        }
        let Some(feature) = legs.pop() else { return Ok(()) };
        let count = numbers_in(row, COUNT)?;
        let sizes = numbers_in(row, SIZES)?;
        let offsets = numbers_in(row, OFFSETS)?;
        let misfit = || row.fault(&Field::of(SIZES), Flaw::Blocks);
        let is_whole = feature.start.step == Step::WHOLE && feature.end.step == Step::WHOLE;
        if !is_whole || count != [sizes.len() as i128] || sizes.len() != offsets.len() {
            return Err(misfit());
        }
        for (offset, size) in offsets.into_iter().zip(sizes) {
            let start = Position { units: feature.start.units + offset, step: Step::WHOLE };
            let end = Position { units: start.units + size, step: Step::WHOLE };
            if end.units > feature.end.units {
                return Err(misfit());
            }
            legs.push(Leg::new(start, end, Ending::Excluded));
        }
        Ok(())
    }

    fn scan(&self, scanner: &mut Scanner, batch: &mut Batch) {
        if self.blocks == Blocks::WholeSpan {
            self.whole.scan(scanner, batch);
        }
    }

    fn note(&self, cells: &Cells) -> Option<ColumnNote> {
        if self.blocks == Blocks::EachBlock {
            return None;
        }
        let mut buffer = Vec::new();
        for row in 0..cells.rows() {
            if lists_several(cells.bytes(SIZES, row, &mut buffer))
                && lists_several(cells.bytes(OFFSETS, row, &mut buffer))
            {
                return Some(ColumnNote::BlocksCountedWhole);
            }
        }
        None
    }
}

/// Reads a list such as `10,20,`, whose last comma is optional.
fn numbers_in(row: &RowReader, column: usize) -> Result<Vec<i128>, Fault> {
    let field = Field::of(column);
    let mut numbers = Vec::new();
    for item in row.text(&field)?.text.trim_end_matches(',').split(',') {
        let number: u64 = item.parse().map_err(|_| row.fault(&field, Flaw::Blocks))?;
        numbers.push(number.into());
    }
    Ok(numbers)
}

fn lists_several(cell: &[u8]) -> bool {
    matches!(cell, [b'0'..=b'9', inner @ .., _] if inner.contains(&b','))
}
