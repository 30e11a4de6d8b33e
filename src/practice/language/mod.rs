//! Turns a solution's source file into something to run. Each language has a file of its own.
//!
//! `outline`, `function` and `parameters` find the function to judge, without a full parser.
//!
//! That function is called by a *driver*, a small program from `drivers/`. For each line on its
//! stdin, a driver reads a case from the file `input` and calls the function. It writes the result
//! to the file `answer`, as one line in the language's own notation.

mod build_directory;
mod cpp;
mod function;
mod java;
mod javascript;
mod messages;
mod outline;
mod parameters;
mod python;
mod rust;
mod search_path;
mod starter;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use regex_lite::Regex;

use crate::stream;
use crate::text::decode;
use build_directory::BuildDirectory;
pub use function::Function;
pub use messages::{CompileError, MessageFilter};
use outline::Outline;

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
    /// Returns the language of a source file, or `None` if the path should be run as a command.
    pub fn of_file(path: &Path) -> Option<Self> {
        let language = match path.extension()?.to_str()? {
            "py" => Self::Python,
            "js" => Self::Javascript,
            "java" => Self::Java,
            "cpp" | "cc" => Self::Cpp,
            "rs" => Self::Rust,
            _ => return None,
        };
        if search_path::is_command(path) { None } else { Some(language) }
    }
}

pub struct SourceFile {
    /// The path as the user gave it, for messages.
    name: String,
    absolute_path: PathBuf,
    /// Every line of this ends in LF.
    text: String,
    outline: Outline,
}

/// What building a source file gives: the command to run, and a filter for its stderr.
pub struct Executable {
    pub command: Command,
    pub message_filter: MessageFilter,
}

impl SourceFile {
    pub fn read(path: &Path, language: Language) -> Result<Self> {
        let name = path.display().to_string();
        let text = read_text(path).with_context(|| format!("cannot read {name}"))?;
        let outline = Outline::of(&text, language);
        Ok(Self { name, absolute_path: path::absolute(path)?, text, outline })
    }

    /// Finds the function of this name or, without a name, one of the published names.
    pub fn function(&self, name: Option<&str>) -> Option<Function> {
        Function::find(&self.outline, name)
    }

    /// Builds a driver for the function or, without a function, the file as a program.
    pub fn build(&self, function: Option<&Function>, folder: &Path) -> Result<Executable> {
        let directory = BuildDirectory { source: self, path: folder };
        match self.outline.language {
            Language::Python => python::build(&directory, function),
            Language::Javascript => javascript::build(&directory, function),
            Language::Java => java::build(&directory, function),
            Language::Cpp => cpp::build(&directory, function),
            Language::Rust => rust::build(&directory, function),
        }
    }
}

fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    stream::text(Box::new(File::open(path)?))?.read_to_end(&mut bytes)?;
    Ok(decode(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("our own patterns are valid")
}
