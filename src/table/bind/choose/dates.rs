//! Joins clock times with their dates.

use super::headings::says_date;
use super::{Choice, Chooser, ColumnNote, Field};
use crate::table::axis::{Domain, ValueType};

impl Chooser<'_> {
    /// Two columns joined, if one holds dates and the other clock times.
    pub(super) fn date_and_clock(&self, first: usize, second: usize) -> Option<Field> {
        for (date, clock) in [(first, second), (second, first)] {
            if self.columns.holds_dates(date) && self.columns.value_type(clock) == Some(ValueType::Clock) {
                return Some(Field::joined(date, clock));
            }
        }
        None
    }

    /// Adds the table's only column of dates to clock times, or else warns that the days pile up.
    pub(super) fn add_date(&self, choice: &mut Choice) {
        let fields = match choice {
            Choice::Pair { start, end } => vec![start, end],
            Choice::Lasting { position, .. } => vec![position],
        };
        // The ends may all be empty.
        let may_hold_clocks = |field: &Field| {
            field.single().is_some_and(|column| {
                matches!(self.columns.value_type(column), None | Some(ValueType::Clock))
            })
        };
        let starts_are_clocks = self.columns.value_type(fields[0].first()) == Some(ValueType::Clock);
        if !starts_are_clocks || !fields.iter().all(|field| may_hold_clocks(field)) {
            return;
        }
        let dates = self.date_columns();
        // If the dates are the groups, the days are apart already.
        if dates.is_empty() || !dates.iter().all(|&date| self.is_free(date)) {
            return;
        }

        let date = dates[0];
        let format_has_date =
            self.options.format.as_ref().is_none_or(|format| format.domain() == Domain::Calendar);
        if dates.len() == 1 && !self.is_given() && format_has_date && self.columns.holds_dates(date) {
            for field in fields {
                *field = Field::joined(date, field.last());
            }
        } else {
            self.columns
                .notes
                .add(ColumnNote::DaysPileUp { date: Field::of(date).names(self.columns.preview) });
        }
    }

    /// The columns that hold dates, or else the first that is named so: a spreadsheet's serial numbers
    /// cannot be joined, but deserve the warning.
    fn date_columns(&self) -> Vec<usize> {
        let all = 0..self.columns.preview.width;
        let has_dates = |&column: &usize| {
            self.columns.holds_dates(column)
                || self.columns.value_type(column) == Some(ValueType::DateAndTime)
        };
        let dates: Vec<usize> = all.clone().filter(has_dates).collect();
        if dates.is_empty() {
            return all.filter(|&column| says_date(self.columns.name(column))).take(1).collect();
        }
        dates
    }
}
