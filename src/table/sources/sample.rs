//! The first rows of a table, with what each cell looks like.

use super::Storage;
use crate::table::axis::{ParseOptions, ValueType};
use crate::text::starts_with_number;

/// This many rows of data settle a table's header and columns.
pub const MAX_DATA_ROWS: usize = 1000;
const MAX_CELLS: usize = 1 << 20;
/// Once a sample is longer than this, it keeps only the last of a run of similar rows without data.
const MAX_ROWS_KEPT_WHOLE: usize = 2000;
const PLACEHOLDERS: [&str; 14] =
    ["n/a", "na", "nan", "nat", "null", "nil", "none", "unknown", "tbd", "tba", "pending", "-", "?", "\\n"];
const TOTAL_LABELS: [&str; 6] = ["total", "totals", "grand total", "subtotal", "sum", "average"];

/// How many rows to sample. A wide table gets fewer, because its empty cells may take no room in the
/// file but do in a sample.
pub fn rows_sampled(width: usize) -> usize {
    (MAX_CELLS / width.max(1)).clamp(1, MAX_DATA_ROWS)
}

/// The first rows of a text or a sheet, of any sort: titles, comments, blank rows, headers and data.
#[derive(Default)]
pub struct Sample {
    pub rows: Vec<SampleRow>,
    /// How many of the rows are data.
    pub data_count: usize,
}

impl Sample {
    pub fn push(&mut self, row: SampleRow) {
        if row.is_data() {
            self.data_count += 1;
        }
        if self.rows.len() > MAX_ROWS_KEPT_WHOLE && !row.has_position() {
            self.rows.pop_if(|last| {
                !last.has_position()
                    && last.is_blank() == row.is_blank()
                    && last.looks_like_comment == row.looks_like_comment
            });
        }
        self.rows.push(row);
    }

    pub fn data(&self) -> impl Iterator<Item = &SampleRow> {
        self.rows.iter().filter(|row| row.is_data())
    }

    /// The usual number of cells in a row of data.
    pub fn width(&self) -> usize {
        if let Some(width) = commonest(self.data().map(SampleRow::width)) {
            return width;
        }
        // The data may all look like comments, as rows that begin with `#1` and `#2` do.
        let with_positions = self.rows.iter().filter(|row| row.has_position());
        if let Some(width) = commonest(with_positions.map(SampleRow::width)) {
            return width;
        }
        let uncommented = self.rows.iter().filter(|row| !row.looks_like_comment);
        uncommented.map(SampleRow::width).max().unwrap_or(1)
    }
}

#[derive(Clone, Default)]
pub struct SampleRow {
    /// The number of its line, row or record, from 1.
    pub number: u64,
    /// The cells, without blanks around them.
    pub cells: Vec<String>,
    /// In text, the number of bytes of the sample before it.
    pub(super) offset: usize,
    /// Whether it begins as a comment does. It may still turn out to be a header or data.
    pub(super) looks_like_comment: bool,
    value_types: Vec<Option<ValueType>>,
    /// This is empty if all the cells are text.
    storages: Vec<Storage>,
}

impl SampleRow {
    /// A row whose cells are all text.
    pub fn new(number: u64, cells: Vec<String>, options: &ParseOptions) -> Self {
        let value_types = cells.iter().map(|cell| options.type_of(cell)).collect();
        Self { number, cells, value_types, ..Self::default() }
    }

    pub fn with_storage(number: u64, cells: Vec<(String, Storage)>, options: &ParseOptions) -> Self {
        let (cells, storages) = cells.into_iter().unzip();
        Self { storages, ..Self::new(number, cells, options) }
    }

    /// A row that holds just one of the cells of this one.
    pub(super) fn only(&self, column: usize) -> Self {
        Self {
            cells: vec![self.cells[column].clone()],
            value_types: vec![self.value_type(column)],
            storages: vec![self.storage(column)],
            ..Self::default()
        }
    }

    pub fn storage(&self, column: usize) -> Storage {
        match self.storages.get(column) {
            Some(&storage) => storage,
            None if column < self.width() => Storage::Text,
            None => Storage::Missing,
        }
    }

    /// What a cell looks like, if it is a position.
    pub fn value_type(&self, column: usize) -> Option<ValueType> {
        self.value_types.get(column).copied().flatten()
    }

    pub fn value_types(&self) -> &[Option<ValueType>] {
        &self.value_types
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn filled_count(&self) -> usize {
        self.filled_cells().count()
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(String::is_empty)
    }

    pub fn position_count(&self) -> usize {
        self.value_types.iter().flatten().count()
    }

    pub fn has_position(&self) -> bool {
        self.value_types.iter().any(Option::is_some)
    }

    pub fn is_data(&self) -> bool {
        !self.looks_like_comment && self.has_position()
    }

    /// Whether it holds nothing but `#N/A`, `NULL` and the like. Such a row is bad data, not a header.
    pub fn is_all_placeholders(&self) -> bool {
        !self.is_blank() && self.filled_cells().all(is_placeholder)
    }

    /// Whether it is a line drawn under a header, as Markdown and the shells of databases draw one.
    pub fn is_rule(&self) -> bool {
        if !self.filled_cells().flat_map(str::chars).all(|character| "-=+|: ".contains(character)) {
            return false;
        }
        let text = self.cells.concat();
        text.contains("---") || text.contains("===")
    }

    /// The word, such as `Total`, that makes it look like the row of sums that closes a spreadsheet.
    pub fn total_label(&self) -> Option<String> {
        let label = self.filled_cells().find(|cell| !starts_with_number(cell))?.trim_end_matches(':');
        if TOTAL_LABELS.contains(&label.to_lowercase().as_str()) { Some(label.into()) } else { None }
    }
}

/// Whether a cell holds what is written where a value is missing or a formula has failed.
pub fn is_placeholder(cell: &str) -> bool {
    PLACEHOLDERS.iter().any(|word| word.eq_ignore_ascii_case(cell))
        || starts_with_error_value(cell.as_bytes())
}

/// Whether a text begins with a spreadsheet's `#N/A`, `#DIV/0!`, `#NAME?` or the like, in any language.
pub fn starts_with_error_value(text: &[u8]) -> bool {
    let [b'#', rest @ ..] = text else { return false };
    let length = rest.iter().take_while(|byte| byte.is_ascii_uppercase() || b"/0".contains(byte)).count();
    let (word, after) = rest.split_at(length);
    matches!(word, b"N/A" | b"NV") || (word.len() >= 3 && matches!(after, [b'!' | b'?', ..]))
}

/// The value that occurs most often. Of several such values, it is the one that occurs first.
pub fn commonest<T: PartialEq>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(seen, _)| *seen == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    let (value, _) = counts.into_iter().min_by_key(|&(_, count)| std::cmp::Reverse(count))?;
    Some(value)
}
