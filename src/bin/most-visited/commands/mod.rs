//! One file a command: read, count, write.

mod solve;
mod table;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use crate::args::{Cli, Command};

pub fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Solve(args) => solve::run(&args)?,
        Command::Route(args) => table::route(&args)?,
        Command::Spans(args) => table::spans(&args)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_BIN_NAME"), &mut script);
            io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn note(text: &str) {
    let _ = writeln!(io::stderr(), "note: {text}");
}

/// Puts the name of the file, if there is one, before an error.
fn naming<T>(path: Option<&Path>, result: Result<T>) -> Result<T> {
    result.map_err(|error| match path {
        Some(path) => error.context(path.display().to_string()),
        None => error,
    })
}
