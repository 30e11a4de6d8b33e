//! Round steps that cover some amounts, and their labels.
//!
//! Amounts are floats, which is exact enough to place them. Labels are spelled from whole numbers.

use std::ops::RangeInclusive;

use crate::table::axis::write_decimal;

/// Longer labels are written with an exponent.
const MAX_DIGITS: usize = 9;
/// The leading two digits of a step between the lines of a grid.
const GRID_STEPS: &[u32] = &[10, 20, 50];
/// There are more for bands, so that few of a heat map's shades go unused.
const BAND_STEPS: &[u32] = &[10, 15, 20, 25, 30, 40, 50, 60, 70, 80];

pub struct Scale {
    pub steps: usize,
    /// The steps from zero to the bottom of the scale.
    skipped: usize,
    /// A step is `digits * 10^exponent`.
    digits: u32,
    exponent: i32,
}

impl Scale {
    /// From zero, in whole steps.
    pub fn of_counts(top: f64, most_steps: usize) -> Self {
        Self::covering(0.0..=top, most_steps, GRID_STEPS, -1)
    }

    /// From zero, in steps as fine as it takes.
    pub fn of_fractions(top: f64, most_steps: usize) -> Self {
        Self::covering(0.0..=top, most_steps, GRID_STEPS, finest_exponent(top))
    }

    /// From near the lowest amount, so that a ward that is never empty still shows its rhythm.
    pub fn of_bands(lowest: f64, highest: f64, most_steps: usize) -> Self {
        let lowest = if lowest < highest { lowest } else { 0.0 };
        Self::covering(lowest..=highest, most_steps, BAND_STEPS, finest_exponent(highest))
    }

    fn covering(amounts: RangeInclusive<f64>, most_steps: usize, choices: &[u32], finest: i32) -> Self {
        let with_step = |digits, exponent| {
            let from_zero = Self { steps: 0, skipped: 0, digits, exponent };
            let skipped = from_zero.steps_to(*amounts.start()) as usize;
            let steps = (from_zero.steps_to(*amounts.end()).ceil() as usize - skipped).max(1);
            Self { steps, skipped, ..from_zero }
        };
        (finest..)
            .flat_map(|exponent| choices.iter().map(move |&digits| with_step(digits, exponent)))
            .find(|scale| scale.steps <= most_steps)
            .expect("some step covers any finite amount")
    }

    /// How many steps an amount lies above the bottom.
    pub fn steps_to(&self, amount: f64) -> f64 {
        // A power of ten is exact, and its inverse is not.
        let power = 10_f64.powi(self.exponent.abs());
        let shifted = if self.exponent < 0 { amount * power } else { amount / power };
        shifted / f64::from(self.digits) - self.skipped as f64
    }

    /// From the bottom to the top, for amounts that are counted in units with so many decimals.
    pub fn labels(&self, places: u32) -> Vec<String> {
        let (mut digits, mut exponent) = (u128::from(self.digits), self.exponent - places as i32);
        if digits % 10 == 0 {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        let multiples = (self.skipped..=self.skipped + self.steps).map(|steps| steps as u128 * digits);
        let in_full = |multiple: u128| match usize::try_from(exponent) {
            Ok(zeros) if multiple > 0 => format!("{multiple}{}", "0".repeat(zeros)),
            _ => decimal(multiple, exponent.unsigned_abs()),
        };
        let is_short = multiples.clone().all(|multiple| in_full(multiple).len() <= MAX_DIGITS);
        multiples.map(|n| if is_short || n == 0 { in_full(n) } else { format!("{n}e{exponent}") }).collect()
    }
}

/// Steps finer than about a thousandth of the top would only make labels long.
fn finest_exponent(top: f64) -> i32 {
    if top > 0.0 { top.log10().floor() as i32 - 4 } else { -1 }
}

/// Spells `units / 10^places`.
pub fn decimal(units: u128, places: u32) -> String {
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
