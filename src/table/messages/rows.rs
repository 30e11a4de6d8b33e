//! The words for bad rows, and for what became of the others.

use super::columns::values_seen;
use super::{Message, values, with_place};
use crate::table::account::Reason;
use crate::table::bind::{Cure, Flaw, Search, Sought, ValuesSeen};
use crate::table::error::{Cause, ErrorKind};
use crate::table::listing::InputChanged;
use crate::table::note::{NoteKind, Remark};
use crate::table::read::{BadRow, ReadError, ReadNote};
use crate::table::wording::Setting::{
    self, Change, Close, Column, Duration, Open, OpenEnd, Overnight, SkipBad, Tz, Where,
};
use crate::table::wording::Wording;
use crate::text::prose::counted;
use crate::text::quoted;

impl Cause for ReadError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Row(row) if row.fault.is_fatal() => ErrorKind::Ambiguous,
            Self::Row(_) => ErrorKind::BadRow,
            Self::OtherDomain { .. } => ErrorKind::Columns,
            Self::ZoneWithoutDates | Self::NothingOpens { .. } | Self::AllChangesNegative => ErrorKind::Usage,
        }
    }
}

impl Message for ReadError {
    fn words(&self, say: &dyn Wording) -> String {
        match self {
            Self::Row(row) if row.is_past_lookahead && row.fault.ambiguity().is_some() => {
                format!("{} (no value within 64 MiB settles it)", flaw(row, say))
            }
            Self::Row(row) if row.fault.is_fatal() => flaw(row, say),
            Self::Row(row) => format!("{}; {}", flaw(row, say), cure(row, say)),
            Self::OtherDomain { own, earlier } => format!(
                "its positions are {}, but those before it are {}",
                values::plural_of(*own),
                values::plural_of(*earlier)
            ),
            Self::ZoneWithoutDates => format!(
                "{} is for times with dates, and this file has none; leave it out, or {}",
                say.name(Tz),
                values::read_as_times(say)
            ),
            Self::NothingOpens { values, were_left_out } => no_event(Open, values, *were_left_out, say),
            Self::AllChangesNegative => {
                format!("no row opens: every amount of {} is negative", say.name(Change))
            }
        }
    }
}

fn flaw(row: &BadRow, say: &dyn Wording) -> String {
    let value = quoted(&row.fault.value);
    match &row.fault.flaw {
        Flaw::Width { cells, columns } => {
            let hint = if cells > columns { " (a cell that holds the separator needs quotes)" } else { "" };
            format!("the table has {columns} columns, but this row has {cells}{hint}")
        }
        Flaw::Missing => "the cell is missing".into(),
        Flaw::Parse(_) if row.fault.value.is_empty() => "the cell is empty".into(),
        Flaw::Parse(why) => format!("{value} {}", values::unparsed(*why, say)),
        Flaw::EndBeforeStart { start } => format!("the end {value} is before the start {}", quoted(start)),
        Flaw::NegativeDuration => format!("the duration {value} is negative"),
        Flaw::PastMidnight => format!("the duration {value} reaches across midnight"),
        Flaw::LongerThanADay => format!("the duration {value} is over a day, and the times have no dates"),
        Flaw::NegativeWeight => format!("{value} is not a weight, which is a number from 0"),
        Flaw::OpensAndCloses => format!("the row matches both {} and {}", say.name(Open), say.name(Close)),
        Flaw::Blocks => format!("{value} does not fit the feature's blocks, as BED12 lists them"),
    }
}

fn cure(row: &BadRow, say: &dyn Wording) -> String {
    let open_end = format!("if that means still open, give {}", say.with_value(OpenEnd, &row.fault.value));
    let mend = if row.are_others_readable {
        format!("mend the row, or pass over such rows with {}", say.name(SkipBad))
    } else {
        "no other row can be read, so mend it, or check the choice of columns".into()
    };
    match row.fault.cure {
        Cure::Mend => mend,
        Cure::OpenEnd => open_end,
        Cure::PerhapsOpenEnd => format!("{open_end}; otherwise {mend}"),
        Cure::Overnight => format!("if the span ends on the next day, give {}", say.name(Overnight)),
        Cure::Duration => format!("if {} holds lengths, name it with {}", row.columns, say.name(Duration)),
    }
}

impl Remark for ReadNote {
    fn kind(&self) -> NoteKind {
        match self {
            Self::ReadAsOtherInputs | Self::NoRows => NoteKind::Information,
            Self::OneOfSeveralTables { .. } | Self::Skipped { .. } | Self::PassedOver { .. } => {
                NoteKind::PassedOver
            }
            Self::SwallowedRows
            | Self::TotalRow { .. }
            | Self::FilterLeavesNothing { .. }
            | Self::Unmatched(_)
            | Self::EmptyMembers { .. }
            | Self::ClockJumpsBack
            | Self::GivenTwice { .. }
            | Self::NothingCloses { .. } => NoteKind::MayMislead,
        }
    }
}

impl Message for ReadNote {
    fn words(&self, say: &dyn Wording) -> String {
        match self {
            Self::ReadAsOtherInputs => "values that read two ways are read as in the other files".into(),
            Self::OneOfSeveralTables { top, last_line } => {
                format!("of several tables, the one from {top} to {last_line} is read")
            }
            Self::SwallowedRows => {
                "a quoted cell takes in lines that look like rows; if they are, remove the stray quote".into()
            }
            Self::TotalRow { label } => {
                format!(
                    "the last row says {}, but is read like any other; remove it if it is a sum",
                    quoted(label)
                )
            }
            Self::NoRows => "the table has a header but no rows".into(),
            Self::Skipped { rows, first_place, first, is_route } => {
                let joined = if *is_route { ", and the route joins across the gaps" } else { "" };
                let first = with_place(&first_place.to_string(), flaw(first, say));
                format!("skipped {}{joined}; the first is {first}", counted(*rows, "bad row"))
            }
            Self::FilterLeavesNothing { values } => {
                format!("the filter leaves no row; {}", values_seen(values))
            }
            Self::NothingCloses { values, were_left_out } => no_event(Close, values, *were_left_out, say),
            Self::PassedOver { reason, rows, first } => {
                format!("passed over {}; the first is {first}", rows_passed_over(*reason, *rows, say))
            }
            Self::Unmatched(Sought { setting, value, columns, search }) => {
                let nearest = match search {
                    Search::Nearest { value, .. } => format!("; the nearest is {}", quoted(value)),
                    Search::Nothing | Search::Found => String::new(),
                };
                format!("{}: no row has {} in {columns}{nearest}", say.name(*setting), quoted(value))
            }
            Self::EmptyMembers { rows, column } => format!(
                "{column} is empty in {}, and all empty cells count as one value; to leave them out, give {}",
                counted(*rows, "row"),
                say.with_value(Where, "COLUMN!=")
            ),
            Self::ClockJumpsBack => format!(
                "the clock times jump back; if a new day begins there, the days pile up, unless you join \
                 the date, as in {}",
                say.with_value(Column, "DATE+TIME")
            ),
            Self::GivenTwice { input } => format!("{} is given twice, and so counts twice", quoted(input)),
        }
    }
}

fn no_event(setting: Setting, values: &[ValuesSeen], were_left_out: bool, say: &dyn Wording) -> String {
    let name = say.name(setting);
    if were_left_out {
        format!("every row that matches {name} is left out by a filter, or skipped as bad")
    } else {
        format!("no row matches {name}; {}", values_seen(values))
    }
}

fn rows_passed_over(reason: Reason, rows: u64, say: &dyn Wording) -> String {
    match reason {
        Reason::Bad => counted(rows, "bad row"),
        Reason::Comment => counted(rows, "comment") + " among the rows",
        Reason::ShortAndFiltered => {
            counted(rows, "short row") + " that the filter rejects, but may have misread"
        }
        Reason::NeitherOpenNorClose => {
            format!("{} matching neither {} nor {}", counted(rows, "row"), say.name(Open), say.name(Close))
        }
        Reason::InLaterTable => counted(rows, "row") + " of later tables",
        Reason::InOtherArray => counted(rows, "object") + " in other arrays, for the JSON has several arrays",
        Reason::PageWithoutRecords => counted(rows, "object") + " without the array of records",
    }
}

impl Cause for InputChanged {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Unreadable
    }
}

impl Message for InputChanged {
    fn words(&self, _: &dyn Wording) -> String {
        "the input has changed since it was counted, or is a stream that is used up; give one that \
         can be read again"
            .into()
    }
}
