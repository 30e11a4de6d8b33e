//! The command line.

use std::ffi::OsString;

use clap::{Args, Parser, Subcommand};

/// Find where along a line visits pile up.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Examples:
  most-visited solve 5 2,4,1,3"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve the interview problem: the lowest position that a runner visits most
    #[command(after_help = "Examples:
  most-visited solve 5 2,4,1,3
  most-visited solve 'n = 5, sprints = [2, 4, 1, 3]'
  most-visited solve input.txt")]
    Solve(Solve),

    /// Print shell completions
    #[command(after_help = "Examples:
  source <(most-visited completions bash)
  most-visited completions fish > ~/.config/fish/completions/most-visited.fish")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Solve {
    /// n and then the sprints, in any published form, or a file that holds them [default: stdin]
    #[arg(value_name = "PROBLEM|FILE", allow_negative_numbers = true)]
    pub problem: Vec<OsString>,
}
