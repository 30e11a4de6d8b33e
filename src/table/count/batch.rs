//! What is counted: legs, column by column. It holds no text, so that any source can fill one.

use crate::table::axis::{Decimal, Position, Step};

/// What the second position of a leg means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ending {
    #[default]
    Excluded,
    /// A date covers its whole day.
    Included,
    /// There is none: the leg goes on.
    Open,
    /// There is none: the leg takes back what others opened.
    Closes,
}

/// Most legs share a step and an ending, and fit 64 bits. A column that does not apply is empty.
#[derive(Default)]
pub struct Batch {
    pub step: Step,
    pub ending: Ending,
    pub starts: Vec<i64>,
    /// Included ends may lie before their starts.
    pub ends: Vec<i64>,
    /// In place of `ends`: each leg runs to the next start. Only the count reads such a batch.
    pub is_chain: bool,
    /// From 0, with `weight_places` decimals.
    pub weights: Vec<i64>,
    pub weight_places: u32,
    /// Which of the open legs close instead.
    pub closes: Vec<bool>,
    pub groups: Vec<u32>,
    pub members: Vec<u32>,
    /// The row that each leg comes from, unless that is its index.
    pub rows: Vec<u32>,
    /// The other legs, in the order of their rows.
    pub odd: Vec<Leg>,
}

#[derive(Clone, Copy)]
pub struct Leg {
    pub start: Position,
    /// The start again, if there is none.
    pub end: Position,
    pub ending: Ending,
    pub weight: Decimal,
    pub row: u32,
    pub group: u32,
    /// Who or what it belongs to within its group.
    pub member: u32,
}

impl Leg {
    pub fn new(start: Position, end: Position, ending: Ending) -> Self {
        Self { start, end, ending, weight: Decimal::whole(1), row: 0, group: 0, member: 0 }
    }
}

impl Batch {
    pub fn clear(&mut self) {
        [&mut self.starts, &mut self.ends, &mut self.weights].into_iter().for_each(Vec::clear);
        [&mut self.groups, &mut self.members, &mut self.rows].into_iter().for_each(Vec::clear);
        self.closes.clear();
        self.odd.clear();
        (self.weight_places, self.is_chain) = (0, false);
    }

    #[inline]
    pub fn leg(&self, index: usize) -> Leg {
        let start = self.starts[index];
        let weight = self.weights.get(index).copied().unwrap_or(1);
        Leg {
            start: Position::new(start, self.step),
            end: Position::new(self.ends.get(index).copied().unwrap_or(start), self.step),
            ending: if self.closes.get(index) == Some(&true) { Ending::Closes } else { self.ending },
            weight: Decimal { units: weight.into(), places: self.weight_places },
            row: self.rows.get(index).copied().unwrap_or(index as u32),
            group: self.groups.get(index).copied().unwrap_or(0),
            member: self.members.get(index).copied().unwrap_or(0),
        }
    }

    /// All the legs, in the order of their rows.
    #[inline]
    pub fn for_each(&self, mut take: impl FnMut(&Leg)) {
        let mut odd = self.odd.iter().peekable();
        for leg in (0..self.starts.len()).map(|index| self.leg(index)) {
            while let Some(earlier) = odd.next_if(|odd| odd.row < leg.row) {
                take(earlier);
            }
            take(&leg);
        }
        odd.for_each(take);
    }
}
