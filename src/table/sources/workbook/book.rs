//! Opens a workbook of any format, and reads the cells of a sheet.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsb, Xlsx, XlsxError};

use super::archive::{Archive, MAX_UNPACKED};
use super::formulas::{self, Formula, SavedValues};
use super::grid::GridCell;
use super::ods;
use super::value::{CellValue, TimeParts};
use crate::table::error::Result;
use crate::table::monitor::Monitor;
use crate::table::sources::guard::Guard;
use crate::table::sources::{SheetName, SourceError};

/// The monitor is checked after this many cells.
const CELLS_PER_CHECK: usize = 1 << 12;
/// calamine keeps the empty cells of an xls too. A larger file may have as many cells as it has bytes.
const MAX_XLS_CELLS: usize = 2_000_000;

type InMemory = Cursor<Vec<u8>>;

pub struct Book<'a> {
    format: Format,
    guard: Guard,
    monitor: &'a Monitor,
}

enum Format {
    Xlsx(Box<Xlsx<InMemory>>, SavedValues),
    Xlsb(Box<Xlsb<InMemory>>),
    Xls(Box<Xls<InMemory>>),
    Ods(Vec<ods::Sheet>),
}

/// How much of a sheet to read.
#[derive(Clone, Copy, PartialEq)]
pub enum Portion {
    /// Enough to show whether it has any cells.
    FirstCell,
    Whole,
}

impl<'a> Book<'a> {
    pub fn open(file: File, monitor: &'a Monitor) -> Result<Self> {
        let mut file = BufReader::new(file);
        let guard = Guard::new("workbook");
        let is_zip = file.fill_buf()?.starts_with(b"PK");
        let format = if is_zip { open_zip(file, guard, monitor)? } else { open_office(file, guard)? };
        Ok(Self { format, guard, monitor })
    }

    /// The sheets that can hold cells, which those of charts cannot.
    pub fn sheets(&self) -> Vec<SheetName> {
        let all = match &self.format {
            Format::Xlsx(xlsx, _) => xlsx.sheets_metadata(),
            Format::Xlsb(xlsb) => xlsb.sheets_metadata(),
            Format::Xls(xls) => xls.sheets_metadata(),
            Format::Ods(sheets) => return sheets.iter().map(|sheet| sheet.name.clone()).collect(),
        };
        let mut sheets = Vec::new();
        for sheet in all {
            if sheet.typ == SheetType::WorkSheet {
                let is_hidden = sheet.visible != SheetVisible::Visible;
                sheets.push(SheetName { name: sheet.name.clone(), is_hidden });
            }
        }
        sheets
    }

    pub fn filled_cells(&mut self, name: &str, portion: Portion) -> Result<Vec<GridCell>> {
        let mut sheet =
            SheetReader { name, portion, guard: self.guard, monitor: self.monitor, filled: Vec::new() };
        match &mut self.format {
            Format::Xlsx(xlsx, saved) => sheet.read_xlsx(xlsx, *saved)?,
            Format::Xlsb(xlsb) => sheet.read_xlsb(xlsb)?,
            Format::Xls(xls) => sheet.read_xls(xls)?,
            Format::Ods(sheets) => sheet.read_ods(sheets),
        }
        Ok(sheet.filled)
    }
}

/// A zip archive holds xlsx, xlsb or ods. The names of its parts tell which.
fn open_zip(file: BufReader<File>, guard: Guard, monitor: &Monitor) -> Result<Format> {
    let mut archive = Archive::open(file, guard)?;
    if archive.has_part("mimetype") && archive.has_part("content.xml") {
        archive.check(monitor)?;
        if !archive.part_mentions("mimetype", "opendocument.spreadsheet") {
            return Err(SourceError::ZipWithoutWorkbook.into());
        }
        if archive.part_mentions("manifest.xml", "encryption-data") {
            return Err(SourceError::WorkbookProtected.into());
        }
        return Ok(Format::Ods(ods::read(archive.part("content.xml")?, guard, monitor)?));
    }

    let is_xlsb = archive.has_part("workbook.bin");
    if !is_xlsb && !archive.has_part("workbook.xml") && !archive.has_folder("xl/") {
        return Err(SourceError::ZipWithoutWorkbook.into());
    }
    archive.check(monitor)?;
    let bytes = Cursor::new(archive.with_fresh_headers()?);
    if is_xlsb {
        return Ok(Format::Xlsb(Box::new(guard.call(|| Xlsb::new(bytes))?)));
    }
    let saved = if archive.has_part("calcchain.xml") {
        SavedValues::Computed
    } else if archive.part_mentions("workbook.xml", r#"fullCalcOnLoad="1""#) {
        SavedValues::Stale
    } else {
        SavedValues::Unknown
    };
    Ok(Format::Xlsx(Box::new(guard.call(|| Xlsx::new(bytes))?), saved))
}

/// The old container of Office holds xls, or else an encrypted xlsx.
fn open_office(mut file: BufReader<File>, guard: Guard) -> Result<Format> {
    if file.get_ref().metadata()?.len() > MAX_UNPACKED {
        return Err(SourceError::WorkbookTooLarge.into());
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    if guard.catch_panic(|| matches!(Xlsx::new(Cursor::new(&bytes)), Err(XlsxError::Password)))? {
        return Err(SourceError::WorkbookProtected.into());
    }
    let mut options = XlsOptions::default();
    options.max_cells = MAX_XLS_CELLS.max(bytes.len());
    match guard.catch_panic(|| Xls::new_with_options(Cursor::new(bytes), options))? {
        Ok(xls) => Ok(Format::Xls(Box::new(xls))),
        Err(XlsError::Password) => Err(SourceError::WorkbookProtected.into()),
        Err(XlsError::CellLimitExceeded { .. }) => Err(SourceError::CellsTooFarApart.into()),
        // calamine names the stream that the container lacks.
        Err(XlsError::Cfb(error)) if error.to_string().contains("Workbook") => {
            Err(SourceError::OfficeFileWithoutWorkbook.into())
        }
        Err(error) => Err(guard.damage(error)),
    }
}

/// Reads cell by cell wherever the format allows, which takes no memory for the gap before a far-off one.
struct SheetReader<'a> {
    name: &'a str,
    portion: Portion,
    guard: Guard,
    monitor: &'a Monitor,
    filled: Vec<GridCell>,
}

impl SheetReader<'_> {
    fn read_xlsx(&mut self, xlsx: &mut Xlsx<InMemory>, saved: SavedValues) -> Result<()> {
        let guard = self.guard;
        let mut without_value = Vec::new();
        let mut has_blank_texts = false;
        let mut reader = guard.call(|| xlsx.worksheet_cells_reader(self.name))?;
        let parts_by_style: Vec<TimeParts> = reader.styles().iter().map(TimeParts::shown_by).collect();
        while let Some((cell, style)) = guard.call(|| reader.next_cell_with_style_id())? {
            let shown = parts_by_style.get(style).copied().unwrap_or_default();
            let value = CellValue::new(cell.get_value().clone().into(), shown);
            if *cell.get_value() == DataRef::Empty {
                without_value.push(cell.get_position());
            } else {
                has_blank_texts |= value.is_none();
            }
            if !self.add(cell.get_position(), value)? {
                return Ok(());
            }
        }
        drop(reader);

        // Finding the formulas takes a second reading, which most sheets can do without.
        let has_stand_ins = has_blank_texts || self.filled.iter().any(|cell| cell.value.is_zero());
        if without_value.is_empty() && (saved == SavedValues::Computed || !has_stand_ins) {
            return Ok(());
        }
        without_value.sort_unstable();
        let mut found = Vec::new();
        let mut reader = guard.call(|| xlsx.worksheet_cells_reader(self.name))?;
        for count in 0.. {
            self.check_now_and_then(count)?;
            let Some(cell) = guard.call(|| reader.next_formula())? else { break };
            if !cell.get_value().is_empty() {
                let mut formula = Formula::at(cell.get_position());
                formula.has_no_value = without_value.binary_search(&cell.get_position()).is_ok();
                found.push(formula);
            }
        }
        formulas::mark_uncomputed(&mut self.filled, &found, saved);
        Ok(())
    }

    /// Only Excel writes formulas in this format, so they have been computed.
    fn read_xlsb(&mut self, xlsb: &mut Xlsb<InMemory>) -> Result<()> {
        let guard = self.guard;
        let mut reader = guard.call(|| xlsb.worksheet_cells_reader(self.name))?;
        while let Some(cell) = guard.call(|| reader.next_cell())? {
            let value = CellValue::new(cell.get_value().clone().into(), TimeParts::default());
            if !self.add(cell.get_position(), value)? {
                break;
            }
        }
        Ok(())
    }

    fn read_xls(&mut self, xls: &mut Xls<InMemory>) -> Result<()> {
        let values = self.guard.call(|| xls.worksheet_range(self.name))?;
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, data) in values.used_cells() {
            let position = (top + row as u32, left + column as u32);
            if !self.add(position, CellValue::new(data.clone(), TimeParts::default()))? {
                return Ok(());
            }
        }

        let texts = self.guard.call(|| xls.worksheet_formula(self.name))?;
        let (top, left) = texts.start().unwrap_or_default();
        let mut found = Vec::new();
        for (row, column, _) in texts.used_cells() {
            found.push(Formula::at((top + row as u32, left + column as u32)));
        }
        formulas::mark_uncomputed(&mut self.filled, &found, SavedValues::Unknown);
        Ok(())
    }

    fn read_ods(&mut self, sheets: &mut [ods::Sheet]) {
        let Some(sheet) = sheets.iter_mut().find(|sheet| sheet.name.name == self.name) else { return };
        match self.portion {
            Portion::FirstCell => self.filled.extend(sheet.cells.first().cloned()),
            Portion::Whole => self.filled = std::mem::take(&mut sheet.cells),
        }
    }

    /// Says whether to go on.
    fn add(&mut self, position: (u32, u32), value: Option<CellValue>) -> Result<bool> {
        self.check_now_and_then(self.filled.len())?;
        let Some(value) = value else { return Ok(true) };
        self.filled.push(GridCell::new(position, value));
        Ok(self.portion == Portion::Whole)
    }

    fn check_now_and_then(&self, cells_read: usize) -> Result<()> {
        if cells_read.is_multiple_of(CELLS_PER_CHECK) { self.monitor.check() } else { Ok(()) }
    }
}
