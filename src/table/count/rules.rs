//! The ways of counting in which a member's legs affect each other.

use crate::Error;

use super::Ending;
use super::tallies::Item;

#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    /// Every leg counts.
    Sum,
    /// A member counts at most once at a position.
    Distinct,
    /// Legs open and close, and a close takes at most what its member has open.
    Balance,
}

impl Rule {
    /// Hands over legs that can simply be added up. Returns how many closes found too little.
    pub(super) fn apply(
        self,
        mut legs: Vec<(Item, Ending)>,
        mut take: impl FnMut(Item, Ending),
    ) -> Result<u64, Error> {
        let mut short_closes = 0;
        if self != Rule::Sum {
            legs.sort_unstable_by_key(|(item, ending)| {
                (item.group, item.member, item.first, *ending == Ending::Closes, item.weight)
            });
        }
        for own in legs.chunk_by(|a, b| (a.0.group, a.0.member) == (b.0.group, b.0.member)) {
            match self {
                Rule::Sum => own.iter().for_each(|&(item, ending)| take(item, ending)),
                Rule::Distinct => unite(own, &mut take),
                Rule::Balance => short_closes += balance(own, &mut take)?,
            }
        }
        Ok(short_closes)
    }
}

/// Cuts from each leg what an earlier one has covered.
fn unite(legs: &[(Item, Ending)], take: &mut impl FnMut(Item, Ending)) {
    let mut covered: Option<i64> = None;
    for &(item, ending) in legs {
        if item.weight == 0 || covered >= Some(item.last) {
            take(Item { weight: 0, ..item }, ending);
        } else {
            take(Item { first: covered.map_or(item.first, |last| item.first.max(last + 1)), ..item }, ending);
            covered = Some(item.last);
        }
    }
}

fn balance(events: &[(Item, Ending)], take: &mut impl FnMut(Item, Ending)) -> Result<u64, Error> {
    let (mut open, mut short_closes) = (0_u64, 0);
    for (index, &(event, ending)) in events.iter().enumerate() {
        if ending == Ending::Closes {
            short_closes += u64::from(event.weight > open);
            open = open.saturating_sub(event.weight);
        } else {
            open = open.checked_add(event.weight).ok_or(Error::TooLarge)?;
        }
        match events.get(index + 1).map(|next| next.0.first) {
            _ if open == 0 => {}
            None => take(Item { weight: open, ..event }, Ending::Open),
            Some(next) if next > event.first => {
                take(Item { last: next - 1, weight: open, ..event }, Ending::Included)
            }
            Some(_) => {}
        }
    }
    Ok(short_closes)
}
