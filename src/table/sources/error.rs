//! Why a source cannot give a table. The words are in `messages/sources.rs`.

use std::io;

use super::{ForeignFormat, TableHeader};
use crate::stream;
use crate::table::error::{Cause, Error, ErrorKind};
use crate::table::place::Numbering;

#[derive(Debug)]
#[cfg_attr(not(feature = "workbook"), allow(dead_code))]
pub enum SourceError {
    // Any source.
    Stream(stream::Error),
    #[cfg(not(feature = "parquet"))]
    NoParquetFeature,
    #[cfg(not(feature = "workbook"))]
    NoWorkbookFeature,
    /// A library failed on the file. `noun` says what the file is, such as `workbook`.
    Damaged {
        noun: &'static str,
        detail: String,
    },
    TooManyColumns,
    SeveralTables {
        numbering: Numbering,
        tables: Vec<TableHeader>,
        choice: TableChoice,
    },

    // Text.
    Foreign(ForeignFormat),
    NoRows,
    NoTableNearStart,
    RowTooLong,
    UnclosedQuote,

    // JSON.
    InvalidJson {
        detail: String,
    },
    JsonCutOff,
    JsonTooDeep,
    RecordTooLong,
    RecordsWithoutValues,
    NotAnObject {
        text: String,
    },
    RepeatedKey,
    ColumnsAsObjects,
    RecordsInInnerArrays {
        key: String,
    },
    SeveralArrays {
        first: String,
        other: String,
    },

    // Workbooks.
    ZipWithoutWorkbook,
    OfficeFileWithoutWorkbook,
    WorkbookTooLarge,
    TooManyRepeatedCells,
    CellsTooFarApart,
    WorkbookProtected,
    AllSheetsEmpty,
    OnlyHiddenSheets {
        sheets: Vec<SheetName>,
    },
    NoSuchSheet {
        asked: String,
        sheets: Vec<SheetName>,
    },
    EmptySheet {
        sheet: String,
    },
    SheetWithoutTable {
        sheet: String,
        others: Vec<SheetName>,
    },
    SheetLacksColumn {
        sheet: String,
        header: Vec<String>,
        others: Vec<SheetName>,
    },
    UncomputedFormula,
}

/// How one of several tables could be chosen.
#[derive(Clone, Copy, Debug)]
pub enum TableChoice {
    /// Columns were named already, but no table has them all.
    NoneFits,
    ByStartAndEnd,
    ByColumn,
}

/// A sheet, as a message lists it.
#[derive(Clone, Debug)]
pub struct SheetName {
    pub name: String,
    pub is_hidden: bool,
}

impl Cause for SourceError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::TooManyColumns
            | Self::NoTableNearStart
            | Self::RowTooLong
            | Self::JsonTooDeep
            | Self::RecordTooLong
            | Self::TooManyRepeatedCells
            | Self::CellsTooFarApart
            | Self::WorkbookTooLarge => ErrorKind::Limit,
            Self::SeveralTables { .. } | Self::SeveralArrays { .. } | Self::SheetLacksColumn { .. } => {
                ErrorKind::Columns
            }
            Self::NoSuchSheet { .. } => ErrorKind::Usage,
            _ => ErrorKind::Unreadable,
        }
    }
}

/// Converts the error of a read from a stream. It tells damaged content from a failure of the system.
pub fn read_error(error: io::Error) -> Error {
    match error.downcast::<stream::Error>() {
        Ok(damage) => SourceError::Stream(damage).into(),
        Err(failure) => failure.into(),
    }
}
