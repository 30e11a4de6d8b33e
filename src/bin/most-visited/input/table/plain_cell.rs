//! The values that the fast path reads: `-12`, `3.25`, `2024-03-01`, `2024-03-01T09:00:00.5+01:00`.

use std::ops::Range;

use crate::axis::{DAY, Family, LocalTime, Mark, Notation, Position, Step, Zone, epoch_day};
use crate::input::scan::{digit_pairs, whole};

pub enum CellReader {
    /// Decimals are plain only once their mark is settled.
    Numbers {
        mark: Option<u8>,
    },
    Times(Times),
}

/// With no zone, either every time has an offset or none does.
pub struct Times {
    offsets: bool,
    zone: Option<Zone>,
}

impl CellReader {
    pub fn new(notation: &Notation) -> Option<Self> {
        match notation.family.filter(|_| notation.time_format.is_none())? {
            Family::Number => Some(Self::Numbers {
                mark: notation.mark.map(|mark| if mark == Mark::Point { b'.' } else { b',' }),
            }),
            Family::Calendar => {
                let offsets = notation.zone.is_none() && notation.has_offsets?;
                Some(Self::Times(Times { offsets, zone: notation.zone.clone() }))
            }
            Family::Clock => None,
        }
    }

    pub fn read(&self, text: &[u8], cell: Range<usize>) -> Option<Position> {
        match self {
            Self::Numbers { mark } => number(text, cell, *mark),
            Self::Times(times) => times.read(text, cell),
        }
    }
}

/// A coarser value goes onto a finer step, but a date means more than its first moment.
#[inline(always)]
pub fn exactly_on(step: Step, position: Position) -> Option<i64> {
    match (position.step, step) {
        (from, to) if from == to => Some(position.units),
        (Step::Places(from), Step::Places(to)) => {
            position.units.checked_mul(10_i64.checked_pow(to.checked_sub(from)?)?)
        }
        _ => None,
    }
}

#[inline(always)]
pub fn whole_number(text: &[u8], cell: Range<usize>, mark: Option<u8>) -> Option<i64> {
    #[inline(never)]
    fn with_sign_or_zeros(text: &[u8], cell: Range<usize>, mark: Option<u8>) -> Option<i64> {
        exactly_on(Step::WHOLE, number(text, cell, mark)?)
    }
    match whole(text, cell.start, cell.end) {
        Some(units) => units.try_into().ok(),
        None => with_sign_or_zeros(text, cell, mark),
    }
}

#[inline(always)]
pub fn number(text: &[u8], cell: Range<usize>, mark: Option<u8>) -> Option<Position> {
    let start = cell.start + text[cell.clone()].iter().take_while(|&&byte| byte == b' ').count();
    let negative = text[start..cell.end].starts_with(b"-");
    let start = start + usize::from(negative);
    let point = (start..cell.end).find(|&at| Some(text[at]) == mark);
    let units = whole(text, start, point.unwrap_or(cell.end))?.try_into().ok()?;
    let position = with_fraction(units, text, point.map_or(cell.end, |point| point + 1)..cell.end)?;
    Some(Position { units: if negative { -position.units } else { position.units }, ..position })
}

#[inline(always)]
fn with_fraction(units: i64, text: &[u8], digits: Range<usize>) -> Option<Position> {
    let places = digits.len() - text[digits.clone()].iter().rev().take_while(|&&byte| byte == b'0').count();
    if places == 0 {
        return Some(Position { units, step: Step::WHOLE });
    }
    let fraction = whole(text, digits.start, digits.start + places)?.try_into().ok()?;
    let units = units.checked_mul(10_i64.checked_pow(places as u32)?)?.checked_add(fraction)?;
    Some(Position { units, step: Step::Places(places as u32) })
}

impl Times {
    #[inline(always)]
    pub fn read(&self, text: &[u8], cell: Range<usize>) -> Option<Position> {
        let value = &text[cell.clone()];
        let [century, _, year, _, _, month, _, _] = digit_pairs(*value.first_chunk()?, b"0000-00-")?;
        let [.., day, _] = digit_pairs(*value[2..].first_chunk()?, b"00-00-00")?;
        let day = epoch_day(u32::from(century) * 100 + u32::from(year), month.into(), day.into())?;
        let (clock, rest) = match value[10..] {
            [] if !self.offsets => return Some(Position { units: day, step: Step::Day }),
            [b'T' | b' ', a, b, c, d, e] => ([a, b, c, d, e, b':', b'0', b'0'], &[][..]),
            [b'T' | b' ', ref rest @ ..] => rest.split_first_chunk().map(|(clock, rest)| (*clock, rest))?,
            _ => return None,
        };
        let local = day * DAY + seconds(clock)?;
        if rest.is_empty() && self.zone.is_none() && !self.offsets {
            return Some(Position { units: local, step: Step::WHOLE });
        }

        let (decimals, suffix) = match rest {
            [b'.', digits @ ..] => {
                let length = digits.iter().take_while(|byte| byte.is_ascii_digit()).count();
                (1..=9).contains(&length).then(|| (length, &digits[length..]))?
            }
            _ => (0, rest),
        };
        let end = cell.end - suffix.len();
        with_fraction(self.moment(local, suffix)?, text, end - decimals..end)
    }

    #[inline(always)]
    fn moment(&self, local: i64, suffix: &[u8]) -> Option<i64> {
        match (suffix, &self.zone) {
            ([], None) => (!self.offsets).then_some(local),
            ([], Some(zone)) => match zone.place(local) {
                LocalTime::Once(moment) => Some(moment),
                _ => None,
            },
            (_, None) if !self.offsets => None,
            ([b'Z'], _) => Some(local),
            (&[sign @ (b'+' | b'-'), a, b, c, d, e], _) => {
                let offset = seconds([a, b, c, d, e, b':', b'0', b'0'])?;
                Some(if sign == b'-' { local + offset } else { local - offset })
            }
            _ => None,
        }
    }
}

#[inline(always)]
fn seconds(clock: [u8; 8]) -> Option<i64> {
    let [hour, _, _, minute, _, _, second, _] = digit_pairs(clock, b"00:00:00")?.map(i64::from);
    (hour < 24 && minute < 60 && second < 60).then_some(hour * 3600 + minute * 60 + second)
}
