//! The tolerant path: reads one row, whatever it holds, and says what it found.

use super::filter::Filter;
use super::row::RowReader;
use super::{Binder, Fault, Field, Flaw};
use crate::table::axis::{Ambiguity, Conventions, ParseError, Parser};
use crate::table::count::Leg;
use crate::table::sources::Cells;

pub enum Verdict {
    /// Its legs were added.
    Read,
    /// It gives no legs, and shows nothing about how the table is written.
    Bad(Fault),
    /// It settles a convention that was open, as `3/25/2024` shows that the month comes first.
    Shows(Conventions),
    /// It depends on a convention that is still open, as `3/4/2024` does.
    Ambiguous(Ambiguity, Fault),
}

/// The conventions after a row has been read, or why it could not be.
type Attempt = Result<Conventions, Fault>;

impl Binder<'_> {
    pub fn read_row(&self, cells: &Cells, index: usize, parser: Parser, legs: &mut Vec<Leg>) -> Verdict {
        let row = RowReader { cells, index, parser };
        let known_legs = legs.len();
        let verdict = match self.attempt(row, legs) {
            Ok(conventions) if conventions == parser.conventions => return Verdict::Read,
            Ok(conventions) => Verdict::Shows(conventions),
            Err(fault) => match fault.ambiguity() {
                Some(ambiguity) => self.try_both_ways(row, ambiguity, fault),
                None => Verdict::Bad(fault),
            },
        };
        legs.truncate(known_legs);
        verdict
    }

    /// One cell reads two ways, but another cell of the row may rule out one of them, or be bad in both.
    fn try_both_ways(&self, row: RowReader, ambiguity: Ambiguity, fault: Fault) -> Verdict {
        let mut possible = Vec::new();
        let mut contradiction = None;
        for way in row.parser.conventions.either_way(ambiguity) {
            match self.attempt(row.under(way), &mut Vec::new()) {
                Err(fault) if fault.flaw == Flaw::Parse(ParseError::Contradicts(ambiguity)) => {
                    contradiction = Some(fault);
                }
                Err(fault) if fault.ambiguity().is_none() => possible.push(Err(fault)),
                // The row also depends on the other convention, which is a matter for later.
                Err(_) => possible.push(Ok(way)),
                Ok(conventions) => possible.push(Ok(conventions)),
            }
        }
        if possible.len() == 2 && possible.iter().any(Result::is_ok) {
            return Verdict::Ambiguous(ambiguity, fault);
        }
        match possible.into_iter().next() {
            Some(Ok(conventions)) => Verdict::Shows(conventions),
            Some(Err(fault)) => Verdict::Bad(fault),
            None => Verdict::Bad(contradiction.unwrap_or(fault)),
        }
    }

    fn attempt(&self, row: RowReader, legs: &mut Vec<Leg>) -> Attempt {
        let attempt = self.read_legs(row, legs);
        if let Err(fault) = &attempt
            && fault.flaw == Flaw::Parse(ParseError::MixedOffsets)
        {
            // Mixed offsets would be the whole table's fault. A row that is bad anyway does not show that.
            let alone = row.under(Conventions { has_offsets: None, ..row.parser.conventions });
            if let Err(own) = self.read_legs(alone, &mut Vec::new())
                && own.ambiguity().is_none()
            {
                return Err(own);
            }
        }
        attempt
    }

    fn read_legs(&self, mut row: RowReader, legs: &mut Vec<Leg>) -> Attempt {
        if let Some(misshapen) = row.cells.misshapen_at(row.index) {
            if misshapen.is_shifted {
                let flaw = Flaw::Width { cells: misshapen.cells, columns: self.preview.width };
                return Err(row.fault(&Field::default(), flaw));
            }
            let tested = self.filters().flat_map(Filter::columns);
            for column in tested.chain(self.groups.iter().copied()).chain(self.member) {
                row.text(&Field::of(column))?;
            }
        }
        let known_legs = legs.len();
        self.layout.read(&mut row, legs)?;
        let weight = self.weight.as_ref().map(|weight| row.weight(weight)).transpose()?;
        for leg in &mut legs[known_legs..] {
            leg.row = row.index as u32;
            if let Some(weight) = weight {
                leg.weight = weight;
            }
        }
        Ok(row.parser.conventions)
    }
}
