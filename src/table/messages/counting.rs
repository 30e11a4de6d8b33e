//! The words for what the count met.

use super::Message;
use crate::table::axis::{Axis, Domain};
use crate::table::count::CountError;
use crate::table::error::{Cause, ErrorKind};
use crate::table::note::{NoteKind, Remark};
use crate::table::remarks::CountNote;
use crate::table::wording::Setting::{From, Genome, Hours, Inclusive, To, Where};
use crate::table::wording::Wording;
use crate::text::prose::{counted, cut_short};
use crate::text::quoted;

const MAX_SEQUENCES_LISTED: usize = 3;

impl Cause for CountError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Tally(crate::Error::OutOfMemory) => ErrorKind::OutOfMemory,
            _ => ErrorKind::Limit,
        }
    }
}

impl Message for CountError {
    fn words(&self, say: &dyn Wording) -> String {
        match self {
            Self::OpenAtTheEnd => format!("{} is too large to be followed by an open end", i64::MAX),
            Self::TooManyOpenings => format!(
                "{} cuts the window into more than the limit of 10,000,000 stretches; shorten it \
                 with {} and {}",
                say.name(Hours),
                say.name(From),
                say.name(To)
            ),
            Self::Tally(crate::Error::OutOfMemory) => format!(
                "out of memory; split the job by time ({}, {}) or by group ({})",
                say.name(From),
                say.name(To),
                say.name(Where)
            ),
            Self::Tally(error) => {
                format!("the weights cannot be added up: {error}; give them a larger unit, or fewer decimals")
            }
        }
    }
}

impl Remark for CountNote {
    fn kind(&self) -> NoteKind {
        match self {
            Self::WithoutLength { .. } | Self::PastASize => NoteKind::PassedOver,
            Self::ShortCloses { .. } | Self::Lookalikes { .. } | Self::WithoutSize { .. } => {
                NoteKind::MayMislead
            }
            _ => NoteKind::Information,
        }
    }
}

impl Message for CountNote {
    fn words(&self, say: &dyn Wording) -> String {
        match self {
            Self::NeverClosed => "what is never closed stays open".into(),
            Self::OpenEnds { spans: 1 } => {
                "1 span has no end: it is still open, and counts from its start on".into()
            }
            Self::OpenEnds { spans } => {
                format!("{spans} spans have no end: they are still open, and count from their start on")
            }
            Self::WithoutLength { spans, has_ends } => {
                let cure = if *has_ends {
                    format!("; {} makes ends count", say.name(Inclusive))
                } else {
                    String::new()
                };
                format!("{} of no length visited nothing{cure}", counted(*spans, "span"))
            }
            Self::ShortCloses { closes } => {
                format!(
                    "{} found too little open; the log may begin in mid-session",
                    counted(*closes, "close")
                )
            }
            Self::WithoutSize { sequences } => {
                let names = cut_short(sequences.iter(), |name| quoted(name), MAX_SEQUENCES_LISTED, "other");
                format!("{} lacks {names}; the window there ends at the highest end", say.name(Genome))
            }
            Self::PastASize => {
                format!("features reach past the sizes of {}, and are cut there", say.name(Genome))
            }
            Self::Rounded { step } => {
                let step = Axis::new(Domain::Number, *step).show(1);
                format!("positions are rounded to steps of {step}, the finest that fit 64 bits")
            }
            Self::WeightsRounded { places } => {
                format!(
                    "weights are rounded to {}, the most with which their sums fit 64 bits",
                    counted((*places).into(), "decimal")
                )
            }
            Self::Lookalikes { first, second } => {
                format!(
                    "the groups {} and {} look alike, but are counted apart",
                    quoted(first),
                    quoted(second)
                )
            }
            Self::NothingInWindow => {
                format!("nothing is visited within {} and {}", say.name(From), say.name(To))
            }
            Self::NothingInHours => format!("nothing is visited within {}", say.name(Hours)),
            Self::HoursOnDates => {
                format!(
                    "the positions are dates with no times, so only the days of {} apply",
                    say.name(Hours)
                )
            }
            Self::RouteWithoutLegs => "nothing is visited: it takes two points to make a leg".into(),
            Self::SpansWithoutVisits => "nothing is visited: no span has both a length and a weight".into(),
            Self::EventsWithoutVisits => "nothing is visited: all that opens is closed at once".into(),
        }
    }
}
