//! Reads the inputs again, and finds each row's group among the counts.

use std::ops::ControlFlow;
use std::sync::Mutex;

use crate::parallel::{lock, read_lock};
use crate::table::count::{Batch, Leg, Profiles};
use crate::table::counts::Counts;
use crate::table::error::Result;
use crate::table::monitor::Cancelled;
use crate::table::note::Notes;
use crate::table::read::{self, Origin, Sink};

/// One piece of an input.
pub struct Found<'a> {
    pub origin: &'a Origin<'a>,
    /// They are in the order of their rows. Each one's group is its index among the profiles.
    pub legs: &'a [Leg],
}

impl Found<'_> {
    /// The legs of each row that has any.
    pub fn rows(&self) -> impl Iterator<Item = &[Leg]> {
        self.legs.chunk_by(|a, b| a.row == b.row)
    }
}

/// Hands each piece to `take`, in order, until that breaks.
pub fn read_again(
    counts: &Counts,
    shows_every_column: bool,
    notes: &Notes,
    take: impl FnMut(Found) -> ControlFlow<()> + Send,
) -> Result<()> {
    let turn = Turn { take, indexes: Vec::new(), legs: Vec::new(), has_ended: false };
    let is_grouped = !counts.group_columns.is_empty();
    let mut finder =
        Finder { profiles: &counts.profiles, is_grouped, shows_every_column, turn: Mutex::new(turn) };
    let plan = &counts.plan;
    match read::read(plan, read::open(plan, 0)?, Some(counts.conventions), notes, &mut finder) {
        Ok(findings) if findings.totals.account.seen() != counts.rows_seen => Err(InputChanged.into()),
        Err(error) if !lock(&finder.turn).has_ended => Err(error),
        _ => Ok(()),
    }
}

#[derive(Debug)]
pub struct InputChanged;

struct Finder<'a, F> {
    profiles: &'a Profiles,
    is_grouped: bool,
    shows_every_column: bool,
    turn: Mutex<Turn<F>>,
}

struct Turn<F> {
    take: F,
    /// For each group, by its number in this reading, its index among the profiles.
    indexes: Vec<u32>,
    legs: Vec<Leg>,
    has_ended: bool,
}

impl<F: FnMut(Found) -> ControlFlow<()> + Send> Sink for Finder<'_, F> {
    type State = ();

    fn shows_every_column(&self) -> bool {
        self.shows_every_column
    }

    fn take_turn(&self, (): &mut (), batch: &mut Batch, origin: Origin) -> Result<()> {
        let Turn { take, indexes, legs, has_ended } = &mut *lock(&self.turn);
        if self.is_grouped {
            let names = read_lock(origin.groups);
            for number in indexes.len()..names.len() {
                indexes.push(self.profiles.index_of(&names.name(number)).ok_or(InputChanged)? as u32);
            }
        }
        legs.clear();
        batch.for_each(|&leg| {
            legs.push(Leg { group: indexes.get(leg.group as usize).copied().unwrap_or(0), ..leg })
        });
        if take(Found { origin: &origin, legs }).is_break() {
            *has_ended = true;
            return Err(Cancelled.into());
        }
        Ok(())
    }
}
