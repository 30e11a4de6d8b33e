//! A radix sort for positions, which are many and usually share their high bits.

/// Below this length the standard sort is faster.
const SHORT: usize = 256;
/// The bits sorted by in one pass. More would scatter writes over more lines than a cache holds.
const DIGIT_BITS: u32 = 10;

pub fn sort(positions: &mut [i64]) {
    if positions.len() < SHORT {
        positions.sort_unstable();
    } else if !positions.is_sorted() {
        sort_with(positions, &mut vec![0; positions.len()]);
    }
}

/// The lowest and highest of some positions.
pub fn bounds(positions: &[i64]) -> (i64, i64) {
    let widen = |(low, high): (i64, i64), &position: &i64| (low.min(position), high.max(position));
    positions.iter().fold((i64::MAX, i64::MIN), widen)
}

fn sort_with(positions: &mut [i64], spare: &mut [i64]) {
    if positions.len() < SHORT {
        return positions.sort_unstable();
    }
    let (low, high) = bounds(positions);
    let bits = u64::BITS - high.abs_diff(low).leading_zeros();
    if bits <= 2 * DIGIT_BITS {
        distribute(positions, spare, low, 0);
        distribute(spare, positions, low, DIGIT_BITS);
        return;
    }
    // Splitting by the top digit first leaves parts that are sorted within the cache.
    let mut from = 0;
    for to in distribute(positions, spare, low, bits - DIGIT_BITS) {
        sort_with(&mut spare[from..to], &mut positions[from..to]);
        positions[from..to].copy_from_slice(&spare[from..to]);
        from = to;
    }
}

/// A stable counting sort by one digit of the distance from `low`. Returns where each part ends.
fn distribute(from: &[i64], to: &mut [i64], low: i64, shift: u32) -> [usize; 1 << DIGIT_BITS] {
    let digit = |position: i64| (position.wrapping_sub(low) as u64 >> shift) as usize % (1 << DIGIT_BITS);
    let mut next = [0; 1 << DIGIT_BITS];
    for &position in from {
        next[digit(position)] += 1;
    }
    let mut total = 0;
    for slot in &mut next {
        total += std::mem::replace(slot, total);
    }
    for &position in from {
        let slot = &mut next[digit(position)];
        to[*slot] = position;
        *slot += 1;
    }
    next
}

#[cfg(test)]
mod tests {
    #[test]
    fn matches_the_standard_sort_at_every_spread() {
        let mut rng = fastrand::Rng::with_seed(5);
        for shift in 0..64 {
            for length in [255, 256, 3000] {
                // Mixed spreads make lopsided parts, which recurse.
                let mut ours: Vec<i64> =
                    (0..length).map(|_| rng.i64(..) >> shift >> (rng.u32(..3) * 20)).collect();
                let mut expected = ours.clone();
                expected.sort();
                super::sort(&mut ours);
                assert_eq!(ours, expected);
            }
        }
    }
}
