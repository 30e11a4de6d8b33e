//! Opens a workbook of any format, and reads the cells of a sheet.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};

use anyhow::{Result, bail, ensure};
use calamine::{
    DataRef, Error, Ods, OdsError, Reader, Sheet, SheetType, Sheets, Xls, XlsError, Xlsb, Xlsx, XlsxError,
};
use zip::ZipArchive;

use super::grid::Placed;
use super::value::{Nature, Shown, Spelt};
use crate::table::sources::guard::Guard;

const MAX_UNPACKED: u64 = 2 << 30;
const TOO_LARGE: &str = "the workbook is over the limit of 2 GiB unpacked; save the sheet as CSV";
const PROTECTED: &str = "the workbook is protected by a password; save a copy without one";
const NO_WORKBOOK: &str = "this is a zip archive, but no workbook; unpack it, and give the table in it";

type Handle = BufReader<File>;

pub struct Book {
    sheets: Sheets<Handle>,
    guard: Guard,
}

impl Book {
    pub fn open(file: File, name: &str) -> Result<Self> {
        let (mut file, guard) = (BufReader::new(file), Guard::new(name, "workbook"));
        let is_zip = file.fill_buf()?.starts_with(b"PK");
        let sheets = if is_zip { open_zip(file, name, &guard) } else { open_office(file, &guard) }?;
        Ok(Self { sheets, guard })
    }

    /// Those that can hold cells.
    pub fn sheets(&self) -> Vec<Sheet> {
        self.sheets
            .sheets_metadata()
            .iter()
            .filter(|sheet| sheet.typ == SheetType::WorkSheet)
            .cloned()
            .collect()
    }

    /// The filled cells of a sheet, or at `most` so many.
    pub fn entries(&mut self, sheet: &str, most: usize) -> Result<Vec<Placed>> {
        if let Sheets::Xlsx(xlsx) = &mut self.sheets {
            return xlsx_entries(xlsx, sheet, most, &self.guard);
        }
        let range = self.guard.call(|| self.sheets.worksheet_range(sheet))?;
        let (top, left) = range.start().unwrap_or_default();
        let entries = range.used_cells().filter_map(|(row, column, data)| {
            Some(Placed::new(
                (top + row as u32, left + column as u32),
                Spelt::new(data.clone(), Shown::default())?,
            ))
        });
        Ok(entries.take(most).collect())
    }
}

fn open_zip(mut file: Handle, name: &str, guard: &Guard) -> Result<Sheets<Handle>> {
    let mut zip = Guard::new(name, "workbook or zip archive").call(|| ZipArchive::new(&mut file))?;
    let parts: Vec<String> = zip.file_names().flatten().map(|part| part.to_lowercase()).collect();
    let has = |ending: &str| parts.iter().any(|part| part.ends_with(ending));
    let (is_ods, is_xlsb) = (has("mimetype") && has("content.xml"), has("workbook.bin"));
    let is_xlsx = has("workbook.xml") || parts.iter().any(|part| part.starts_with("xl/"));
    ensure!(is_ods || is_xlsb || is_xlsx, NO_WORKBOOK);
    check_parts(&mut zip, guard)?;
    let opened = guard.watch(|| match (is_ods, is_xlsb) {
        (true, _) => Ods::new(file).map(Sheets::Ods).map_err(Error::Ods),
        (_, true) => Xlsb::new(file).map(Sheets::Xlsb).map_err(Error::Xlsb),
        _ => Xlsx::new(file).map(Sheets::Xlsx).map_err(Error::Xlsx),
    });
    match opened {
        Err(Error::Ods(OdsError::Password)) => bail!(PROTECTED),
        Err(Error::Ods(OdsError::InvalidMime(_))) => bail!(NO_WORKBOOK),
        _ => opened.map_err(|error| guard.damage(error)),
    }
}

/// calamine stops short of a part's checksum, so a damaged digit would pass unseen.
fn check_parts(zip: &mut ZipArchive<&mut Handle>, guard: &Guard) -> Result<()> {
    ensure!(zip.decompressed_size().is_none_or(|declared| declared <= MAX_UNPACKED.into()), TOO_LARGE);
    let mut room = MAX_UNPACKED;
    for index in 0..zip.len() {
        let unpack = || anyhow::Ok(io::copy(&mut zip.by_index(index)?.take(room + 1), &mut io::sink())?);
        let size = guard.call(unpack)?;
        ensure!(size <= room, TOO_LARGE);
        room -= size;
    }
    Ok(())
}

/// The wrapping of xls, and also of an encrypted xlsx.
fn open_office(mut file: Handle, guard: &Guard) -> Result<Sheets<Handle>> {
    ensure!(file.get_ref().metadata()?.len() <= MAX_UNPACKED, TOO_LARGE);
    ensure!(!matches!(guard.watch(|| Xlsx::new(&mut file)), Err(XlsxError::Password)), PROTECTED);
    file.rewind()?;
    match guard.watch(|| Xls::new(file)) {
        Err(XlsError::Password) => bail!(PROTECTED),
        Err(XlsError::Cfb(why)) if why.to_string().contains("Workbook") => {
            bail!("this is an Office file, but no workbook; save the table as xlsx or CSV")
        }
        opened => opened.map(Sheets::Xls).map_err(|error| guard.damage(error)),
    }
}

/// Cell by cell, which shows their formats, and takes no room for the gap before a stray one.
fn xlsx_entries(xlsx: &mut Xlsx<Handle>, sheet: &str, most: usize, guard: &Guard) -> Result<Vec<Placed>> {
    let (mut entries, mut empty) = (Vec::new(), Vec::new());
    let mut cells = guard.call(|| xlsx.worksheet_cells_reader(sheet))?;
    let styles: Vec<Shown> = cells.styles().iter().map(Shown::by).collect();
    while entries.len() < most
        && let Some((cell, style)) = guard.call(|| cells.next_cell_with_style_id())?
    {
        empty.extend((*cell.get_value() == DataRef::Empty).then_some(cell.get_position()));
        let value =
            Spelt::new(cell.get_value().clone().into(), styles.get(style).copied().unwrap_or_default());
        entries.extend(value.map(|value| Placed::new(cell.get_position(), value)));
    }
    drop(cells);
    // A formula with no saved value looks empty, and so would pass for an open end.
    if !empty.is_empty() && entries.len() < most {
        empty.sort_unstable();
        let mut cells = guard.call(|| xlsx.worksheet_cells_reader(sheet))?;
        while let Some(cell) = guard.call(|| cells.next_formula())? {
            if !cell.get_value().is_empty() && empty.binary_search(&cell.get_position()).is_ok() {
                let text = format!("={}", cell.get_value()).into();
                entries.push(Placed::new(cell.get_position(), Spelt { text, nature: Nature::Uncomputed }));
            }
        }
    }
    Ok(entries)
}
