//! The words for settings that are refused.

use super::{Message, values};
use crate::table::axis::{BadFormat, ParseError};
use crate::table::error::{Cause, ErrorKind};
use crate::table::input::InputError;
use crate::table::plan::{GenomeError, GenomeFault};
use crate::table::query::Rows;
use crate::table::settings::{Expected, UsageError};
use crate::table::wording::Setting::{self, *};
use crate::table::wording::Wording;
use crate::text::quoted;

impl Cause for UsageError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::BadBound { why: ParseError::Ambiguous(_), .. } => ErrorKind::Ambiguous,
            _ => ErrorKind::Usage,
        }
    }
}

impl Message for UsageError {
    fn words(&self, say: &dyn Wording) -> String {
        let name = |setting: Setting| say.name(setting);
        match self {
            Self::NoInputs => "there is no input; give at least one".into(),
            Self::NoCondition => "give a column and a value, as in state=done or state!=failed".into(),
            Self::BadValue { setting, value, expected } => {
                format!("{}: {} is {}", name(*setting), quoted(value), instead_of(*expected))
            }
            Self::BadFormat { value, why: BadFormat::Unknown(error) } => format!(
                "{}: {} is no format ({error}); use fields such as %Y, %m, %d, %H, %M, %S and %z",
                name(TimeFormat),
                quoted(value)
            ),
            Self::BadFormat { value, why: BadFormat::Incomplete } => format!(
                "{}: {} must give a whole date, a clock time with its hour, or both",
                name(TimeFormat),
                quoted(value)
            ),
            Self::BadPattern { value, why } => {
                format!("{}: {} is no regular expression ({why})", name(Match), quoted(value))
            }
            Self::BadBound { setting, value, why } => {
                format!("{}: {} {}", name(*setting), quoted(value), bad_bound(*why, say))
            }
            Self::EmptyWindow => {
                format!("{} must come before {}; swap them, or widen the window", name(From), name(To))
            }
            Self::HoursOnNumbers => {
                format!(
                    "{} needs times, and the positions are numbers; {}",
                    name(Hours),
                    values::read_as_times(say)
                )
            }
            Self::DaysOnClockTimes => format!(
                "the positions are clock times with no dates, so leave out the days, as in {}",
                say.with_value(Hours, "08:00-17:00")
            ),
            Self::EdgeWithoutBuckets => format!(
                "start and end are those of a bucket, so {} needs a width, as in {}",
                name(At),
                say.with_value(Every, "1mo")
            ),
            Self::PositionWithBuckets => format!(
                "beside {}, {} takes only start or end; for a position or a clock time, leave out the width",
                name(Every),
                name(At)
            ),
            Self::Conflict(first, second) => {
                format!("{} cannot be used with {}; leave one out", name(*first), name(*second))
            }
            Self::NotForRows { setting, rows } => {
                let rows = match rows {
                    Rows::Spans => "spans",
                    Rows::Events => "events",
                    Rows::Route => "a route",
                };
                format!("{} is not for {rows}; leave it out", name(*setting))
            }
            Self::NotForView { setting, view, views } => {
                let views: Vec<String> = views.iter().map(|&view| name(view)).collect();
                format!(
                    "{} cannot be used with {}; it goes with {}",
                    name(*setting),
                    name(*view),
                    views.join(" or ")
                )
            }
            Self::StartEndAndDuration => {
                format!("{} goes with {} or with {}, not with both", name(Duration), name(Start), name(End))
            }
            Self::SomeNamedBed => {
                format!(
                    "only some of the files are named like BED; give {} if all are, or read them apart",
                    name(Bed)
                )
            }
            Self::OnlyForBed => {
                format!(
                    "{} and {} are for BED; give {} if the input is that",
                    name(Split),
                    name(Genome),
                    name(Bed)
                )
            }
            Self::NotForBed => {
                format!(
                    "BED has no open ends and no nights; leave out {} and {}",
                    name(OpenEnd),
                    name(Overnight)
                )
            }
        }
    }
}

fn instead_of(expected: Expected) -> &'static str {
    match expected {
        Expected::Amount => "no amount; give a number above zero, like 40 or 2.5",
        Expected::AmountOrZero => "no amount; give a number from zero, like 0 or 2.5",
        Expected::Hours => {
            "no hours; give days, times or both, like Mon-Fri 08:00-17:00, Sat,Sun or 22:00-06:00"
        }
        Expected::Cycle => "no cycle; give hour, weekday or weekday-hour",
        Expected::DecimalMark => "no decimal mark; give point or comma",
        Expected::Epoch => "no epoch; give s, ms, us, ns or excel",
        Expected::Unit => "no unit; give ns, us, ms, s, min, h or d",
        Expected::Width => {
            "no width; give a width above zero, like 100, 0.5, 30s, 15m, 1h, 1d, 1w, 1mo or 1y"
        }
        Expected::Zone => "no zone; give a name like America/Los_Angeles, or UTC, or +05:30",
    }
}

fn bad_bound(why: ParseError, say: &dyn Wording) -> String {
    match why {
        ParseError::MixedOffsets => format!(
            "has an offset, but the input's times have none; leave it out, or name their zone with {}",
            say.name(Tz)
        ),
        ParseError::Ambiguous(_) | ParseError::Contradicts(_) => {
            "can be read two ways; write it as in 2024-03-01 or 1234.5".into()
        }
        ParseError::NoNumber => {
            format!("is not a number, as the positions are; {}", values::read_as_times(say))
        }
        _ => values::unparsed(why, say),
    }
}

impl Cause for InputError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Usage
    }
}

impl Message for InputError {
    fn words(&self, _: &dyn Wording) -> String {
        match self {
            Self::UsedUp => {
                "the input is a stream that has been read already; give one that can be read again".into()
            }
            Self::Folder => "this is a folder; give the files in it, as in FOLDER/*.csv".into(),
            Self::NotText => "this must be text, not typed columns".into(),
        }
    }
}

impl Cause for GenomeError {
    fn kind(&self) -> ErrorKind {
        match &self.fault {
            GenomeFault::Unreadable(error) => error.kind(),
            GenomeFault::TooLarge => ErrorKind::Limit,
            _ => ErrorKind::Unreadable,
        }
    }
}

impl Message for GenomeError {
    fn words(&self, say: &dyn Wording) -> String {
        let fault = match &self.fault {
            GenomeFault::Unreadable(error) => error.message(say),
            GenomeFault::NoSize { line, row } => {
                format!("line {line}: {} is not a name and a size; mend the row", quoted(row))
            }
            GenomeFault::TwoSizes { line, name } => {
                format!("line {line}: {} has two sizes; remove one", quoted(name))
            }
            GenomeFault::Region { line, row } => format!(
                "line {line}: {} is a region, not a name and a size; give a file of sizes, or a FASTA index",
                quoted(row)
            ),
            GenomeFault::TooLarge => "it is over the limit of 256 MiB".into(),
            GenomeFault::Empty => "it is empty; give a name and a size on each row".into(),
        };
        format!("{}: {fault}", say.with_value(Genome, &self.file))
    }
}
