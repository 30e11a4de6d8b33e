//! Turns the signals that would end us into an error, so that what we started is cleaned up.
//!
//! Each child is in a process group of its own, so the terminal's signals do not reach it.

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

/// From now on, a signal is only recorded, for `check` to report.
pub fn catch() -> io::Result<()> {
    #[cfg(unix)]
    if !is_under_nohup() {
        flag::register(signal_hook::consts::SIGHUP, Arc::clone(&CAUGHT))?;
    }
    for &signal in TERM_SIGNALS {
        flag::register(signal, Arc::clone(&CAUGHT))?;
    }
    Ok(())
}

/// Fails with `Interrupted` if a signal has been caught.
pub fn check() -> Result<()> {
    ensure!(!CAUGHT.load(Ordering::Relaxed), Interrupted);
    Ok(())
}

#[cfg(unix)]
fn is_under_nohup() -> bool {
    const SIGHUP_BIT: u128 = 1;

    match ignored_signals() {
        Some(mask) => mask & SIGHUP_BIT != 0,
        // The only other sign of `nohup` is that it takes stderr off the terminal.
        None => !io::IsTerminal::is_terminal(&io::stderr()),
    }
}

/// Returns a bit for each signal that this process ignores. Only Linux tells us.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
