//! The words for questions that the counts cannot answer, and for notes on answers.

use super::{Message, values};
use crate::table::answer::TooLargeForArrow;
use crate::table::axis::Unfit;
use crate::table::error::{Cause, ErrorKind};
use crate::table::note::{NoteKind, Remark};
use crate::table::regions::RegionsError;
use crate::table::views::{Side, ViewError, ViewNote};
use crate::table::wording::Setting::{At, AtLeast, Bed, Cycle, Every, From, Hours, Ties, To, Tz};
use crate::table::wording::Wording;
use crate::text::prose::counted;

impl Cause for ViewError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::TooManyBuckets | Self::TooManySlots | Self::TooManyMoments | Self::OffTheLine(_) => {
                ErrorKind::Limit
            }
            _ => ErrorKind::Usage,
        }
    }
}

impl Message for ViewError {
    fn words(&self, say: &dyn Wording) -> String {
        let every = say.name(Every);
        let cycle = say.name(Cycle);
        match self {
            Self::Unfit(Unfit::NeedsUnit) => {
                format!("the positions are times, so {every} needs a unit, as in 15m, 1h or 1d")
            }
            Self::Unfit(Unfit::TakesNoUnit) => format!(
                "the positions are numbers, so {every} takes no unit; leave it out, or {}",
                values::read_as_times(say)
            ),
            Self::Unfit(Unfit::NeedsDates) => {
                format!("the positions are clock times, so {every} cannot count months")
            }
            Self::Unfit(Unfit::NoCommonStep) => {
                format!("the width of {every} and the positions share no step that fits 64 bits")
            }
            Self::TooManyBuckets => {
                format!("{every} gives more than the limit of 10,000,000 buckets; choose a greater width")
            }
            Self::TooManySlots => format!(
                "{cycle} needs more than the limit of 10,000,000 buckets; \
                 choose fewer groups, or less time with {} and {}",
                say.name(From),
                say.name(To)
            ),
            Self::TooManyMoments => format!(
                "{} gives more than the limit of 10,000,000 rows; choose fewer groups, or less time \
                 with {} and {}",
                say.name(At),
                say.name(From),
                say.name(To)
            ),
            Self::OffTheLine(setting) => {
                format!(
                    "{} has a position that does not fit 64 bits on the step of the input",
                    say.name(*setting)
                )
            }
            Self::CycleOnNumbers => {
                format!("{cycle} needs times, and the positions are numbers; {}", values::read_as_times(say))
            }
            Self::CycleOnClockTimes => {
                format!("the positions have no dates, so only {} suits them", say.with_value(Cycle, "hour"))
            }
            Self::CycleOnDates => {
                format!(
                    "the positions are dates with no times, so only {} suits them",
                    say.with_value(Cycle, "weekday")
                )
            }
        }
    }
}

impl Remark for ViewNote {
    fn kind(&self) -> NoteKind {
        match self {
            Self::Stragglers { .. } | Self::PastTheData { .. } | Self::ShrunkByFilter { .. } => {
                NoteKind::MayMislead
            }
            _ => NoteKind::Information,
        }
    }
}

impl Message for ViewNote {
    fn words(&self, say: &dyn Wording) -> String {
        match self {
            Self::Ties { runs, is_grouped } => {
                let verb = if *runs == 1 { "has" } else { "have" };
                let peak = if *is_grouped { "the peak of its group" } else { "the peak" };
                format!(
                    "{} {verb} as many visits as {peak}; {} shows all",
                    counted(*runs, "more run"),
                    say.name(Ties)
                )
            }
            Self::NothingReaches { peak } => {
                format!("nothing reaches {}: the peak is {peak}", say.name(AtLeast))
            }
            Self::Stragglers { side, share, bound } => format!(
                "{} is nearly empty, which lowers the averages; to leave it out, give {}",
                edge(*side, *share),
                with_bound(*side, bound, say)
            ),
            Self::PastTheData { side, share, bound } => format!(
                "{} has no data, and counts as no visits; to leave it out, give {}",
                edge(*side, *share),
                with_bound(*side, bound, say)
            ),
            Self::ShrunkByFilter { from, to } => {
                format!(
                    "the window covers only the rows that the filter keeps, which raises the averages; \
                     for that of all rows, give {}",
                    say.window(from.as_deref(), to.as_deref())
                )
            }
            Self::MomentsLeftOut => format!(
                "a position of {} has no row if {}, {} or {} leaves it out",
                say.name(At),
                say.name(From),
                say.name(To),
                say.name(Hours)
            ),
            Self::EmptyWindow => {
                format!("the window has no length; widen it with {} and {}", say.name(From), say.name(To))
            }
        }
    }
}

fn edge(side: Side, share: f64) -> String {
    let which = if side == Side::Start { "first" } else { "last" };
    format!("the {which} {}% of the window", (100.0 * share).floor())
}

fn with_bound(side: Side, bound: &str, say: &dyn Wording) -> String {
    if side == Side::Start { say.window(Some(bound), None) } else { say.window(None, Some(bound)) }
}

impl Cause for TooLargeForArrow {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Limit
    }
}

impl Message for TooLargeForArrow {
    fn words(&self, _: &dyn Wording) -> String {
        "a value of the answer is too large for the Arrow type of its column".into()
    }
}

impl Cause for RegionsError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Usage
    }
}

impl Message for RegionsError {
    fn words(&self, say: &dyn Wording) -> String {
        match self {
            Self::OtherDomain { own, input } => {
                format!(
                    "the regions are {}, but the input has {}",
                    values::plural_of(*own),
                    values::plural_of(*input)
                )
            }
            Self::Offsets => format!(
                "the regions have offsets, but the input's times have none; name their zone with {}",
                say.name(Tz)
            ),
            Self::OnlyRegionsAreBed => format!(
                "the regions are BED, but the input is not; give {} if it is, or regions with only \
                 a start and an end",
                say.name(Bed)
            ),
        }
    }
}
