//! Whatever a library makes of a damaged file, the user gets one clear error.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Arc, Once};
use std::{panic, process};

use anyhow::{Result, anyhow};

use crate::text::escape::printable;

thread_local! {
    static ON_DUTY: RefCell<Option<Guard>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub struct Guard {
    file: Arc<str>,
    /// What the file is, such as `workbook`.
    noun: &'static str,
}

impl Guard {
    /// A panic cannot be caught, for the release build aborts. So the hook itself ends the program.
    pub fn new(file: &str, noun: &'static str) -> Self {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let usual = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                let Some(guard) = ON_DUTY.take() else { return usual(panic) };
                let message = format!("{}: {}", guard.file, guard.damage("its parts do not fit together"));
                // The lock is never given back, so that a second thread says nothing.
                let mut stderr = io::stderr().lock();
                let _ = writeln!(stderr, "error: {}", printable(&message));
                process::exit(2)
            }));
        });
        Self { file: file.into(), noun }
    }

    /// For calls into the library alone, so that a bug of ours is not blamed on the file.
    pub fn watch<T>(&self, call: impl FnOnce() -> T) -> T {
        ON_DUTY.set(Some(self.clone()));
        let result = call();
        ON_DUTY.set(None);
        result
    }

    /// Like `watch`, where any error means damage.
    pub fn call<T, E: Display>(&self, call: impl FnOnce() -> Result<T, E>) -> Result<T> {
        self.watch(call).map_err(|error| self.damage(error))
    }

    pub fn damage(&self, detail: impl Display) -> anyhow::Error {
        let (noun, detail) = (self.noun, detail.to_string());
        anyhow!("the {noun} is cut off or damaged ({detail:.200}); fetch or save it again")
    }
}
