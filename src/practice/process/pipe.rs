//! Keeps the end of what comes through a pipe.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use crate::text::decode;

const KEPT: usize = 1 << 16;
/// How long a pipe may stay open after the program has ended.
const LINGER: Duration = Duration::from_millis(500);

pub struct PipeEnd {
    kept: Arc<Mutex<Vec<u8>>>,
    closed: mpsc::Receiver<()>,
}

impl PipeEnd {
    pub fn of(mut pipe: impl Read + Send + 'static) -> io::Result<Self> {
        let (open, closed) = mpsc::channel();
        let kept = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&kept);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; KEPT];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let mut kept = shared.lock().expect("no thread panics");
                kept.extend(&buffer[..length]);
                // Blank lines must not push the answer out.
                let filled = kept.trim_ascii_end().len();
                if kept.len() > filled + KEPT {
                    kept.splice(filled.., *b"\n");
                }
                kept.drain(..filled.saturating_sub(KEPT));
            }
            drop(open);
        })?;
        Ok(Self { kept, closed })
    }

    pub fn text(self) -> String {
        let _ = self.closed.recv_timeout(LINGER);
        decode(&self.kept.lock().expect("no thread panics")).into()
    }
}
