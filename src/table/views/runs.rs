//! Every run of equal visits.

use std::io;

use super::{Heading, STRETCH, Take, View, Zeros, headings, stretch};
use crate::table::count::Counts;

pub struct Runs<'a> {
    pub counts: &'a Counts,
    pub zeros: Zeros,
}

impl View for Runs<'_> {
    fn headings(&self) -> Vec<Heading> {
        headings(&STRETCH, self.counts)
    }

    fn rows(&self, take: &mut Take) -> io::Result<()> {
        for group in &self.counts.groups {
            let mut row =
                |first, last, visits| take(&group.name, &stretch(self.counts, group, first, last, visits));
            // The first position that has no row yet, if it needs one.
            let mut next = Some(*group.window.start()).filter(|_| self.zeros == Zeros::Shown);
            for run in group.profile.runs() {
                if let Some(first) = next.filter(|&first| first < run.first()) {
                    row(first, run.first() - 1, 0)?;
                }
                row(run.first(), run.last(), run.visits())?;
                next = next.and(run.last().checked_add(1));
            }
            next.filter(|first| first <= group.window.end())
                .map_or(Ok(()), |first| row(first, *group.window.end(), 0))?;
        }
        Ok(())
    }
}
