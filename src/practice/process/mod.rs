//! Runs other programs. It limits how long we wait and how much of their output we keep, and it
//! leaves none of their processes behind.

mod pipe;
pub mod signals;
mod tree;

use std::io::{self, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use pipe::PipeCapture;
use tree::ProcessTree;

const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// A running program, which is killed when this is dropped.
pub struct Process {
    tree: ProcessTree,
    stdout: PipeCapture,
    stderr: PipeCapture,
}

/// Why a wait is over.
pub enum Waited {
    Exited(ExitStatus),
    /// The program is still running, and what the caller waited for has happened.
    ConditionMet,
    TimedOut {
        /// How much it printed in the second half of its time.
        late_bytes: u64,
    },
}

/// The last part of what a program wrote to each stream.
#[derive(Clone)]
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut tree = ProcessTree::start(command)?;
        let stdout = PipeCapture::start(tree.root.stdout.take().expect("stdout is piped"))?;
        let stderr = PipeCapture::start(tree.root.stderr.take().expect("stderr is piped"))?;
        Ok(Self { tree, stdout, stderr })
    }

    /// Does nothing unless stdin is a pipe.
    pub fn send_empty_line(&mut self) {
        if let Some(stdin) = &mut self.tree.root.stdin {
            // This fails if the program has exited, which the next wait will report.
            let _ = stdin.write_all(b"\n");
        }
    }

    pub fn close_stdin(&mut self) {
        self.tree.root.stdin = None;
    }

    /// Waits until the program exits, the condition holds, or the time is up.
    pub fn wait(&mut self, time_limit: Duration, condition: impl Fn() -> bool) -> Result<Waited> {
        let started = Instant::now();
        let mut early_bytes = self.bytes_printed();
        loop {
            signals::check()?;
            if let Some(status) = self.tree.root.try_wait()? {
                return Ok(Waited::Exited(status));
            }
            if condition() {
                return Ok(Waited::ConditionMet);
            }
            if started.elapsed() < time_limit / 2 {
                early_bytes = self.bytes_printed();
            } else if started.elapsed() > time_limit {
                return Ok(Waited::TimedOut { late_bytes: self.bytes_printed() - early_bytes });
            }
            thread::sleep(POLL_INTERVAL);
        }
    }

    fn bytes_printed(&self) -> u64 {
        self.stdout.bytes_so_far() + self.stderr.bytes_so_far()
    }

    /// Kills whatever is still running, and returns what was printed.
    pub fn finish(self) -> Printed {
        drop(self.tree);
        Printed { stdout: self.stdout.finish(), stderr: self.stderr.finish() }
    }
}
