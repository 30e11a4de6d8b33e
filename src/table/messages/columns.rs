//! The words for columns that are missing, in doubt, or chosen.

use super::{Message, values};
use crate::table::bind::{Anchor, ColumnError, ColumnList, ColumnNote, PositionRole, ValuesSeen};
use crate::table::error::{Cause, ErrorKind};
use crate::table::note::{NoteKind, Remark};
use crate::table::sources::names;
use crate::table::wording::Setting::{
    Change, Close, Column, Duration, End, Inclusive, Open, Split, Start, Unit,
};
use crate::table::wording::Wording;
use crate::text::prose::cut_short;
use crate::text::quoted;

const MAX_VALUES_LISTED: usize = 12;

impl Cause for ColumnError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::InclusiveLength { .. } | Self::UnitOnNumbers => ErrorKind::Usage,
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
                "{duration} looks like a length, which has no use for {}; leave that out, or name the ends with {}",
                say.name(Inclusive),
                say.name(End)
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
            Self::AddedAsNumber { .. } | Self::DaysPileUp { .. } | Self::BlocksCountedWhole => {
                NoteKind::MayMislead
            }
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
