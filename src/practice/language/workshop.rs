//! The temporary folder in which a source file is built, and what comes out of it.

use std::ffi::OsStr;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fmt, fs};

use anyhow::{Context, Result, bail};
use regex_lite::Regex;

use super::{SourceFile, on_path, regex};
use crate::practice::process::{Process, Waited};

const BUILD_LIMIT: Duration = Duration::from_secs(120);

/// The compiler's words about a file that it refused.
#[derive(Debug)]
pub struct CompileError(pub String);

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

pub struct Workshop<'a> {
    pub file: &'a SourceFile,
    pub folder: &'a Path,
}

/// A command, and how to put what it says in the user's terms.
pub struct Launch {
    pub command: Command,
    pub wording: Wording,
}

#[derive(Clone)]
pub struct Wording {
    folder: String,
    /// What the tools call the user's file, and what the user does.
    alias: String,
    name: String,
    /// Lines that are dropped unless they name that file.
    noise: Regex,
}

impl Workshop<'_> {
    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        fs::write(self.folder.join(name), text).context("cannot write a temporary file")
    }

    /// The first of these programs that is installed.
    pub fn tool(&self, names: &[&str]) -> Result<Command> {
        let Some(program) = names.iter().find_map(|name| on_path(name.as_ref())) else {
            bail!("{} needs {}, which is not on the PATH; install it", self.file.name, names[0]);
        };
        Ok(self.command(path::absolute(program)?))
    }

    /// The program `solution`, once a compiler has made it.
    pub fn built(&self) -> Command {
        self.command(self.folder.join("solution"))
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder).env("TMPDIR", self.folder);
        command
    }

    pub fn wording(&self, alias: impl AsRef<Path>, noise: &str) -> Wording {
        Wording {
            folder: self.folder.join("").display().to_string(),
            alias: alias.as_ref().display().to_string(),
            name: self.file.name.clone(),
            noise: regex(noise),
        }
    }
}

impl Wording {
    /// Runs a compiler. The inner error is the file's fault, and the outer one is not.
    pub fn compile(&self, command: &mut Command) -> Result<Result<(), CompileError>> {
        let tool = command.get_program().display().to_string();
        let mut compiler =
            Process::start(command.stdin(Stdio::null())).with_context(|| format!("cannot start {tool}"))?;
        let Waited::Exited(status) = compiler.wait(BUILD_LIMIT, || false)? else {
            bail!("{tool} did not finish within {BUILD_LIMIT:?}");
        };
        let printed = compiler.end();
        Ok(if status.success() {
            Ok(())
        } else {
            Err(CompileError(self.apply(&(printed.stdout + &printed.stderr))))
        })
    }

    pub fn apply(&self, message: &str) -> String {
        let lines = message.lines().filter(|line| line.contains(&self.alias) || !self.noise.is_match(line));
        lines.map(|line| line.replace(&self.folder, "").replace(&self.alias, &self.name) + "\n").collect()
    }
}

impl std::error::Error for CompileError {}

impl CompileError {
    /// For a file that compiles alone, but not with its driver.
    pub fn in_call(self, function: &str) -> Self {
        Self(format!("{function} cannot be called with an integer and a list of integers:\n{}", self.0))
    }
}
