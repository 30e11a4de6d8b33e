//! What is wrong with a row, and where. The words come later.

use super::Field;
use crate::table::axis::{Ambiguity, ParseError};

#[derive(Debug)]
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
    /// The row has another number of cells than the table has columns.
    Width {
        cells: usize,
        columns: usize,
    },
    Missing,
    Parse(ParseError),
    EndBeforeStart {
        start: String,
    },
    NegativeDuration,
    PastMidnight,
    LongerThanADay,
    NegativeWeight,
    OpensAndCloses,
    Blocks,
}

/// What would keep the row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cure {
    Mend,
    OpenEnd,
    /// The value is a word, but not one that usually means still open.
    PerhapsOpenEnd,
    Overnight,
    Duration,
}

impl Fault {
    pub fn ambiguity(&self) -> Option<Ambiguity> {
        match self.flaw {
            Flaw::Parse(ParseError::Ambiguous(ambiguity)) => Some(ambiguity),
            _ => None,
        }
    }

    /// Whether the fault is the whole table's, so that skipping the row would not mend it.
    pub fn is_fatal(&self) -> bool {
        use ParseError::{Ambiguous, MixedOffsets, NoUnit, UnknownZone};
        matches!(self.flaw, Flaw::Parse(MixedOffsets | UnknownZone | NoUnit | Ambiguous(_)))
    }

    pub fn cured_by(self, cure: Cure) -> Self {
        Self { cure, ..self }
    }
}
