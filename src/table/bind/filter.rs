//! Keeps the rows whose cells hold certain values.

use anyhow::Result;

use super::Field;
use super::columns::Columns;
use super::dictionary::is_same_name;
use crate::table::sources::{Cells, Preview};
use crate::text::prose::cut_short;
use crate::text::quoted;

const VALUES_LISTED: usize = 12;

/// `COLUMN=VALUE` or `COLUMN!=VALUE`.
#[derive(Clone)]
pub struct Condition {
    pub column: String,
    pub value: String,
    pub is_negated: bool,
}

impl Condition {
    pub fn parse(text: &str) -> Option<Self> {
        let (column, value) = text.split_once('=')?;
        let bare = column.strip_suffix('!');
        let column = Some(bare.unwrap_or(column)).filter(|column| !column.is_empty())?;
        Some(Self { column: column.into(), value: value.trim().into(), is_negated: bare.is_some() })
    }
}

/// A row passes if, in each clause, it passes any test.
#[derive(Default)]
pub struct Filter(Vec<Vec<Comparison>>);

struct Comparison {
    column: usize,
    value: String,
    is_negated: bool,
}

impl Filter {
    /// Any of one column's equalities, and all the rest.
    pub fn all_of(conditions: &[Condition], columns: &mut Columns) -> Result<Self> {
        let mut clauses: Vec<Vec<Comparison>> = Vec::new();
        for test in tests(conditions, columns)? {
            let is_alike =
                |other: &Comparison| other.column == test.column && !other.is_negated && !test.is_negated;
            match clauses.iter_mut().find(|clause| is_alike(&clause[0])) {
                Some(clause) => clause.push(test),
                None => clauses.push(vec![test]),
            }
        }
        Ok(Self(clauses))
    }

    pub fn any_of(conditions: &[Condition], columns: &mut Columns) -> Result<Self> {
        Ok(Self(vec![tests(conditions, columns)?]))
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flatten().map(|test| test.column)
    }

    #[inline]
    pub fn passes(&self, cells: &Cells, row: usize) -> bool {
        let passes =
            |test: &Comparison| is_same_name(&cells.get(test.column, row).0, &test.value) != test.is_negated;
        self.0.iter().all(|clause| clause.iter().any(passes))
    }

    /// Returns how many rows it left out.
    pub fn apply(&self, cells: &mut Cells) -> usize {
        let rows = cells.rows();
        if !self.0.is_empty() {
            cells.retain(&(0..rows).map(|row| self.passes(cells, row)).collect::<Vec<_>>());
        }
        rows - cells.rows()
    }

    /// What its columns hold in the sample, for a user whose values match nothing.
    pub fn values_seen(&self, head: &Preview) -> String {
        let mut columns: Vec<usize> = self.columns().collect();
        columns.sort_unstable();
        columns.dedup();
        columns.into_iter().map(|column| values_in(head, column)).collect::<Vec<_>>().join("; ")
    }
}

fn tests(conditions: &[Condition], columns: &mut Columns) -> Result<Vec<Comparison>> {
    let test = |Condition { column, value, is_negated }: &Condition| {
        let column = columns.find(column)?;
        if columns.look(column).is_none() {
            columns.reserved.push(column);
        }
        Ok(Comparison { column, value: value.clone(), is_negated: *is_negated })
    };
    conditions.iter().map(test).collect()
}

/// The different values of a column in the sample, in the order in which they appear.
pub fn distinct_values(head: &Preview, column: usize) -> Vec<&str> {
    let mut seen = hashbrown::HashSet::new();
    let cells = head.sample.iter().filter_map(|line| line.cells.get(column));
    cells.map(String::as_str).filter(|&cell| seen.insert(cell)).collect()
}

pub fn values_in(head: &Preview, column: usize) -> String {
    let values = cut_short(distinct_values(head, column).into_iter(), quoted, VALUES_LISTED, "other");
    format!("{} holds {values}", Field::of(column).show(head))
}
