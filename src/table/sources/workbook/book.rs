//! Opens a workbook of any format, and reads the cells of a sheet.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};

use calamine::{
    DataRef, Error, Ods, OdsError, Reader, SheetType, SheetVisible, Sheets, Xls, XlsError, Xlsb, Xlsx,
    XlsxError,
};
use zip::ZipArchive;

use super::grid::GridCell;
use super::value::{TimeParts, Value};
use crate::table::error::Result;
use crate::table::monitor::Monitor;
use crate::table::sources::guard::Guard;
use crate::table::sources::{SheetName, SourceError};

const MAX_UNPACKED: u64 = 2 << 30;
/// The monitor is checked after this many cells, and after this many unpacked bytes.
const CELLS_PER_CHECK: usize = 1 << 12;
const BYTES_PER_CHECK: u64 = 1 << 20;

type Handle = BufReader<File>;

pub struct Book<'a> {
    sheets: Sheets<Handle>,
    guard: Guard,
    monitor: &'a Monitor,
}

impl<'a> Book<'a> {
    pub fn open(file: File, monitor: &'a Monitor) -> Result<Self> {
        let mut file = BufReader::new(file);
        let guard = Guard::new("workbook");
        let is_zip = file.fill_buf()?.starts_with(b"PK");
        let sheets = if is_zip { open_zip(file, guard, monitor)? } else { open_office(file, guard)? };
        Ok(Self { sheets, guard, monitor })
    }

    /// The sheets that can hold cells, which those of charts cannot.
    pub fn sheets(&self) -> Vec<SheetName> {
        let mut sheets = Vec::new();
        for sheet in self.sheets.sheets_metadata() {
            if sheet.typ == SheetType::WorkSheet {
                let is_hidden = sheet.visible != SheetVisible::Visible;
                sheets.push(SheetName { name: sheet.name.clone(), is_hidden });
            }
        }
        sheets
    }

    /// Reads the filled cells of a sheet, and stops once it has `limit` of them.
    pub fn filled_cells(&mut self, sheet: &str, limit: usize) -> Result<Vec<GridCell>> {
        if let Sheets::Xlsx(xlsx) = &mut self.sheets {
            return XlsxSheet { xlsx, name: sheet, guard: self.guard, monitor: self.monitor }
                .filled_cells(limit);
        }
        let range = self.guard.call(|| self.sheets.worksheet_range(sheet))?;
        let (top, left) = range.start().unwrap_or_default();
        let mut filled = Vec::new();
        for (count, (row, column, data)) in range.used_cells().enumerate() {
            check_now_and_then(self.monitor, count)?;
            if let Some(value) = Value::new(data.clone(), TimeParts::default()) {
                filled.push(GridCell::new((top + row as u32, left + column as u32), value));
            }
            if filled.len() == limit {
                break;
            }
        }
        Ok(filled)
    }
}

fn check_now_and_then(monitor: &Monitor, cells_read: usize) -> Result<()> {
    if cells_read.is_multiple_of(CELLS_PER_CHECK) { monitor.check() } else { Ok(()) }
}

/// A zip archive holds xlsx, xlsb or ods. The names of its parts tell which.
fn open_zip(mut file: Handle, guard: Guard, monitor: &Monitor) -> Result<Sheets<Handle>> {
    let mut zip = Guard::new("workbook or zip archive").call(|| ZipArchive::new(&mut file))?;
    let parts: Vec<String> = zip.file_names().flatten().map(|part| part.to_lowercase()).collect();
    let has_part = |ending: &str| parts.iter().any(|part| part.ends_with(ending));
    let is_ods = has_part("mimetype") && has_part("content.xml");
    let is_xlsb = has_part("workbook.bin");
    let is_xlsx = has_part("workbook.xml") || parts.iter().any(|part| part.starts_with("xl/"));
    if !is_ods && !is_xlsb && !is_xlsx {
        return Err(SourceError::ZipWithoutWorkbook.into());
    }
    check_parts(&mut zip, guard, monitor)?;

    let opened = guard.catch_panic(|| {
        if is_ods {
            Ods::new(file).map(Sheets::Ods).map_err(Error::Ods)
        } else if is_xlsb {
            Xlsb::new(file).map(Sheets::Xlsb).map_err(Error::Xlsb)
        } else {
            Xlsx::new(file).map(Sheets::Xlsx).map_err(Error::Xlsx)
        }
    })?;
    match opened {
        Ok(sheets) => Ok(sheets),
        Err(Error::Ods(OdsError::Password)) => Err(SourceError::WorkbookProtected.into()),
        Err(Error::Ods(OdsError::InvalidMime(_))) => Err(SourceError::ZipWithoutWorkbook.into()),
        Err(error) => Err(guard.damage(error)),
    }
}

/// Unpacks every part, to check its size and its checksum. calamine stops reading short of the checksum,
/// so a damaged digit would pass unseen.
fn check_parts(zip: &mut ZipArchive<&mut Handle>, guard: Guard, monitor: &Monitor) -> Result<()> {
    if zip.decompressed_size().is_some_and(|declared| declared > MAX_UNPACKED.into()) {
        return Err(SourceError::WorkbookTooLarge.into());
    }
    let mut unpacked = 0;
    for index in 0..zip.len() {
        let mut part = guard.call(|| zip.by_index(index))?;
        loop {
            monitor.check()?;
            let length = guard.call(|| io::copy(&mut (&mut part).take(BYTES_PER_CHECK), &mut io::sink()))?;
            unpacked += length;
            if unpacked > MAX_UNPACKED {
                return Err(SourceError::WorkbookTooLarge.into());
            }
            if length < BYTES_PER_CHECK {
                break;
            }
        }
    }
    Ok(())
}

/// The old container of Office holds xls, or else an encrypted xlsx.
fn open_office(mut file: Handle, guard: Guard) -> Result<Sheets<Handle>> {
    if file.get_ref().metadata()?.len() > MAX_UNPACKED {
        return Err(SourceError::WorkbookTooLarge.into());
    }
    if guard.catch_panic(|| matches!(Xlsx::new(&mut file), Err(XlsxError::Password)))? {
        return Err(SourceError::WorkbookProtected.into());
    }
    file.rewind()?;
    match guard.catch_panic(|| Xls::new(file))? {
        Ok(xls) => Ok(Sheets::Xls(xls)),
        Err(XlsError::Password) => Err(SourceError::WorkbookProtected.into()),
        // calamine names the stream that the container lacks.
        Err(XlsError::Cfb(error)) if error.to_string().contains("Workbook") => {
            Err(SourceError::OfficeFileWithoutWorkbook.into())
        }
        Err(error) => Err(guard.damage(error)),
    }
}

/// Reads a sheet of an xlsx cell by cell. That shows the format of each cell, and takes no memory for
/// the gap before a far-off one.
struct XlsxSheet<'a> {
    xlsx: &'a mut Xlsx<Handle>,
    name: &'a str,
    guard: Guard,
    monitor: &'a Monitor,
}

impl XlsxSheet<'_> {
    fn filled_cells(&mut self, limit: usize) -> Result<Vec<GridCell>> {
        let mut filled = Vec::new();
        let mut empty_positions = Vec::new();
        let mut reader = self.guard.call(|| self.xlsx.worksheet_cells_reader(self.name))?;
        let parts_by_style: Vec<TimeParts> = reader.styles().iter().map(TimeParts::shown_by).collect();
        for count in 0.. {
            check_now_and_then(self.monitor, count)?;
            let Some((cell, style)) = self.guard.call(|| reader.next_cell_with_style_id())? else { break };
            if *cell.get_value() == DataRef::Empty {
                empty_positions.push(cell.get_position());
            }
            let shown = parts_by_style.get(style).copied().unwrap_or_default();
            if let Some(value) = Value::new(cell.get_value().clone().into(), shown) {
                filled.push(GridCell::new(cell.get_position(), value));
            }
            if filled.len() == limit {
                return Ok(filled);
            }
        }
        drop(reader);
        if !empty_positions.is_empty() {
            filled.extend(self.formulas_at(empty_positions)?);
        }
        Ok(filled)
    }

    /// Finds the formulas in cells that look empty. They have no saved value, and must not pass for
    /// open ends.
    fn formulas_at(&mut self, mut empty_positions: Vec<(u32, u32)>) -> Result<Vec<GridCell>> {
        empty_positions.sort_unstable();
        let mut formulas = Vec::new();
        let mut reader = self.guard.call(|| self.xlsx.worksheet_cells_reader(self.name))?;
        for count in 0.. {
            check_now_and_then(self.monitor, count)?;
            let Some(cell) = self.guard.call(|| reader.next_formula())? else { break };
            let formula = cell.get_value();
            if !formula.is_empty() && empty_positions.binary_search(&cell.get_position()).is_ok() {
                formulas.push(GridCell::new(cell.get_position(), Value::uncomputed(formula)));
            }
        }
        Ok(formulas)
    }
}
