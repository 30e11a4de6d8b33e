//! The words for Arrow's and Parquet's columns.

use super::Message;
use crate::table::error::{Cause, ErrorKind};
use crate::table::note::{NoteKind, Remark};
use crate::table::sources::{TypedError, TypedNote};
use crate::table::wording::Wording;
use crate::text::quoted;

impl Cause for TypedError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::NoColumns | Self::Stream(_) => ErrorKind::Unreadable,
            Self::Nested { .. } => ErrorKind::Columns,
            _ => ErrorKind::Limit,
        }
    }
}

impl Message for TypedError {
    fn words(&self, _: &dyn Wording) -> String {
        match self {
            Self::NoColumns => "the input is empty: it holds no columns".into(),
            Self::Nested { column } => format!(
                "column {} is nested (a list, a map or a struct), which cannot be read; \
                 write its values as a plain column",
                quoted(column)
            ),
            Self::TooManyDigits => "a decimal has more than 38 digits; round the column".into(),
            Self::TooMuchText => "a row group holds over 2 GiB of text; write smaller row groups".into(),
            Self::Stream(error) => format!("the stream of batches failed: {error}"),
            #[cfg(feature = "parquet")]
            Self::TooDeep => "a column is over the limit of 128 levels of nesting".into(),
        }
    }
}

impl Remark for TypedNote {
    fn kind(&self) -> NoteKind {
        NoteKind::PassedOver
    }
}

impl Message for TypedNote {
    fn words(&self, _: &dyn Wording) -> String {
        match self {
            Self::LeftEmpty { column } => {
                format!("column {} cannot be read, and is left empty", quoted(column))
            }
            #[cfg(feature = "parquet")]
            Self::Damaged { column } => format!("column {} is damaged, and is passed over", quoted(column)),
        }
    }
}
