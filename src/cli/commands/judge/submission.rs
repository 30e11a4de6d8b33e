//! Tells what the user has handed in: a source file, and which function in it, or a command.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::cli::args::practice::Judge;
use crate::cli::commands::note;
use crate::practice::language::search_path::{find_program, is_executable, is_script};
use crate::practice::language::{Function, Language, SourceFile, Target};
use crate::text::prose::cut_short;
use crate::text::quoted;

const MAX_FUNCTIONS_LISTED: usize = 8;
const WHAT_A_PROGRAM_DOES: &str =
    "reads n, the number of sprints and the sprints from stdin, and prints the answer";
/// The endings of languages whose functions we cannot call, and how to judge a program in each.
const OTHER_LANGUAGES: [(&str, &str); 8] = [
    ("c", "cc -O2 -o mine FILE && most-visited judge -- ./mine"),
    ("cs", "mcs -out:mine.exe FILE && most-visited judge -- mono mine.exe"),
    ("go", "go build -o mine FILE && most-visited judge -- ./mine"),
    ("kt", "kotlinc FILE -include-runtime -d mine.jar && most-visited judge -- java -jar mine.jar"),
    ("php", "most-visited judge -- php FILE"),
    ("rb", "most-visited judge -- ruby FILE"),
    ("swift", "swiftc -O -o mine FILE && most-visited judge -- ./mine"),
    ("ts", "most-visited judge -- npx tsx FILE"),
];

pub enum Submission {
    /// Without a function, the file is built and run as a program.
    File {
        source: Box<SourceFile>,
        function: Option<Function>,
    },
    Command {
        program: PathBuf,
    },
}

/// The flags after a source file are ours, so `args` may be parsed again from the `words`.
pub fn identify(args: &mut Judge, words: &[OsString]) -> Result<Submission> {
    let path = PathBuf::from(&args.solution[0]);
    let Some(language) = Language::of_file(&path) else {
        return command(path);
    };
    let can_start = if path.exists() { is_executable(&path) } else { find_program(&path).is_some() };
    if can_start && (!path.exists() || args.is_after_dashes(words) || args.has_own_arguments()) {
        return command(path);
    }

    let args_for_file = args.with_flags_after_file(words)?;
    let source = SourceFile::read(&path, language)?;
    let target = source.target(args_for_file.function.as_deref());
    // A script may need the interpreter that it names.
    if can_start && is_script(&path) && matches!(target, Target::Program) {
        return command(path);
    }
    *args = args_for_file;
    Ok(Submission::File { function: function_to_call(target, &path, args)?, source: Box::new(source) })
}

fn command(path: PathBuf) -> Result<Submission> {
    let is_bare_name = path.components().count() == 1;
    if !path.is_file() || (is_bare_name && find_program(&path).is_some()) {
        return Ok(Submission::Command { program: path });
    }

    let other_language = OTHER_LANGUAGES.iter().find(|(ending, _)| path.extension() == Some(ending.as_ref()));
    if !is_executable(&path) || (other_language.is_some() && !is_script(&path)) {
        let name = path.display().to_string();
        let recipe = other_language.map_or("most-visited judge -- INTERPRETER FILE", |&(_, recipe)| recipe);
        bail!(
            "{name} is not a .py, .js, .java, .cpp or .rs file, so no function in it can be called. Make it a \
             program that {WHAT_A_PROGRAM_DOES}. Then run: {}",
            recipe.replace("FILE", &name)
        );
    }
    // A bare name would be sought only on the `PATH`.
    Ok(Submission::Command { program: Path::new(".").join(path) })
}

fn function_to_call(target: Target, path: &Path, args: &Judge) -> Result<Option<Function>> {
    let path = path.display();
    let lacks = format!("{path} defines no mostVisited(n, sprints) or getMostVisited(n, sprints)");
    match target {
        Target::Named(function) => Ok(Some(function)),
        Target::OnlyFit(function) => {
            note(&format!("{lacks}, so {function} is called; --function NAME calls another"));
            Ok(Some(function))
        }
        Target::Program => {
            note(&format!(
                "{lacks}, so it is run as a program; --function NAME calls a function of another name"
            ));
            Ok(None)
        }
        Target::SeveralFit(functions) => {
            bail!(
                "{lacks}, and several functions fit: {}; choose one with --function NAME",
                listed(&functions)
            )
        }
        Target::NoneFits(functions) => {
            let found = if functions.is_empty() { "no function".into() } else { listed(&functions) };
            if let Some(name) = &args.function {
                let name = quoted(name);
                bail!(
                    "{path} defines no function {name} that takes n and the sprints; it has \
                     {found}; check --function"
                );
            }
            bail!(
                "{lacks}, and does not read stdin. It has {found}. Name a function that takes n and \
                 the sprints with --function NAME, or make it a program that {WHAT_A_PROGRAM_DOES}"
            )
        }
    }
}

fn listed(functions: &[Function]) -> String {
    cut_short(functions.iter(), Function::to_string, MAX_FUNCTIONS_LISTED, "more function")
}
