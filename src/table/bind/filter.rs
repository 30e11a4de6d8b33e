//! Keeps the rows whose cells hold certain values.

use std::str::FromStr;

use hashbrown::HashSet;

use super::Field;
use super::columns::Columns;
use super::wanted::Wanted;
use crate::table::axis::ParseOptions;
use crate::table::error::{Error, Result};
use crate::table::place::ColumnNames;
use crate::table::settings::UsageError;
use crate::table::sources::{Cells, Preview, Storage};
use crate::table::wording::Setting;

/// A test of one cell of a row. Outer spaces and the encoding of accents do not matter, but case does.
/// A cell that its source stores as a number, a time or a truth value is compared as such: `2.00` is 2.
///
/// ```
/// use most_visited::table::Condition;
///
/// assert_eq!("state!=failed".parse::<Condition>()?, Condition::differs("state", "failed"));
/// # Ok::<(), most_visited::table::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub(in crate::table) column: String,
    value: String,
    is_negated: bool,
}

impl Condition {
    /// The cell in a column, given by name or by number from 1, holds this value.
    pub fn equals(column: impl Into<String>, value: impl Into<String>) -> Self {
        Self { column: column.into(), value: value.into(), is_negated: false }
    }

    /// The cell holds anything but this value.
    pub fn differs(column: impl Into<String>, value: impl Into<String>) -> Self {
        Self { is_negated: true, ..Self::equals(column, value) }
    }
}

/// Reads `COLUMN=VALUE` or `COLUMN!=VALUE`.
impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (column, value) = text.split_once('=').ok_or(UsageError::NoCondition)?;
        let condition = match column.strip_suffix('!') {
            Some(column) => Self::differs(column, value),
            None => Self::equals(column, value),
        };
        if condition.column.is_empty() {
            return Err(UsageError::NoCondition.into());
        }
        Ok(condition)
    }
}

/// A condition, made ready to be compared with cells.
#[derive(Clone)]
pub struct Test {
    pub setting: Setting,
    pub column: String,
    pub wanted: Wanted,
    pub is_negated: bool,
}

impl Test {
    pub fn new(setting: Setting, condition: &Condition, options: &ParseOptions) -> Result<Self> {
        let Condition { column, value, is_negated } = condition.clone();
        let wanted = if setting == Setting::Match {
            Wanted::pattern(&value).map_err(|why| UsageError::BadPattern { value, why })?
        } else {
            Wanted::value(&value, options)
        };
        Ok(Self { setting, column, wanted, is_negated })
    }
}

/// A row passes if, in each clause, it passes any test.
pub struct Filter {
    clauses: Vec<Vec<ColumnTest>>,
}

/// A test whose column has been found.
pub struct ColumnTest {
    pub column: usize,
    pub test: Test,
}

/// What a filter makes of a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    /// It passes, or else the filter cannot read it, and the reader of rows will find its fault.
    Kept,
    Rejected,
    RejectedThoughShort,
}

impl Filter {
    /// A row must pass any of one column's plain tests, and all the negated ones.
    pub fn all_of(tests: &[Test], columns: &mut Columns) -> Result<Self> {
        let mut clauses: Vec<Vec<ColumnTest>> = Vec::new();
        for test in tests {
            let own = ColumnTest::new(test, columns)?;
            let is_alternative =
                |other: &ColumnTest| other.column == own.column && !other.test.is_negated && !test.is_negated;
            match clauses.iter_mut().find(|clause| is_alternative(&clause[0])) {
                Some(clause) => clause.push(own),
                None => clauses.push(vec![own]),
            }
        }
        Ok(Self { clauses })
    }

    pub fn any_of(tests: &[Test], columns: &mut Columns) -> Result<Self> {
        let mut clause = Vec::new();
        for test in tests {
            clause.push(ColumnTest::new(test, columns)?);
        }
        Ok(Self { clauses: vec![clause] })
    }

    pub fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    pub fn tests(&self) -> impl Iterator<Item = &ColumnTest> {
        self.clauses.iter().flatten()
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.tests().map(|test| test.column)
    }

    /// A typed cell is spelled in `buffer`.
    #[inline]
    pub fn passes(&self, cells: &Cells, row: usize, buffer: &mut Vec<u8>) -> bool {
        let mut passes = |ColumnTest { column, test }: &ColumnTest| {
            test.wanted.is_in(cells, *column, row, buffer) != test.is_negated
        };
        self.clauses.iter().all(|clause| clause.iter().any(&mut passes))
    }

    pub fn judge(&self, cells: &Cells) -> Vec<Outcome> {
        let mut buffer = Vec::new();
        let mut outcomes = Vec::with_capacity(cells.rows());
        for row in 0..cells.rows() {
            outcomes.push(if self.passes(cells, row, &mut buffer) {
                Outcome::Kept
            } else {
                Outcome::Rejected
            });
        }
        for misshapen in &cells.misshapen {
            let Ok(row) = cells.lines.binary_search(&misshapen.line) else { continue };
            if misshapen.is_shifted
                || self.columns().any(|column| cells.storage(column, row) == Storage::Missing)
            {
                outcomes[row] = Outcome::Kept;
            } else if outcomes[row] == Outcome::Rejected && cells.lacks_a_cell(row) {
                outcomes[row] = Outcome::RejectedThoughShort;
            }
        }
        outcomes
    }

    /// What its columns hold in the sample, for a user whose values match nothing.
    pub fn values_seen(&self, preview: &Preview) -> Vec<ValuesSeen> {
        let mut columns: Vec<usize> = self.columns().collect();
        columns.sort_unstable();
        columns.dedup();
        columns.into_iter().map(|column| ValuesSeen::in_column(preview, column)).collect()
    }
}

impl ColumnTest {
    fn new(test: &Test, columns: &mut Columns) -> Result<Self> {
        let column = columns.find(&test.column)?;
        // A column of numbers or times may still be the one that holds the positions.
        if columns.value_type(column).is_none() {
            columns.reserved.push(column);
        }
        Ok(Self { column, test: test.clone() })
    }
}

/// The different values of a column in the sample, in the order in which they appear.
#[derive(Clone, Debug)]
pub struct ValuesSeen {
    pub column: ColumnNames,
    pub values: Vec<String>,
}

impl ValuesSeen {
    pub fn in_column(preview: &Preview, column: usize) -> Self {
        let mut seen = HashSet::new();
        let mut values = Vec::new();
        for row in &preview.sample {
            if let Some(cell) = row.cells.get(column)
                && seen.insert(cell)
            {
                values.push(cell.clone());
            }
        }
        Self { column: Field::of(column).names(preview), values }
    }
}
