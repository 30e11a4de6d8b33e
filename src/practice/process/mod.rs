//! Runs other programs, in bounded time and memory, and leaves nothing of them behind.

mod pipe;
pub mod signals;
mod tree;

use std::io::{self, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use pipe::PipeEnd;
use tree::ProcessTree;

const POLL: Duration = Duration::from_millis(1);

/// A running program, which is ended when this is dropped.
pub struct Process {
    tree: ProcessTree,
    stdout: PipeEnd,
    stderr: PipeEnd,
}

/// Why a wait is over.
pub enum Waited {
    Exited(ExitStatus),
    Ready,
    TimedOut,
}

/// The end of what a program wrote to each stream.
#[derive(Clone)]
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let mut tree = ProcessTree::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let stdout = PipeEnd::of(tree.head.stdout.take().expect("it is piped"))?;
        let stderr = PipeEnd::of(tree.head.stderr.take().expect("it is piped"))?;
        Ok(Self { tree, stdout, stderr })
    }

    /// Sends an empty line, if stdin is a pipe. A program that has gone shows in the next wait.
    pub fn prompt(&mut self) {
        let _ = self.tree.head.stdin.as_mut().map(|stdin| stdin.write_all(b"\n"));
    }

    pub fn close_stdin(&mut self) {
        self.tree.head.stdin = None;
    }

    pub fn wait(&mut self, limit: Duration, is_ready: impl Fn() -> bool) -> Result<Waited> {
        let began = Instant::now();
        loop {
            signals::check()?;
            if let Some(status) = self.tree.head.try_wait()? {
                return Ok(Waited::Exited(status));
            } else if is_ready() {
                return Ok(Waited::Ready);
            } else if began.elapsed() > limit {
                return Ok(Waited::TimedOut);
            }
            thread::sleep(POLL);
        }
    }

    pub fn end(self) -> Printed {
        drop(self.tree);
        Printed { stdout: self.stdout.text(), stderr: self.stderr.text() }
    }
}
