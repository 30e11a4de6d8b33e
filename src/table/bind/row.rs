//! Reads the cells of one row, in any spelling.

use std::borrow::Cow;

use super::{Cure, Fault, Field, Flaw};
use crate::table::axis::{Decimal, ParseError, Parser, Reading};
use crate::table::sources::{Cells, Storage};
use crate::text::trimmed;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub cells: &'a Cells,
    pub index: usize,
    /// A copy, which learns from this row alone.
    pub notation: Parser<'a>,
}

impl<'a> Row<'a> {
    /// The cells of a field with a space between them, and whether any is typed.
    pub fn text(&self, field: &Field) -> Result<(Cow<'a, str>, bool), Fault> {
        let (mut text, mut is_typed) = (Cow::Borrowed(""), false);
        for column in field.columns() {
            let part = match self.cells.get(column, self.index) {
                (_, Storage::Missing) => {
                    return Err(self.fault_in(&Field::of(column), String::new(), Flaw::Missing));
                }
                (Cow::Borrowed(bytes), form) => (trimmed(bytes), form),
                (Cow::Owned(bytes), form) => (trimmed(&bytes).into_owned().into(), form),
            };
            is_typed |= part.1 == Storage::Typed;
            text = if text.is_empty() { part.0 } else { format!("{text} {}", part.0).into() };
        }
        Ok((text, is_typed))
    }

    pub fn position(&mut self, field: &Field) -> Result<Reading, Fault> {
        self.read(field, Parser::position)
    }

    pub fn read<T>(
        &mut self,
        field: &Field,
        read: impl FnOnce(&mut Parser<'a>, &str, bool) -> Result<T, ParseError>,
    ) -> Result<T, Fault> {
        let (text, is_typed) = self.text(field)?;
        read(&mut self.notation, &text, is_typed)
            .map_err(|unread| self.fault_in(field, text.into(), Flaw::ParseError(unread)))
    }

    /// A number whose size fits a count.
    pub fn amount(&mut self, field: &Field) -> Result<Decimal, Fault> {
        let fits =
            |amount: Decimal| u64::try_from(amount.units.abs()).map(|_| amount).or(Err(ParseError::TooLarge));
        self.read(field, |notation, text, is_typed| notation.number(text, is_typed).and_then(fits))
    }

    pub fn weight(&mut self, field: &Field) -> Result<Decimal, Fault> {
        let weight = self.amount(field)?;
        if weight.units < 0 { Err(self.fault(field, Flaw::NegativeWeight)) } else { Ok(weight) }
    }

    pub fn fault(&self, field: &Field, flaw: Flaw) -> Fault {
        self.fault_in(field, self.text(field).map(|text| text.0.into()).unwrap_or_default(), flaw)
    }

    fn fault_in(&self, field: &Field, value: String, flaw: Flaw) -> Fault {
        Fault { line: self.cells.lines[self.index], field: field.clone(), value, flaw, cure: Cure::Mend }
    }
}
