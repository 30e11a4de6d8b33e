//! The words of what can go wrong, or deserves a note, in finding and reading a table.

use super::Message;
use crate::stream::Notice;
use crate::table::place::Numbering;
use crate::table::sources::{
    ForeignFormat, SheetName, SourceError, SourceNote, TableChoice, TableHeader, names,
};
use crate::table::wording::{Setting, Wording};
use crate::text::prose::cut_short;
use crate::text::quoted;

const MAX_TABLES_LISTED: usize = 8;
const MAX_SHEETS_LISTED: usize = 40;

impl Message for SourceError {
    fn words(&self, say: &dyn Wording) -> String {
        match self {
            Self::Stream(error) => error.to_string(),
            #[cfg(not(feature = "parquet"))]
            Self::NoParquetFeature => {
                "this is a Parquet file, and this build lacks the Cargo feature `parquet`".into()
            }
            #[cfg(not(feature = "workbook"))]
            Self::NoWorkbookFeature => {
                "this is a workbook or another archive, and this build lacks the Cargo feature `workbook`"
                    .into()
            }
            Self::Damaged { noun, detail } => {
                format!("the {noun} is cut off or damaged ({detail:.200}); fetch or save it again")
            }
            Self::TooManyColumns => "the table is over the limit of 100,000 columns".into(),
            Self::SeveralTables { numbering, tables, choice } => {
                format!(
                    "there are several tables, {}: {}",
                    choose_a_table(*choice, say),
                    list_tables(numbering, tables)
                )
            }

            Self::Foreign(ForeignFormat::Calendar) => {
                "this is a calendar (iCalendar), which is not read; export its events as CSV".into()
            }
            Self::Foreign(ForeignFormat::WebPage) => {
                "this is a web page (HTML), whatever its name; open it in a spreadsheet program, \
                 and save it as xlsx or CSV"
                    .into()
            }
            Self::Foreign(ForeignFormat::Xml) => {
                "this is XML, whatever its name; export the table, or save it from a spreadsheet \
                 program, as xlsx or CSV"
                    .into()
            }
            Self::NoRows => "the input is empty: it holds no rows".into(),
            Self::NoTableNearStart => "no table begins within the first MiB".into(),
            Self::RowTooLong => {
                "the row is over the limit of 16 MiB; look for an unclosed quote or missing line ends".into()
            }
            Self::UnclosedQuote => "a quote (\") opens and is not closed; close or remove it".into(),

            Self::InvalidJson { detail } => format!("this is not valid JSON ({detail}); mend it there"),
            Self::JsonCutOff => "the JSON is cut off; fetch or save it again".into(),
            Self::JsonTooDeep => "the JSON is over the limit of 128 levels of nesting".into(),
            Self::RecordTooLong => "a JSON record is over the limit of 16 MiB".into(),
            Self::RecordsWithoutValues => "the JSON records hold no values".into(),
            Self::NotAnObject { text } => {
                format!("{} is not a JSON object, as a record must be; remove it", quoted(text))
            }
            Self::RepeatedKey => {
                "a key stands twice in this record, with different values; remove one".into()
            }
            Self::ColumnsAsObjects => {
                "the JSON holds columns rather than records, as pandas writes by default; \
                 write it with to_json(orient=\"records\", date_format=\"iso\"), or as CSV"
                    .into()
            }
            Self::RecordsInInnerArrays { key } => format!(
                "the records are nested in two arrays, the inner one under {}; \
                 flatten them into one array, as jq or pandas.json_normalize does",
                quoted(key)
            ),
            Self::SeveralArrays { first, other } => format!(
                "the JSON holds several arrays of objects, {} and {}; \
                 choose one by naming its columns, as with {} and {}",
                quoted(first),
                quoted(other),
                say.name(Setting::Start),
                say.name(Setting::End)
            ),

            Self::ZipWithoutWorkbook => {
                "this is a zip archive, but no workbook; unpack it, and give the table in it".into()
            }
            Self::OfficeFileWithoutWorkbook => {
                "this is an Office file, but no workbook; save the table as xlsx or CSV".into()
            }
            Self::WorkbookTooLarge => {
                "the workbook is over the limit of 2 GiB unpacked; save the sheet as CSV".into()
            }
            Self::TooManyRepeatedCells => {
                "the workbook repeats cells over the limit of 4,000,000; save the sheet as CSV".into()
            }
            Self::CellsTooFarApart => {
                "the cells of this xls lie so far apart that they are over the limit of 2,000,000, \
                 with the empty ones; delete the far-off cell, or save it as xlsx"
                    .into()
            }
            Self::WorkbookProtected => {
                "the workbook is protected by a password; save a copy without one".into()
            }
            Self::AllSheetsEmpty => "the input is empty: no sheet has any cells".into(),
            Self::OnlyHiddenSheets { sheets } => {
                format!("no visible sheet has any cells; {}", choose_a_sheet(sheets, say))
            }
            Self::NoSuchSheet { asked, sheets } => {
                format!("there is no sheet {}; the sheets are {}", quoted(asked), list_sheets(sheets))
            }
            Self::EmptySheet { sheet } => format!("sheet {} is empty", quoted(sheet)),
            Self::SheetWithoutTable { sheet, others } => {
                format!(
                    "sheet {} holds no table of numbers or times; {}",
                    quoted(sheet),
                    choose_a_sheet(others, say)
                )
            }
            Self::SheetLacksColumn { sheet, header, others } => format!(
                "sheet {} lacks a column that is named, for it has {}; {}",
                quoted(sheet),
                names::list(header),
                choose_a_sheet(others, say)
            ),
            Self::UncomputedFormula => "a formula has no saved value, or only the 0 that stands in for one; \
                 recalculate and save the workbook in a spreadsheet program, or save it as CSV"
                .into(),
        }
    }
}

impl Message for SourceNote {
    fn words(&self, say: &dyn Wording) -> String {
        match self {
            Self::Stream(Notice::Windows1252) => "the text is not UTF-8, and is read as Windows-1252".into(),
            Self::Stream(Notice::BgzfWithoutEnd) => {
                "the BGZF file lacks its end marker, so it may be cut off".into()
            }
            Self::SheetIgnored => {
                format!("{} is ignored, for this is not a workbook", say.name(Setting::Sheet))
            }
            Self::SheetChosen { sheet, others } => {
                format!("reading sheet {}; {}", quoted(sheet), choose_a_sheet(others, say))
            }
            Self::Title { numbering, last_line } => {
                format!("the text down to {numbering} {last_line} is read as a title")
            }
            Self::HeaderStartsWithDigit { numbering, line, name } => {
                format!(
                    "{numbering} {line} is read as the header, although {} starts with a digit",
                    quoted(name)
                )
            }
            Self::ArrayChosen { path } => format!("reading the records in {}", quoted(path)),
            Self::LateKeysPassedOver => {
                "keys that the first records lack are passed over, unless they are named".into()
            }
        }
    }
}

fn choose_a_table(choice: TableChoice, say: &dyn Wording) -> String {
    match choice {
        TableChoice::NoneFits => "and none has all the columns that are named".into(),
        TableChoice::ByStartAndEnd => format!(
            "so choose one by naming its columns with {} and {}",
            say.name(Setting::Start),
            say.name(Setting::End)
        ),
        TableChoice::ByColumn => {
            format!("so choose one by naming its column with {}", say.name(Setting::Column))
        }
    }
}

fn list_tables(numbering: &Numbering, tables: &[TableHeader]) -> String {
    let mut listed = Vec::new();
    for table in tables.iter().take(MAX_TABLES_LISTED) {
        listed.push(format!("at {numbering} {}, {}", table.line, names::list(&table.names)));
    }
    listed.join("; ")
}

fn choose_a_sheet(sheets: &[SheetName], say: &dyn Wording) -> String {
    format!("{} chooses another: {}", say.name(Setting::Sheet), list_sheets(sheets))
}

fn list_sheets(sheets: &[SheetName]) -> String {
    let show = |sheet: &SheetName| quoted(&sheet.name) + if sheet.is_hidden { " (hidden)" } else { "" };
    cut_short(sheets.iter(), show, MAX_SHEETS_LISTED, "other")
}
