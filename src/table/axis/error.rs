//! Why a text could not be parsed.

use super::Ambiguity;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ParseError {
    /// The text is neither a number nor a time, and no earlier value has shown which to expect.
    NoPosition,
    NoNumber,
    NoTime,
    NoDuration,
    /// A duration such as `90` or `1:30` needs a unit, and none was given.
    NoUnit,
    /// The text does not match the user's time format.
    OffFormat,
    /// The user's time format would take a year such as `24` to be in the first millennium.
    ShortYear,
    TooLarge,
    /// The value has a date, and the others are clock times.
    UnexpectedDate,
    /// The value is a clock time, and the others have dates.
    MissingDate,
    /// The local time never happened, because the clocks went forward over it.
    SkippedByClocks,
    /// Some times have an offset and some have none, and there is no zone to relate them.
    MixedOffsets,
    /// The time ends in an abbreviation such as `CST`, and no zone that the user gave is called that.
    UnknownZone,
    /// The text has two meanings, as `3/4/2024` does. A later value may show which is right.
    Ambiguous(Ambiguity),
    /// The text is valid only under the convention that the earlier values do not follow.
    Contradicts(Ambiguity),
}
