//! Turns an Arrow array into a column of cells.
//!
//! Whole numbers, decimals, short floats, dates, times and durations stay typed. All else becomes text.

use std::fmt::Display;
use std::io::Write;

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Decimal32Type, Decimal64Type, Decimal128Type, Decimal256Type, Float16Type, Float32Type, Float64Type,
    Int8Type, Int16Type, IntervalDayTimeType, IntervalMonthDayNanoType, IntervalYearMonthType, UInt8Type,
    UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType, Float64Array};
use arrow_buffer::{ArrowNativeType, ScalarBuffer};
use arrow_schema::{DataType, Field, IntervalUnit, TimeUnit};
use unicode_normalization::is_nfc;

use super::TypedError;
use crate::table::axis::{Axis, DAY, Domain, NANOS, Step, Zoning};
use crate::table::error::Result;
use crate::table::sources::cells::write_typed;
use crate::table::sources::{Cell, Cells, Storage, Typed};
use crate::text::is_blank;
use crate::text::prose::counted;

/// The name of the extension type that makes 16 bytes a UUID.
pub const UUID_EXTENSION: &str = "arrow.uuid";
/// With more decimals, not even 1 fits 64 bits.
const MAX_TYPED_PLACES: u32 = 18;
const MAX_TEXT: usize = 1 << 31;

#[derive(Clone, Copy, PartialEq)]
pub enum Midnights {
    AreTimes,
    AreDates,
}

pub fn is_readable(data_type: &DataType) -> bool {
    match data_type {
        DataType::Dictionary(_, values) => is_readable(values),
        DataType::RunEndEncoded(..) => false,
        other => !other.is_nested(),
    }
}

pub fn fill_with_empty(cells: &mut Cells, column: usize, rows: usize) {
    cells.columns[column].cells.resize(rows, Cell { start: 0, end: 0, storage: Storage::Text });
}

/// Fills an empty column of `cells`.
pub fn fill(
    cells: &mut Cells,
    column: usize,
    field: &Field,
    array: &ArrayRef,
    midnights: Midnights,
) -> Result<()> {
    if let Some(dictionary) = array.as_any_dictionary_opt() {
        let plain = arrow_select::take::take(dictionary.values(), dictionary.keys(), None)
            .map_err(TypedError::Stream)?;
        return fill(cells, column, field, &plain, midnights);
    }

    let mut filler = Filler { cells, column, array };
    let whole = Axis::whole_numbers();
    let time = |domain, unit: &TimeUnit| Axis::new(domain, Step::from(*unit));
    match array.data_type() {
        DataType::Int8 => filler.integers::<Int8Type>(whole),
        DataType::Int16 => filler.integers::<Int16Type>(whole),
        DataType::Int32 => filler.typed(whole, widened(array)),
        DataType::Int64 => filler.typed(whole, stored(array)),
        DataType::UInt8 => filler.integers::<UInt8Type>(whole),
        DataType::UInt16 => filler.integers::<UInt16Type>(whole),
        DataType::UInt32 => filler.integers::<UInt32Type>(whole),
        DataType::UInt64 => filler.integers::<UInt64Type>(whole),

        DataType::Decimal32(_, scale) => filler.decimals::<Decimal32Type>(*scale, |units| Some(units.into())),
        DataType::Decimal64(_, scale) => filler.decimals::<Decimal64Type>(*scale, |units| Some(units.into())),
        DataType::Decimal128(_, scale) => filler.decimals::<Decimal128Type>(*scale, Some),
        DataType::Decimal256(_, scale) => filler.decimals::<Decimal256Type>(*scale, |units| units.to_i128()),
        DataType::Float16 => filler.floats::<Float16Type>(),
        DataType::Float32 => filler.floats::<Float32Type>(),
        DataType::Float64 => match short_decimals(array.as_primitive()) {
            Some((step, units)) => filler.typed(Axis::new(Domain::Number, step), units.into()),
            None => filler.floats::<Float64Type>(),
        },

        DataType::Date32 => filler.typed(Axis::new(Domain::Calendar, Step::Day), widened(array)),
        DataType::Date64 => filler.dates_or_times(TimeUnit::Millisecond),
        DataType::Timestamp(unit, None) if midnights == Midnights::AreDates => filler.dates_or_times(*unit),
        DataType::Timestamp(unit, None) => filler.typed(time(Domain::Calendar, unit), stored(array)),
        DataType::Timestamp(unit, Some(_)) => {
            filler.typed(Axis { zoning: Zoning::Utc, ..time(Domain::Calendar, unit) }, stored(array))
        }
        DataType::Time32(unit) => filler.typed(time(Domain::Clock, unit), widened(array)),
        DataType::Time64(unit) | DataType::Duration(unit) => {
            filler.typed(time(Domain::Clock, unit), stored(array))
        }
        DataType::Interval(unit) => filler.intervals(*unit),

        DataType::Boolean => filler.text(array.as_boolean(), Storage::Typed, write_displayed),
        DataType::Utf8 => filler.text(array.as_string::<i32>(), Storage::Text, write_text),
        DataType::LargeUtf8 => filler.text(array.as_string::<i64>(), Storage::Text, write_text),
        DataType::Utf8View => filler.text(array.as_string_view(), Storage::Text, write_text),
        DataType::Binary => filler.text(array.as_binary::<i32>(), Storage::Text, write_binary),
        DataType::LargeBinary => filler.text(array.as_binary::<i64>(), Storage::Text, write_binary),
        DataType::BinaryView => filler.text(array.as_binary_view(), Storage::Text, write_binary),
        DataType::FixedSizeBinary(16) if field.extension_type_name() == Some(UUID_EXTENSION) => {
            filler.text(array.as_fixed_size_binary(), Storage::Typed, write_uuid)
        }
        DataType::FixedSizeBinary(_) => {
            filler.text(array.as_fixed_size_binary(), Storage::Text, write_binary)
        }

        DataType::Null => {
            fill_with_empty(cells, column, array.len());
            Ok(())
        }
        _ => Err(TypedError::Nested { column: field.name().clone() }.into()),
    }
}

struct Filler<'a> {
    cells: &'a mut Cells,
    column: usize,
    array: &'a ArrayRef,
}

impl Filler<'_> {
    fn typed(&mut self, axis: Axis, units: ScalarBuffer<i64>) -> Result<()> {
        let nulls = if self.array.null_count() > 0 { self.array.nulls().cloned() } else { None };
        self.cells.columns[self.column].typed = Some(Typed { axis, units, nulls });
        Ok(())
    }

    fn integers<T: ArrowPrimitiveType<Native: Into<i128>>>(&mut self, axis: Axis) -> Result<()> {
        self.numbers::<T>(axis, |value| Some(value.into()))
    }

    /// A negative scale stands for zeros before the point.
    fn decimals<T: ArrowPrimitiveType>(
        &mut self,
        scale: i8,
        widen: fn(T::Native) -> Option<i128>,
    ) -> Result<()> {
        let axis = Axis::new(Domain::Number, Step::Places(scale.max(0).unsigned_abs().into()));
        let factor = 10_i128.checked_pow(scale.min(0).unsigned_abs().into());
        self.numbers::<T>(axis, |value| widen(value)?.checked_mul(factor?))
    }

    /// If any value is too large to stay typed, all become text, so that each is judged in its own row.
    fn numbers<T: ArrowPrimitiveType>(
        &mut self,
        axis: Axis,
        widen: impl Fn(T::Native) -> Option<i128>,
    ) -> Result<()> {
        let array = self.array.as_primitive::<T>();
        if axis.step.places() <= MAX_TYPED_PLACES {
            let units: Option<Vec<i64>> =
                array.values().iter().map(|&value| widen(value)?.try_into().ok()).collect();
            if let Some(units) = units {
                return self.typed(axis, units.into());
            }
        }
        let mut wide = Vec::with_capacity(array.len());
        for value in array {
            wide.push(value.map(|value| widen(value).ok_or(TypedError::TooManyDigits)).transpose()?);
        }
        self.text(wide, Storage::Typed, |units, out| write_typed(&axis, units, out))
    }

    /// A float is the shortest decimal that gives it, so that a stored 0.1 is a tenth.
    fn floats<T: ArrowPrimitiveType<Native: Display>>(&mut self) -> Result<()> {
        self.text(self.array.as_primitive::<T>(), Storage::Typed, write_displayed)
    }

    /// Local times become dates if all of them are midnights.
    fn dates_or_times(&mut self, unit: TimeUnit) -> Result<()> {
        let step = Step::from(unit);
        let day = DAY * 10_i64.pow(step.places());
        let units = stored(self.array);
        if (0..units.len()).all(|row| units[row] % day == 0 || self.array.is_null(row)) {
            let days = units.iter().map(|units| units / day).collect();
            return self.typed(Axis::new(Domain::Calendar, Step::Day), days);
        }
        self.typed(Axis::new(Domain::Calendar, step), units)
    }

    fn intervals(&mut self, unit: IntervalUnit) -> Result<()> {
        let array = self.array;
        match unit {
            IntervalUnit::YearMonth => {
                let values = array.as_primitive::<IntervalYearMonthType>();
                self.text(values, Storage::Text, |months, out| write_interval(months, 0, 0, out))
            }
            IntervalUnit::DayTime => {
                self.text(array.as_primitive::<IntervalDayTimeType>(), Storage::Text, |value, out| {
                    write_interval(0, value.days, i64::from(value.milliseconds) * 1_000_000, out)
                })
            }
            IntervalUnit::MonthDayNano => {
                self.text(array.as_primitive::<IntervalMonthDayNanoType>(), Storage::Text, |value, out| {
                    write_interval(value.months, value.days, value.nanoseconds, out)
                })
            }
        }
    }

    /// A null is an empty cell.
    fn text<T>(
        &mut self,
        values: impl IntoIterator<Item = Option<T>>,
        storage: Storage,
        write: impl Fn(T, &mut Vec<u8>),
    ) -> Result<()> {
        let Cells { text, columns, .. } = self.cells;
        let cells = &mut columns[self.column].cells;
        for value in values {
            let start = text.len() as u32;
            let Some(value) = value else {
                cells.push(Cell { start, end: start, storage: Storage::Text });
                continue;
            };
            write(value, text);
            if text.len() >= MAX_TEXT {
                return Err(TypedError::TooMuchText.into());
            }
            cells.push(Cell { start, end: text.len() as u32, storage });
        }
        Ok(())
    }
}

/// The floats as decimals on one step, if none has more than 15 digits there. No two such decimals give the
/// same float, so each is the shortest that does.
fn short_decimals(floats: &Float64Array) -> Option<(Step, Vec<i64>)> {
    const MAX_PLACES: u32 = 9;
    let in_units = |float: f64, scale: f64| {
        let units = (float * scale + 0.5_f64.copysign(float)) as i64;
        (units.unsigned_abs() < 10_u64.pow(f64::DIGITS) && units as f64 / scale == float).then_some(units)
    };
    (0..=MAX_PLACES).find_map(|places| {
        let scale = 10_i64.pow(places) as f64;
        let units =
            floats.iter().map(|float| in_units(float.unwrap_or(0.0), scale)).collect::<Option<_>>()?;
        Some((Step::Places(places), units))
    })
}

/// The values of an array of any type that is stored as `T`, without a copy.
fn stored<T: ArrowNativeType>(array: &ArrayRef) -> ScalarBuffer<T> {
    let data = array.to_data();
    ScalarBuffer::new(data.buffers()[0].clone(), data.offset(), data.len())
}

/// The values of an array of any type that is stored as `i32`.
fn widened(array: &ArrayRef) -> ScalarBuffer<i64> {
    stored::<i32>(array).iter().map(|&value| i64::from(value)).collect()
}

fn write_text(text: &str, out: &mut Vec<u8>) {
    out.extend_from_slice(text.as_bytes());
}

fn write_displayed(value: impl Display, out: &mut Vec<u8>) {
    write!(out, "{value}").expect("a vector takes all that is written");
}

/// Some programs store text as binary, so bytes are text if text would keep them apart. Others are
/// written as PostgreSQL writes them: `\x00ff`.
fn write_binary(bytes: &[u8], out: &mut Vec<u8>) {
    const HEX_PREFIX: &str = r"\x";
    if let Ok(text) = str::from_utf8(bytes)
        && !text.contains(char::is_control)
        && text.trim_matches(is_blank) == text
        && !text.starts_with(HEX_PREFIX)
        && is_nfc(text)
    {
        return write_text(text, out);
    }
    write_text(HEX_PREFIX, out);
    write_hex(bytes, out);
}

fn write_uuid(bytes: &[u8], out: &mut Vec<u8>) {
    for part in [0..4, 4..6, 6..8, 8..10, 10..16] {
        if part.start > 0 {
            out.push(b'-');
        }
        write_hex(&bytes[part], out);
    }
}

fn write_hex(bytes: &[u8], out: &mut Vec<u8>) {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    for &byte in bytes {
        out.extend([DIGITS[usize::from(byte / 16)], DIGITS[usize::from(byte % 16)]]);
    }
}

/// A month has no fixed length, so an interval that has any is written for the parser to refuse.
fn write_interval(months: i32, days: i32, nanos: i64, out: &mut Vec<u8>) {
    if months != 0 {
        let sign = if months < 0 { "-" } else { "" };
        write_text(&format!("{sign}{} ", counted(months.unsigned_abs().into(), "month")), out);
    }
    let length = i128::from(days) * i128::from(DAY * NANOS) + i128::from(nanos);
    write_typed(&Axis::new(Domain::Clock, Step::Places(9)), length, out);
}
