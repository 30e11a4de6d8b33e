//! Reads the cells of one row, in any spelling.

use std::borrow::Cow;

use super::{Cure, Fault, Field, Flaw};
use crate::table::axis::{Conventions, Decimal, ParseError, Parsed, Parser, Unit};
use crate::table::sources::{Cells, Storage};

#[derive(Clone, Copy)]
pub struct Row<'a> {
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

impl<'a> Row<'a> {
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
            joined.text =
                if joined.text.is_empty() { part } else { format!("{} {part}", joined.text).into() };
        }
        Ok(joined)
    }

    pub fn position(&mut self, field: &Field) -> Result<Parsed, Fault> {
        self.parse(field, Parser::position)
    }

    pub fn number(&mut self, field: &Field) -> Result<Decimal, Fault> {
        self.parse(field, Parser::number)
    }

    /// In seconds.
    pub fn duration(&mut self, field: &Field, unit: Option<Unit>) -> Result<Decimal, Fault> {
        self.parse(field, |parser, text, is_typed| parser.duration(text, is_typed, unit))
    }

    /// A number whose size fits a count.
    pub fn amount(&mut self, field: &Field) -> Result<Decimal, Fault> {
        let amount = self.number(field)?;
        if amount.units.unsigned_abs() > u128::from(u64::MAX) {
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
        let FieldText { text, is_typed } = self.text(field)?;
        parse(&mut self.parser, &text, is_typed)
            .map_err(|error| self.fault_in(field, text.into_owned(), Flaw::Parse(error)))
    }

    fn fault_in(&self, field: &Field, value: String, flaw: Flaw) -> Fault {
        Fault { line: self.cells.lines[self.index], field: field.clone(), value, flaw, cure: Cure::Mend }
    }
}
