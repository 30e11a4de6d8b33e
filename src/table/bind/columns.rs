//! Finds columns by name or number, and tells what the others hold.

use super::{Anchor, ValuesSeen};
use crate::table::axis::{Domain, ParseError, ParseOptions, ValueType};
use crate::table::error::Result;
use crate::table::note::Notes;
use crate::table::place::ColumnNames;
use crate::table::sources::{Preview, commonest, names};

/// One column, or several whose cells are joined as text or added up. Indexes are from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Field {
    columns: Vec<usize>,
    is_sum: bool,
}

impl Field {
    pub fn of(column: usize) -> Self {
        Self { columns: vec![column], is_sum: false }
    }

    pub fn joined(first: usize, second: usize) -> Self {
        Self { columns: vec![first, second], is_sum: false }
    }

    pub fn is_sum(&self) -> bool {
        self.is_sum
    }

    /// Each of its columns by itself.
    pub fn parts(&self) -> impl Iterator<Item = Field> {
        self.columns().map(Field::of)
    }

    /// The columns before the last, if its cells are joined as text, as a date and a clock time are.
    pub fn before_last(&self) -> Option<Field> {
        match self.columns.split_last()? {
            (_, earlier @ [_, ..]) if !self.is_sum => Some(Self { columns: earlier.into(), is_sum: false }),
            _ => None,
        }
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.columns.iter().copied()
    }

    pub fn single(&self) -> Option<usize> {
        if let [only] = self.columns[..] { Some(only) } else { None }
    }

    pub fn first(&self) -> usize {
        self.columns[0]
    }

    pub fn last(&self) -> usize {
        self.columns[self.columns.len() - 1]
    }

    /// For a message.
    pub fn names(&self, preview: &Preview) -> ColumnNames {
        ColumnNames::new(&self.columns, &preview.names)
    }
}

#[derive(Debug)]
pub enum ColumnError {
    NoSuchColumn {
        asked: String,
        columns: ColumnList,
    },
    SeveralCalled {
        asked: String,
        columns: ColumnList,
    },
    WhichPositions {
        role: PositionRole,
        columns: ColumnList,
    },
    WhichSpans {
        has_duration: bool,
        columns: ColumnList,
    },
    /// `offered` has the columns that look most like words for opening and closing.
    WhichEvents {
        offered: Vec<ValuesSeen>,
        columns: ColumnList,
    },
    InclusiveLength {
        duration: ColumnNames,
    },
    UnitOnNumbers,
    /// A length that is the same for all rows cannot be read.
    BadConstant {
        text: String,
        why: ParseError,
    },
}

#[derive(Debug)]
pub enum ColumnNote {
    ReadingPositions {
        role: PositionRole,
        position: ColumnNames,
    },
    ReadingSpans {
        start: ColumnNames,
        end: ColumnNames,
    },
    ReadingDurations {
        anchor: Anchor,
        position: ColumnNames,
        duration: ColumnNames,
    },
    UnitIgnored,
    UnitFromHeader {
        duration: ColumnNames,
        word: String,
    },
    AddedAsNumber {
        duration: ColumnNames,
    },
    DaysPileUp {
        date: ColumnNames,
    },
    BlocksCountedWhole,
    WholeDays,
    FarEnd {
        value: String,
    },
    /// `tick` names the finest unit of the positions.
    ShorterThanTicks {
        tick: &'static str,
    },
    NumbersLikeTimes {
        epoch: &'static str,
    },
    ZonesUnused {
        zones: ColumnNames,
    },
    StoredZone {
        zone: String,
    },
}

/// What a lone column of positions is for.
#[derive(Clone, Copy, Debug)]
pub enum PositionRole {
    Route,
    Events,
    Spans(Anchor),
}

/// The columns that a user can choose from.
#[derive(Debug)]
pub enum ColumnList {
    Header(Vec<String>),
    FirstRow(Vec<String>),
}

/// The two sorts of position that a sample tells apart for certain.
#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    Numbers,
    Times,
}

pub struct Columns<'a> {
    pub preview: &'a Preview,
    options: &'a ParseOptions,
    pub notes: &'a Notes,
    /// Those that have a job other than holding positions.
    pub reserved: Vec<usize>,
}

impl<'a> Columns<'a> {
    pub fn new(preview: &'a Preview, options: &'a ParseOptions, notes: &'a Notes) -> Self {
        Self { preview, options, notes, reserved: Vec::new() }
    }

    pub fn find(&self, asked: &str) -> Result<usize> {
        let called = names::called(&self.preview.names, asked);
        if called.len() > 1 {
            return Err(ColumnError::SeveralCalled { asked: asked.into(), columns: self.list() }.into());
        }
        if let Some(&column) = called.first() {
            return Ok(column);
        }
        match names::as_number(asked) {
            Some(number) if (1..=self.preview.width).contains(&number) => Ok(number - 1),
            _ => Err(ColumnError::NoSuchColumn { asked: asked.into(), columns: self.list() }.into()),
        }
    }

    pub fn reserve(&mut self, asked: &str) -> Result<usize> {
        let column = self.find(asked)?;
        self.reserved.push(column);
        Ok(column)
    }

    /// Finds a column of positions, or the columns of `A+B`. Those are added up if they hold numbers.
    pub fn field(&self, asked: &str) -> Result<Field> {
        let mut field = self.sum(asked)?;
        let holds_numbers = |column: usize| match self.value_type(column) {
            Some(value_type) => value_type == ValueType::Number,
            None => self.values(column).next().is_none() && self.holds_numbers(&Field::of(field.first())),
        };
        field.is_sum &= self.options.format.is_none() && field.columns().all(holds_numbers);
        Ok(field)
    }

    pub fn holds_numbers(&self, field: &Field) -> bool {
        field.is_sum
            || field.single().is_some_and(|column| self.value_type(column) == Some(ValueType::Number))
    }

    pub fn reserve_sum(&mut self, asked: &str) -> Result<Field> {
        let field = self.sum(asked)?;
        self.reserved.extend(field.columns());
        Ok(field)
    }

    /// Finds a column of amounts, or the columns of `A+B`, which are added up.
    pub fn sum(&self, asked: &str) -> Result<Field> {
        let mut columns = Vec::new();
        for part in names::parts(&self.preview.names, asked) {
            columns.push(self.find(part)?);
        }
        Ok(Field { is_sum: columns.len() > 1, columns })
    }

    /// Those left for positions. If there are more than `needed`, empty ones do not count.
    pub fn free(&self, needed: usize) -> Vec<usize> {
        let mut free: Vec<usize> = (0..self.preview.width).collect();
        free.retain(|column| !self.reserved.contains(column));
        if free.len() > needed {
            free.retain(|&column| !self.name(column).is_empty() || self.values(column).next().is_some());
        }
        free
    }

    /// It is empty if the column has none.
    pub fn name(&self, column: usize) -> &'a str {
        self.preview.names.get(column).map_or("", String::as_str)
    }

    /// The filled cells of the sample.
    fn values(&self, column: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        let cells = self.preview.sample.iter().filter_map(move |row| row.cells.get(column));
        cells.map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// What most of a column's positions are.
    pub fn value_type(&self, column: usize) -> Option<ValueType> {
        commonest(self.preview.sample.iter().filter_map(|row| row.value_type(column)))
    }

    /// This also holds for spellings that need a format, such as `01/03/24`, so that they are not overlooked.
    pub fn holds_dates(&self, column: usize) -> bool {
        match self.value_type(column) {
            Some(value_type) => value_type == ValueType::Date,
            None => self.values(column).next().is_some() && self.values(column).all(is_short_date),
        }
    }

    /// Those of `columns` in which more than a tenth of the sample is numbers, or times. A column of text
    /// may hold the odd number.
    pub fn holding(&self, columns: &[usize], wanted: Holding) -> Vec<usize> {
        let sample = &self.preview.sample;
        let is_wanted = |value_type: &ValueType| match value_type.domain() {
            Domain::Number => wanted == Holding::Numbers,
            Domain::Calendar | Domain::Clock => wanted == Holding::Times,
        };
        let mut found = Vec::new();
        for &column in columns {
            let matches = sample.iter().filter_map(|row| row.value_type(column)).filter(is_wanted).count();
            if 10 * matches > sample.len() {
                found.push(column);
            }
        }
        found
    }

    /// The only free column that holds what is preferred, or else the only one with other positions.
    pub fn only_positions(&self, preferred: Holding, role: PositionRole) -> Result<Field> {
        let free = self.free(1);
        let other = if preferred == Holding::Times { Holding::Numbers } else { Holding::Times };
        let mut candidates = self.holding(&free, preferred);
        if candidates.is_empty() {
            candidates = self.holding(&free, other);
        }
        let column = if let [only] = candidates[..] {
            only
        } else if free.len() == 1 || !free.is_empty() && self.preview.sample.is_empty() {
            free[0]
        } else {
            return Err(ColumnError::WhichPositions { role, columns: self.list() }.into());
        };
        let field = Field::of(column);
        if free.len() > 1 {
            self.notes.add(ColumnNote::ReadingPositions { role, position: field.names(self.preview) });
        }
        Ok(field)
    }

    pub fn list(&self) -> ColumnList {
        match self.preview.sample.first() {
            Some(row) if self.preview.names.is_empty() => ColumnList::FirstRow(row.cells.clone()),
            _ => ColumnList::Header(self.preview.names.clone()),
        }
    }
}

/// Whether a cell is written like `01/03/24` or `1-Mar-24`.
fn is_short_date(cell: &str) -> bool {
    let is_short =
        |part: &str| (1..=2).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    let parts: Vec<&str> = cell.split(['/', '-', '.']).collect();
    let [day, month, year] = parts[..] else { return false };
    is_short(day) && is_short(year) && (1..=3).contains(&month.len())
}
