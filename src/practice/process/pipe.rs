//! Reads a pipe on a thread of its own, and keeps the last part of what comes through.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use crate::parallel::lock;
use crate::text::decode;

const KEPT_BYTES: usize = 1 << 16;
/// How long we wait for a pipe to close after the program has ended.
const CLOSE_TIMEOUT: Duration = Duration::from_millis(500);

pub struct PipeCapture {
    received: Arc<Mutex<Received>>,
    /// Nothing is sent on this channel. It disconnects when the pipe closes.
    closed: mpsc::Receiver<()>,
}

#[derive(Default)]
struct Received {
    last_part: Vec<u8>,
    total_bytes: u64,
}

impl PipeCapture {
    pub fn start(mut pipe: impl Read + Send + 'static) -> io::Result<Self> {
        let (still_open, closed) = mpsc::channel();
        let received = Arc::new(Mutex::new(Received::default()));
        let shared = Arc::clone(&received);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; KEPT_BYTES];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let mut received = lock(&shared);
                received.total_bytes += length as u64;
                received.last_part.extend(&buffer[..length]);
                keep_last_part(&mut received.last_part);
            }
            drop(still_open);
        })?;
        Ok(Self { received, closed })
    }

    pub fn bytes_so_far(&self) -> u64 {
        lock(&self.received).total_bytes
    }

    pub fn finish(self) -> String {
        let _ = self.closed.recv_timeout(CLOSE_TIMEOUT);
        decode(&lock(&self.received).last_part).into()
    }
}

/// White space at the end is limited separately, so that blank lines cannot push the answer out.
fn keep_last_part(output: &mut Vec<u8>) {
    let text_length = output.trim_ascii_end().len();
    if output.len() - text_length > KEPT_BYTES {
        output.truncate(text_length);
        output.push(b'\n');
    }
    output.drain(..text_length.saturating_sub(KEPT_BYTES));
}
