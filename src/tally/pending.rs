//! The legs that wait to go into the bags, which take them in batches.

use std::iter::repeat_n;

use super::entry::Entry;
use crate::{Error, memory};

#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub start: i64,
    pub end: i64,
}

impl Leg {
    /// The leg from one position to another, in either direction.
    #[inline]
    pub fn between(from: i64, to: i64) -> Self {
        Self { start: from.min(to), end: from.max(to) }
    }
}

/// A list of legs that grows only when it is told to.
#[derive(Clone, Debug, Default)]
pub struct PendingLegs {
    legs: Vec<Leg>,
    /// The weights of the first legs. The others count once, so most tallies store no weights.
    weights: Vec<u64>,
}

impl PendingLegs {
    pub fn len(&self) -> usize {
        self.legs.len()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.legs.len() == self.legs.capacity()
    }

    #[inline]
    pub fn has_weights(&self) -> bool {
        !self.weights.is_empty()
    }

    /// The capacity goes 1, 4, 8, 16 and so on, as many tallies get one leg.
    pub fn grow_to_hold(&mut self, length: usize) -> Result<(), Error> {
        let capacity = if length <= 1 { length } else { length.next_power_of_two().max(4) };
        let more = capacity - self.legs.len();
        memory::reserve_exact(&mut self.legs, more)
    }

    /// Adds a leg to a list that is not full.
    #[inline]
    pub fn push(&mut self, leg: Leg, weight: u64) -> Result<(), Error> {
        if weight != 1 || self.has_weights() {
            if self.weights.len() != self.legs.len() || self.weights.len() == self.weights.capacity() {
                self.pad_weights()?;
            }
            self.weights.push(weight);
        }
        self.legs.push(leg);
        Ok(())
    }

    /// Adds legs that count once, until the list is full or there are no more.
    #[inline]
    pub fn fill_from(&mut self, legs: &mut impl Iterator<Item = Leg>) {
        let room = self.legs.capacity() - self.legs.len();
        self.legs.extend(legs.take(room));
    }

    pub fn clear(&mut self) {
        self.legs.clear();
        self.weights.clear();
    }

    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    pub fn legs_mut(&mut self) -> &mut [Leg] {
        &mut self.legs
    }

    /// Each leg with its weight.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Leg, u64)> {
        let weights = self.weights.as_slice();
        self.legs.iter().enumerate().map(move |(index, &leg)| (leg, weights.get(index).copied().unwrap_or(1)))
    }

    pub fn starts(&self) -> impl ExactSizeIterator<Item = Entry> {
        self.iter().map(|(leg, weight)| Entry { position: leg.start, count: weight })
    }

    pub fn ends(&self) -> impl ExactSizeIterator<Item = Entry> {
        self.iter().map(|(leg, weight)| Entry { position: leg.end, count: weight })
    }

    /// Stores a weight of 1 for each leg that has none, and makes as much room for weights as for legs.
    #[inline(never)]
    fn pad_weights(&mut self) -> Result<(), Error> {
        let stored = self.weights.len();
        memory::reserve_exact(&mut self.weights, self.legs.capacity() - stored)?;
        self.weights.extend(repeat_n(1, self.legs.len() - stored));
        Ok(())
    }
}
