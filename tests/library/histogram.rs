//! `Histogram` against a sorted list of the visits at each position.

use fastrand::Rng;
use most_visited::{Histogram, Profile, Tally};

fn profile_of(visits: &[u64]) -> Profile {
    let mut tally = Tally::new();
    for (position, &count) in (0..).zip(visits) {
        tally.add_weighted_leg(position, position, count);
    }
    tally.finish().unwrap()
}

#[test]
fn statistics_match_a_sorted_list_also_when_pooled() {
    let mut rng = Rng::with_seed(1);
    for length in [1, 2, 31, 32, 33, 34, 1000, 2000, 70_000] {
        for most in [1, 50, 5000, u64::MAX] {
            let mut visits: Vec<u64> = (0..length).map(|_| rng.u64(..=most)).collect();
            let profile = profile_of(&visits);
            let end = length as i64;
            let histogram = profile.histogram(0..end);

            let split = rng.i64(0..=end);
            let mut pooled = profile.histogram(split..end);
            pooled.merge(&profile.histogram(0..split));
            assert_eq!(pooled, histogram);

            visits.sort();
            let total: u128 = visits.iter().map(|&count| u128::from(count)).sum();
            let lengths = visits.chunk_by(u64::eq).map(|same| (same[0], same.len() as u128));
            assert!(histogram.lengths().eq(lengths));
            assert_eq!(histogram.length(), length as u128);
            assert_eq!(histogram.total(), total);
            assert_eq!(histogram.mean(), Some(total as f64 / length as f64));
            for tenths in (0..=1000_usize).step_by(if length > 2000 { 250 } else { 1 }) {
                let rank = (length * tenths).div_ceil(1000).max(1);
                assert_eq!(histogram.percentile(tenths as f64 / 10.0), Some(visits[rank - 1]));
            }
        }
    }
}

#[test]
fn no_positions_or_no_percentage_give_nothing() {
    assert_eq!(Histogram::default().mean(), None);
    assert_eq!(Histogram::default().percentile(50.0), None);
    for percent in [-0.1, 100.1, f64::NAN, f64::INFINITY] {
        assert_eq!(profile_of(&[1]).histogram(..).percentile(percent), None);
    }
}

#[test]
fn sums_are_exact_over_the_whole_line_and_saturate_when_pooled() {
    let mut tally = Tally::new();
    tally.add_weighted_leg(i64::MIN + 1, i64::MAX, u64::MAX);
    let mut histogram = tally.finish().unwrap().histogram(..);
    assert_eq!(histogram.length(), 1 << 64);
    assert_eq!(histogram.total(), u128::from(u64::MAX).pow(2));
    assert_eq!(histogram.percentile(0.0), Some(0));
    assert_eq!(histogram.percentile(1e-9), Some(u64::MAX));

    histogram.merge(&histogram.clone());
    assert_eq!(histogram.total(), u128::MAX);
    assert_eq!(histogram.mean(), Some(u64::MAX as f64));

    for _ in 0..70 {
        histogram.merge(&histogram.clone());
    }
    assert_eq!(histogram.length(), u128::MAX);
    assert_eq!(histogram.percentile(100.0), Some(u64::MAX));
}
