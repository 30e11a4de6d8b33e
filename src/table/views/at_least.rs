//! Every unbroken stretch with at least so many visits, and its highest count.

use std::io;

use super::{Heading, STRETCH, Take, Value, View, headings, stretch};
use crate::table::axis::Decimal;
use crate::table::count::{Counts, Group};
use crate::table::note::Notes;

pub struct AtLeast<'a> {
    counts: &'a Counts,
    least: u128,
}

impl<'a> AtLeast<'a> {
    pub fn new(counts: &'a Counts, least: Decimal, notes: &Notes) -> Self {
        let least = counts.units_reaching(least);
        if let Some(peak) = counts
            .groups
            .iter()
            .map(Group::peak_visits)
            .max()
            .filter(|&peak| (1..least).contains(&peak.into()))
        {
            notes.add(format!(
                "nothing reaches --at-least: the peak is {}",
                Value::Visits(peak).shown(counts)
            ));
        }
        Self { counts, least }
    }
}

impl View for AtLeast<'_> {
    fn headings(&self) -> Vec<Heading> {
        headings(&STRETCH, self.counts)
    }

    fn rows(&self, take: &mut Take) -> io::Result<()> {
        for group in &self.counts.groups {
            let mut runs =
                group.profile.runs().filter(|run| u128::from(run.visits()) >= self.least).peekable();
            while let Some(first) = runs.next() {
                let (mut last, mut highest) = (first.last(), first.visits());
                while let Some(next) = runs.next_if(|next| next.first() - 1 == last) {
                    (last, highest) = (next.last(), highest.max(next.visits()));
                }
                take(&group.name, &stretch(self.counts, group, first.first(), last, highest))?;
            }
        }
        Ok(())
    }
}
