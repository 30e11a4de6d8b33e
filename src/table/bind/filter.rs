//! Keeps the rows whose cells hold certain values.

use std::str::FromStr;

use hashbrown::HashSet;

use super::Field;
use super::columns::Columns;
use super::dictionary::is_same_name;
use crate::table::error::{Error, Result};
use crate::table::place::ColumnNames;
use crate::table::settings::UsageError;
use crate::table::sources::{Cells, Preview};

/// A test of one cell of a row. Outer spaces and the encoding of accents do not matter, but case does.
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
        Self { column: column.into(), value: value.into().trim().into(), is_negated: false }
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

/// A row passes if, in each clause, it passes any test.
pub struct Filter {
    clauses: Vec<Vec<Test>>,
}

/// A condition whose column has been found.
struct Test {
    column: usize,
    value: String,
    is_negated: bool,
}

impl Filter {
    /// A row must meet any of one column's equalities, and all the other conditions.
    pub fn all_of(conditions: &[Condition], columns: &mut Columns) -> Result<Self> {
        let mut clauses: Vec<Vec<Test>> = Vec::new();
        for condition in conditions {
            let test = Test::new(condition, columns)?;
            let is_alternative =
                |other: &Test| other.column == test.column && !other.is_negated && !test.is_negated;
            match clauses.iter_mut().find(|clause| is_alternative(&clause[0])) {
                Some(clause) => clause.push(test),
                None => clauses.push(vec![test]),
            }
        }
        Ok(Self { clauses })
    }

    pub fn any_of(conditions: &[Condition], columns: &mut Columns) -> Result<Self> {
        let mut clause = Vec::new();
        for condition in conditions {
            clause.push(Test::new(condition, columns)?);
        }
        Ok(Self { clauses: vec![clause] })
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.clauses.iter().flatten().map(|test| test.column)
    }

    /// A typed cell is spelled in `buffer`.
    #[inline]
    pub fn passes(&self, cells: &Cells, row: usize, buffer: &mut Vec<u8>) -> bool {
        let mut passes =
            |test: &Test| is_same_name(cells.bytes(test.column, row, buffer), &test.value) != test.is_negated;
        self.clauses.iter().all(|clause| clause.iter().any(&mut passes))
    }

    /// Drops the rows that do not pass, and returns their number.
    pub fn apply(&self, cells: &mut Cells) -> u64 {
        if self.clauses.is_empty() {
            return 0;
        }
        let mut buffer = Vec::new();
        let passes: Vec<bool> = (0..cells.rows()).map(|row| self.passes(cells, row, &mut buffer)).collect();
        cells.retain(&passes);
        (passes.len() - cells.rows()) as u64
    }

    /// What its columns hold in the sample, for a user whose values match nothing.
    pub fn values_seen(&self, preview: &Preview) -> Vec<ValuesSeen> {
        let mut columns: Vec<usize> = self.columns().collect();
        columns.sort_unstable();
        columns.dedup();
        columns.into_iter().map(|column| ValuesSeen::in_column(preview, column)).collect()
    }
}

impl Test {
    fn new(condition: &Condition, columns: &mut Columns) -> Result<Self> {
        let column = columns.find(&condition.column)?;
        // A column of numbers or times may still be the one that holds the positions.
        if columns.value_type(column).is_none() {
            columns.reserved.push(column);
        }
        Ok(Self { column, value: condition.value.clone(), is_negated: condition.is_negated })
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
