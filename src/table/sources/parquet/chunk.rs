//! Decodes one column of one row group into cells.

use std::fmt::Display;
use std::io::Write;

use anyhow::{Context, Result, ensure};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{AsBytes, DataType, Int96};

use super::content::Content;
use crate::table::axis::{Axis, DAY, Kind, NANOS, Step, epoch_day};
use crate::table::sources::cells::Typed;
use crate::table::sources::guard::Guard;
use crate::table::sources::{Cell, Cells, Storage};
use crate::text::prose::counted;

/// So many values are decoded at a time, which keeps them in the cache.
const BATCH: usize = 4096;
/// A damaged file may claim any number of rows.
const MAX_RESERVED: usize = 1 << 24;
const JULIAN_EPOCH: i128 = 2_440_588;

pub struct Chunk<'a> {
    pub guard: &'a Guard,
    pub content: Content,
    pub rows: usize,
    /// Whether those are all its rows.
    pub is_whole: bool,
    pub cells: &'a mut Cells,
    pub column: usize,
    /// Empty if no value is null.
    pub nulls: Vec<bool>,
}

impl Chunk<'_> {
    pub fn decode(mut self, reader: ColumnReader) -> Result<()> {
        let is_unsigned = self.content == Content::Unsigned;
        match reader {
            ColumnReader::Int64ColumnReader(reader) if !is_unsigned => {
                let units = self.spare_units();
                let units = self.values(reader, units)?;
                self.put_units(units)
            }
            ColumnReader::Int64ColumnReader(reader) => {
                self.integers(reader, |&value| Some((value as u64).into()))
            }
            ColumnReader::Int32ColumnReader(reader) if is_unsigned => {
                self.integers(reader, |&value| Some((value as u32).into()))
            }
            ColumnReader::Int32ColumnReader(reader) => self.integers(reader, |&value| Some(value.into())),
            ColumnReader::Int96ColumnReader(reader) => {
                self.integers(reader, |value| Some(nanoseconds(value)))
            }
            ColumnReader::FloatColumnReader(reader) => self.shown(reader),
            ColumnReader::DoubleColumnReader(reader) => self.shown(reader),
            ColumnReader::BoolColumnReader(reader) => self.shown(reader),
            ColumnReader::ByteArrayColumnReader(reader) => self.bytes(reader),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => self.bytes(reader),
        }
    }

    /// The values that are not null.
    fn values<T: DataType>(
        &mut self,
        mut reader: ColumnReaderImpl<T>,
        mut values: Vec<T::T>,
    ) -> Result<Vec<T::T>> {
        // Asking for a row too many shows if the count is wrong.
        let (most, mut rows, mut levels) = (self.rows + usize::from(self.is_whole), 0, Vec::new());
        while rows < most {
            levels.clear();
            let read = || reader.read_records(BATCH.min(most - rows), Some(&mut levels), None, &mut values);
            let (more @ 1.., ..) = self.guard.call(read)? else { break };
            if values.len() < rows + more {
                self.nulls.resize(rows, false);
                self.nulls.extend(levels.iter().map(|&level| level != 1));
            }
            rows += more;
        }
        ensure!(rows == self.rows, self.guard.damage("a column is not as long as its row group"));
        Ok(values)
    }

    fn spare_units(&mut self) -> Vec<i64> {
        let mut units = std::mem::take(&mut self.cells.columns[self.column].spare);
        units.clear();
        units.reserve(self.rows.min(MAX_RESERVED));
        units
    }

    fn integers<T: DataType>(
        mut self,
        reader: ColumnReaderImpl<T>,
        widen: impl Fn(&T::T) -> Option<i128>,
    ) -> Result<()> {
        let (values, mut units) = (self.values(reader, Vec::new())?, self.spare_units());
        units.extend(values.iter().map_while(|value| i64::try_from(widen(value)?).ok()));
        if units.len() == values.len() {
            return self.put_units(units);
        }
        let wide: Option<Vec<i128>> = values.iter().map(widen).collect();
        self.spell_units(wide.context("a decimal has more than 38 digits; round the column")?.into_iter())
    }

    fn put_units(self, mut units: Vec<i64>) -> Result<()> {
        let (kind, mut step) = self.content.kind_and_step();
        if !are_usual(&units, kind, step) {
            return self.spell_units(units.into_iter().map(i128::from));
        }
        if let Content::Midnights(_) = self.content
            && let day = steps_in_a_day(step)
            && units.iter().all(|units| units % day == 0)
        {
            units.iter_mut().for_each(|units| *units /= day);
            step = Step::Day;
        }
        let mut filled = units.len();
        units.resize(self.rows, 0);
        for (row, _) in self.nulls.iter().enumerate().rev().filter(|(_, is_null)| !**is_null) {
            filled -= 1;
            units.swap(filled, row);
        }
        self.cells.columns[self.column].typed = Some(Typed { kind, step, units, nulls: self.nulls });
        Ok(())
    }

    /// As text, an unusual value is judged in its own row, as in any other source.
    fn spell_units(self, units: impl Iterator<Item = i128>) -> Result<()> {
        let (kind, step) = self.content.kind_and_step();
        let axis = Axis { kind, step, ..Axis::whole_numbers() };
        let infinity = if step == Step::Day { i32::MAX.into() } else { i128::from(i64::MAX) };
        self.spell(units, |units, text| {
            let sign = if units < 0 { "-" } else { "" };
            match kind {
                Kind::Local | Kind::Utc if units.abs() == infinity => write!(text, "{sign}infinity")?,
                Kind::Clock => write!(text, "{sign}{}", axis.show(units.abs()))?,
                _ => axis.write(units, text),
            }
            Ok(Storage::Typed)
        })
    }

    /// A float is its shortest decimal, so that a stored 0.1 is a tenth.
    fn shown<T: DataType<T: Display>>(mut self, reader: ColumnReaderImpl<T>) -> Result<()> {
        let values = self.values(reader, Vec::new())?;
        self.spell(values.iter(), |value, text| {
            write!(text, "{value}")?;
            Ok(Storage::Typed)
        })
    }

    fn bytes<T: DataType>(mut self, reader: ColumnReaderImpl<T>) -> Result<()> {
        let content = self.content;
        if let Content::Steps(..) = content {
            return self.integers(reader, |value| big_endian(value.as_bytes()));
        }
        let values = self.values(reader, Vec::new())?;
        self.spell(values.iter().map(AsBytes::as_bytes), |bytes, text| {
            match (content, bytes.as_chunks().0) {
                (Content::Uuid, _) => {
                    for (index, byte) in bytes.iter().enumerate() {
                        write!(text, "{}{byte:02x}", if matches!(index, 4 | 6 | 8 | 10) { "-" } else { "" })?;
                    }
                }
                (Content::Interval, &[months, days, millis]) => {
                    let [months, days, millis] = [months, days, millis].map(u32::from_le_bytes);
                    // A month has no fixed length, so this is left for the reader of durations to refuse.
                    if months > 0 {
                        write!(text, "{} ", counted(months.into(), "month"))?;
                    }
                    let clock = Axis { kind: Kind::Clock, step: Step::Places(3), ..Axis::whole_numbers() };
                    clock.write((i64::from(days) * DAY * 1000 + i64::from(millis)).into(), text);
                }
                _ => text.extend_from_slice(bytes),
            }
            Ok(Storage::Text)
        })
    }

    fn spell<T>(
        self,
        mut values: impl Iterator<Item = T>,
        write: impl Fn(T, &mut Vec<u8>) -> Result<Storage>,
    ) -> Result<()> {
        let Cells { text, columns, .. } = self.cells;
        for row in 0..self.rows {
            let start = text.len() as u32;
            let value = if self.nulls.get(row) == Some(&true) { None } else { values.next() };
            let form = value.map_or(Ok(Storage::Text), |value| write(value, text))?;
            ensure!(text.len() < 1 << 31, "a row group holds over 2 GiB of text; write smaller row groups");
            columns[self.column].cells.push(Cell { start, end: text.len() as u32, form });
        }
        Ok(())
    }
}

/// Whether all lie within the calendar or the day, and so can be counted unseen.
fn are_usual(units: &[i64], kind: Kind, step: Step) -> bool {
    let days = match kind {
        Kind::Number => return step.places() <= 18,
        Kind::Clock => [0, 1],
        _ => [0, 10_000].map(|year| epoch_day(year, 1, 1).unwrap_or(0)),
    };

    let [lowest, highest] =
        days.map(|days| days.saturating_mul(steps_in_a_day(step)).clamp(i64::MIN / 2, i64::MAX / 2));
    // Signs are gathered rather than compared, which any processor does several at a time.
    units.iter().fold(0, |signs, &units| signs | units.wrapping_sub(lowest) | highest.wrapping_sub(units))
        >= 0
}

fn steps_in_a_day(step: Step) -> i64 {
    if step == Step::Day { 1 } else { DAY * 10_i64.pow(step.places()) }
}

/// The library's own conversion wraps around outside the years 1677 to 2262.
fn nanoseconds(time: &Int96) -> i128 {
    let [low, high, day] = [0, 1, 2].map(|index| time.data()[index]);
    let clock = i64::from(high) << 32 | i64::from(low);
    (i128::from(day as i32) - JULIAN_EPOCH) * i128::from(DAY * NANOS) + i128::from(clock)
}

fn big_endian(bytes: &[u8]) -> Option<i128> {
    let sign = -i128::from(bytes.first().is_some_and(|&first| first >= 0x80));
    bytes.iter().try_fold(sign, |value, &byte| Some(value.checked_mul(256)? | i128::from(byte)))
}
