//! Finds columns by name or number, and tells what the others hold.

use anyhow::{Result, bail};

use crate::table::axis::{Domain, ValueType};
use crate::table::note::Notes;
use crate::table::sources::{Preview, commonest, names};
use crate::text::quoted;

/// One column, or several whose cells are joined. Indexes are from 0.
#[derive(Clone, Default, PartialEq)]
pub struct Field(pub Vec<usize>);

impl Field {
    pub fn of(column: usize) -> Self {
        Self(vec![column])
    }

    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.0.iter().copied()
    }

    pub fn single(&self) -> Option<usize> {
        if let [only] = self.0[..] { Some(only) } else { None }
    }

    pub fn last(&self) -> usize {
        self.0[self.0.len() - 1]
    }

    /// For a message.
    pub fn show(&self, head: &Preview) -> String {
        let name = |column: usize| match head.names.get(column).filter(|name| !name.is_empty()) {
            Some(name) => quoted(name),
            None => (column + 1).to_string(),
        };
        let plural = if self.0.len() > 1 { "s" } else { "" };
        format!("column{plural} {}", self.columns().map(name).collect::<Vec<_>>().join("+"))
    }
}

pub struct Columns<'a> {
    pub head: &'a Preview,
    pub notes: &'a Notes,
    /// Those that have a job other than holding positions.
    pub reserved: Vec<usize>,
}

impl<'a> Columns<'a> {
    pub fn new(head: &'a Preview, notes: &'a Notes) -> Self {
        Self { head, notes, reserved: Vec::new() }
    }

    pub fn find(&self, asked: &str) -> Result<usize> {
        match (&names::called(&self.head.names, asked)[..], names::as_number(asked)) {
            (&[column], _) => Ok(column),
            ([], Some(number)) if (1..=self.head.width).contains(&number) => Ok(number - 1),
            ([], _) => bail!("there is no column {}; {}", quoted(asked), self.list()),
            _ => bail!("several columns are named {}, so give a number; {}", quoted(asked), self.list()),
        }
    }

    pub fn reserve(&mut self, asked: &str) -> Result<usize> {
        self.find(asked).inspect(|&column| self.reserved.push(column))
    }

    pub fn field(&self, asked: Option<&String>) -> Result<Option<Field>> {
        let field = |asked: &String| {
            names::parts(&self.head.names, asked).iter().map(|part| self.find(part)).collect::<Result<_>>()
        };
        asked.map(|asked| field(asked).map(Field)).transpose()
    }

    /// Those left for positions. If there are more than `needed`, empty ones do not count.
    pub fn free(&self, needed: usize) -> Vec<usize> {
        let mut free: Vec<usize> =
            (0..self.head.width).filter(|column| !self.reserved.contains(column)).collect();
        if free.len() > needed {
            free.retain(|&column| !self.name(column).is_empty() || self.values(column).next().is_some());
        }
        free
    }

    pub fn name(&self, column: usize) -> &'a str {
        self.head.names.get(column).map_or("", String::as_str)
    }

    /// The filled cells of the sample.
    pub fn values(&self, column: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        self.head
            .sample
            .iter()
            .filter_map(move |line| line.cells.get(column))
            .map(String::as_str)
            .filter(|cell| !cell.is_empty())
    }

    /// How most of a column's positions look.
    pub fn look(&self, column: usize) -> Option<ValueType> {
        commonest(self.head.sample.iter().filter_map(|line| line.look(column)))
    }

    /// Also in spellings that need a format, such as `01/03/24`, which must not be overlooked.
    pub fn holds_dates(&self, column: usize) -> bool {
        let is_short =
            |part: &str| (1..=2).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
        let is_date = |cell: &str| match cell.split(['/', '-', '.']).collect::<Vec<_>>()[..] {
            [day, month, year] => is_short(day) && is_short(year) && (1..=3).contains(&month.len()),
            _ => false,
        };
        match self.look(column) {
            Some(look) => look == ValueType::Date,
            None => self.values(column).next().is_some() && self.values(column).all(is_date),
        }
    }

    /// Those of `columns` that hold numbers, or else times. A column of text may hold the odd number.
    pub fn holding(&self, columns: &[usize], numbers: bool) -> Vec<usize> {
        let holds = |&column: &usize| {
            let looks = self.head.sample.iter().filter_map(|line| line.look(column));
            10 * looks.filter(|look| (look.domain() == Domain::Number) == numbers).count()
                > self.head.sample.len()
        };
        columns.iter().copied().filter(holds).collect()
    }

    /// The only free column of numbers, or else of times; or the other way round.
    pub fn only_positions(&self, prefers_times: bool, what: &str) -> Result<Field> {
        let free = self.free(1);
        let field = match (
            &free[..],
            &self.holding(&free, !prefers_times)[..],
            &self.holding(&free, prefers_times)[..],
        ) {
            (&[only], ..) | (_, &[only], _) | (_, [], &[only]) => Field::of(only),
            (&[first, ..], ..) if self.head.sample.is_empty() => Field::of(first),
            _ => bail!("say which column holds {what} with --column, or join two as A+B; {}", self.list()),
        };
        if free.len() > 1 {
            self.notes.add(format!("reading {what} from {}", field.show(self.head)));
        }
        Ok(field)
    }

    pub fn list(&self) -> String {
        match self.head.sample.first() {
            Some(line) if self.head.names.is_empty() => {
                format!("with no header, the first row is {}", names::list(&line.cells))
            }
            _ => format!("the columns are {}", names::list(&self.head.names)),
        }
    }
}
