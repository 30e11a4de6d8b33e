use std::ffi::OsString;
use std::io::{self, Cursor, Write};
use std::path::Path;

use anyhow::Result;
use most_visited::most_visited;

use super::{naming, note};
use crate::args::Solve;
use crate::input::problem;
use crate::input::source::{self, Source};

pub fn run(args: &Solve) -> Result<()> {
    let path = file_named_by(&args.problem);
    let problem = naming(path, open(&args.problem, path).and_then(problem::read))?;
    problem.note.iter().for_each(|text| note(text));
    let answer = most_visited(problem.n, &problem.sprints)?;
    Ok(writeln!(io::stdout(), "{answer}")?)
}

/// A lone argument is a file if there is one, or if it could be nothing else.
fn file_named_by(arguments: &[OsString]) -> Option<&Path> {
    let [only] = arguments else { return None };
    let text = only.to_string_lossy();
    let is_problem =
        text.contains(|c: char| c.is_whitespace() || ",[(=".contains(c)) && text.contains(char::is_numeric);
    let is_problem = is_problem || text.chars().all(|c| c.is_ascii_digit());
    (only != "-" && (Path::new(only).exists() || !is_problem)).then_some(Path::new(only))
}

fn open(arguments: &[OsString], path: Option<&Path>) -> Result<Source> {
    if path.is_some() || arguments.is_empty() || arguments == ["-"] {
        return source::open(path);
    }
    let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    Ok(Box::new(Cursor::new(words.join(" "))))
}
