//! Cuts a stream into chunks, which are scanned in parallel and then consumed in order.

use std::io::{self, Read};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;

use anyhow::Result;

use super::source::Source;

/// A chunk and what is scanned from it fit the second-level cache.
const CHUNK_SIZE: usize = 1 << 18;
/// Reading and consuming take turns, so more threads than this would only wait.
const MAX_THREADS: usize = 4;
/// The first MiB is read on one thread, in small chunks: short input is over before a second thread
/// or fresh memory would pay.
const SMALL_CHUNKS: usize = 64;
const SMALL_CHUNK_SIZE: usize = 1 << 14;

pub struct Chunks {
    source: Source,
    size: usize,
    /// Where a chunk is best cut. If it finds no place, the chunk is passed on whole.
    cut: fn(&[u8]) -> Option<usize>,
    /// Read, but not yet handed out.
    ahead: Vec<u8>,
    ended: bool,
}

impl Chunks {
    pub fn new(source: Source, cut: fn(&[u8]) -> Option<usize>) -> Self {
        Self { source, size: CHUNK_SIZE, cut, ahead: Vec::new(), ended: false }
    }

    #[cfg(test)]
    pub fn of_size(self, size: usize) -> Self {
        Self { size, ..self }
    }

    /// The next `length` bytes, and whether the input ends within them.
    pub fn peek(&mut self, length: usize) -> io::Result<(&[u8], bool)> {
        if let Some(missing) = length.checked_sub(self.ahead.len()).filter(|_| !self.ended) {
            self.ahead.reserve(missing);
            self.ended = (&mut self.source).take(missing as u64).read_to_end(&mut self.ahead)? < missing;
        }
        Ok((&self.ahead, self.ended))
    }

    /// Drops bytes that were peeked at.
    pub fn skip(&mut self, length: usize) {
        self.ahead.drain(..length);
    }

    /// Calls `scan` on each chunk from any thread, and `consume` on each result in the order of the
    /// input, up to the first error.
    pub fn for_each<T: Default>(
        self,
        scan: impl Fn(&[u8], &mut T) + Sync,
        consume: impl FnMut(&[u8], &T) -> Result<()> + Send,
    ) -> Result<()> {
        let reading = Mutex::new((self, 0));
        let turn = Mutex::new(Turn { number: 0, consume, outcome: Ok(()) });
        let turn_passed = Condvar::new();

        // Takes one chunk all the way, and says whether to go on.
        let step = |(buffer, scanned): &mut (Vec<u8>, T)| -> bool {
            let (length, number) = {
                let (chunks, handed_out) = &mut *lock(&reading);
                let size =
                    chunks.size.min(if *handed_out < SMALL_CHUNKS { SMALL_CHUNK_SIZE } else { CHUNK_SIZE });
                buffer.resize(size, 0);
                *handed_out += 1;
                (chunks.next(buffer), *handed_out - 1)
            };
            let chunk = &buffer[..*length.as_ref().unwrap_or(&0)];
            scan(chunk, scanned);
            let waiting = turn_passed.wait_while(lock(&turn), |turn| turn.number != number);
            let turn = &mut *waiting.expect("no thread panics");
            if turn.outcome.is_ok() && !matches!(length, Ok(0)) {
                turn.outcome = length.map_err(Into::into).and_then(|_| (turn.consume)(chunk, scanned));
            }
            turn.number += 1;
            turn_passed.notify_all();
            turn.outcome.is_ok() && !chunk.is_empty()
        };
        let work = |mut buffers: (Vec<u8>, T)| while step(&mut buffers) {};

        let mut buffers = Default::default();
        if (0..SMALL_CHUNKS).all(|_| step(&mut buffers)) {
            thread::scope(|scope| {
                for _ in 1..thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS) {
                    // A thread that cannot start leaves its share to the others.
                    let _ = thread::Builder::new().spawn_scoped(scope, || work(Default::default()));
                }
                work(buffers);
            });
        }
        turn.into_inner().expect("no thread panics").outcome
    }

    /// Puts the next chunk at the front of `buffer`. Its length is 0 at the end of the input.
    fn next(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = self.ahead.as_slice().read(buffer)?;
        while filled < buffer.len() && !self.ended {
            match self.source.read(&mut buffer[filled..]) {
                Ok(0) => self.ended = true,
                Ok(length) => filled += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        let cut = if filled == buffer.len() { (self.cut)(buffer) } else { None };
        let length = cut.filter(|&length| length > 0).unwrap_or(filled);
        self.ahead.splice(..filled.min(self.ahead.len()), buffer[length..filled].iter().copied());
        Ok(length)
    }
}

struct Turn<F> {
    number: usize,
    consume: F,
    outcome: Result<()>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics")
}
