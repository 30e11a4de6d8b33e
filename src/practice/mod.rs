//! The interview problem: reading it, explaining its answer, and judging a solution.
//!
//! A *track* has the positions 1 to `n`. The *sprints* are the positions that a runner goes to, in
//! order. Two adjacent sprints make a *leg*, and two legs meet at a *joint*. So the sprints
//! `[2, 4, 1]` have the legs 2 → 4 and 4 → 1, with a joint at 4.

mod diagram;
pub mod explain;
pub mod judge;
pub mod language;
pub mod problem;
mod process;

use crate::{Error, Profile, Tally};

/// Counts the visits at every position.
pub fn profile_of(sprints: &[u32]) -> Result<Profile, Error> {
    let mut tally = Tally::new();
    tally.add_route(sprints.iter().map(|&sprint| i64::from(sprint)));
    tally.finish()
}
