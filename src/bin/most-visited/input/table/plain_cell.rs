//! The values that the fast path reads: `-12`, `3.25`, `2024-03-01`, `2024-03-01T09:00:00.5+01:00`.

use std::ops::Range;

use crate::axis::{DAY, Family, LocalTime, Mark, Notation, Position, Step, Zone, epoch_day};
use crate::input::scan::whole;

pub enum CellReader {
    /// Decimals are plain only once their mark is settled.
    Numbers { mark: Option<u8> },
    /// With no zone, either every time has an offset or none does.
    Times { offsets: bool, zone: Option<Zone> },
}

impl CellReader {
    pub fn new(notation: &Notation) -> Option<Self> {
        match notation.family.filter(|_| notation.time_format.is_none())? {
            Family::Number => Some(Self::Numbers {
                mark: notation.mark.map(|mark| if mark == Mark::Point { b'.' } else { b',' }),
            }),
            Family::Calendar if notation.zone.is_some() => {
                Some(Self::Times { offsets: false, zone: notation.zone.clone() })
            }
            Family::Calendar => Some(Self::Times { offsets: notation.has_offsets?, zone: None }),
            Family::Clock => None,
        }
    }

    #[inline(always)]
    pub fn read(&self, text: &[u8], cell: Range<usize>) -> Option<Position> {
        match self {
            Self::Numbers { mark } => match whole(text, cell.start, cell.end) {
                Some(units) => Some(Position { units: units.try_into().ok()?, step: Step::WHOLE }),
                None => number(text, cell, *mark),
            },
            Self::Times { offsets, zone } => time(text, cell, *offsets, zone.as_ref()),
        }
    }
}

fn number(text: &[u8], cell: Range<usize>, mark: Option<u8>) -> Option<Position> {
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

#[inline(always)]
fn time(text: &[u8], cell: Range<usize>, offsets: bool, zone: Option<&Zone>) -> Option<Position> {
    let &[y0, y1, y2, y3, b'-', m0, m1, b'-', d0, d1, ref rest @ ..] = &text[cell.clone()] else {
        return None;
    };
    let day = epoch_day(two(y0, y1)? * 100 + two(y2, y3)?, two(m0, m1)?, two(d0, d1)?)?;
    let (hour, minute, second, rest) = match *rest {
        [] if !offsets => return Some(Position { units: day, step: Step::Day }),
        [b'T' | b' ', h0, h1, b':', m0, m1, b':', s0, s1, ref rest @ ..] => {
            (two(h0, h1)?, two(m0, m1)?, two(s0, s1)?, rest)
        }
        [b'T' | b' ', h0, h1, b':', m0, m1] => (two(h0, h1)?, two(m0, m1)?, 0, &[][..]),
        _ => return None,
    };
    (hour < 24 && minute < 60 && second < 60).then_some(())?;
    let local = day * DAY + i64::from(hour * 3600 + minute * 60 + second);

    let (decimals, suffix) = match rest {
        [b'.', digits @ ..] => {
            let length = digits.iter().take_while(|byte| byte.is_ascii_digit()).count();
            (1..=9).contains(&length).then(|| (length, &digits[length..]))?
        }
        _ => (0, rest),
    };
    let moment = match (suffix, zone) {
        ([], None) if !offsets => local,
        ([], Some(zone)) => match zone.place(local) {
            LocalTime::Once(moment) => moment,
            _ => return None,
        },
        (_, None) if !offsets => return None,
        ([b'Z'], _) => local,
        (&[sign @ (b'+' | b'-'), h0, h1, b':', m0 @ b'0'..=b'5', m1], _) => {
            let offset = i64::from(two(h0, h1).filter(|&hours| hours < 24)? * 3600 + two(m0, m1)? * 60);
            if sign == b'-' { local + offset } else { local - offset }
        }
        _ => return None,
    };
    let end = cell.end - suffix.len();
    with_fraction(moment, text, end - decimals..end)
}

#[inline(always)]
fn two(tens: u8, ones: u8) -> Option<u32> {
    let (tens, ones) = (tens.wrapping_sub(b'0'), ones.wrapping_sub(b'0'));
    (tens < 10 && ones < 10).then(|| u32::from(tens) * 10 + u32::from(ones))
}
