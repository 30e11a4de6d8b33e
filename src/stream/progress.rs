//! A progress bar for input that turns out to be slow.

use std::io::{self, Read};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
/// Less than this is someone typing, whom a bar would only disturb.
const TYPED: u64 = 1 << 16;

/// Draws only on a terminal, and clears its line when dropped.
pub struct Progress<R> {
    reader: R,
    size: Option<u64>,
    done: u64,
    began: Instant,
    bar: Option<ProgressBar>,
}

impl<R> Progress<R> {
    pub fn new(reader: R, size: Option<u64>) -> Self {
        Self { reader, size, done: 0, began: Instant::now(), bar: None }
    }
}

impl<R: Read> Read for Progress<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.done += length as u64;
        if self.done > TYPED && self.began.elapsed() > PATIENCE {
            self.bar.get_or_insert_with(|| bar(self.size, self.done)).set_position(self.done);
        }
        Ok(length)
    }
}

fn bar(size: Option<u64>, done: u64) -> ProgressBar {
    let template = match size {
        Some(_) => "reading {wide_bar} {bytes} of {total_bytes}",
        None => "reading {spinner} {bytes}",
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(size.unwrap_or(0))
        .with_style(style)
        .with_position(done)
        .with_finish(ProgressFinish::AndClear)
}
