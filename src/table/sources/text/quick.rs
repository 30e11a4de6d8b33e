//! The fast path, which splits ordinary rows without looking at most of their bytes.
//!
//! One vectorised search finds the *marks* of a piece: the offsets of its separators, line ends and
//! quotes. Rows are then split by their marks alone. A row is *ordinary* if it is one line with the
//! table's width, and a digit in its position column shows that it is neither blank nor a header.

use std::ops::Range;

use super::dialect::{Dialect, Separator};
use super::rows::RowStart;
use crate::table::axis::ValueType;
use crate::table::sources::{Cell, Cells, Preview, Projection, SampleRow, Storage};
use crate::text::scan;

/// Stands for a width that is known only at run time.
const ANY_WIDTH: usize = 0;

/// Working memory, which a worker keeps from piece to piece.
#[derive(Default)]
pub struct Scratch {
    marks: Vec<u32>,
    /// The bounds of each cell of the rows that were just taken, row by row.
    bounds: Vec<CellBounds>,
}

/// The start and the end of a cell. They share one word, because the processor stalls when it loads
/// at once two halves that were just stored apart.
#[derive(Clone, Copy)]
struct CellBounds(u64);

impl CellBounds {
    #[inline(always)]
    fn new(start: usize, end: usize) -> Self {
        Self(start as u64 | (end as u64) << u32::BITS)
    }

    #[inline(always)]
    fn cell(self) -> Cell {
        Cell { start: self.0 as u32, end: (self.0 >> u32::BITS) as u32, storage: Storage::Text }
    }
}

pub struct QuickSplitter {
    dialect: Dialect,
    width: usize,
    separator: u8,
    /// The bytes whose offsets are marks. Some of them may be the same.
    marked_bytes: [u8; 6],
    first_bytes_of_comments: [bool; 256],
}

impl QuickSplitter {
    /// Gives none if no single byte separates the cells. `data` is the text from the first row of data on.
    pub fn new(dialect: Dialect, preview: &Preview, data: &[u8]) -> Option<Self> {
        // A row that holds one of the unusual bytes is left to the tolerant path.
        let (separator, unusual): (u8, &[u8]) = match dialect.separator {
            Separator::Byte(byte) => (byte, b""),
            Separator::None => (b'\n', b""),
            Separator::Blanks if first_line_has_tab(data) => (b'\t', b" "),
            Separator::Blanks => (b' ', b"\t"),
            // A time may hold a space that does not separate.
            Separator::Spaces if !has_times(&preview.sample) => (b' ', b"\t:"),
            Separator::Spaces | Separator::WideSpaces => return None,
        };
        let mut bytes = vec![separator, b'\n', b'\r'];
        bytes.extend(unusual);
        if dialect.syntax.has_quotes {
            bytes.push(b'"');
        }
        // The search is for a fixed number of bytes, so the separator fills the places that are left.
        let mut marked_bytes = [separator; 6];
        marked_bytes[..bytes.len()].copy_from_slice(&bytes);
        let first_bytes_of_comments = dialect.first_bytes_of_comments();
        Some(Self { dialect, width: preview.width, separator, marked_bytes, first_bytes_of_comments })
    }

    /// Finds the marks of a piece. Gives none if no row could be ordinary.
    pub fn begin_piece<'a>(
        &'a self,
        text: &'a [u8],
        projection: &'a Projection,
        names: &[String],
        scratch: &'a mut Scratch,
    ) -> Option<QuickPiece<'a>> {
        let name = names.get(projection.position_column()).map_or("", String::as_str).as_bytes();
        // With a name such as `2024`, a repeated header would pass for data.
        let name_looks_like_data = name.first().is_some_and(|&byte| starts_number(byte));
        if name_looks_like_data || projection.all().any(|column| column >= self.width) {
            return None;
        }
        let marks = scan::find(text, self.marked_bytes, &mut scratch.marks);
        // Each cell ends at a mark, so there cannot be more cells than marks.
        if scratch.bounds.len() < marks.len() {
            scratch.bounds.resize(marks.len(), CellBounds::new(0, 0));
        }
        let name_has_digit = name.iter().any(u8::is_ascii_digit);
        Some(QuickPiece {
            splitter: self,
            text,
            projection,
            name_has_digit,
            marks,
            bounds: &mut scratch.bounds,
        })
    }
}

fn first_line_has_tab(text: &[u8]) -> bool {
    text.iter().take_while(|&&byte| byte != b'\n').any(|&byte| byte == b'\t')
}

fn has_times(sample: &[SampleRow]) -> bool {
    sample.iter().flat_map(SampleRow::value_types).flatten().any(|&found| found != ValueType::Number)
}

/// One piece of text, with its marks.
pub struct QuickPiece<'a> {
    splitter: &'a QuickSplitter,
    text: &'a [u8],
    projection: &'a Projection,
    /// Whether the header of the position column holds a digit, as `t0` does.
    name_has_digit: bool,
    /// The marks that have not been passed.
    marks: &'a [u32],
    bounds: &'a mut [CellBounds],
}

/// The end of a run of ordinary rows.
pub struct TakenRows {
    pub last_row: RowStart,
    pub next_row: RowStart,
}

impl QuickPiece<'_> {
    /// Adds rows to the cells, from `first` on, for as long as they are ordinary.
    pub fn take_rows(&mut self, first: RowStart, cells: &mut Cells) -> Option<TakenRows> {
        // The tolerant path may have taken some rows since the last call.
        while let [mark, rest @ ..] = self.marks
            && (*mark as usize) < first.offset
        {
            self.marks = rest;
        }
        // In the shortest rows, a loop over the cells would cost more than the cells do.
        match self.splitter.width {
            1 => self.take_rows_of_width::<1>(first, cells),
            2 => self.take_rows_of_width::<2>(first, cells),
            _ => self.take_rows_of_width::<ANY_WIDTH>(first, cells),
        }
    }

    #[inline(never)]
    fn take_rows_of_width<const WIDTH: usize>(
        &mut self,
        first: RowStart,
        cells: &mut Cells,
    ) -> Option<TakenRows> {
        // The loop works on local copies, which the compiler can keep in registers.
        let Self { splitter, text, name_has_digit, mut marks, .. } = *self;
        let width = if WIDTH == ANY_WIDTH { splitter.width } else { WIDTH };
        let separator = splitter.separator;
        let is_aligned = WIDTH != 1 && splitter.dialect.separator.is_aligned();
        let position_column = self.projection.position_column();
        let mut offset = first.offset;
        let mut line = first.line;
        let mut last_offset = 0;
        for row in self.bounds.chunks_exact_mut(width) {
            let Some(rest) = split_line(text, offset, marks, separator, row) else { break };
            if !looks_like_data(text, row[position_column], name_has_digit) {
                break;
            }
            // Between aligned columns, an empty cell is really part of a wider gap.
            if is_aligned && row.iter().any(|bounds| bounds.cell().bytes().is_empty()) {
                break;
            }
            if splitter.first_bytes_of_comments[usize::from(text[offset])]
                && splitter.dialect.looks_like_comment(&text[offset..])
            {
                break;
            }
            last_offset = offset;
            offset = rest.offset;
            marks = rest.marks;
            line += 1;
        }
        self.marks = marks;

        let row_count = (line - first.line) as usize;
        if row_count == 0 {
            return None;
        }
        let rows = self.bounds[..row_count * width].chunks_exact(width);
        for column in self.projection.all() {
            cells.columns[column].cells.extend(rows.clone().map(|row| row[column].cell()));
        }
        cells.lines.extend(first.line..line);
        cells.quick_rows += row_count;
        Some(TakenRows {
            last_row: RowStart { offset: last_offset, line: line - 1 },
            next_row: RowStart { offset, line },
        })
    }
}

/// Whether a cell of the position column is sure to be neither empty nor the column's name.
#[inline(always)]
fn looks_like_data(text: &[u8], position: CellBounds, name_has_digit: bool) -> bool {
    let Range { start, end } = position.cell().bytes();
    if starts_number(text[start]) && start < end {
        return true;
    }
    !name_has_digit && text[start..end].iter().any(u8::is_ascii_digit)
}

#[inline(always)]
fn starts_number(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'-'
}

/// What is left of a piece after a line.
struct Rest<'a> {
    offset: usize,
    marks: &'a [u32],
}

/// Splits the line at `offset` into `row`. It gives up unless the line has exactly that many cells, and
/// any quotes stand around whole cells.
#[inline(always)]
fn split_line<'a>(
    text: &[u8],
    mut offset: usize,
    marks: &'a [u32],
    separator: u8,
    row: &mut [CellBounds],
) -> Option<Rest<'a>> {
    let mut marks = marks.iter();
    let mut unfilled = row.iter_mut();
    loop {
        let bounds = unfilled.next()?;
        let mut mark = *marks.next()? as usize;
        *bounds = CellBounds::new(offset, mark);
        let is_quoted = text[mark] == b'"' && mark == offset;
        if is_quoted {
            let close = *marks.find(|&&mark| matches!(text[mark as usize], b'"' | b'\n' | b'\r'))? as usize;
            mark = *marks.next()? as usize;
            if text[close] != b'"' || mark != close + 1 {
                return None;
            }
            *bounds = CellBounds::new(offset + 1, close);
        }
        offset = mark + 1;
        match text[mark] {
            b'\n' => break,
            byte if byte == separator => {}
            b'\r' => {
                if text.get(offset) == Some(&b'\n') {
                    offset = *marks.next()? as usize + 1;
                }
                break;
            }
            _ => return None,
        }
    }
    if unfilled.len() > 0 {
        return None;
    }
    Some(Rest { offset, marks: marks.as_slice() })
}
