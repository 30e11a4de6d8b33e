//! What a source may remark on. The words are in `messages/sources.rs`.

use super::SheetName;
use crate::stream::Notice;
use crate::table::note::{NoteKind, Remark};
use crate::table::place::Numbering;

#[derive(Debug)]
#[cfg_attr(not(feature = "workbook"), allow(dead_code))]
pub enum SourceNote {
    Stream(Notice),
    /// A sheet was asked for, but the input is no workbook.
    SheetIgnored,
    SheetChosen {
        sheet: String,
        others: Vec<SheetName>,
    },
    Title {
        numbering: Numbering,
        last_line: u64,
    },
    HeaderStartsWithDigit {
        numbering: Numbering,
        line: u64,
        name: String,
    },
    /// The JSON records are those of the array that these keys lead to.
    ArrayChosen {
        path: String,
    },
    /// Some JSON records have keys that the first ones lack.
    LateKeysPassedOver,
}

impl Remark for SourceNote {
    fn kind(&self) -> NoteKind {
        match self {
            Self::Stream(Notice::Windows1252)
            | Self::SheetIgnored
            | Self::SheetChosen { .. }
            | Self::Title { .. }
            | Self::ArrayChosen { .. } => NoteKind::Information,
            Self::LateKeysPassedOver => NoteKind::PassedOver,
            Self::Stream(Notice::BgzfWithoutEnd) | Self::HeaderStartsWithDigit { .. } => NoteKind::MayMislead,
        }
    }
}
