//! Reads the cells of one row, in any spelling.

use std::borrow::Cow;

use super::{Cure, Fault, Field, Flaw};
use crate::table::axis::{Conventions, Decimal, ParseError, Parsed, Parser, Position, Step, Time, Unit};
use crate::table::sources::{Cells, Storage};

#[derive(Clone, Copy)]
pub struct RowReader<'a> {
    pub cells: &'a Cells,
    pub index: usize,
    /// This is a copy, so what the row shows of the conventions stays with the row.
    pub parser: Parser<'a>,
}

/// The cells of a field, with a space between them.
pub struct FieldText<'a> {
    pub text: Cow<'a, str>,
    /// Whether the source stores any of them as a number or a time.
    pub is_typed: bool,
}

impl<'a> RowReader<'a> {
    pub fn under(self, conventions: Conventions) -> Self {
        Self { parser: Parser { conventions, ..self.parser }, ..self }
    }

    pub fn text(&self, field: &Field) -> Result<FieldText<'a>, Fault> {
        let mut joined = FieldText { text: Cow::Borrowed(""), is_typed: false };
        for column in field.columns() {
            match self.cells.storage(column, self.index) {
                Storage::Missing => {
                    return Err(self.fault_in(&Field::of(column), String::new(), Flaw::Missing));
                }
                Storage::Typed => joined.is_typed = true,
                Storage::Text => {}
            }
            let part = self.cells.trimmed(column, self.index);
            let separator = if field.is_sum() { '+' } else { ' ' };
            joined.text = if joined.text.is_empty() {
                part
            } else {
                format!("{}{separator}{part}", joined.text).into()
            };
        }
        Ok(joined)
    }

    pub fn position(&mut self, field: &Field) -> Result<Parsed, Fault> {
        self.parse(field, Parser::position)
    }

    /// A start that is joined from a date and an empty clock time is that date's midnight.
    pub fn start(&mut self, field: &Field) -> Result<Parsed, Fault> {
        match self.day_without_time(field)? {
            Some(day) => Ok(Parsed { position: self.midnight(day), repeat: None, time: None }),
            None => self.position(field),
        }
    }

    /// The day in a joined field, if its clock time is empty.
    pub fn day_without_time(&mut self, field: &Field) -> Result<Option<i64>, Fault> {
        if !lacks_its_time(self.cells, field, self.index) {
            return Ok(None);
        }
        field.before_last().map(|date| self.parse(&date, Parser::day)).transpose()
    }

    pub fn midnight(&self, day: i64) -> Position {
        Position::new(self.parser.options.zone().midnight(day), Step::WHOLE)
    }

    pub fn written_time(&mut self, field: &Field) -> Result<Time, Fault> {
        self.parse(field, Parser::time)
    }

    pub fn number(&mut self, field: &Field) -> Result<Decimal, Fault> {
        self.parse(field, Parser::number)
    }

    /// In seconds. There is one unit for each column.
    pub fn duration(&mut self, field: &Field, units: &[Option<Unit>]) -> Result<Decimal, Fault> {
        self.add_up(field, |row, index, part| {
            row.parse(part, |parser, text, is_typed| parser.duration(text, is_typed, units[index]))
        })
    }

    /// A number whose whole part fits a count.
    pub fn amount(&mut self, field: &Field) -> Result<Decimal, Fault> {
        let amount = self.number(field)?;
        if amount.rounded(0).is_none_or(|whole| whole.unsigned_abs() > u128::from(u64::MAX)) {
            return Err(self.fault(field, Flaw::Parse(ParseError::TooLarge)));
        }
        Ok(amount)
    }

    pub fn weight(&mut self, field: &Field) -> Result<Decimal, Fault> {
        let weight = self.amount(field)?;
        if weight.units < 0 {
            return Err(self.fault(field, Flaw::NegativeWeight));
        }
        Ok(weight)
    }

    pub fn fault(&self, field: &Field, flaw: Flaw) -> Fault {
        let value = self.text(field).map(|cell| cell.text.into_owned()).unwrap_or_default();
        self.fault_in(field, value, flaw)
    }

    fn parse<T>(
        &mut self,
        field: &Field,
        parse: impl FnOnce(&mut Parser<'a>, &str, bool) -> Result<T, ParseError>,
    ) -> Result<T, Fault> {
        let FieldText { text, is_typed } = if field.is_sum() { self.sum(field)? } else { self.text(field)? };
        parse(&mut self.parser, &text, is_typed)
            .map_err(|error| self.fault_in(field, text.into_owned(), Flaw::Parse(error)))
    }

    /// The sum of a field's numbers, written as a typed cell would be.
    fn sum(&mut self, field: &Field) -> Result<FieldText<'a>, Fault> {
        let sum = self.add_up(field, |row, _, part| row.number(part))?;
        Ok(FieldText { text: sum.to_string().into(), is_typed: true })
    }

    /// `read` is given each column by itself, with its index in the field.
    fn add_up(
        &mut self,
        field: &Field,
        read: impl Fn(&mut Self, usize, &Field) -> Result<Decimal, Fault>,
    ) -> Result<Decimal, Fault> {
        let mut sum = Decimal::whole(0);
        for (index, part) in field.parts().enumerate() {
            let number = read(self, index, &part)?;
            sum = sum.plus(number).ok_or_else(|| self.fault(&part, Flaw::Parse(ParseError::TooLarge)))?;
        }
        Ok(sum)
    }

    fn fault_in(&self, field: &Field, value: String, flaw: Flaw) -> Fault {
        Fault { line: self.cells.lines[self.index], field: field.clone(), value, flaw, cure: Cure::Mend }
    }
}

/// Whether a field that is joined as text has its first cell, but an empty last one.
pub fn lacks_its_time(cells: &Cells, field: &Field, row: usize) -> bool {
    field.single().is_none()
        && !field.is_sum()
        && cells.storage(field.last(), row) != Storage::Missing
        && cells.trimmed(field.last(), row).is_empty()
        && !cells.trimmed(field.first(), row).is_empty()
}
