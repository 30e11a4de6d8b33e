//! Moves whole columns from step to step.

use super::ODD;
use crate::table::axis::Step;
use crate::table::count::Batch;

/// Moves a column onto `to`, if that is finer. A date means more than its first moment, so it is odd.
pub fn refine(column: &mut [i64], from: Step, to: Step) {
    if from < to {
        let factor = 10_i64.checked_pow(to.places() - from.places()).filter(|_| from != Step::Day);
        for units in column {
            *units = factor.and_then(|factor| units.checked_mul(factor)).unwrap_or(ODD);
        }
    }
}

/// Moves a batch onto the coarsest steps on which it is exact.
pub fn coarsen(batch: &mut Batch) {
    if let Step::Places(places) = &mut batch.step {
        *places = without_zeros(*places, [&mut batch.starts, &mut batch.ends]);
    }
    batch.weight_places = without_zeros(batch.weight_places, [&mut batch.weights]);
}

fn without_zeros<const N: usize>(mut places: u32, mut columns: [&mut Vec<i64>; N]) -> u32 {
    while places > 0 && columns.iter().all(|column| column.iter().all(|units| units % 10 == 0)) {
        columns.iter_mut().for_each(|column| column.iter_mut().for_each(|units| *units /= 10));
        places -= 1;
    }
    places
}
