//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::axis::{Mark, Width, Zone};
use crate::judge::{Language, Rules};
use crate::output::format::Format;

/// Find where along a line visits pile up.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Examples:
  most-visited solve 5 2,4,1,3 --explain
  most-visited judge -- python3 mine.py
  most-visited spans calls.csv --chart
  most-visited route axis.csv --column x --turns"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)] // Only the command that runs has its arguments built.
pub enum Command {
    /// Solve the interview problem: the lowest position that a runner visits most
    #[command(after_help = "Examples:
  most-visited solve 5 2,4,1,3
  most-visited solve 'n = 5, sprints = [2, 4, 1, 3]' --explain
  most-visited solve input.txt")]
    Solve(Solve),

    /// Find the most visited stretch of a route: one column of positions in travel order
    #[command(after_help = "Examples:
  most-visited route floors.txt
  most-visited route axis.csv --column x --turns --skip-bad
  most-visited route lifts.csv --by lift --column floor --runs")]
    Route(Route),

    /// Find where most intervals overlap: calls, bookings, trips or BED features, one a row
    #[command(after_help = "Examples:
  most-visited spans calls.csv --chart
  most-visited spans trips.csv.gz --by station --tz Europe/Paris --every 1h
  most-visited spans bookings.csv --start in --end out --weight seats --at-least 40
  most-visited spans reads.bed --runs --format bedgraph")]
    Spans(Spans),

    /// Test your own solution, in any language, and get a tiny input that breaks it
    #[command(after_help = "The program reads n, the number of sprints, and one sprint a line from stdin.
Its answer is what it writes to the file $OUTPUT_PATH, or else its last line on stdout.

Examples:
  most-visited judge -- python3 mine.py
  most-visited judge --rules marker --save failing.txt -- ./a.out")]
    Judge(Judge),

    /// Write the judge's cases as NAME.in and NAME.out
    #[command(after_help = "Examples:
  most-visited cases test
  most-visited cases --rules marker --seed 7 test")]
    Cases {
        #[command(flatten)]
        suite: Suite,
        /// The folder to write them to, which is made if need be
        dir: PathBuf,
    },

    /// Print a program that reads the judge's input, with the function left for you to write
    #[command(after_help = "Examples:
  most-visited starter python > mine.py
  most-visited starter java > Solution.java")]
    Starter { language: Language },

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
    /// Show the legs, the visits at each position, and why the answer wins
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    pub pictures: Pictures,
}

#[derive(Args)]
pub struct Route {
    /// The column of positions, by name or number from 1 [default: the only one of numbers, or of times]
    #[arg(long)]
    pub column: Option<String>,
    /// Keep only the first point, the last, and those where the direction changes
    #[arg(long)]
    pub turns: bool,
    #[command(flatten)]
    pub table: Table,
}

#[derive(Args)]
pub struct Spans {
    /// The column of starts, by name or number from 1 [default: named like start or from]
    #[arg(long, value_name = "COLUMN")]
    pub start: Option<String>,
    /// The column of ends, where an empty cell is still open [default: named like end or to]
    #[arg(long, value_name = "COLUMN")]
    pub end: Option<String>,
    /// Count the end as part of the span
    #[arg(long)]
    pub inclusive: bool,
    /// Count each span as many times as this column says
    #[arg(long, value_name = "COLUMN")]
    pub weight: Option<String>,
    /// Read BED, grouped by chromosome [default for .bed and .bed.gz]
    #[arg(long)]
    pub bed: bool,
    #[command(flatten)]
    pub table: Table,
}

// Shared by `route` and `spans`. A doc comment here would replace their help.
#[derive(Args)]
pub struct Table {
    /// A table as text, perhaps gzipped [default: stdin]
    pub file: Option<PathBuf>,
    /// Count each group apart
    #[arg(long, value_name = "COLUMN")]
    pub by: Option<String>,
    /// Pass over bad rows, and say how many
    #[arg(long)]
    pub skip_bad: bool,

    /// The decimal mark, for numbers like 1,234 that read two ways
    #[arg(long, value_name = "MARK", help_heading = "Positions")]
    pub decimal: Option<Mark>,
    /// Read times by a strftime format, such as %d/%m/%Y, or %s for epoch seconds
    #[arg(long, value_name = "FORMAT", help_heading = "Positions")]
    pub time_format: Option<String>,
    /// Show times in this zone, and place those with no offset in it
    #[arg(long, value_name = "ZONE", value_parser = Zone::named, allow_hyphen_values = true, help_heading = "Positions")]
    pub tz: Option<Zone>,

    /// Show every run of equal visits, not just the peak
    #[arg(long, group = "view", help_heading = "Output")]
    pub runs: bool,
    /// Show every unbroken stretch with at least N visits
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), group = "view", help_heading = "Output")]
    pub at_least: Option<u64>,
    /// Show the highest count in each bucket of this width: 100, 0.5, 15m, 1h, 1d
    #[arg(long, value_name = "WIDTH", value_parser = Width::parse, group = "view", help_heading = "Output")]
    pub every: Option<Width>,
    /// How to write the rows
    #[arg(long, default_value = "table", help_heading = "Output")]
    pub format: Format,
    #[command(flatten)]
    pub pictures: Pictures,
}

#[derive(Args)]
pub struct Pictures {
    /// Draw the visits in the terminal
    #[arg(long, help_heading = "Pictures")]
    pub chart: bool,
    /// Write the visits as an SVG picture
    #[arg(long, value_name = "FILE", help_heading = "Pictures")]
    pub svg: Option<PathBuf>,
}

#[derive(Args)]
pub struct Judge {
    #[command(flatten)]
    pub suite: Suite,
    /// The time allowed for one case
    #[arg(long, value_name = "SECONDS", default_value = "4", value_parser = seconds)]
    pub time_limit: Duration,
    /// Write the failing input to this file, as the program reads it
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// How to write the report
    #[arg(long, default_value = "text")]
    pub format: ReportFormat,
    /// The command that runs the solution. It is run as given, without a shell
    #[arg(required = true, trailing_var_arg = true)]
    pub command: Vec<OsString>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
}

// Shared by `judge` and `cases`.
#[derive(Args)]
pub struct Suite {
    /// The limits that every case keeps to
    #[arg(long, default_value = "track")]
    pub rules: Rules,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("give a number of seconds above zero, like 4 or 0.5")
}
