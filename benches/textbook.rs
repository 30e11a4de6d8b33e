//! `most_visited` against the better of the two textbook methods: `cargo bench`.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;

type Method = fn(u32, &[u32]) -> u32;

/// A track of `n` positions, and a route of `m` sprints.
#[derive(Clone, Copy)]
struct Size {
    n: u32,
    m: u32,
}

struct Shape {
    name: &'static str,
    route: fn(Size, &mut Rng) -> Vec<u32>,
}

const SIZES: [Size; 4] = [
    Size { n: 1_000_000, m: 100_000 },
    Size { n: 100_000, m: 20_000 },
    Size { n: 1_000_000, m: 1_000 },
    Size { n: 1_000, m: 100_000 },
];
const SHAPES: [Shape; 9] = [
    Shape { name: "uniform", route: uniform },
    Shape { name: "walk", route: walk },
    Shape { name: "zigzag", route: zigzag },
    Shape { name: "rising", route: rising },
    Shape { name: "rising, with noise", route: rising_with_noise },
    Shape { name: "two distant clusters", route: two_clusters },
    Shape { name: "walk, then its mirror image", route: mirrored_walk },
    Shape { name: "up the track and back", route: up_and_back },
    Shape { name: "the same, jittering", route: up_and_back_jittering },
];
/// Several inputs of each kind take turns, so that the branch predictor cannot learn one.
const INPUTS: u64 = 9;
const ROUNDS: usize = 25;

fn ours(n: u32, sprints: &[u32]) -> u32 {
    most_visited::most_visited(n, sprints).expect("the input is valid")
}

fn difference_array(n: u32, sprints: &[u32]) -> u32 {
    let mut changes = vec![0_i32; n as usize + 2];
    for leg in sprints.windows(2) {
        changes[leg[0].min(leg[1]) as usize] += 1;
        changes[leg[0].max(leg[1]) as usize + 1] -= 1;
    }
    let mut visits = 0;
    let mut most = 0;
    let mut answer = 1;
    for (position, change) in changes.iter().enumerate() {
        visits += change;
        if visits > most {
            most = visits;
            answer = position;
        }
    }
    answer as u32
}

fn sorted_sweep(_: u32, sprints: &[u32]) -> u32 {
    let mut starts: Vec<u32> = sprints.windows(2).map(|leg| leg[0].min(leg[1])).collect();
    let mut ends: Vec<u32> = sprints.windows(2).map(|leg| leg[0].max(leg[1])).collect();
    starts.sort_unstable();
    ends.sort_unstable();
    let mut ended = 0;
    let mut most = 0;
    let mut answer = 1;
    for (index, &start) in starts.iter().enumerate() {
        while ends[ended] < start {
            ended += 1;
        }
        let visits = index + 1 - ended;
        if visits > most {
            most = visits;
            answer = start;
        }
    }
    answer
}

fn uniform(Size { n, m }: Size, rng: &mut Rng) -> Vec<u32> {
    (0..m).map(|_| rng.u32(1..=n)).collect()
}

fn walk(Size { n, m }: Size, rng: &mut Rng) -> Vec<u32> {
    let mut sprints = Vec::new();
    let mut position = n / 2;
    for _ in 0..m {
        position = position.saturating_add_signed(rng.i32(-1000..=1000)).clamp(1, n);
        sprints.push(position);
    }
    sprints
}

fn zigzag(Size { n, m }: Size, _: &mut Rng) -> Vec<u32> {
    (0..m).map(|index| if index % 2 == 0 { 1 } else { n }).collect()
}

fn rising(size: Size, _: &mut Rng) -> Vec<u32> {
    (0..size.m).map(|index| on_the_way_up(size, index)).collect()
}

fn rising_with_noise(size: Size, rng: &mut Rng) -> Vec<u32> {
    let Size { n, m } = size;
    (0..m).map(|index| (on_the_way_up(size, index) + rng.u32(..=n / 1000)).min(n)).collect()
}

fn two_clusters(Size { n, m }: Size, rng: &mut Rng) -> Vec<u32> {
    let origins = [1, n - n / 100];
    (0..m).map(|_| origins[rng.usize(..2)] + rng.u32(..=n / 100)).collect()
}

fn mirrored_walk(size: Size, rng: &mut Rng) -> Vec<u32> {
    let mut sprints = walk(Size { m: size.m / 2, ..size }, rng);
    let mirror_image: Vec<u32> = sprints.iter().map(|sprint| size.n + 1 - sprint).collect();
    sprints.extend(mirror_image);
    sprints
}

fn up_and_back(size: Size, rng: &mut Rng) -> Vec<u32> {
    let Size { n, m } = size;
    (0..m).map(|index| on_the_round_trip(size, index) + rng.u32(..(n / m).max(1))).collect()
}

fn up_and_back_jittering(size: Size, rng: &mut Rng) -> Vec<u32> {
    let Size { n, m } = size;
    (0..m).map(|index| (on_the_round_trip(size, index) + rng.u32(..=4 * n / m + 1)).min(n)).collect()
}

/// The sprint with this index, on a route that goes up the track at an even pace.
fn on_the_way_up(Size { n, m }: Size, index: u32) -> u32 {
    1 + (u64::from(index) * u64::from(n) / u64::from(m)) as u32
}

/// The sprint with this index, on a route that goes up the track and back at an even pace.
fn on_the_round_trip(size: Size, index: u32) -> u32 {
    on_the_way_up(size, 2 * index.min(size.m - 1 - index))
}

/// The median time of each method in microseconds. The methods run in turn and must agree.
fn race(n: u32, inputs: &[Vec<u32>]) -> [f64; 3] {
    let methods: [Method; 3] = [ours, difference_array, sorted_sweep];
    let mut times: [Vec<f64>; 3] = Default::default();
    for sprints in inputs.iter().cycle().take(ROUNDS * inputs.len()) {
        let mut answers = Vec::with_capacity(methods.len());
        for (method, times) in methods.iter().zip(&mut times) {
            // Every method finds the list in cache, whatever ran before it.
            black_box(black_box(sprints).iter().max());
            let began = Instant::now();
            let answer = black_box(method)(black_box(n), black_box(sprints));
            times.push(began.elapsed().as_secs_f64() * 1e6);
            answers.push(answer);
        }
        assert_eq!(answers, [answers[0]; 3]);
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}

fn main() {
    // Freeing one large block warms the allocator: it then keeps memory instead of unmapping it.
    drop(black_box(vec![1_u8; 24 << 20]));
    let headings = SIZES.map(|Size { n, m }| format!("n = {n}, m = {m}"));
    println!("| Shape | {} | Our time at the first size |", headings.join(" | "));
    println!("|---|{}", "--:|".repeat(SIZES.len() + 1));
    for shape in SHAPES {
        let times = SIZES.map(|size| {
            let inputs: Vec<Vec<u32>> =
                (0..INPUTS).map(|seed| (shape.route)(size, &mut Rng::with_seed(seed))).collect();
            race(size.n, &inputs)
        });
        let ratios = times.map(|[ours, array, sweep]| format!("{:.2}×", array.min(sweep) / ours));
        let [our_time, _, _] = times[0];
        println!("| {} | {} | {our_time:.0} µs |", shape.name, ratios.join(" | "));
    }
}
