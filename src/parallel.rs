//! Work on every core.

use std::ops::ControlFlow;
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard};
use std::thread;

use anyhow::Result;

pub static WORKERS: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics")
}

/// Takes each piece of an input through four stages, up to the first error or break.
///
/// `fetch` and `take_turn` see one piece at a time, in the input's order. `prepare`, between them,
/// and `finish`, which is told its worker's number, run at once. A piece stays on one thread, in one
/// reused `T`, and so in that core's cache. The first pieces, as many as `alone`, start no thread.
pub fn in_turns<T: Default, P>(
    alone: usize,
    fetch: impl FnMut(&mut T) -> Result<Option<P>> + Send,
    prepare: impl Fn(P, &mut T) -> Result<()> + Sync,
    take_turn: impl FnMut(&mut T) -> Result<ControlFlow<()>> + Send,
    finish: impl Fn(usize, &mut T) + Sync,
) -> Result<()> {
    let fetching = Mutex::new((fetch, 0));
    let turn = Mutex::new((take_turn, 0, Ok(ControlFlow::Continue(()))));
    let turn_passed = Condvar::new();
    let step = |worker: usize, piece: &mut T| -> bool {
        let (fetched, number) = {
            let (fetch, count) = &mut *lock(&fetching);
            *count += 1;
            (fetch(piece), *count - 1)
        };
        let prepared = fetched.and_then(|fetched| fetched.map(|fetched| prepare(fetched, piece)).transpose());
        let mut turn =
            turn_passed.wait_while(lock(&turn), |turn| turn.1 != number).expect("no thread panics");
        let (take_turn, next, outcome) = &mut *turn;
        let is_taken = matches!((&outcome, &prepared), (Ok(ControlFlow::Continue(())), Ok(Some(()))));
        if let Ok(ControlFlow::Continue(())) = outcome {
            *outcome = prepared.and_then(|any| any.map_or(Ok(ControlFlow::Break(())), |()| take_turn(piece)));
        }
        let flow = outcome.as_ref().ok().copied().filter(|_| is_taken);
        *next += 1;
        drop(turn);
        turn_passed.notify_all();
        flow.inspect(|_| finish(worker, piece)).is_some_and(|flow| flow.is_continue())
    };

    let mut piece = T::default();
    if (0..alone).all(|_| step(0, &mut piece)) {
        let work = |worker: usize, mut piece: T| while step(worker, &mut piece) {};
        with_helpers(*WORKERS, |worker| work(worker, T::default()), || work(0, piece));
    }
    turn.into_inner().expect("no thread panics").2.map(drop)
}

/// The results of a job on each item, in their order.
pub fn map<T: Send, U: Send>(items: Vec<T>, job: impl Fn(T) -> U + Sync) -> Vec<U> {
    let workers = items.len().min(*WORKERS);
    let (queue, results) = (Mutex::new(items.into_iter().enumerate()), Mutex::new(Vec::new()));
    let work = || {
        for (index, item) in std::iter::from_fn(|| lock(&queue).next()) {
            let result = job(item);
            lock(&results).push((index, result));
        }
    };
    with_helpers(workers, |_| work(), work);
    let mut results = results.into_inner().expect("no thread panics");
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}

fn with_helpers(workers: usize, help: impl Fn(usize) + Sync, own_share: impl FnOnce()) {
    thread::scope(|scope| {
        let help = &help;
        for worker in 1..workers {
            // A thread that cannot start leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, move || help(worker));
        }
        own_share();
    });
}

pub fn cores() -> usize {
    *WORKERS
}
