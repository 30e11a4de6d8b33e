//! Covers some amounts with round intervals, and labels their edges: 0, 5, 10, 15.
//!
//! Amounts are floats, which is exact enough to place them. Labels are made from whole numbers, so that
//! they show no rounding errors.

use std::ops::RangeInclusive;

use crate::table::axis::write_decimal;

/// If any label is longer than this, all are written with an exponent.
const MAX_LABEL_LENGTH: usize = 9;
/// The first two digits that the interval between the lines of a grid can have.
const GRID_DIGITS: &[u32] = &[10, 20, 50];
/// The bands of a heat map have more choices, so that few of its shades go unused.
const BAND_DIGITS: &[u32] = &[10, 15, 20, 25, 30, 40, 50, 60, 70, 80];
/// With this exponent, the digits 10 stand for an interval of 1.
const WHOLE_EXPONENT: i32 = -1;

pub struct Scale {
    /// The number of intervals from the bottom of the scale to its top.
    pub intervals: usize,
    /// The number of intervals from zero to the bottom.
    skipped: usize,
    interval: Interval,
}

/// The length `digits * 10^exponent`.
#[derive(Clone, Copy)]
struct Interval {
    digits: u32,
    exponent: i32,
}

impl Scale {
    /// A scale from zero, in whole intervals.
    pub fn of_counts(top: f64, most_intervals: usize) -> Self {
        Self::covering(0.0..=top, most_intervals, GRID_DIGITS, WHOLE_EXPONENT)
    }

    /// A scale from zero, whose intervals may be less than one.
    pub fn of_fractions(top: f64, most_intervals: usize) -> Self {
        Self::covering(0.0..=top, most_intervals, GRID_DIGITS, finest_exponent(top))
    }

    /// A scale from near the lowest amount, so that amounts which are all high still differ in shade.
    pub fn of_bands(lowest: f64, highest: f64, most_intervals: usize) -> Self {
        let lowest = if lowest < highest { lowest } else { 0.0 };
        Self::covering(lowest..=highest, most_intervals, BAND_DIGITS, finest_exponent(highest))
    }

    /// Tries ever longer intervals, until few enough of them cover the amounts.
    fn covering(
        amounts: RangeInclusive<f64>,
        most_intervals: usize,
        choices: &[u32],
        mut exponent: i32,
    ) -> Self {
        loop {
            for &digits in choices {
                let interval = Interval { digits, exponent };
                let bottom = interval.times_in(*amounts.start()) as usize;
                let top = interval.times_in(*amounts.end()).ceil() as usize;
                let intervals = (top - bottom).max(1);
                if intervals <= most_intervals {
                    return Self { intervals, skipped: bottom, interval };
                }
            }
            exponent += 1;
        }
    }

    /// How many intervals an amount lies above the bottom.
    pub fn intervals_to(&self, amount: f64) -> f64 {
        self.interval.times_in(amount) - self.skipped as f64
    }

    /// The labels from the bottom to the top, for amounts that count units with so many decimal places.
    pub fn labels(&self, places: u32) -> Vec<String> {
        let mut digits = u128::from(self.interval.digits);
        let mut exponent = self.interval.exponent - places as i32;
        if digits % 10 == 0 {
            digits /= 10;
            exponent += 1;
        }
        let edges = (self.skipped..=self.skipped + self.intervals).map(|index| index as u128 * digits);
        let labels: Vec<String> = edges.clone().map(|edge| in_full(edge, exponent)).collect();
        if labels.iter().all(|label| label.len() <= MAX_LABEL_LENGTH) {
            return labels;
        }
        edges.map(|edge| with_exponent(edge, exponent)).collect()
    }
}

impl Interval {
    /// How many times this interval goes into an amount.
    fn times_in(self, amount: f64) -> f64 {
        // A power of ten is exact as a float, and its inverse is not.
        let power = 10_f64.powi(self.exponent.abs());
        let shifted = if self.exponent < 0 { amount * power } else { amount / power };
        shifted / f64::from(self.digits)
    }
}

/// Intervals finer than about a thousandth of the top would only make the labels long.
fn finest_exponent(top: f64) -> i32 {
    if top > 0.0 { top.log10().floor() as i32 - 4 } else { WHOLE_EXPONENT }
}

/// Writes `digits * 10^exponent` as `5000` or `0.005`.
fn in_full(digits: u128, exponent: i32) -> String {
    if digits == 0 {
        "0".into()
    } else if exponent < 0 {
        show_decimal(digits, exponent.unsigned_abs())
    } else {
        format!("{digits}{}", "0".repeat(exponent as usize))
    }
}

/// Writes `digits * 10^exponent` as `5e3` or `5e-3`.
fn with_exponent(digits: u128, exponent: i32) -> String {
    if digits == 0 { "0".into() } else { format!("{digits}e{exponent}") }
}

/// The number `units / 10^places`, as text.
pub fn show_decimal(units: u128, places: u32) -> String {
    let mut text = Vec::new();
    write_decimal(units, places, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_round_and_short() {
        let labels = |scale: Scale, places| scale.labels(places).join(" ");
        assert_eq!(labels(Scale::of_counts(3.0, 12), 0), "0 1 2 3");
        assert_eq!(labels(Scale::of_counts(1159.0, 4), 2), "0 5 10 15");
        assert_eq!(labels(Scale::of_counts(3.0, 4), 30), "0 1e-30 2e-30 3e-30");
        assert_eq!(labels(Scale::of_counts(u64::MAX as f64, 4), 0), "0 5e18 10e18 15e18 20e18");
        assert_eq!(labels(Scale::of_fractions(0.06, 4), 0), "0 0.02 0.04 0.06");
        assert_eq!(labels(Scale::of_bands(18.2, 27.9, 5), 0), "18 20 22 24 26 28");
        assert_eq!(labels(Scale::of_bands(4.0, 4.0, 4), 0), "0 1 2 3 4");
    }
}
