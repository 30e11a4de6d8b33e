//! Puts a row's fault into words: the place, the value and the cure.

use crate::table::axis::{Ambiguity, Domain, ParseError};
use crate::table::bind::{Cure, Fault, Flaw};
use crate::table::sources::Preview;
use crate::text::quoted;

pub fn fault(fault: &Fault, head: &Preview, first_line: u64) -> String {
    let mut place = format!("{} {}", head.row_noun, first_line + u64::from(fault.line));
    if !fault.field.0.is_empty() && !head.is_lone_row {
        place += &format!(", {}", fault.field.show(head));
    }
    let value = quoted(&fault.value);
    let what = match &fault.flaw {
        Flaw::Width(cells) => {
            let hint =
                if *cells > head.width { " (a cell that holds the separator needs quotes)" } else { "" };
            format!("the table has {} columns, but this row has {cells}{hint}", head.width)
        }
        Flaw::Missing => "the cell is missing".into(),
        Flaw::ParseError(_) if fault.value.is_empty() => "the cell is empty".into(),
        Flaw::ParseError(why) => format!("{value} {}", unread(*why)),
        Flaw::EndBeforeStart(start) => format!("the end {value} is before the start {}", quoted(start)),
        Flaw::NegativeDuration => format!("the duration {value} is negative"),
        Flaw::PastMidnight => format!("the duration {value} reaches across midnight"),
        Flaw::LongerThanADay => format!("the duration {value} is over a day, and the times have no dates"),
        Flaw::NegativeWeight => format!("{value} is not a weight, which is a number from 0"),
        Flaw::OpensAndCloses => "the row matches both --open and --close".into(),
        Flaw::Blocks => format!("{value} does not fit the feature's blocks, as BED12 lists them"),
    };
    format!("{place}: {what}")
}

pub fn cure(fault: &Fault, head: &Preview) -> String {
    let open_end = || format!("if that means still open, give --open-end {}", quoted(&fault.value));
    let mend = "mend the row, or pass over such rows with --skip-bad";
    match fault.cure {
        Cure::Mend => mend.into(),
        Cure::OpenEnd => open_end(),
        Cure::PerhapsOpenEnd => format!("{}; otherwise {mend}", open_end()),
        Cure::Overnight => "if the span ends on the next day, give --overnight".into(),
        Cure::Duration => format!("if {} holds lengths, name it with --duration", fault.field.show(head)),
    }
}

/// Continues a sentence that begins with the value.
pub fn unread(why: ParseError) -> &'static str {
    match why {
        ParseError::NoPosition => {
            "is neither a number nor a time (--time-format reads other spellings of times)"
        }
        ParseError::NoNumber => "is not a number",
        ParseError::NoTime => "is not a valid date or time (--time-format reads other spellings)",
        ParseError::NoDuration => "is not a duration, such as 90, 1:30:00, 1h 30m or PT1H30M",
        ParseError::NoUnit => {
            "is a duration with no unit; give that of its first part with --unit, as in --unit min"
        }
        ParseError::OffFormat => "does not match --time-format",
        ParseError::ShortYear => "has a short year, which --time-format reads with %y rather than %Y",
        ParseError::TooLarge => "is too large for 64 bits or for the calendar",
        ParseError::UnexpectedDate => "has a date, but other rows have only a clock time",
        ParseError::MissingDate => "has no date, but other rows do",
        ParseError::SkippedByClocks => "never happens in the zone of --tz, whose clocks skip it",
        ParseError::MixedOffsets => {
            "mixes times with and without an offset; name the zone of those without one with --tz"
        }
        ParseError::UnknownZone => {
            "abbreviates its zone; name the zone that is called so at that time with --tz, as in --tz Europe/Paris"
        }
        ParseError::TwoWays(Ambiguity::Mark) => {
            "may hold decimals or thousands; name the decimal mark with --decimal point or --decimal comma"
        }
        ParseError::TwoWays(Ambiguity::DateOrder) => {
            "may have the day or the month first; say which with --time-format, as in %d/%m/%Y or '%m/%d/%Y %H:%M'"
        }
        ParseError::Contrary(Ambiguity::Mark) => {
            "does not fit the decimal mark of other rows or of --decimal"
        }
        ParseError::Contrary(Ambiguity::DateOrder) => {
            "has day and month in another order than other rows (see --time-format)"
        }
    }
}

pub fn domain(domain: Domain) -> &'static str {
    match domain {
        Domain::Number => "numbers",
        Domain::Calendar => "dates",
        Domain::Clock => "clock times",
    }
}
