//! Turns a solution's source file into something to run. One file a language.
//!
//! A function is called by a *driver*, from `drivers/`. For each line on its stdin, a driver reads a
//! case from the file `input`, and writes the value returned to the file `answer`, as one line in
//! the language's own notation.

mod cpp;
mod function;
mod java;
mod javascript;
mod outline;
mod parameters;
mod python;
mod rust;
mod starter;
#[cfg(test)]
mod tests;
mod workshop;

use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use regex_lite::Regex;

use crate::stream::Input;
use crate::text::decode;
pub use function::Function;
use outline::Outline;
use workshop::Workshop;
pub use workshop::{CompileError, Launch, Wording};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Language {
    #[value(alias = "py")]
    Python,
    #[value(alias = "js")]
    Javascript,
    Java,
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "rs")]
    Rust,
}

impl Language {
    /// `None` unless the word names a source file, rather than a command.
    pub fn of(word: &Path) -> Option<Self> {
        let language = match word.extension()?.to_str()? {
            "py" => Self::Python,
            "js" => Self::Javascript,
            "java" => Self::Java,
            "cpp" | "cc" => Self::Cpp,
            "rs" => Self::Rust,
            _ => return None,
        };
        let is_command = if word.exists() { is_executable(word) } else { on_path(word).is_some() };
        (!is_command).then_some(language)
    }
}

pub struct SourceFile {
    /// As the user gave it.
    name: String,
    path: PathBuf,
    text: String,
    outline: Outline,
}

impl SourceFile {
    pub fn read(path: &Path, language: Language) -> Result<Self> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        Input::new(Some(path))
            .text()
            .and_then(|mut file| Ok(file.read_to_end(&mut bytes)?))
            .with_context(|| format!("cannot read {name}"))?;
        let text = decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        Ok(Self { name, path: path::absolute(path)?, outline: Outline::of(&text, language), text })
    }

    /// The function of this name, or else of one of the published names.
    pub fn function(&self, name: Option<&str>) -> Option<Function> {
        Function::find(&self.outline, name)
    }

    /// Builds in `folder` a driver for the function or, without one, the program itself.
    pub fn build(&self, function: Option<&Function>, folder: &Path) -> Result<Launch> {
        let build = match self.outline.language {
            Language::Python => python::build,
            Language::Javascript => javascript::build,
            Language::Java => java::build,
            Language::Cpp => cpp::build,
            Language::Rust => rust::build,
        };
        build(&Workshop { file: self, folder }, function)
    }
}

fn on_path(program: &Path) -> Option<PathBuf> {
    let name = [program.as_os_str(), env::consts::EXE_SUFFIX.as_ref()].join("".as_ref());
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&name)).find(|path| is_executable(path))
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    let may_run = |file: &fs::Metadata| std::os::unix::fs::MetadataExt::mode(file) & 0o111 != 0;
    #[cfg(not(unix))]
    let may_run = |_| path.extension().is_some_and(|ending| ending == env::consts::EXE_EXTENSION);
    fs::metadata(path).is_ok_and(|file| file.is_file() && may_run(&file))
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is ours, and valid")
}
