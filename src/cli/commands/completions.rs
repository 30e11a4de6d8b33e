//! `completions`: prints the script with which a shell completes our commands and flags.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::args::Cli;

pub fn run(shell: Shell) -> io::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), env!("CARGO_PKG_NAME"), &mut script);
    // In its script for bash, clap spells the hyphen in our name in two ways, so nothing would match.
    let script = String::from_utf8_lossy(&script).replace("most__subcmd__visited", "most__visited");
    io::stdout().write_all(script.as_bytes())
}
