//! Joins clock times with their dates.

use super::headings::says_date;
use super::{Choice, Chooser, Field};
use crate::table::axis::{Domain, ValueType};

impl Chooser<'_> {
    /// Two columns joined, if one holds dates and the other clock times.
    pub(super) fn date_and_clock(&self, first: usize, second: usize) -> Option<Field> {
        let fits = |&[date, clock]: &[usize; 2]| {
            self.columns.holds_dates(date) && self.columns.look(clock) == Some(ValueType::Clock)
        };
        [[first, second], [second, first]].into_iter().find(fits).map(|columns| Field(columns.into()))
    }

    /// Adds the table's only column of dates to clock times, or else warns that the days pile up.
    pub(super) fn with_date(&self, mut choice: Choice) -> Choice {
        let fields = match &mut choice {
            Choice::Pair(start, end) => vec![start, end],
            Choice::Lasting(_, position, _) => vec![position],
        };
        let look = |field: &Field| field.single().map(|column| self.columns.look(column));
        let are_clocks = look(fields[0]) == Some(Some(ValueType::Clock))
            && fields.iter().all(|field| matches!(look(field), Some(None | Some(ValueType::Clock))));
        let has_dates = |&column: &usize| {
            self.columns.holds_dates(column) || self.columns.look(column) == Some(ValueType::DateAndTime)
        };
        let mut dates: Vec<usize> =
            (0..self.columns.head.width).filter(|_| are_clocks).filter(has_dates).collect();
        let takes_dates =
            self.hints.spelling.format.as_ref().is_none_or(|format| format.domain() == Domain::Calendar);
        if dates.is_empty() && are_clocks {
            // Such as a spreadsheet's serial numbers, which cannot be joined.
            dates.extend((0..self.columns.head.width).find(|&column| says_date(self.columns.name(column))));
        }
        match dates[..] {
            _ if dates.iter().any(|&date| !self.is_free(date)) => {}
            [date] if !self.is_given() && takes_dates && self.columns.holds_dates(date) => {
                fields.into_iter().for_each(|field| field.0.insert(0, date));
            }
            [date, ..] => self.columns.notes.add(format!(
                "the clock times of all days are piled up; to keep the days apart, join them with the date in {}, \
                 as in --start 'DATE+TIME'",
                Field::of(date).show(self.columns.head)
            )),
            [] => {}
        }
        choice
    }
}
