//! The words for columns that are missing, in doubt, or chosen.

use super::{Message, values};
use crate::table::axis::ParseError;
use crate::table::bind::{Anchor, ColumnError, ColumnList, ColumnNote, PositionRole, ValuesSeen};
use crate::table::error::{Cause, ErrorKind};
use crate::table::note::{NoteKind, Remark};
use crate::table::sources::names;
use crate::table::wording::Setting::{
    Change, Close, Column, Duration, End, Epoch, Inclusive, Open, OpenEnd, Split, Start, Summary, Tz, Unit,
};
use crate::table::wording::Wording;
use crate::text::prose::cut_short;
use crate::text::quoted;

const MAX_VALUES_LISTED: usize = 12;

impl Cause for ColumnError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::InclusiveLength { .. } | Self::UnitOnNumbers | Self::BadConstant { .. } => ErrorKind::Usage,
            _ => ErrorKind::Columns,
        }
    }
}

impl Message for ColumnError {
    fn words(&self, say: &dyn Wording) -> String {
        match self {
            Self::NoSuchColumn { asked, columns } => {
                format!("there is no column {}; {}", quoted(asked), list(columns))
            }
            Self::SeveralCalled { asked, columns } => {
                format!("several columns are named {}, so give a number; {}", quoted(asked), list(columns))
            }
            Self::WhichPositions { role, columns } => format!(
                "say which column holds {} with {}, or join two as A+B; {}",
                role_of(*role),
                say.name(Column),
                list(columns)
            ),
            Self::WhichSpans { has_duration, columns } => {
                let [start, end, duration] = [Start, End, Duration].map(|setting| say.name(setting));
                let settings = if *has_duration {
                    format!("{start} or {end}")
                } else {
                    format!("{start} and {end}, or {duration}")
                };
                format!("say which columns hold the spans with {settings}; {}", list(columns))
            }
            Self::WhichEvents { offered, columns } => format!(
                "say which rows open and close with {} and {}, or name a column of signed amounts with {}; {}",
                say.with_value(Open, "COLUMN=VALUE"),
                say.with_value(Close, "COLUMN=VALUE"),
                say.name(Change),
                if offered.is_empty() { list(columns) } else { values_seen(offered) }
            ),
            Self::InclusiveLength { duration } => format!(
                "{duration} looks like a length, which has no use for {}; leave that out, or name \
                 the ends with {}",
                say.name(Inclusive),
                say.name(End)
            ),
            Self::BadConstant { text, why: ParseError::NoNumber } => format!(
                "{} is a length of time, and the positions are numbers; give a number, or {}",
                say.with_value(Duration, text),
                values::read_as_times(say)
            ),
            Self::BadConstant { text, why } => format!(
                "{}: there is no column {}, and as a length it {}",
                say.name(Duration),
                quoted(text),
                values::unparsed(*why, say)
            ),
            Self::UnitOnNumbers => format!(
                "{} is for times, and the positions are numbers; leave it out, or {}",
                say.name(Unit),
                values::read_as_times(say)
            ),
        }
    }
}

impl Remark for ColumnNote {
    fn kind(&self) -> NoteKind {
        match self {
            Self::AddedAsNumber { .. }
            | Self::DaysPileUp { .. }
            | Self::BlocksCountedWhole
            | Self::FarEnd { .. }
            | Self::ShorterThanTicks { .. }
            | Self::ZonesUnused { .. } => NoteKind::MayMislead,
            _ => NoteKind::Information,
        }
    }
}

impl Message for ColumnNote {
    fn words(&self, say: &dyn Wording) -> String {
        match self {
            Self::ReadingPositions { role, position } => {
                format!("reading {} from {position}", role_of(*role))
            }
            Self::ReadingSpans { start, end } => format!("reading spans from {start} to {end}"),
            Self::ReadingDurations { anchor, position, duration } => {
                let verb = if *anchor == Anchor::Start { "start" } else { "end" };
                format!("reading spans that {verb} at {position} and last for {duration}")
            }
            Self::UnitIgnored => format!(
                "{} is ignored, because the spans have ends; name their lengths with {}",
                say.name(Unit),
                say.name(Duration)
            ),
            Self::UnitFromHeader { duration, word } => {
                format!("the unit of {duration} is taken from its header: {word}")
            }
            Self::AddedAsNumber { duration } => {
                format!(
                    "the positions are numbers, so {duration} is added to them as it is, whatever its unit"
                )
            }
            Self::DaysPileUp { date } => format!(
                "the clock times of all days are piled up; to keep the days apart, join them with the date in \
                 {date}, as in {}",
                say.with_value(Start, "DATE+TIME")
            ),
            Self::WholeDays => "rows with a date but no time count from its midnight".into(),
            Self::FarEnd { value } => format!(
                "the end {} is far off, and stretches the window; if that means still open, give {}",
                quoted(value),
                say.with_value(OpenEnd, value)
            ),
            Self::ShorterThanTicks { tick } => format!(
                "the times are given to the {tick} and most durations are shorter, so spans in the same {tick} \
                 seem to overlap, and the peak may be too high; the mean of {} is still right",
                say.name(Summary)
            ),
            Self::NumbersLikeTimes { epoch } => {
                format!(
                    "the positions are read as numbers; if they are times, give {}",
                    say.with_value(Epoch, epoch)
                )
            }
            Self::ZonesUnused { zones } => format!(
                "the zones in {zones} are not used; join them to their times, as in {}, and name the zone of \
                 any abbreviation with {}",
                say.with_value(Start, "TIME+ZONE"),
                say.name(Tz)
            ),
            Self::StoredZone { zone } => {
                format!(
                    "times are shown in UTC; for the zone that the file stores, give {}",
                    say.with_value(Tz, zone)
                )
            }
            Self::BlocksCountedWhole => format!(
                "rows with several blocks are counted whole, gaps and all; {} counts only their blocks",
                say.name(Split)
            ),
        }
    }
}

fn role_of(role: PositionRole) -> &'static str {
    match role {
        PositionRole::Route => "the route",
        PositionRole::Spans(Anchor::Start) => "the starts",
        PositionRole::Spans(Anchor::End) => "the ends",
        PositionRole::Events => "the positions of events",
    }
}

fn list(columns: &ColumnList) -> String {
    match columns {
        ColumnList::Header(header) => format!("the columns are {}", names::list(header)),
        ColumnList::FirstRow(cells) => format!("with no header, the first row is {}", names::list(cells)),
    }
}

pub fn values_seen(columns: &[ValuesSeen]) -> String {
    let mut sentences = Vec::new();
    for ValuesSeen { column, values } in columns {
        let values = cut_short(values.iter(), |value| quoted(value), MAX_VALUES_LISTED, "other");
        sentences.push(format!("{column} holds {values}"));
    }
    sentences.join("; ")
}
