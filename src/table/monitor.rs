//! How the caller watches and steers the work.

use std::sync::Arc;

use super::error::{Cause, ErrorKind, Result};
use super::messages::Message;
use super::wording::Wording;

type OnProgress = Arc<dyn Fn(u64, Option<u64>) + Send + Sync>;
type IsCancelled = Arc<dyn Fn() -> bool + Send + Sync>;

/// The caller's callbacks, and the number of threads.
#[derive(Clone, Default)]
pub struct Monitor {
    /// Without it, there is one for each core.
    pub threads: Option<usize>,
    pub on_progress: Option<OnProgress>,
    pub is_cancelled: Option<IsCancelled>,
}

impl Monitor {
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(crate::parallel::cores).max(1)
    }

    /// Says how many bytes of an input have been read, and its size if that is known.
    pub fn report(&self, done: u64, size: Option<u64>) {
        if let Some(on_progress) = &self.on_progress {
            on_progress(done, size);
        }
    }

    /// Fails if the caller has given up. Any long loop calls this many times a second.
    pub fn check(&self) -> Result<()> {
        match &self.is_cancelled {
            Some(is_cancelled) if is_cancelled() => Err(Cancelled.into()),
            _ => Ok(()),
        }
    }
}

#[derive(Debug)]
pub struct Cancelled;

impl Cause for Cancelled {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Cancelled
    }
}

impl Message for Cancelled {
    fn words(&self, _: &dyn Wording) -> String {
        "the count was cancelled".into()
    }
}
