//! `most_visited` against a literal walk.

use fastrand::Rng;
use most_visited::{Error, most_visited};

fn literal_walk(n: u32, sprints: &[u32]) -> u32 {
    let mut visits = vec![0; n as usize + 1];
    for leg in sprints.windows(2) {
        for position in leg[0].min(leg[1])..=leg[0].max(leg[1]) {
            visits[position as usize] += 1;
        }
    }
    // Of equal maxima `max_by_key` gives the last, which in reverse is the lowest.
    (1..=n).rev().max_by_key(|&position| visits[position as usize]).unwrap()
}

/// Walks over the ranks of the sprints, for a track that is too long to walk itself.
fn walk_by_rank(sprints: &[u32]) -> u32 {
    let mut sorted = sprints.to_vec();
    sorted.sort();
    sorted.dedup();
    let ranks: Vec<u32> = sprints.iter().map(|s| sorted.binary_search(s).unwrap() as u32 + 1).collect();
    sorted[literal_walk(sorted.len() as u32, &ranks) as usize - 1]
}

#[test]
fn published_examples() {
    assert_eq!(most_visited(5, &[1, 3, 5]), Ok(3));
    assert_eq!(most_visited(5, &[4, 2]), Ok(2));
    assert_eq!(most_visited(5, &[2, 4, 1, 3]), Ok(2));
    assert_eq!(most_visited(7, &[6, 3, 5]), Ok(3));
}

#[test]
fn bad_input_is_refused() {
    assert_eq!(most_visited(0, &[1]), Err(Error::EmptyTrack));
    assert_eq!(most_visited(5, &[]), Err(Error::NoSprints));
    assert!(matches!(most_visited(5, &[0]), Err(Error::OffTrack { index: 0, value: 0, .. })));
    assert!(matches!(most_visited(5, &[1, 6, 0]), Err(Error::OffTrack { index: 1, value: 6, .. })));
}

#[test]
fn every_small_route_also_when_stretched() {
    for n in 1..=5_u32 {
        for length in 1..=6 {
            // Each digit of `code`, in base `n`, gives one sprint.
            for code in 0..n.pow(length) {
                let sprints: Vec<u32> = (0..length).map(|i| code / n.pow(i) % n + 1).collect();
                let expected = literal_walk(n, &sprints);
                assert_eq!(most_visited(n, &sprints), Ok(expected), "{sprints:?}");

                let stretch = |position: u32| 1 + (position - 1) * 1_000_000_000;
                let far: Vec<u32> = sprints.iter().map(|&s| stretch(s)).collect();
                assert_eq!(most_visited(u32::MAX, &far), Ok(stretch(expected)), "{far:?}");
            }
        }
    }
}

fn random_walk(rng: &mut Rng, n: u32, length: u32) -> Vec<u32> {
    let mut walk = Vec::new();
    let mut position = n / 2;
    for _ in 0..length {
        position = position.saturating_add_signed(rng.i32(-40..=40)).clamp(1, n);
        walk.push(position);
    }
    walk
}

/// Routes of about `length` sprints, which between them take every way of counting.
fn routes_of_every_shape(rng: &mut Rng, n: u32, length: u32) -> [Vec<u32>; 10] {
    let mut uniform: Vec<u32> = (0..length).map(|_| rng.u32(1..=n)).collect();
    uniform[0] = 1;
    uniform[1] = n;
    let spots: Vec<u32> = (0..6).map(|_| rng.u32(1..=n)).collect();
    let among_spots = (0..length).map(|_| spots[rng.usize(..6)]).collect();
    let zigzag = (0..length).map(|index| if index % 2 == 0 { 1 } else { n }).collect();
    let two_clusters = (0..length).map(|_| [1, n - n / 99][rng.usize(..2)] + rng.u32(..=n / 99)).collect();

    let rising: Vec<u32> = (0..length).map(|index| 1 + (n - 1) / length * index).collect();
    let falling = rising.iter().rev().map(|sprint| (sprint / 9).max(1)).collect();
    let noisy = rising.iter().map(|sprint| sprint.saturating_add(rng.u32(..=n / 50)).min(n)).collect();
    let up_and_back = rising.iter().chain(rising.iter().rev().step_by(3)).copied().collect();

    let walk = random_walk(rng, n, length);
    let lower_half = walk.iter().map(|sprint| sprint.div_ceil(2));
    let upper_half = walk.iter().map(|sprint| n - sprint / 2);
    let mirrored = lower_half.chain(upper_half).collect();

    [uniform, among_spots, zigzag, two_clusters, rising, falling, noisy, up_and_back, walk, mirrored]
}

#[test]
fn every_shape_on_both_sides_of_each_threshold() {
    let mut rng = Rng::with_seed(1);
    for n in [2, 3, 8, 9, 16, 17, 18, 64, 65, 4097, 70_000, 1 << 29, (1 << 29) + 1, 1 << 31, u32::MAX] {
        for length in [2, 3, 16, 17, 18, 33, 63, 64, 511, 512, 513, 514, 515, 1100] {
            for sprints in routes_of_every_shape(&mut rng, n, length) {
                assert_eq!(most_visited(n, &sprints), Ok(walk_by_rank(&sprints)), "{sprints:?}");
            }
        }
    }
}

#[test]
fn every_route_that_never_turns() {
    // Each digit of `code`, in base 4, says how often one position is repeated.
    for code in 0..4_usize.pow(4) {
        let mut sprints = Vec::new();
        for position in 1..=4 {
            let repeats = code / 4_usize.pow(position - 1) % 4;
            sprints.extend(vec![position; repeats]);
        }
        sprints.push(4);
        for _ in 0..2 {
            assert_eq!(most_visited(4, &sprints), Ok(literal_walk(4, &sprints)), "{sprints:?}");
            sprints.reverse();
        }
    }
}

#[test]
fn long_lists_with_ties() {
    let mut rng = Rng::with_seed(2);
    for length in [32_767, 32_768, 70_000] {
        let spots: Vec<u32> = (0..60).map(|_| rng.u32(1..)).collect();
        let sprints: Vec<u32> = (0..length).map(|_| spots[rng.usize(..60)]).collect();
        assert_eq!(most_visited(u32::MAX, &sprints), Ok(walk_by_rank(&sprints)));
        for n in [2048, 2049] {
            let sprints: Vec<u32> = (0..length).map(|_| [1, n, n / 2, n / 2 + 1][rng.usize(..4)]).collect();
            assert_eq!(most_visited(n, &sprints), Ok(walk_by_rank(&sprints)));
        }
    }
}
