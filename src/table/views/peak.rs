//! The lowest run with the most visits, or all such runs. The busiest group comes first.

use std::io;

use super::{Heading, STRETCH, Take, View, headings, stretch};
use crate::parallel;
use crate::table::count::{Counts, Group};
use crate::table::note::Notes;
use crate::text::prose::counted;

pub struct Highest<'a> {
    counts: &'a Counts,
    groups: Vec<&'a Group>,
    has_ties: bool,
}

impl<'a> Highest<'a> {
    pub fn with_ties(counts: &'a Counts) -> Self {
        Self { counts, groups: counts.busiest(), has_ties: true }
    }

    pub fn lowest(counts: &'a Counts, notes: &Notes) -> Self {
        let ties = |groups: &[Group]| {
            groups.iter().map(|group| group.profile.peaks().count().saturating_sub(1)).sum()
        };
        let ties: usize = parallel::map(counts.groups.chunks(1 << 12).collect(), ties).iter().sum();
        if ties > 0 {
            let (runs, verb) = (counted(ties as u64, "more run"), if ties == 1 { "has" } else { "have" });
            let peak = if counts.groups.len() == 1 { "the peak" } else { "the peak of its group" };
            notes.add(format!("{runs} {verb} as many visits as {peak}; --ties shows all"));
        }
        Self { has_ties: false, ..Self::with_ties(counts) }
    }
}

impl View for Highest<'_> {
    fn headings(&self) -> Vec<Heading> {
        headings(&STRETCH, self.counts)
    }

    fn rows(&self, take: &mut Take) -> io::Result<()> {
        for group in &self.groups {
            let ties = self.has_ties.then(|| group.profile.peaks().skip(1));
            for run in group.profile.peak().into_iter().chain(ties.into_iter().flatten()) {
                take(&group.name, &stretch(self.counts, group, run.first(), run.last(), run.visits()))?;
            }
        }
        Ok(())
    }
}
