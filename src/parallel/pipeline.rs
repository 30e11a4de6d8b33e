//! Work on the pieces of an input, partly in their order.

use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::{lock, with_helpers};

/// Takes each piece of an input through four stages, of which two see the pieces in order.
///
/// A piece stays on one thread, in a buffer that the thread reuses, and so in that core's cache.
pub struct Pipeline {
    pub threads: usize,
    /// So many pieces are taken before any thread is started, because a short input would not repay it.
    pub pieces_alone: usize,
}

impl Pipeline {
    /// Runs until `fetch` has no more, `take_turn` breaks, or a stage fails.
    ///
    /// 1. `fetch` gets the next piece. It runs on one thread at a time.
    /// 2. `prepare` works on it, beside the other threads.
    /// 3. `take_turn` sees it once it has seen all earlier pieces.
    /// 4. `finish` works on it, beside the other threads, and is told the number of its thread.
    ///
    /// Of several errors, that of the earliest piece is returned.
    pub fn run<Piece: Default, Fetched, E: Send>(
        &self,
        fetch: impl FnMut(&mut Piece) -> Result<Option<Fetched>, E> + Send,
        prepare: impl Fn(Fetched, &mut Piece) -> Result<(), E> + Sync,
        take_turn: impl FnMut(&mut Piece) -> Result<ControlFlow<()>, E> + Send,
        finish: impl Fn(usize, &mut Piece) + Sync,
    ) -> Result<(), E> {
        let fetcher = Mutex::new(Fetcher { fetch, next_number: 0 });
        let take_turn = Mutex::new(take_turn);
        let turns = Turns::default();

        // This takes one piece through all the stages, and says whether to go on.
        let step = |thread: usize, piece: &mut Piece| -> bool {
            let _guard = EndOnPanic(&turns);
            let mut fetcher = lock(&fetcher);
            let number = fetcher.next_number;
            fetcher.next_number += 1;
            let fetched = (fetcher.fetch)(piece);
            drop(fetcher);

            let prepared = match fetched {
                Ok(Some(fetched)) => prepare(fetched, piece).map(Some),
                Ok(None) => Ok(None),
                Err(error) => Err(error),
            };
            if !turns.wait_for(number) {
                return false;
            }
            let outcome = match prepared {
                Ok(Some(())) => lock(&take_turn)(piece),
                Ok(None) => return turns.end(Ok(())),
                Err(error) => Err(error),
            };
            let goes_on = match outcome {
                Ok(ControlFlow::Continue(())) => turns.pass(),
                Ok(ControlFlow::Break(())) => turns.end(Ok(())),
                Err(error) => return turns.end(Err(error)),
            };
            finish(thread, piece);
            goes_on
        };

        let mut own_piece = Piece::default();
        if (0..self.pieces_alone).all(|_| step(0, &mut own_piece)) {
            let work = |thread: usize, mut piece: Piece| while step(thread, &mut piece) {};
            with_helpers(self.threads, |thread| work(thread, Piece::default()), || work(0, own_piece));
        }
        lock(&turns.state).outcome.take().unwrap_or(Ok(()))
    }
}

struct Fetcher<F> {
    fetch: F,
    next_number: u64,
}

/// Lets numbered pieces go one at a time, in order.
struct Turns<E> {
    state: Mutex<TurnState<E>>,
    changed: Condvar,
}

struct TurnState<E> {
    current: u64,
    /// Once there is one, no piece gets a turn.
    outcome: Option<Result<(), E>>,
}

impl<E> Default for Turns<E> {
    fn default() -> Self {
        Self { state: Mutex::new(TurnState { current: 0, outcome: None }), changed: Condvar::new() }
    }
}

impl<E> Turns<E> {
    /// Says whether the turn came, rather than the end.
    fn wait_for(&self, number: u64) -> bool {
        let must_wait = |state: &mut TurnState<E>| state.current != number && state.outcome.is_none();
        let state = self.changed.wait_while(lock(&self.state), must_wait);
        state.unwrap_or_else(PoisonError::into_inner).outcome.is_none()
    }

    /// Returns `true`: the work goes on.
    fn pass(&self) -> bool {
        lock(&self.state).current += 1;
        self.changed.notify_all();
        true
    }

    /// Returns `false`: the work does not go on.
    fn end(&self, outcome: Result<(), E>) -> bool {
        lock(&self.state).outcome.get_or_insert(outcome);
        self.changed.notify_all();
        false
    }
}

/// A piece whose thread panics never takes its turn, so those behind it must not wait for that.
struct EndOnPanic<'a, E>(&'a Turns<E>);

impl<E> Drop for EndOnPanic<'_, E> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.end(Ok(()));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic;

    use super::*;

    /// Runs the numbers below 200 through four threads, and returns them as their turns came.
    fn run(on_stage: impl Fn(usize, u32) -> Result<(), u32> + Sync) -> Result<Vec<u32>, u32> {
        let mut numbers = 0..200;
        let mut seen = Vec::new();
        Pipeline { threads: 4, pieces_alone: 3 }.run(
            |piece: &mut u32| {
                let Some(number) = numbers.next() else { return Ok(None) };
                *piece = number;
                on_stage(0, number).map(Some)
            },
            |(), piece| on_stage(1, *piece),
            |piece| {
                seen.push(*piece);
                on_stage(2, *piece).map(ControlFlow::Continue)
            },
            |_, piece| on_stage(3, *piece).unwrap(),
        )?;
        Ok(seen)
    }

    #[test]
    fn turns_come_in_order() {
        let dawdle = |_, number: u32| {
            if number.is_multiple_of(3) {
                thread::yield_now();
            }
            Ok(())
        };
        assert_eq!(run(dawdle), Ok((0..200).collect()));
    }

    #[test]
    fn the_earliest_error_wins() {
        for failing in 0..3 {
            let fail = |stage, number| if stage == failing && number >= 50 { Err(number) } else { Ok(()) };
            assert_eq!(run(fail), Err(50));
        }
    }

    #[test]
    fn a_panic_in_any_stage_reaches_the_caller_and_leaves_nobody_waiting() {
        for failing in 0..4 {
            for victim in [1, 50, 51, 52, 53] {
                let fail = |stage, number| {
                    if stage == failing && number == victim {
                        panic::resume_unwind(Box::new(number));
                    }
                    Ok(())
                };
                let payload = panic::catch_unwind(|| run(fail)).unwrap_err();
                assert_eq!(payload.downcast_ref(), Some(&victim));
            }
        }
    }
}
