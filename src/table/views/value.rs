//! What a cell of a result can hold, and how it is spelled.

use crate::table::axis::{Kind, Step, write_decimal};
use crate::table::count::Counts;

/// The decimals of means and shares.
const PLACES: u32 = 6;

#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// An end that is still open.
    Nothing,
    Text(&'a str),
    Whole(u64),
    Position(i128),
    /// So many positions.
    Length(u128),
    Visits(u64),
    /// A sum of visits, and the positions that it is spread over.
    Mean(u128, u128),
    /// So many positions of so many.
    Share(u128, u128),
}

impl Value<'_> {
    /// For programs. Text is left to the format to escape.
    #[inline]
    pub fn write(self, counts: &Counts, out: &mut Vec<u8>) {
        match self {
            Self::Nothing => {}
            Self::Text(text) => out.extend(text.as_bytes()),
            Self::Whole(number) => write_decimal(number.into(), 0, out),
            Self::Position(position) => counts.axis.write(position, out),
            Self::Length(length) => write_decimal(length, counts.axis.step.places(), out),
            Self::Visits(visits) => write_decimal(visits.into(), counts.weight_places, out),
            Self::Mean(sum, length) => {
                write_decimal(ratio(sum, length, counts.weight_places, PLACES), PLACES, out)
            }
            Self::Share(part, whole) => write_decimal(ratio(part, whole, 0, PLACES), PLACES, out),
        }
    }

    /// For people: fewer decimals, percentages, and days and hours rather than seconds.
    pub fn show(self, counts: &Counts, out: &mut Vec<u8>) {
        match self {
            Self::Mean(sum, length) => {
                let rounded = |places| (ratio(sum, length, counts.weight_places, places), places);
                let (mean, places) =
                    (2..PLACES).map(rounded).find(|mean| mean.0 >= 10).unwrap_or(rounded(PLACES));
                write_decimal(mean, places, out);
            }
            Self::Share(part, whole) => out.extend(match ratio(part, whole, 0, 4) {
                0 if part > 0 => "<0.01%".into(),
                10_000 if part < whole => ">99.99%".into(),
                share => format!("{}.{:02}%", share / 100, share % 100).into_bytes(),
            }),
            Self::Length(days) if counts.axis.step == Step::Day => out.extend(format!("{days}d").bytes()),
            Self::Length(length) if counts.axis.kind != Kind::Number => {
                show_seconds(length, counts.axis.step.places(), out)
            }
            _ => self.write(counts, out),
        }
    }

    pub fn shown(self, counts: &Counts) -> String {
        let mut text = Vec::new();
        self.show(counts, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}

/// `sum / length`, which has `own_places` decimals and fits 64 bits, rounded once to `places`.
fn ratio(sum: u128, length: u128, own_places: u32, places: u32) -> u128 {
    let scale = 10_u128.pow(places + 1);
    let finer = sum / length * scale + sum % length * scale / length;
    (10_u128.checked_pow(own_places).map_or(0, |unit| finer / unit) + 5) / 10
}

fn show_seconds(length: u128, places: u32, out: &mut Vec<u8>) {
    let (mut rest, begin) = (length, out.len());
    for (seconds, unit) in [(86_400, 'd'), (3600, 'h'), (60, 'm')] {
        let size = seconds * 10_u128.pow(places);
        if rest >= size {
            out.extend(format!("{}{unit} ", rest / size).bytes());
            rest %= size;
        }
    }
    if rest > 0 || out.len() == begin {
        write_decimal(rest, places, out);
        out.extend(b"s ");
    }
    out.pop();
}
