//! Every run of equal visits.

use std::ops::ControlFlow;

use super::{Take, Zeros, stretch};
use crate::table::count::{Group, Profiles};

pub fn rows(profiles: &Profiles, zeros: Zeros, take: &mut Take) -> ControlFlow<()> {
    for group in &profiles.groups {
        if zeros == Zeros::Shown {
            rows_with_gaps(profiles, group, take)?;
        } else {
            for run in group.profile.runs() {
                take(group, &stretch(profiles, group, run.first(), run.last(), run.visits()))?;
            }
        }
    }
    ControlFlow::Continue(())
}

fn rows_with_gaps(profiles: &Profiles, group: &Group, take: &mut Take) -> ControlFlow<()> {
    // This is the first position that has no row yet.
    let mut next = i128::from(*group.window.start());
    for run in group.profile.runs() {
        if next < run.first().into() {
            take(group, &stretch(profiles, group, next as i64, run.first() - 1, 0))?;
        }
        take(group, &stretch(profiles, group, run.first(), run.last(), run.visits()))?;
        next = i128::from(run.last()) + 1;
    }
    let last = *group.window.end();
    if next <= last.into() {
        take(group, &stretch(profiles, group, next as i64, last, 0))?;
    }
    ControlFlow::Continue(())
}
