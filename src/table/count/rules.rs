//! The ways of counting in which a member's legs affect each other.

use super::Ending;
use super::tallies::PackedLeg;
use crate::Error;

#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    /// Every leg counts.
    Sum,
    /// A member counts at most once at a position.
    Distinct,
    /// Legs open and close, and a close takes at most what its member has open.
    Balance,
}

/// A leg on the final axis. Its ending says how far its last position reaches on a finer one.
#[derive(Clone, Copy)]
pub struct PlacedLeg {
    pub leg: PackedLeg,
    pub ending: Ending,
}

impl Rule {
    /// Hands over legs that can simply be added up. Returns how many closes found too little open.
    pub(super) fn apply(
        self,
        mut legs: Vec<PlacedLeg>,
        mut take: impl FnMut(PlacedLeg),
    ) -> Result<u64, Error> {
        if self == Rule::Sum {
            for leg in legs {
                take(leg);
            }
            return Ok(0);
        }
        legs.sort_unstable_by_key(|PlacedLeg { leg, ending }| {
            (leg.group, leg.member, leg.first, *ending == Ending::Closes, leg.weight)
        });
        let mut short_closes = 0;
        for own in legs.chunk_by(|a, b| a.leg.group == b.leg.group && a.leg.member == b.leg.member) {
            if self == Rule::Distinct {
                unite(own, &mut take);
            } else {
                short_closes += balance(own, &mut take)?;
            }
        }
        Ok(short_closes)
    }
}

/// Joins the legs that overlap.
fn unite(legs: &[PlacedLeg], take: &mut impl FnMut(PlacedLeg)) {
    // Of two legs with one last position, that with an included end stops first on a finer axis.
    let reach = |placed: &PlacedLeg| {
        (placed.leg.last, placed.ending == Ending::Open, placed.ending == Ending::Excluded)
    };
    let mut union: Option<PlacedLeg> = None;
    for &next in legs {
        if next.leg.weight == 0 {
            take(next);
        } else if let Some(union) = &mut union
            && next.leg.first <= union.leg.last
        {
            if reach(&next) > reach(union) {
                union.leg.last = next.leg.last;
                union.ending = next.ending;
            }
        } else if let Some(finished) = union.replace(next) {
            take(finished);
        }
    }
    if let Some(finished) = union {
        take(finished);
    }
}

/// Makes a leg of each stretch between two events, weighted by what is open there.
fn balance(events: &[PlacedLeg], take: &mut impl FnMut(PlacedLeg)) -> Result<u64, Error> {
    let mut open = 0_u64;
    let mut short_closes = 0;
    for (index, &PlacedLeg { leg: event, ending }) in events.iter().enumerate() {
        if ending == Ending::Closes {
            short_closes += u64::from(event.weight > open);
            open = open.saturating_sub(event.weight);
        } else {
            open = open.checked_add(event.weight).ok_or(Error::TooLarge)?;
        }
        if open == 0 {
            continue;
        }
        let stretch = PackedLeg { weight: open, ..event };
        match events.get(index + 1) {
            None => take(PlacedLeg { leg: stretch, ending: Ending::Open }),
            Some(next) if next.leg.first > event.first => {
                let leg = PackedLeg { last: next.leg.first - 1, ..stretch };
                take(PlacedLeg { leg, ending: Ending::Excluded });
            }
            Some(_) => {}
        }
    }
    Ok(short_closes)
}
