//! Tests `solve` on pasted pages, and `judge` on source files.
#![cfg(feature = "cli")]

mod languages;
mod pages;

use snapbox::cmd::{Command, cargo_bin};

fn most_visited(arguments: &[&str]) -> Command {
    Command::new(cargo_bin!("most-visited")).args(arguments).env_remove("RUST_BACKTRACE")
}

fn run(command: Command) -> Output {
    let output = command.output().unwrap();
    Output {
        status: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

struct Output {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Output {
    /// Whether each phrase was printed, however its lines are broken. One that starts with `!` must not be.
    fn says(&self, phrases: &[&str]) -> bool {
        let words: Vec<&str> = self.stdout.split_whitespace().chain(self.stderr.split_whitespace()).collect();
        let printed = words.join(" ");
        phrases.iter().all(|phrase| match phrase.strip_prefix('!') {
            Some(unwanted) => !printed.contains(unwanted),
            None => printed.contains(phrase),
        })
    }
}

/// A part of a fixture: a line `=== field | field | …`, and the text below it.
struct Section<'a> {
    heading: Vec<&'a str>,
    text: &'a str,
}

fn sections(fixture: &str) -> Vec<Section<'_>> {
    let mut sections = Vec::new();
    for section in fixture.split("\n=== ").skip(1) {
        let (heading, text) = section.split_once('\n').unwrap();
        sections.push(Section { heading: heading.split(" | ").collect(), text });
    }
    sections
}
