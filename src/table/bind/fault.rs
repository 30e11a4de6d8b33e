//! What is wrong with a row: a kind and a place. The words come later.

use super::Field;
use crate::table::axis::{Ambiguity, ParseError};

pub struct Fault {
    /// How many lines of its piece stand before the row.
    pub line: u32,
    /// It has no columns if the fault is the whole row's.
    pub field: Field,
    pub value: String,
    pub flaw: Flaw,
    pub cure: Cure,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// The row has so many cells.
    Width(usize),
    Missing,
    ParseError(ParseError),
    /// With the start as it is written.
    EndBeforeStart(String),
    NegativeDuration,
    PastMidnight,
    LongerThanADay,
    NegativeWeight,
    OpensAndCloses,
    Blocks,
}

/// What would keep the row.
#[derive(Clone, Copy, PartialEq)]
pub enum Cure {
    Mend,
    OpenEnd,
    /// The value is a word, but not one that usually means still open.
    PerhapsOpenEnd,
    Overnight,
    Duration,
}

impl Fault {
    pub fn doubt(&self) -> Option<Ambiguity> {
        if let Flaw::ParseError(ParseError::TwoWays(doubt)) = self.flaw { Some(doubt) } else { None }
    }

    /// Whether the fault is the whole file's, so that skipping the row would not mend it.
    pub fn is_fatal(&self) -> bool {
        matches!(
            self.flaw,
            Flaw::ParseError(ParseError::MixedOffsets | ParseError::UnknownZone | ParseError::NoUnit)
        )
    }

    pub fn cured_by(self, cure: Cure) -> Self {
        Self { cure, ..self }
    }
}
