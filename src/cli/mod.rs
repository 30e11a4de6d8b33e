//! The `most-visited` command. It turns flags into calls of the engine, and answers into formats.

mod args;
mod commands;
mod file;
mod flags;
mod formats;
mod progress;
mod query;

use std::error::Error;
use std::io::{self, Write};
use std::panic;
use std::process::ExitCode;
use std::sync::Mutex;

use crate::parallel::lock;
use crate::practice::judge::Interrupted;
use crate::table;
use crate::text::escape::printable;
use flags::Flags;

/// What to do when memory runs out.
pub const OUT_OF_MEMORY: &str = "out of memory; split the job by time (--from, --to) or by group (--where), \
    and put the parts together as docs/recipes.md shows";

const BAD_INPUT: u8 = 2;
/// Rust's own status for a panic.
const BUG: u8 = 101;
const INTERRUPTED: u8 = 130;

/// Runs the command.
pub fn main() -> ExitCode {
    // The engine turns a reader's panic on a damaged file into an error, so a panic is shown only if it gets here.
    static LATEST_PANIC: Mutex<String> = Mutex::new(String::new());
    panic::set_hook(Box::new(|panic| *lock(&LATEST_PANIC) = panic.to_string()));

    match panic::catch_unwind(|| commands::run(args::Cli::read().command)) {
        Ok(Ok(status)) => status,
        Ok(Err(error)) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Ok(Err(error)) if error.is::<Interrupted>() => ExitCode::from(INTERRUPTED),
        Ok(Err(error)) => {
            let causes: Vec<String> = error.chain().map(sentence).collect();
            fail(&causes.join(": "), BAD_INPUT)
        }
        Err(_) => fail(&format!("this is a bug, so please report it: {}", lock(&LATEST_PANIC)), BUG),
    }
}

fn sentence(cause: &(dyn Error + 'static)) -> String {
    match cause.downcast_ref::<table::Error>() {
        Some(error) if error.kind() == table::ErrorKind::OutOfMemory => OUT_OF_MEMORY.into(),
        Some(error) => error.message(&Flags),
        None => cause.to_string(),
    }
}

fn fail(message: &str, status: u8) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {}", printable(message));
    ExitCode::from(status)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
