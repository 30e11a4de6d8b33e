//! Finds a duration, and the start or end that it belongs to.

use super::headings::{anchor_of, ends_in_a_unit, may_mean_duration, says_duration};
use super::{Anchor, Choice, Chooser, Field};
use crate::table::axis::Domain;
use crate::table::bind::columns::Holding;

impl Chooser<'_> {
    /// The only column that is headed like a duration, with its start or end.
    pub(super) fn with_a_duration(&self) -> Option<Choice> {
        let sure = self.durations_headed(says_duration);
        if !sure.is_empty() {
            let [only] = sure[..] else { return None };
            return self.beside_duration(Field::of(only));
        }
        let [only] = self.durations_headed(may_mean_duration)[..] else { return None };
        if self.free.len() == 2 || ends_in_a_unit(self.columns.name(only)) {
            return self.beside_duration(Field::of(only));
        }
        None
    }

    /// The columns that could hold durations, and whose names pass a test.
    fn durations_headed(&self, test: fn(&str) -> bool) -> Vec<usize> {
        let mut found = Vec::new();
        for &column in &self.free {
            if !test(self.columns.name(column)) {
                continue;
            }
            let is_given =
                self.start.iter().chain(&self.end).flat_map(Field::columns).any(|given| given == column);
            let holds_dates =
                self.columns.value_type(column).is_some_and(|own| own.domain() == Domain::Calendar);
            if !is_given && !holds_dates {
                found.push(column);
            }
        }
        found
    }

    pub(super) fn beside_duration(&self, duration: Field) -> Option<Choice> {
        if let Some(start) = &self.start {
            return Some(Choice::Lasting { anchor: Anchor::Start, position: start.clone(), duration });
        }
        if let Some(end) = &self.end {
            return Some(Choice::Lasting { anchor: Anchor::End, position: end.clone(), duration });
        }

        let mut candidates = self.likeliest_positions(&duration);
        let is_named = |column: usize, anchor| anchor_of(self.columns.name(column)) == Some(anchor);
        let mut anchor = Anchor::Start;
        for named in [Anchor::Start, Anchor::End] {
            if candidates.iter().any(|&column| is_named(column, named)) {
                candidates.retain(|&column| is_named(column, named));
                anchor = named;
                break;
            }
        }
        let position = match candidates[..] {
            [only] => Field::of(only),
            [first, second] => self.date_and_clock(first, second)?,
            _ => return None,
        };
        Some(Choice::Lasting { anchor, position, duration })
    }

    /// The other columns that hold times, or else those that hold numbers, or else all.
    fn likeliest_positions(&self, duration: &Field) -> Vec<usize> {
        let mut others = self.free.clone();
        others.retain(|&column| duration.columns().all(|own| own != column));
        for wanted in [Holding::Times, Holding::Numbers] {
            let holding = self.columns.holding(&others, wanted);
            if !holding.is_empty() {
                return holding;
            }
        }
        others
    }
}
