//! Work on several threads. A panic on any of them ends the work, and reaches the caller.

#[cfg(feature = "table")]
mod pipeline;

use std::sync::{Mutex, MutexGuard, PoisonError};
#[cfg(feature = "table")]
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};
use std::{panic, thread};

#[cfg(feature = "table")]
pub use pipeline::Pipeline;

#[cfg(feature = "table")]
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// A poisoned lock is taken like any other, because the panic that poisoned it is already on its way
/// to the caller, who will drop the results.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(feature = "table")]
pub fn read_lock<T>(shared: &RwLock<T>) -> RwLockReadGuard<'_, T> {
    shared.read().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(feature = "table")]
pub fn write_lock<T>(shared: &RwLock<T>) -> RwLockWriteGuard<'_, T> {
    shared.write().unwrap_or_else(PoisonError::into_inner)
}

/// The results of a job on each item, in the order of the items.
pub fn map<T: Send, U: Send>(threads: usize, items: Vec<T>, job: impl Fn(T) -> U + Sync) -> Vec<U> {
    let threads = threads.min(items.len());
    if threads <= 1 {
        return items.into_iter().map(job).collect();
    }
    let queue = Mutex::new(items.into_iter().enumerate());
    let results = Mutex::new(Vec::new());
    let next_item = || lock(&queue).next();
    let work = || {
        while let Some((index, item)) = next_item() {
            let result = job(item);
            lock(&results).push((index, result));
        }
    };
    with_helpers(threads, |_| work(), work);

    let mut results = std::mem::take(&mut *lock(&results));
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Runs `own_share` on this thread, as number 0, and `help` on the others.
fn with_helpers(threads: usize, help: impl Fn(usize) + Sync, own_share: impl FnOnce()) {
    thread::scope(|scope| {
        let help = &help;
        let mut helpers = Vec::new();
        for number in 1..threads {
            // A thread that cannot start leaves its share to the others.
            if let Ok(helper) = thread::Builder::new().spawn_scoped(scope, move || help(number)) {
                helpers.push(helper);
            }
        }
        own_share();
        for helper in helpers {
            if let Err(payload) = helper.join() {
                panic::resume_unwind(payload);
            }
        }
    });
}
