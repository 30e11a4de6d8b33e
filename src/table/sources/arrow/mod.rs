//! The typed source: Arrow's record batches, from a caller's stream or from a Parquet file.

mod frame;
mod stream;
mod values;

use std::sync::Arc;

use arrow_array::ArrayRef;
use arrow_schema::{ArrowError, DataType, SchemaRef};

pub use frame::{ReadColumns, open as open_frame};
pub use stream::open as open_stream;
#[cfg(feature = "parquet")]
pub use values::{UUID_EXTENSION, is_readable};

use super::{Cells, Decode, Hints, Preview, Projection, Source, Storage, Table, check_width};
use crate::table::axis::ValueType;
use crate::table::error::Result;
use crate::table::note::Notes;
use crate::table::place::RowNoun;
use values::Midnights;

#[derive(Debug)]
pub enum TypedError {
    NoColumns,
    Nested {
        column: String,
    },
    TooManyDigits,
    TooMuchText,
    /// The caller's stream failed.
    Stream(ArrowError),
    #[cfg(feature = "parquet")]
    TooDeep,
}

#[derive(Debug)]
pub enum TypedNote {
    LeftEmpty {
        column: String,
    },
    #[cfg(feature = "parquet")]
    Damaged {
        column: String,
    },
}

/// Gives the arrays of a table, some rows at a time.
pub trait Batches: Send {
    /// Other threads wait meanwhile, so the work is best left to the job that it returns.
    fn next(&mut self, columns: &[usize]) -> Result<Option<LoadArrays>>;
}

/// It gives one array for each column that was asked for.
pub type LoadArrays = Box<dyn FnOnce() -> Result<Vec<ArrayRef>>>;

/// `sample` has the first values of each column, in as many arrays as it took.
pub fn open(
    schema: SchemaRef,
    sample: &[Vec<ArrayRef>],
    batches: Box<dyn Batches>,
    hints: &Hints,
    notes: &Notes,
) -> Result<Table> {
    if schema.fields().is_empty() {
        return Err(TypedError::NoColumns.into());
    }
    check_width(schema.fields().len())?;
    let mut columns = StoredColumns { midnights: vec![Midnights::AreTimes; schema.fields().len()], schema };
    let mut preview = columns.preview(sample, hints);
    if columns.find_dates(&preview) {
        preview = columns.preview(sample, hints);
    }
    Ok(Table {
        preview,
        source: Box::new(Arrow { columns: Arc::new(columns), batches, notes: notes.clone() }),
    })
}

struct StoredColumns {
    schema: SchemaRef,
    midnights: Vec<Midnights>,
}

impl StoredColumns {
    fn name(&self, column: usize) -> String {
        self.schema.field(column).name().trim().into()
    }

    fn preview(&self, sample: &[Vec<ArrayRef>], hints: &Hints) -> Preview {
        let mut columns = Vec::new();
        for (column, arrays) in sample.iter().enumerate() {
            columns.push(self.sample_cells(column, arrays).into_iter());
        }
        let height = columns.iter().map(ExactSizeIterator::len).max().unwrap_or(0);
        let empty = || (String::new(), Storage::Text);
        let rows =
            (0..height).map(|_| columns.iter_mut().map(|cells| cells.next().unwrap_or_else(empty)).collect());
        let names = (0..sample.len()).map(|column| self.name(column)).collect();
        let preview = Preview::of_records(names, rows, RowNoun::Row, &hints.options);
        Preview { schema: Some(self.schema.clone()), ..preview }
    }

    /// A column that cannot be read has none. That is an error only if the count needs the column.
    fn sample_cells(&self, column: usize, arrays: &[ArrayRef]) -> Vec<(String, Storage)> {
        let mut sample = Vec::new();
        let mut cells = Cells::default();
        for array in arrays {
            cells.reset(&Projection::first_column());
            if values::fill(&mut cells, 0, self.schema.field(column), array, self.midnights[column]).is_err()
            {
                break;
            }
            for row in 0..array.len() {
                sample.push((cells.trimmed(0, row).into_owned(), cells.storage(0, row)));
            }
        }
        sample
    }

    /// Beside a column of times on the same line, midnights are times too.
    fn midnights_in(&self, column: usize, positions: &[usize]) -> Midnights {
        let holds_times = |&other: &usize| {
            matches!(self.schema.field(other).data_type(), DataType::Timestamp(..))
                && self.midnights[other] == Midnights::AreTimes
        };
        if positions.contains(&column) && positions.iter().any(holds_times) {
            return Midnights::AreTimes;
        }
        self.midnights[column]
    }

    /// Beside clock times, a column of local midnights holds their dates, as pandas stores them. Says
    /// whether there is such a column.
    fn find_dates(&mut self, preview: &Preview) -> bool {
        let mut has_clock_times = false;
        for (column, field) in self.schema.fields().iter().enumerate() {
            let holds_lengths = matches!(field.data_type(), DataType::Duration(_));
            let is_clock = preview.sample.iter().any(|row| row.value_type(column) == Some(ValueType::Clock));
            has_clock_times |= is_clock && !holds_lengths;
        }
        if !has_clock_times {
            return false;
        }
        for (column, field) in self.schema.fields().iter().enumerate() {
            let mut cells = preview.sample.iter().map(|row| &row.cells[column]);
            if matches!(field.data_type(), DataType::Timestamp(_, None))
                && cells.all(|cell| cell.is_empty() || cell.ends_with("T00:00:00"))
            {
                self.midnights[column] = Midnights::AreDates;
            }
        }
        self.midnights.contains(&Midnights::AreDates)
    }
}

struct Arrow {
    columns: Arc<StoredColumns>,
    batches: Box<dyn Batches>,
    notes: Notes,
}

impl Source for Arrow {
    fn next(&mut self, projection: &Projection, _: &mut Cells) -> Result<Option<Decode>> {
        let columns = self.columns.clone();
        let mut readable = Vec::new();
        let mut left_empty = Vec::new();
        for column in projection.all() {
            if values::is_readable(columns.schema.field(column).data_type()) {
                readable.push(column);
            } else if projection.needed.contains(&column) {
                return Err(TypedError::Nested { column: columns.name(column) }.into());
            } else {
                self.notes.add(TypedNote::LeftEmpty { column: columns.name(column) });
                left_empty.push(column);
            }
        }
        let Some(load) = self.batches.next(&readable)? else { return Ok(None) };
        let positions = projection.positions.clone();

        Ok(Some(Box::new(move |cells| {
            let arrays = load()?;
            let rows = arrays[0].len();
            cells.text.clear();
            for (column, array) in readable.into_iter().zip(arrays) {
                let field = &columns.schema.fields()[column];
                values::fill(cells, column, field, &array, columns.midnights_in(column, &positions))?;
                cells.columns[column].original = Some((field.clone(), array));
            }
            for column in left_empty {
                values::fill_with_empty(cells, column, rows);
            }
            cells.lines.extend(0..rows as u32);
            cells.line_count = rows as u64;
            Ok(())
        })))
    }
}
