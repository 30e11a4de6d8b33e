//! Every unbroken stretch with at least so many visits, and its highest count.

use std::ops::ControlFlow;

use super::{Datum, Take, ViewNote, stretch};
use crate::table::axis::Decimal;
use crate::table::count::{Group, Profiles};
use crate::table::note::Notes;

pub fn note_if_out_of_reach(profiles: &Profiles, least: Decimal, notes: &Notes) {
    let peak = profiles.groups.iter().map(Group::peak_visits).max().unwrap_or(0);
    if peak > 0 && u128::from(peak) < profiles.units_reaching(least) {
        notes.add(ViewNote::NothingReaches { peak: Datum::Visits(peak).readable(profiles) });
    }
}

pub fn rows(profiles: &Profiles, least: Decimal, take: &mut Take) -> ControlFlow<()> {
    let least = profiles.units_reaching(least);
    for group in &profiles.groups {
        let mut runs = group.profile.runs().filter(|run| u128::from(run.visits()) >= least).peekable();
        while let Some(first_run) = runs.next() {
            let mut last = first_run.last();
            let mut highest = first_run.visits();
            while let Some(adjacent) = runs.next_if(|next| next.first() - 1 == last) {
                last = adjacent.last();
                highest = highest.max(adjacent.visits());
            }
            take(group, &stretch(profiles, group, first_run.first(), last, highest))?;
        }
    }
    ControlFlow::Continue(())
}
