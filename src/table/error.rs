//! Why a query or a question was refused.

use std::{fmt, io};

use super::messages::Message;
use super::place::Place;
use super::wording::{Methods, Wording};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a query or a question was refused: a [kind](Self::kind), a [place](Self::place) and a cause.
///
/// It prints as one sentence that gives the place, the value and the cure.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    place: Place,
    cause: Box<dyn Cause>,
}

/// What a program may want to tell apart among errors. Later releases may add kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting has no valid value, or does not go with another, or does not suit the data.
    Usage,
    /// The system could not open or read an input.
    Io(io::ErrorKind),
    /// An input is damaged, or holds no table.
    Unreadable,
    /// A column is missing, or it is not clear which to read.
    Columns,
    /// A row is bad. [`Query::skip_bad`](super::Query::skip_bad) would pass over it.
    BadRow,
    /// The values can be read in more than one way, and a setting has to say which.
    Ambiguous,
    /// The input or the answer is over a stated limit.
    Limit,
    /// There was not enough memory for the count.
    OutOfMemory,
    /// [`Query::cancel_if`](super::Query::cancel_if) ended the work.
    Cancelled,
}

/// Each stage of the engine has an enum of what can go wrong in it. `messages/` has their words.
pub trait Cause: Message + fmt::Debug + Send + Sync + 'static {
    fn kind(&self) -> ErrorKind;
}

impl Error {
    /// What kind of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.cause.kind()
    }

    /// Where in the input it arose.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// Its sentence, with the settings named as a front end names them.
    pub fn message(&self, wording: &dyn Wording) -> String {
        super::messages::with_place(&self.0.place.to_string(), self.0.cause.words(wording))
    }

    pub(super) fn at(mut self, place: Place) -> Self {
        self.0.place = place;
        self
    }

    pub(super) fn in_input(mut self, name: Option<&str>) -> Self {
        self.0.place.input = name.map(String::from);
        self
    }
}

impl<C: Cause> From<C> for Error {
    fn from(cause: C) -> Self {
        Self(Box::new(Details { place: Place::default(), cause: Box::new(cause) }))
    }
}

impl Cause for io::Error {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Io(io::Error::kind(self))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(&Methods))
    }
}

impl std::error::Error for Error {}
