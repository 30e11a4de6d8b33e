//! Turns the signals that would end us into an error, so that what we started is cleaned up.
//!
//! Each child is in a process group of its own, which the terminal's signals miss.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::{fmt, io};

use anyhow::{Result, ensure};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

static CAUGHT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// A signal such as Ctrl-C told us to stop.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("interrupted")
    }
}

pub fn catch() -> io::Result<()> {
    #[cfg(unix)]
    if !is_under_nohup() {
        flag::register(signal_hook::consts::SIGHUP, Arc::clone(&CAUGHT))?;
    }
    TERM_SIGNALS.iter().try_for_each(|&signal| flag::register(signal, Arc::clone(&CAUGHT)).map(drop))
}

pub fn check() -> Result<()> {
    ensure!(!CAUGHT.load(Ordering::Relaxed), Interrupted);
    Ok(())
}

/// Linux lists the ignored signals, with SIGHUP as the lowest bit. Elsewhere the sign of `nohup` is
/// that it takes stderr off the terminal.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    ignored.map_or_else(|| !io::IsTerminal::is_terminal(&io::stderr()), |mask| mask & 1 == 1)
}
