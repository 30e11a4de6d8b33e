use std::ffi::OsString;
use std::io::{self, Cursor, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::most_visited;
use anyhow::Result;

use super::{note, stdout_width};
use crate::cli::args::practice::Solve;
use crate::cli::file;
use crate::practice::explain::{explain, statement};
use crate::practice::problem::{self, Problem, Wanted};
use crate::stream::{Input, Stream};
use crate::table::count::Counts;
use crate::table::pictures::Picture;
use crate::table::read::naming;
use crate::text::prose::paragraph;

pub fn run(args: &Solve) -> Result<ExitCode> {
    let svg = args.pictures.svg.as_deref();
    svg.map_or(Ok(()), |svg| file::ensure_apart(svg, file_named_by(&args.problem)))?;
    let (mut texts, mut is_contradicted) = (Vec::new(), false);
    for problem in read(&args.problem, if args.all { Wanted::All } else { Wanted::One })? {
        let answer = most_visited(problem.n, &problem.sprints)?;
        for (stated, place) in problem.stated.iter().filter(|(stated, _)| *stated != i64::from(answer)) {
            note(&format!(
                "{place}: the text gives the answer {stated}, but it is {answer}; --explain shows why"
            ));
            is_contradicted = true;
        }
        texts.push(present(&problem, answer, args)?);
    }
    let gap = if args.explain || args.pictures.chart { "\n" } else { "" };
    io::stdout().write_all(texts.join(gap).as_bytes())?;
    Ok(if args.all && is_contradicted { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

/// The problems in the arguments, in the file that they name, or on stdin.
pub fn read(arguments: &[OsString], wanted: Wanted) -> Result<Vec<Problem>> {
    let path = file_named_by(arguments);
    let page =
        naming(path.map(Path::display), open(arguments, path).and_then(|text| problem::read(text, wanted)))?;
    page.notes.iter().for_each(|text| note(text));
    Ok(page.problems)
}

fn present(Problem { n, sprints, .. }: &Problem, answer: u32, args: &Solve) -> Result<String> {
    let (svg, with_chart) = (args.pictures.svg.as_deref(), args.pictures.chart);
    let mut text = format!("{answer}\n");
    if args.explain || with_chart || svg.is_some() {
        let counts = Counts::of_track(sprints)?;
        let (title, label) = (args.pictures.title.as_deref(), args.pictures.label.as_deref());
        let picture = Picture { title, label, ..Picture::of(&counts) };
        svg.map_or(Ok(()), |svg| file::write(svg, &picture.svg()))?;
        if args.explain {
            let heading =
                if args.all { paragraph(&statement(*n, sprints), stdout_width()) } else { String::new() };
            text = heading + &explain(*n, sprints, &picture, with_chart, stdout_width());
        } else if with_chart {
            text = format!("{text}\n{}", picture.chart(stdout_width()));
        }
    }
    Ok(text)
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

fn open(arguments: &[OsString], path: Option<&Path>) -> Result<Stream> {
    if path.is_some() || arguments.is_empty() || arguments == ["-"] {
        return Input::new(path).text();
    }
    let words: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    Ok(Box::new(Cursor::new(words.join(" "))))
}
