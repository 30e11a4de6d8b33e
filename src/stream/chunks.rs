//! A stream that can be looked ahead in, and cut into chunks.

use std::io::{self, Read};
use std::ops::ControlFlow;

use anyhow::Result;

use super::Stream;
use crate::parallel::in_turns;

/// A chunk and what is scanned from it fit the second-level cache.
const CHUNK_SIZE: usize = 1 << 18;
/// The first MiB is read on one thread, in small chunks: short input is over before a second thread
/// or fresh memory would pay.
const SMALL_CHUNKS: usize = 64;
const SMALL_CHUNK_SIZE: usize = 1 << 14;

pub struct Chunks {
    stream: Stream,
    pub size: usize,
    /// Read, but from `used` on not yet handed out.
    ahead: Vec<u8>,
    used: usize,
    ended: bool,
}

impl Chunks {
    pub fn new(stream: Stream) -> Self {
        Self { stream, size: CHUNK_SIZE, ahead: Vec::new(), used: 0, ended: false }
    }

    /// At least the next `length` bytes, and whether the input ends within them.
    pub fn peek(&mut self, length: usize) -> io::Result<(&[u8], bool)> {
        if let Some(missing) = (self.used + length).checked_sub(self.ahead.len()).filter(|_| !self.ended) {
            self.ahead.reserve(missing);
            self.ended = (&mut self.stream).take(missing as u64).read_to_end(&mut self.ahead)? < missing;
        }
        Ok((&self.ahead[self.used..], self.ended))
    }

    /// Drops bytes that were peeked at.
    pub fn skip(&mut self, length: usize) {
        self.used += length;
    }

    /// Makes `chunk` the next `length` bytes. Says whether there were so many.
    pub fn take(&mut self, chunk: &mut Vec<u8>, length: usize) -> io::Result<bool> {
        chunk.resize(length, 0);
        let mut filled = (&self.ahead[self.used..]).read(chunk)?;
        self.used += filled;
        if self.used == self.ahead.len() {
            (self.ahead, self.used) = (Vec::new(), 0);
        }
        while filled < length && !self.ended {
            match self.stream.read(&mut chunk[filled..]) {
                Ok(0) => self.ended = true,
                Ok(more) => filled += more,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        chunk.truncate(filled);
        Ok(filled == length)
    }

    /// Cuts the latest chunk to `length`. The rest is handed out again.
    pub fn put_back(&mut self, chunk: &mut Vec<u8>, length: usize) {
        self.ahead.splice(..std::mem::take(&mut self.used), chunk.drain(length..));
    }

    /// Calls `scan` on each chunk from any thread, and `consume` on each result in the order of the
    /// input, up to the first error. A chunk in which `cut` finds no place is passed on whole.
    pub fn for_each<T: Default>(
        mut self,
        cut: fn(&[u8]) -> Option<usize>,
        scan: impl Fn(&[u8], &mut T) + Sync,
        mut consume: impl FnMut(&[u8], &T) -> Result<()> + Send,
    ) -> Result<()> {
        let mut sizes = std::iter::repeat_n(SMALL_CHUNK_SIZE.min(self.size), SMALL_CHUNKS);
        let fetch = |(chunk, _): &mut (Vec<u8>, T)| {
            if self.take(chunk, sizes.next().unwrap_or(self.size))?
                && let Some(length @ 1..) = cut(chunk)
            {
                self.put_back(chunk, length);
            }
            Ok((!chunk.is_empty()).then_some(()))
        };
        let prepare = |(), (chunk, scanned): &mut (Vec<u8>, T)| {
            scan(chunk, scanned);
            Ok(())
        };
        let take_turn =
            |(chunk, scanned): &mut (Vec<u8>, T)| consume(chunk, scanned).map(ControlFlow::Continue);
        in_turns(SMALL_CHUNKS, fetch, prepare, take_turn, |_, _| ())
    }
}
