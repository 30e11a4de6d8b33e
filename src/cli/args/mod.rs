//! The command line.

pub mod practice;
pub mod table;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand};

use crate::table::Picture;
use crate::text::escape::printable;
use table::{Events, Route, Spans};

/// Find where along a line visits pile up.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "Examples:
  most-visited solve 5 2,4,1,3 --explain
  most-visited judge mine.py
  most-visited spans calls.csv --summary --chart
  most-visited events logins.csv --open action=login --close action=logout
  most-visited route axis.csv --column x --turns"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

impl Cli {
    /// Exits on a usage error, which must not show the control characters of an argument raw.
    pub fn read(words: &[OsString]) -> Self {
        Self::try_parse_from(words).unwrap_or_else(|error| {
            let escaped = words.iter().map(|argument| printable(&argument.to_string_lossy()).into_owned());
            Self::try_parse_from(escaped).err().unwrap_or(error).exit()
        })
    }
}

#[derive(Subcommand)]
#[command(defer = true)] // Only the command that runs has its arguments built.
pub enum Command {
    #[command(flatten)]
    Practice(practice::PracticeCommand),

    /// Find where most intervals overlap: calls, bookings, jobs or BED features, one a row
    #[command(
        after_help = "--help has all flags, and examples.",
        after_long_help = "Examples:
  most-visited spans calls.csv --summary --chart
  most-visited spans ward.csv --summary --hours 'Mon-Fri 08:00-17:00' --capacity 30
  most-visited spans bookings.xlsx --start arrival --duration nights --weight guests
  most-visited spans shifts.csv --start 'date+from' --end 'date+to' --overnight
  most-visited spans jobs.txt --weight NCPUS --open-end Unknown --where Partition=gpu
  most-visited spans trips/*.parquet --tz Europe/Paris --cycle weekday-hour --svg week.svg
  most-visited spans reads.bed --runs --format bedgraph"
    )]
    Spans(Spans),

    /// Find where most is open at once, from events such as logins and logouts
    #[command(after_help = "Examples:
  most-visited events logins.csv --open action=login --close action=logout --id user
  most-visited events stock.csv --change delta --every 1mo")]
    Events(Events),

    /// Find the most visited stretch of a route: one column of positions in travel order
    #[command(after_help = "Examples:
  most-visited route floors.txt
  most-visited route axis.csv --column x --turns --skip-bad
  most-visited route lifts.csv --by lift --column floor --runs")]
    Route(Route),

    /// Print shell completions
    #[command(after_help = "Examples:
  source <(most-visited completions bash)
  most-visited completions fish > ~/.config/fish/completions/most-visited.fish")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
#[command(group(ArgGroup::new("picture").multiple(true)))]
pub struct Pictures {
    /// Draw the visits in the terminal
    #[arg(long, group = "picture", help_heading = "Pictures")]
    pub chart: bool,
    /// Write the visits as an SVG picture
    #[arg(long, value_name = "FILE", group = "picture", help_heading = "Pictures")]
    pub svg: Option<PathBuf>,
    /// The picture's title
    #[arg(
        long,
        value_name = "TEXT",
        requires = "picture",
        help_heading = "Pictures",
        hide_short_help = true
    )]
    pub title: Option<String>,
    /// What the picture counts [default: the column of weights, or visits]
    #[arg(
        long,
        value_name = "TEXT",
        requires = "picture",
        help_heading = "Pictures",
        hide_short_help = true
    )]
    pub label: Option<String>,
}

impl Pictures {
    /// Gives a picture the user's title and label.
    pub fn worded<'a>(&'a self, mut picture: Picture<'a>) -> Picture<'a> {
        if let Some(title) = &self.title {
            picture = picture.title(title);
        }
        if let Some(label) = &self.label {
            picture = picture.label(label);
        }
        picture
    }
}
