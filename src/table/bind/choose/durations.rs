//! Finds a duration, and the start or end that it belongs to.

use super::headings::{anchor_of, is_length, unit_of};
use super::{Anchor, Choice, Chooser, Field};
use crate::table::axis::Domain;

impl Chooser<'_> {
    /// The only column that is headed like a duration, with its start or end.
    pub(super) fn with_a_duration(&self) -> Option<Choice> {
        let could_be = |&column: &usize| {
            self.start.iter().chain(&self.end).all(|given| !given.0.contains(&column))
                && self.columns.look(column).is_none_or(|look| look.domain() != Domain::Calendar)
        };
        let lengths = |must_be_sure: bool| -> Vec<usize> {
            let headed = self
                .free
                .iter()
                .copied()
                .filter(|&column| is_length(self.columns.name(column), must_be_sure));
            headed.filter(could_be).collect()
        };
        match (&lengths(true)[..], &lengths(false)[..]) {
            (&[only], _) => self.beside(only),
            ([], &[only]) if self.free.len() == 2 || unit_of(self.columns.name(only)).is_some() => {
                self.beside(only)
            }
            _ => None,
        }
    }

    pub(super) fn beside(&self, duration: usize) -> Option<Choice> {
        let (anchor, position) = match (&self.start, &self.end) {
            (Some(start), _) => (Anchor::Start, start.clone()),
            (_, Some(end)) => (Anchor::End, end.clone()),
            _ => self.only_position(duration)?,
        };
        Some(Choice::Lasting(anchor, position, duration))
    }

    /// Named like a start, or like an end, or else all that there is. Times come before numbers.
    fn only_position(&self, duration: usize) -> Option<(Anchor, Field)> {
        let others: Vec<usize> = self.free.iter().copied().filter(|&column| column != duration).collect();
        let likeliest_first =
            [self.columns.holding(&others, false), self.columns.holding(&others, true), others];
        let usable = likeliest_first.into_iter().find(|columns| !columns.is_empty())?;
        let named = |anchor: Anchor| {
            let columns =
                usable.iter().copied().filter(|&column| anchor_of(self.columns.name(column)) == Some(anchor));
            Some((anchor, columns.collect::<Vec<_>>())).filter(|named| !named.1.is_empty())
        };
        let (anchor, columns) =
            named(Anchor::Start).or(named(Anchor::End)).unwrap_or((Anchor::Start, usable));
        match columns[..] {
            [only] => Some((anchor, Field::of(only))),
            [first, second] => Some((anchor, self.date_and_clock(first, second)?)),
            _ => None,
        }
    }
}
