//! Holds the fast paths, and any size of piece, equal to the tolerant reader: errors and lines too.

use std::io::Cursor;
use std::sync::atomic::{AtomicU64, Ordering};

use clap::Parser;
use fastrand::Rng;

use super::*;
use crate::cli::args::{Cli, Command};
use crate::cli::options::Options;
use crate::stream::chunks::Chunks;
use crate::table::axis::Step;
use crate::table::count::{Counter, Scope};

/// The rows that each fast path has taken.
pub static QUICK_SPLITS: AtomicU64 = AtomicU64::new(0);
pub static QUICK_SCANS: AtomicU64 = AtomicU64::new(0);

const POSITIONS: [fn(&mut Rng) -> String; 11] = [
    |rng| rng.u32(..40).to_string(),
    |rng| (rng.i64(..) >> rng.u32(..64)).to_string(),
    |rng| format!("{}.{}", rng.i32(-9..9), pick(rng, &["0", "5", "25", "50", "125", "00000000000000001"])),
    |rng| date(rng),
    |rng| format!("{}T{}", date(rng), clock(rng)),
    |rng| format!("{} {}{}", date(rng), clock(rng), pick(rng, &["Z", "+01:00", "-08:30"])),
    |rng| format!("{}T0{}:30", date(rng), rng.u8(..4)),
    |rng| if rng.bool() { date(rng) } else { format!("{}T{}", date(rng), clock(rng)) },
    |rng| {
        format!(
            "3/{}/2024 {}:{:02} {}",
            rng.u8(10..14),
            rng.u8(1..=12),
            rng.u8(..60),
            pick(rng, &["AM", "PM"])
        )
    },
    clock,
    |rng| format!("1709327{}.{}", rng.u32(100..999), rng.u8(..3)),
];

const COMMANDS: [&str; 15] = [
    "route --column 1",
    "route --column 1 --turns",
    "route --column 1 --by 3",
    "spans --start 1 --end 2",
    "spans --start 1 --end 2 --inclusive --by 3",
    "spans --start 1 --end 2 --weight 4 --open-end 0 --overnight",
    "spans --start 1 --end 2 --distinct 3 --by 4",
    "spans --start 1 --end 2 --where 3!=b --by 3 --by 4",
    "spans --start 1 --duration 4",
    "spans --start 1 --duration 4 --unit h --overnight",
    "spans --end 2 --duration 4 --unit d",
    "spans --start 1+5 --end 2+5",
    "spans --bed --start 1 --end 2",
    "events --column 1 --open 3=a --close 3=b --weight 4",
    "events --column 1 --change 4 --id 3",
];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Around the days on which the clocks of Paris change.
fn date(rng: &mut Rng) -> String {
    format!("2024-{}", pick(rng, &["02-29", "03-30", "03-31", "10-27", "10-28"]))
}

fn clock(rng: &mut Rng) -> String {
    format!("{:02}:{:02}:00{}", rng.u8(..24), rng.u8(..60), pick(rng, &["", "", "", "", ".0", ".25"]))
}

fn table(rng: &mut Rng, command: &str) -> Vec<u8> {
    let position = if command.contains('+') { date } else { rng.choice(POSITIONS).unwrap() };
    let width = if command.starts_with("route") && !command.contains("--by") { rng.usize(1..=5) } else { 5 };
    let separator =
        pick(rng, if command.contains("--bed") { &["\t", " "] } else { &[",", ",", ";", "\t", " "] });
    let line_end = pick(rng, &["\n", "\n", "\r\n", "\r"]);
    let mut lines = vec![["start", "end", "group", "weight", "at"][..width].join(separator)];
    for _ in 0..rng.usize(..30) {
        let group = pick(
            rng,
            &[
                "a",
                "a",
                "b",
                " b",
                "\"a\"",
                "\"c,;\"",
                "é",
                "e\u{301}",
                "\"d\n1,2,e,1\n\"",
                "\"\"\"\"",
                "5\"",
            ],
        );
        let weight = pick(
            rng,
            &["0", "1", "1", "2", "48", "0.5", "1.50", if command.contains("change") { "-1" } else { "3" }],
        );
        let mut cells = [position(rng), position(rng), group.into(), weight.into(), clock(rng)];
        cells[..2].sort_by(|a, b| a.parse::<f64>().ok().partial_cmp(&b.parse().ok()).unwrap().then(a.cmp(b)));
        match rng.u8(..20) {
            0 | 1 => cells[0] = format!("\"{}\"", cells[0]),
            2 => cells[1].clear(),
            3 => lines.push(String::new()),
            _ => {}
        }
        lines.push(cells[..width].join(separator));
    }
    let mut text = (lines.join(line_end) + if rng.bool() { line_end } else { "" }).into_bytes();
    for _ in 0..rng.choice([0, 0, 1, 2, 8]).unwrap() {
        let at = rng.usize(..text.len());
        let byte =
            if rng.u8(..4) == 0 { rng.u8(1..) } else { *rng.choice(b"\n\n\r\",;\t#-+.:09 eZ").unwrap() };
        text.splice(at..at + rng.usize(..2), [byte]);
    }
    text
}

fn outcome(text: &[u8], options: &Options, size: usize) -> Result<String, String> {
    let hints = &options.request.hints;
    let (reader, zone) = (Reader::new(&options.request), hints.spelling.zone());
    let open = |_, notes: &Notes| {
        let mut chunks = Chunks::new(Box::new(Cursor::new(text.to_vec())));
        chunks.size = size;
        sources::open_text(chunks, hints, notes)
    };
    let sink = Counting {
        counter: Counter::new(options.rule, zone.clone()),
        points: options.points,
        zone,
        window: &|_| None,
    };
    let Findings { conventions, totals, .. } =
        reader.read_tables(&[None], open, &sink).map_err(|error| error.to_string())?;
    let scope = Scope { ends: options.ends, from: None, to: None, also_exact: Step::Day, chromosomes: None };
    let counts =
        sink.counter.finish(reader.group_names(), |step| hints.spelling.axis(conventions, step), &scope);
    let counts = counts.map_err(|_| "uncountable")?;
    let groups = counts
        .groups
        .iter()
        .map(|group| (group.name.to_string(), &group.window, Vec::from_iter(group.profile.runs())));
    let (axis, rows) =
        ((counts.axis.kind, counts.axis.step), (totals.rows(), totals.skipped, totals.first_skipped));
    Ok(format!(
        "{:?}",
        (axis, counts.highest, &counts.oddities, rows, reader.notes.take(), Vec::from_iter(groups))
    ))
}

#[test]
fn every_path_reads_alike_and_never_panics() {
    let rng = &mut Rng::with_seed(7);
    for command in COMMANDS {
        let (mut readable, before) =
            (0, [&QUICK_SPLITS, &QUICK_SCANS].map(|rows| rows.load(Ordering::Relaxed)));
        for _ in 0..300 {
            let flags = pick(rng, &["", "", "", "", " --tz Europe/Paris", " --time-format %s"]);
            let arguments =
                format!("most-visited {command}{flags}{}", pick(rng, &["", " --skip-bad", " --skip-bad"]));
            let mut options = match Cli::parse_from(arguments.split(' ')).command {
                Command::Route(args) => Options::of_route(args),
                Command::Spans(args) => Options::of_spans(args),
                Command::Events(args) => Options::of_events(args),
                _ => unreachable!(),
            }
            .unwrap();
            let text = table(rng, command);
            let quick = [rng.usize(1..150), 1 << 14].map(|size| (size, outcome(&text, &options, size)));
            options.request.hints.is_tolerant_only = true;
            let tolerant = outcome(&text, &options, 1 << 14);
            for (size, quick) in quick {
                assert_eq!(
                    quick,
                    tolerant,
                    "{arguments} in pieces of {size}: {:?}",
                    String::from_utf8_lossy(&text)
                );
            }
            readable += usize::from(tolerant.is_ok());
        }
        let taken = [
            QUICK_SPLITS.load(Ordering::Relaxed) - before[0],
            QUICK_SCANS.load(Ordering::Relaxed) - before[1],
        ];
        assert!(
            readable > 50 && taken.iter().all(|&rows| rows > 300),
            "{command}: {readable} readable, {taken:?} quick"
        );
    }
}
