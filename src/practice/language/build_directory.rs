//! The temporary directory in which a source file is built, and the running of compilers there.

use std::fs;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::search_path::find_program;
use super::{CompileError, MessageFilter, SourceFile, regex};
use crate::practice::process::{Process, Waited};

const BUILD_TIME_LIMIT: Duration = Duration::from_secs(120);

pub struct BuildDirectory<'a> {
    pub source: &'a SourceFile,
    pub path: &'a Path,
}

impl BuildDirectory<'_> {
    pub fn write(&self, file_name: &str, text: &str) -> Result<()> {
        fs::write(self.path.join(file_name), text).context("cannot write a temporary file")
    }

    /// Returns a command for the first of these programs that is installed.
    pub fn tool(&self, names: &[&str]) -> Result<Command> {
        for name in names {
            if let Some(program) = find_program(Path::new(name)) {
                return Ok(self.command(&path::absolute(program)?));
            }
        }
        bail!("{} needs {}, which is not on the PATH; install it", self.source.name, names[0]);
    }

    /// Returns a command for the program `solution`, which a compiler has made here.
    pub fn compiled_program(&self) -> Command {
        self.command(&self.path.join("solution"))
    }

    /// The command runs in this directory and keeps its temporary files here, so they are removed with it.
    fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path).env("TMPDIR", self.path);
        command
    }

    /// `name_in_build` is what the tools will call the user's file. `noise` matches the lines to drop.
    pub fn message_filter(&self, name_in_build: impl AsRef<Path>, noise: &str) -> MessageFilter {
        MessageFilter {
            directory: self.path.join("").display().to_string(),
            name_in_build: name_in_build.as_ref().display().to_string(),
            name_for_user: self.source.name.clone(),
            noise: regex(noise),
        }
    }
}

/// Runs a compiler, and fails with a `CompileError` if it refuses the file.
pub fn compile(compiler: &mut Command, filter: &MessageFilter) -> Result<()> {
    match try_compile(compiler, filter)? {
        Some(error) => Err(error.into()),
        None => Ok(()),
    }
}

/// Runs a compiler, and returns its complaint if it has one. This fails only if the compiler cannot run.
pub fn try_compile(compiler: &mut Command, filter: &MessageFilter) -> Result<Option<CompileError>> {
    let name = compiler.get_program().display().to_string();
    compiler.stdin(Stdio::null());
    let mut process = Process::start(compiler).with_context(|| format!("cannot start {name}"))?;
    let Waited::Exited(status) = process.wait(BUILD_TIME_LIMIT, || false)? else {
        bail!("{name} did not finish within {BUILD_TIME_LIMIT:?}");
    };
    let printed = process.finish();
    if status.success() {
        return Ok(None);
    }
    Ok(Some(CompileError { message: filter.apply(&(printed.stdout + &printed.stderr)) }))
}
