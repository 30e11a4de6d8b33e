//! The `most-visited` command. `docs/architecture.md` maps its folders.

pub(crate) mod args;
mod commands;
mod file;
mod flags;
mod formats;
pub(crate) mod options;

pub(crate) use flags::Flags;
use std::io::{self, Write};
use std::process::ExitCode;

/// What to do when memory runs out.
pub const OUT_OF_MEMORY: &str = "out of memory; split the job by time (--from, --to) or by group (--where), and put the parts together as docs/recipes.md shows";

/// Runs the command.
pub fn main() -> ExitCode {
    match commands::run(args::Cli::read().command) {
        Ok(status) => status,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<crate::practice::judge::Interrupted>() => ExitCode::from(130),
        Err(error) => {
            let sentence = |cause: &(dyn std::error::Error + 'static)| match cause
                .downcast_ref::<crate::table::error::Error>()
            {
                Some(error) => error.message(&Flags),
                None => cause.to_string(),
            };
            let error = error.chain().map(sentence).collect::<Vec<_>>().join(": ");
            let _ =
                writeln!(io::stderr(), "error: {}", crate::text::escape::printable(&format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
