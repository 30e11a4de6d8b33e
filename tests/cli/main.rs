//! The command, as its users run it.
#![cfg(feature = "cli")]

mod pictures;
mod positions;
mod tables;
mod views;

use snapbox::cmd::{Command, cargo_bin};

fn command(arguments: &str) -> Command {
    Command::new(cargo_bin!("most-visited")).args(arguments.split(' '))
}

/// Stdout and stderr of a run that ends with `status`.
#[track_caller]
fn run(arguments: &str, input: impl AsRef<[u8]>, status: i32) -> (String, String) {
    let output = command(arguments).stdin(input.as_ref()).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let input: String = String::from_utf8_lossy(input.as_ref()).chars().take(500).collect();
    assert_eq!(output.status.code(), Some(status), "{arguments} on {input:?}: {stderr}");
    (stdout, stderr)
}

/// The rows below the header of `--format csv`, joined by spaces.
#[track_caller]
fn rows(arguments: &str, input: impl AsRef<[u8]>) -> String {
    run(&format!("{arguments} --format csv"), input, 0).0.lines().skip(1).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_refused(arguments: &str, input: impl AsRef<[u8]>, words: &[&str]) {
    let (stdout, stderr) = run(arguments, input, 2);
    assert!(stdout.is_empty() && words.iter().all(|word| stderr.contains(word)), "{words:?} in {stderr}");
}

#[test]
fn the_examples_in_the_docs_are_true() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}

#[test]
fn every_help_begins_with_its_summary_and_ends_with_examples() {
    let overview = run("help", "", 0).0;
    for name in ["", " solve", " route", " spans", " judge", " cases", " starter", " completions"] {
        let help = run(&format!("help{name}"), "", 0).0;
        assert!(overview.contains(help.lines().next().unwrap()), "{help}");
        assert!(help.rsplit("\n\n").next().unwrap().starts_with("Examples:"), "{help}");
    }
    assert!(run("completions bash", "", 0).0.contains("--at-least"));
}

#[test]
fn a_closed_pipe_is_quiet() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(cargo_bin!("most-visited"));
    let output = command.args(["spans", "examples/calls.csv", "--runs"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && !String::from_utf8(output.stderr).unwrap().contains("error"));
}
