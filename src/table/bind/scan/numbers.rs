//! Reads numbers in their usual spelling.

use fearless_simd::{Level, dispatch};

use super::{Field, Scanned};
use crate::table::axis::Step;
use crate::table::sources::{Cell, Cells, Storage};
use crate::text::scan::{Word, whole};

/// Takes the column if it holds only whole numbers of up to eight digits, which vector instructions can read.
pub fn short_numbers(cells: &Cells, field: &Field, out: &mut Vec<i64>) -> bool {
    let column = &cells.columns[field.last()].cells;
    let word = |cell: &Cell| match cell.bytes().len() {
        length @ 1..=8 => Word::at(&cells.text, cell.start as usize, length),
        _ => Word::NO_DIGITS,
    };
    let mut words = [Word::NO_DIGITS; 256];
    let all_fit = field.single().is_some()
        && column.chunks(words.len()).all(|cells| {
            let done = out.len();
            out.resize(done + cells.len(), 0);
            let values = &mut out[done..];
            words.iter_mut().zip(cells).for_each(|(own, cell)| *own = word(cell));
            let words = &words[..cells.len()];
            dispatch!(Level::new(), _ => {
                let mut are_digits = true;
                for (units, word) in values.iter_mut().zip(words) {
                    (*units, are_digits) = (word.value() as i64, are_digits & word.is_digits());
                }
                are_digits
            })
        });
    out.truncate(if all_fit { column.len() } else { 0 });
    all_fit
}

/// `-12` or `3.25`.
#[inline(always)]
pub fn number(text: &[u8], cell: &Cell, mark: Option<u8>) -> Scanned {
    #[inline(never)]
    fn with_sign_or_decimals(text: &[u8], cell: &Cell, mark: Option<u8>) -> Scanned {
        let (start, end) =
            (cell.end as usize - text[cell.bytes()].trim_ascii_start().len(), cell.end as usize);
        let is_negative = text[start..end].starts_with(b"-");
        let start = start + usize::from(is_negative);
        let mark = if cell.form == Storage::Typed { Some(b'.') } else { mark };
        let point = (start..end).find(|&at| Some(text[at]) == mark).unwrap_or(end);
        let mut units = i64::try_from(whole(text, start, point)?).ok()?;
        let places = (end - point).saturating_sub(1) as u32;
        if places > 0 {
            let fraction = whole(text, point + 1, end)?.try_into().ok()?;
            units = units.checked_mul(10_i64.checked_pow(places)?)?.checked_add(fraction)?;
        }
        Some((if is_negative { -units } else { units }, Step::Places(places)))
    }
    match whole(text, cell.start as usize, cell.end as usize) {
        Some(units) => Some((units.try_into().ok()?, Step::WHOLE)),
        None => with_sign_or_decimals(text, cell, mark),
    }
}
