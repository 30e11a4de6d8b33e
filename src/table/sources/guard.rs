//! Turns whatever a library makes of a damaged file, even a panic, into one clear error.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};

use super::SourceError;
use crate::table::error::{Error, Result};

/// Wraps calls into a library. Our own code stays outside it, so that our bugs are not blamed on the file.
#[derive(Clone, Copy)]
pub struct Guard {
    noun: &'static str,
}

impl Guard {
    /// `noun` says what the file is, such as `workbook`.
    pub fn new(noun: &'static str) -> Self {
        Self { noun }
    }

    /// Makes a call in which any error or panic means that the file is damaged.
    pub fn call<T, E: Display>(self, call: impl FnOnce() -> Result<T, E>) -> Result<T> {
        self.catch_panic(call)?.map_err(|error| self.damage(error))
    }

    /// Makes a call in which only a panic is sure to mean that the file is damaged.
    pub fn catch_panic<T>(self, call: impl FnOnce() -> T) -> Result<T> {
        // A panic may leave the library's reader in any state, but the error ends our use of it.
        panic::catch_unwind(AssertUnwindSafe(call)).map_err(|_| self.damage("its parts do not fit together"))
    }

    pub fn damage(self, detail: impl Display) -> Error {
        SourceError::Damaged { noun: self.noun, detail: detail.to_string() }.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::error::ErrorKind;

    #[test]
    fn a_panic_becomes_an_error() {
        let error =
            Guard::new("workbook").call(|| -> Result<(), String> { panic!("a bad index") }).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unreadable);
        assert!(error.to_string().starts_with("the workbook is cut off or damaged"));
    }
}
