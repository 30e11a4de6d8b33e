//! What can be wrong with the content of a stream.

use std::{fmt, io};

/// What is wrong with the content of a stream. If it shows during a read, it comes wrapped in an
/// [`io::Error`].
#[derive(Debug)]
pub enum Error {
    /// It is in a known format that is not text. The words name the format and, if there is one, the cure.
    OtherFormat(&'static str),
    Binary,
    DamagedGzip(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherFormat(format) => write!(f, "this is {format}"),
            Self::Binary => f.write_str("this is a binary file, not text; save it as CSV or plain text"),
            Self::DamagedGzip(detail) => {
                write!(f, "the gzip data is cut off or damaged ({detail}); fetch it again")
            }
        }
    }
}

impl std::error::Error for Error {}
