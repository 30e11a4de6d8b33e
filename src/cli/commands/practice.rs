//! Hands each command for the interview problem to its file.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

use super::{cases, judge, solve};
use crate::cli::args::practice::PracticeCommand;

pub fn run(command: PracticeCommand) -> Result<ExitCode> {
    match command {
        PracticeCommand::Solve(args) => return solve::run(&args),
        PracticeCommand::Judge(args) => return judge::run(args),
        PracticeCommand::Cases { rules, seed, dir } => cases::run(rules, seed, &dir)?,
        PracticeCommand::Starter { language, rules, bare } => {
            io::stdout().write_all(language.starter(rules.function(), bare).as_bytes())?
        }
    }
    Ok(ExitCode::SUCCESS)
}
