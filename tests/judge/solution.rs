//! A solution with the fault or habit that its first argument names. The tests compile it.

use std::collections::HashMap;
use std::hint::black_box;
use std::io::Write;
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io, thread};

/// Counts with a difference array of `slots` items, of which a right solution has `n + 2`.
fn visits(n: usize, legs: impl Iterator<Item = (usize, usize)>, slots: usize) -> Vec<i64> {
    let mut changes = vec![0; slots];
    for (first, last) in legs {
        changes[first] += 1;
        changes[last + 1] -= 1;
    }
    for position in 1..=n {
        changes[position] += changes[position - 1];
    }
    changes.truncate(n + 1);
    changes
}

fn lowest_best(visits: &[i64]) -> usize {
    (1..visits.len()).rev().max_by_key(|&position| visits[position]).unwrap()
}

fn solve(fault: &str, n: usize, sprints: &[usize]) -> usize {
    let as_run = || sprints.windows(2).map(|leg| (leg[0], leg[1]));
    let legs = || as_run().map(|(from, to)| (from.min(to), from.max(to)));
    let mut right = visits(n, legs(), n + 2);
    match fault {
        "last-tie" => (1..=n).max_by_key(|&position| right[position]).unwrap(),
        "hash-order" => {
            let counts: HashMap<usize, i64> = (1..=n).map(|position| (position, right[position])).collect();
            counts.into_iter().max_by_key(|&(_, count)| count).map(|(position, _)| position).unwrap()
        }
        "first-to-top" => {
            let mut counts = vec![0; n + 1];
            let mut best = 1;
            let mut most = 0;
            for position in legs().flat_map(|(low, high)| low..=high) {
                counts[position] += 1;
                if counts[position] > most {
                    most = counts[position];
                    best = position;
                }
            }
            best
        }
        "count" => right[lowest_best(&right)] as usize,
        "ends-only" => lowest_best(&visits(n, sprints.iter().map(|&at| (at, at)), n + 2)),
        "joint-once" => {
            for (joint, _) in as_run().skip(1) {
                right[joint] -= 1;
            }
            lowest_best(&right)
        }
        "backward-skipped" => lowest_best(&visits(n, as_run().filter(|(from, to)| from <= to), n + 2)),
        "backward-unordered" => lowest_best(&visits(n, as_run(), n + 2)),
        "slot-short" => lowest_best(&visits(n, legs(), n + 1)),
        "fixed-array" => lowest_best(&visits(n, legs(), 101)),
        "marker-array" => lowest_best(&visits(n, legs(), 100_002)),
        "no-legs" => {
            assert!(sprints.len() > 1, "there is a leg");
            lowest_best(&right)
        }
        "division" => {
            for (low, high) in legs() {
                black_box(n / (high - low));
            }
            lowest_best(&right)
        }
        "16-bits" => lowest_best(&right.iter().map(|&count| (count as u16).into()).collect::<Vec<_>>()),
        "walk" => {
            let mut counts = vec![0; n + 1];
            for (low, high) in legs() {
                for position in low..=high {
                    counts[black_box(position)] += 1;
                }
            }
            lowest_best(&counts)
        }
        "quick-walk" => {
            // Sleeping stands for the work, so that the test does not depend on the machine's speed.
            let length: usize = legs().map(|(low, high)| high - low).sum();
            thread::sleep(Duration::from_nanos(length as u64 / 4));
            lowest_best(&right)
        }
        "stalls-once" => {
            if sprints.len() > 10_000 && sprints[..3] == [1, n, 1] {
                thread::sleep(Duration::from_millis(500));
            }
            lowest_best(&right)
        }
        "last-rise" => (1..=n).rev().find(|&position| right[position] > right[position - 1]).unwrap_or(1),
        "last-tie-if-short" if sprints.len() <= 5 => solve("last-tie", n, sprints),
        "last-tie-if-short" => sprints[0],
        "from-zero" => lowest_best(&right) - 1,
        "no-lower-end" => lowest_best(&visits(n, legs().map(|(low, high)| (low + 1, high)), n + 2)),
        "past-upper-end" => lowest_best(&visits(n, legs().map(|(low, high)| (low, high + 1)), n + 3)),
        "round-trip" => solve("right", n, &[sprints, &sprints[..1]].concat()),
        "stays-skipped" => lowest_best(&visits(n, legs().filter(|(low, high)| low < high), n + 2)),
        "never-n" => lowest_best(&right[..n.max(2)]),
        "off-the-track" => 7 * n + sprints[0],
        "nonsense" => (7 * sprints[0] + 5 * sprints.len()) % n + 1,
        _ => lowest_best(&right),
    }
}

fn hang() -> ! {
    loop {
        thread::park();
    }
}

fn flood(mut out: impl Write) -> ! {
    loop {
        out.write_all(&[b'x'; 1 << 16]).unwrap();
    }
}

/// Starts a copy that hangs, outside the process group, and lists both processes in a file.
fn leave_child(id_file: &str) {
    let mut command = Command::new(env::current_exe().unwrap());
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let child = command.arg("hang").spawn().unwrap();
    let mut file = fs::File::options().create(true).append(true).open(id_file).unwrap();
    file.write_all(format!("{} {}\n", std::process::id(), child.id()).as_bytes()).unwrap();
}

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let habit = arguments[1].as_str();
    if let Some(id_file) = arguments.get(2) {
        leave_child(id_file);
    }
    match habit {
        "hang" => hang(),
        "flood" => flood(io::stdout()),
        "flood-file" => flood(fs::File::create(env::var("OUTPUT_PATH").unwrap()).unwrap()),
        "silent" => return,
        _ => {}
    }
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers: Vec<usize> = input.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(numbers[1], numbers.len() - 2);
    let answer = solve(habit, numbers[0], &numbers[2..]);
    match habit {
        "output-path" => {
            println!("0");
            fs::write(env::var("OUTPUT_PATH").unwrap(), format!("{answer}\n")).unwrap();
        }
        "debug-crlf" => print!("{numbers:?}\r\n{answer}\r\n{}", "\r\n".repeat(100_000)),
        "sentence" => println!("The answer is {answer}."),
        _ => println!("{answer}"),
    }
}
