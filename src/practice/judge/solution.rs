//! Runs a solution on a case: a program in a process for each, a function in one for many.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{Case, Outcome, Trial};
use crate::practice::language::{Function, Launch, SourceFile, Wording};
use crate::practice::process::{Process, Waited, signals};
use crate::text::{decode, is_blank, quoted};

/// How much of the answer file is read.
const KEPT: u64 = 1 << 16;
/// An answer file this long is wrong whatever follows, so the program is stopped.
const FLOOD: u64 = 16 << 20;

pub struct Solution {
    command: Command,
    /// Missing for a command, whose words are shown as they are.
    wording: Option<Wording>,
    is_function: bool,
    pub time_limit: Duration,
    /// The driver that is waiting for its next case. It is dropped before its folder.
    shared: Option<Process>,
    folder: TempDir,
}

impl Solution {
    pub fn of_command(words: &[OsString], time_limit: Duration) -> Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        Ok(Self { command, wording: None, is_function: false, time_limit, shared: None, folder: folder()? })
    }

    /// Fails with a `CompileError` if the file is at fault.
    pub fn of_file(file: &SourceFile, function: Option<&Function>, time_limit: Duration) -> Result<Self> {
        let folder = folder()?;
        let Launch { command, wording } = file.build(function, folder.path())?;
        Ok(Self {
            command,
            wording: Some(wording),
            is_function: function.is_some(),
            time_limit,
            shared: None,
            folder,
        })
    }

    pub fn is_function(&self) -> bool {
        self.is_function
    }

    /// Runs the case in a fresh process, and keeps what it prints.
    pub fn run_alone(&mut self, case: Case) -> Result<Trial> {
        self.set(&case)?;
        let (began, mut process) = (Instant::now(), self.start()?);
        process.prompt();
        process.close_stdin();
        let waited = process.wait(self.time_limit, || self.answer_length() > FLOOD)?;
        self.conclude(case, process, waited, began.elapsed())
    }

    /// Calls a function in the process of the earlier calls, which spares the start of a new one.
    pub fn run_shared(&mut self, case: Case) -> Result<Trial> {
        if !self.is_function {
            return self.run_alone(case);
        }
        self.set(&case)?;
        let (began, is_first_call) = (Instant::now(), self.shared.is_none());
        let mut driver = self.shared.take().map_or_else(|| self.start(), Ok)?;
        driver.prompt();
        let is_answered = || fs::read(self.answer_path()).is_ok_and(|answer| answer.ends_with(b"\n"));
        let waited = driver.wait(self.time_limit, is_answered)?;
        let time = began.elapsed();
        match waited {
            Waited::Ready => self.shared = Some(driver),
            _ if is_first_call => return self.conclude(case, driver, waited, time),
            _ => {}
        }
        Ok(Trial::new(case, self.outcome(waited, "")?, None, time))
    }

    /// The next shared call is the first of its process.
    pub fn forget(&mut self) {
        self.shared = None;
    }

    /// Ends a process that ran only this case.
    fn conclude(&self, case: Case, process: Process, waited: Waited, time: Duration) -> Result<Trial> {
        let mut printed = process.end();
        if let Some(wording) = &self.wording {
            printed.stderr = wording.apply(&printed.stderr);
        }
        Ok(Trial::new(case, self.outcome(waited, &printed.stdout)?, Some(printed), time))
    }

    /// A file, unlike a pipe, does not mind a program that never reads.
    fn set(&self, case: &Case) -> Result<()> {
        fs::write(self.input_path(), case.input())
            .and_then(|()| fs::write(self.answer_path(), ""))
            .context("cannot write a temporary file")
    }

    fn start(&mut self) -> Result<Process> {
        let (input, answer) = (self.input_path(), self.answer_path());
        if self.is_function {
            self.command.stdin(Stdio::piped());
        } else {
            self.command.stdin(File::open(input)?).env("OUTPUT_PATH", answer);
        }
        Process::start(&mut self.command).with_context(|| {
            format!(
                "cannot start {} (give a .py, .js, .java, .cpp or .rs file that is not marked executable, \
                 or a command as separate words, like `-- ruby mine.rb` or `-- ./a.out`)",
                quoted(&self.command.get_program().to_string_lossy())
            )
        })
    }

    fn outcome(&self, waited: Waited, stdout: &str) -> Result<Outcome> {
        match waited {
            Waited::TimedOut => return Ok(Outcome::TimedOut),
            Waited::Exited(status) if !status.success() => return Ok(Outcome::Crashed(status)),
            _ => {}
        }
        let mut written = Vec::new();
        if self.answer_path().is_file() {
            File::open(self.answer_path())?.take(KEPT).read_to_end(&mut written)?;
        }
        let filled =
            |text: &str| Some(text.trim_matches(is_blank).to_owned()).filter(|text| !text.is_empty());
        let last_line = || stdout.rsplit(['\n', '\r']).find_map(filled).filter(|_| !self.is_function);
        Ok(Outcome::Answered(filled(&decode(&written)).or_else(last_line)))
    }

    fn answer_length(&self) -> u64 {
        fs::metadata(self.answer_path()).map_or(0, |file| file.len())
    }

    fn input_path(&self) -> PathBuf {
        self.folder.path().join("input")
    }

    fn answer_path(&self) -> PathBuf {
        self.folder.path().join("answer")
    }
}

/// From here on there is something to clean up.
fn folder() -> Result<TempDir> {
    signals::catch()?;
    TempDir::new().context("cannot make a temporary folder")
}
