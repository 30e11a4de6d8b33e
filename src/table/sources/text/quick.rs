//! The fast path: splits ordinary rows by the offsets of their separators, line ends and quotes.
//!
//! A row is ordinary if it is one line with the table's width, and a digit in its first position
//! shows that it is neither blank nor a header.

use std::cell::Cell;
use std::ops::Range;

use super::rows::RowStart;
use super::split::{Dialect, Separator, is_marked};
use crate::table::axis::ValueType;
use crate::table::sources::{self, Cells, Preview, Storage};
use crate::text::scan;

thread_local! {
    static SPARE: Cell<Offsets> = Cell::default();
}

#[derive(Default)]
struct Offsets {
    marks: Vec<u32>,
    /// Where each cell of the rows that were just taken starts and ends.
    bounds: Vec<Bounds>,
}

/// One word, because loading two halves that were just stored apart stalls the processor.
#[derive(Clone, Copy)]
struct Bounds(u64);

impl Bounds {
    #[inline(always)]
    fn new(start: usize, end: usize) -> Self {
        Self(start as u64 | (end as u64) << 32)
    }

    #[inline(always)]
    fn cell(self) -> sources::Cell {
        sources::Cell { start: self.0 as u32, end: (self.0 >> 32) as u32, form: Storage::Text }
    }
}

pub struct QuickSplitter {
    dialect: Dialect,
    width: usize,
    separator: u8,
    quote: u8,
    /// Bytes that make a row the tolerant path's.
    unusual: [u8; 2],
}

impl QuickSplitter {
    pub fn new(dialect: Dialect, head: &Preview, data: &[u8]) -> Option<Self> {
        let has_times = || {
            head.sample.iter().flat_map(|line| &line.types).flatten().any(|&look| look != ValueType::Number)
        };
        let has_tabs = data.iter().take_while(|&&byte| byte != b'\n').any(|&byte| byte == b'\t');
        let (separator, unusual) = match dialect.separator {
            Separator::Byte(byte) => (byte, [b'\r'; 2]),
            Separator::None => (b'\n', [b'\r'; 2]),
            Separator::Bed if has_tabs => (b'\t', [b' '; 2]),
            Separator::Bed => (b' ', [b'\t'; 2]),
            // Only where there is no time is every space sure to separate.
            Separator::Spaces if !has_times() => (b' ', [b'\t', b':']),
            Separator::Spaces | Separator::WideSpaces => return None,
        };
        let quote = if dialect.is_bed { b'\n' } else { b'"' };
        Some(Self { dialect, width: head.width, separator, quote, unusual })
    }

    pub fn scan<'a>(&'a self, text: &'a [u8], wanted: &'a [usize], names: &[String]) -> Option<Scan<'a>> {
        let name = names.get(wanted[0]).map_or(&[][..], |name| name.as_bytes());
        (wanted.iter().all(|&column| column < self.width) && !name.first().is_some_and(starts_a_number))
            .then_some(())?;
        let mut offsets = SPARE.take();
        let sought = [self.separator, b'\n', b'\r', self.quote, self.unusual[0], self.unusual[1]];
        let count = scan::find(text, sought, &mut offsets.marks).len();
        offsets.bounds.resize(count.max(offsets.bounds.len()), Bounds(0));
        let name_has_digit = name.iter().any(u8::is_ascii_digit);
        Some(Scan { quick: self, text, wanted, name_has_digit, offsets, ahead: 0..count })
    }
}

/// One piece of text, with the offsets of its marks.
pub struct Scan<'a> {
    quick: &'a QuickSplitter,
    text: &'a [u8],
    wanted: &'a [usize],
    name_has_digit: bool,
    offsets: Offsets,
    ahead: Range<usize>,
}

impl Scan<'_> {
    /// Takes rows for as long as they are ordinary. Returns where the last of them begins.
    pub fn take_rows(&mut self, at: &mut RowStart, cells: &mut Cells) -> Option<RowStart> {
        // In the shortest rows, a loop over the cells would cost more than the cells do.
        match self.quick.width {
            1 => self.take_rows_of::<1>(at, cells),
            2 => self.take_rows_of::<2>(at, cells),
            _ => self.take_rows_of::<0>(at, cells),
        }
    }

    /// A `WIDTH` of 0 stands for any.
    #[inline(never)]
    fn take_rows_of<const WIDTH: usize>(&mut self, at: &mut RowStart, cells: &mut Cells) -> Option<RowStart> {
        let Self { quick, text, wanted, name_has_digit, .. } = *self;
        let mut marks = &self.offsets.marks[self.ahead.clone()];
        while marks.first().is_some_and(|&mark| (mark as usize) < at.offset) {
            marks = &marks[1..];
        }
        let (mut offset, mut line, mut last) = (at.offset, at.line, 0);
        let (&QuickSplitter { separator, width, dialect, .. }, position) = (quick, wanted[0]);
        let width = if WIDTH > 0 { WIDTH } else { width };
        for row in self.offsets.bounds.chunks_exact_mut(width) {
            let Some((next, rest)) = split(text, offset, marks, separator, row) else { break };
            let Range { start, end } = row[position].cell().bytes();
            let is_data = starts_a_number(&text[start]) && start < end
                || !name_has_digit && text[start..end].iter().any(u8::is_ascii_digit);
            let has_gaps = WIDTH != 1
                && dialect.separator.is_aligned()
                && row.iter().any(|cell| cell.cell().bytes().is_empty());
            if !is_data
                || has_gaps
                || !text[offset].is_ascii_digit() && is_marked(&text[offset..], dialect.is_bed)
            {
                break;
            }
            (last, offset, line, marks) = (offset, next, line + 1, rest);
        }
        let rows = self.offsets.bounds[..(line - at.line) as usize * width].chunks_exact(width);
        for &column in wanted {
            cells.columns[column].cells.extend(rows.clone().map(|row| row[column].cell()));
        }
        self.ahead.start = self.ahead.end - marks.len();
        cells.lines.extend(at.line..line);
        #[cfg(test)]
        crate::table::read::tests::QUICK_SPLITS
            .fetch_add((line - at.line).into(), std::sync::atomic::Ordering::Relaxed);
        let last = (line > at.line).then(|| RowStart { offset: last, line: line - 1 });
        *at = RowStart { offset, line };
        last
    }
}

impl Drop for Scan<'_> {
    fn drop(&mut self) {
        SPARE.set(std::mem::take(&mut self.offsets));
    }
}

#[inline(always)]
fn starts_a_number(byte: &u8) -> bool {
    byte.is_ascii_digit() || *byte == b'-'
}

/// Splits a line with exactly as many cells as there is room for. Returns where the next begins.
#[inline(always)]
fn split<'a>(
    text: &[u8],
    mut at: usize,
    marks: &'a [u32],
    separator: u8,
    row: &mut [Bounds],
) -> Option<(usize, &'a [u32])> {
    let (mut marks, mut cells) = (marks.iter(), row.iter_mut());
    loop {
        let (cell, mut mark) = (cells.next()?, *marks.next()? as usize);
        *cell = Bounds::new(at, mark);
        if text[mark] == b'"' && mark == at {
            let close = *marks.find(|&&mark| matches!(text[mark as usize], b'"' | b'\n' | b'\r'))? as usize;
            mark = *marks.next()? as usize;
            (text[close] == b'"' && mark == close + 1).then_some(())?;
            *cell = Bounds::new(at + 1, close);
        }
        at = mark + 1;
        match text[mark] {
            b'\n' => {}
            byte if byte == separator => continue,
            b'\r' if text.get(at) == Some(&b'\n') => at = *marks.next()? as usize + 1,
            b'\r' => {}
            _ => return None,
        }
        return (cells.len() == 0).then_some((at, marks.as_slice()));
    }
}
