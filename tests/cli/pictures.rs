//! `--explain`, `--chart` and `--svg`. `SNAPSHOTS=overwrite cargo test` renews the snapshots.

use std::fs;

use snapbox::{assert_data_eq, file};
use tempfile::TempDir;

use crate::{command, run};

fn svg(arguments: &str, input: &str) -> String {
    let folder = TempDir::new().unwrap();
    command(&format!("{arguments} --svg out.svg")).current_dir(&folder).stdin(input).assert().success();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    fs::read_to_string(folder.path().join("out.svg")).unwrap()
}

fn ten_groups() -> String {
    let row = |group: usize| {
        format!("<{group}> & {},{},{}.5\n", "long ".repeat(group * group), -10 * group as i32, group)
    };
    (0..10).map(|group| row(group).repeat(group + 1)).collect()
}

#[test]
fn explanations() {
    let large: String = (0..2000).map(|index| format!(" {}", index * 37 % 100 * 1000 + 1)).collect();
    let problems = ["5 3", "3 2 2", "1000000 5 900000 70 70", &format!("100000{large}")];
    let texts = problems.map(|problem| run("solve --explain", problem, 0).0);
    assert_data_eq!(texts.join("\n---\n\n"), file!["snapshots/explain.txt"].raw());
}

#[test]
fn charts() {
    let charts = [
        ("route", "7\n7\n"),
        ("route", "7\n"),
        ("spans", "-5.5,\n-2,3\n"),
        ("spans", "2023-11-20,2024-06-01\n2024-01-01,2024-01-02\n"),
        ("spans --tz America/New_York", "2024-03-09 22:00,2024-03-10 05:00\n"),
        ("spans", "-9223372036854775808,9223372036854775807\n"),
        ("spans --by 1", &ten_groups()),
    ];
    let text = charts
        .map(|(arguments, table)| run(&format!("{arguments} --chart --format csv"), table, 0).1)
        .join("\n");
    assert!(text.lines().all(|line| line.chars().count() <= 80));
    assert_data_eq!(text, file!["snapshots/charts.txt"].raw());
}

#[test]
fn a_chart_leaves_machine_output_alone() {
    for format in ["csv", "json", "bedgraph"] {
        let arguments = format!("spans examples/reads.bed --format {format}");
        assert_eq!(run(&format!("{arguments} --chart"), "", 0).0, run(&arguments, "", 0).0);
    }
}

#[test]
fn the_picture_in_the_docs_is_current() {
    let picture = svg("spans --by team --at-least 6", include_str!("../../examples/calls.csv"));
    assert_data_eq!(picture, file!["../../docs/calls.svg": Text].raw());
}

#[test]
fn a_picture_is_escaped_and_stays_small() {
    let picture = svg("spans --by 1", &ten_groups());
    assert!(
        picture.contains("&lt;9&gt; &amp;")
            && !picture.contains("&lt;1&gt;")
            && picture.contains("2 more groups")
    );

    let name = "&".repeat(1000);
    let jagged =
        (0..900 * 9).map(|row| format!("{name}{},{1},{1},{2}\n", row % 9, row / 9, 1 + row / 9 % 2 * 50));
    assert!(svg("spans --by 1 --weight 4 --inclusive", &jagged.collect::<String>()).len() < 200_000);
}

#[test]
fn a_picture_never_replaces_the_input_or_outlives_an_error() {
    let folder = TempDir::new().unwrap();
    let input = folder.path().join("in.csv");
    fs::write(&input, "5,1\n").unwrap();
    for arguments in [
        "route in.csv --svg ./in.csv",
        "solve in.csv --svg in.csv",
        "spans in.csv --svg out.svg",
        "route in.csv --svg no/out.svg",
    ] {
        command(arguments).current_dir(&folder).assert().code(2).stdout_eq("");
    }
    if cfg!(unix) {
        let mut redirected = std::process::Command::new(snapbox::cmd::cargo_bin!("most-visited"));
        redirected.args(["route", "--svg"]).arg(&input).stdin(fs::File::open(&input).unwrap());
        assert_eq!(redirected.output().unwrap().status.code(), Some(2));
    }
    assert_eq!(
        (fs::read_to_string(input).unwrap().as_str(), fs::read_dir(&folder).unwrap().count()),
        ("5,1\n", 1)
    );
}
