use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};

use super::{note, solve, stdout_width};
use crate::cli::args::practice::{Judge, VerdictFormat};
use crate::cli::file;
use crate::practice::judge::{Case, Finding, Judgement, Plan, Rules, Solution, Test, judge, suite};
use crate::practice::language::{CompileError, Function, Language, SourceFile};
use crate::practice::problem::Wanted;
use crate::text::quoted;

pub fn run(args: Judge) -> Result<ExitCode> {
    let language = Language::of(args.solution[0].as_ref());
    let args = if language.is_some() { args.with_flags_after_file()? } else { args };
    if let Some(save) = &args.save {
        args.solution
            .iter()
            .chain(&args.case)
            .try_for_each(|word| file::ensure_apart(save, Some(Path::new(word))))?;
    }
    let file = language.map(|language| SourceFile::read(args.solution[0].as_ref(), language)).transpose()?;
    let function = function_in(file.as_ref(), &args)?;
    let is_marker = function.as_ref().is_some_and(|function| function.is_named(Rules::Marker.function()));
    let plan = plan(&args, args.rules.unwrap_or(if is_marker { Rules::Marker } else { Rules::Track }))?;

    let solution = match &file {
        Some(file) => Solution::of_file(file, function.as_ref(), args.time_limit),
        None => Solution::of_command(&args.solution, args.time_limit),
    };
    let finding = match solution {
        Ok(mut solution) => judge(&mut solution, &plan)?,
        Err(error) => Finding::NotBuilt(error.downcast::<CompileError>()?.0),
    };
    tell(&Judgement { rules: plan.rules, finding }, &args)
}

fn function_in(file: Option<&SourceFile>, args: &Judge) -> Result<Option<Function>> {
    let Some(file) = file else {
        ensure!(
            args.function.is_none(),
            "--function is for a source file, and this is a command; give the file alone"
        );
        if let Some(flag) = args.flag_in_command() {
            note(&format!(
                "{flag} is passed to your command; if it is meant for the judge, put it before the command"
            ));
        }
        return Ok(None);
    };
    let (function, path) = (file.function(args.function.as_deref()), args.solution[0].display());
    match (&function, &args.function) {
        (None, Some(name)) => bail!(
            "{path} defines no function {} that takes n and the sprints; check --function",
            quoted(name)
        ),
        (None, None) => note(&format!(
            "{path} defines no mostVisited(n, sprints) or getMostVisited(n, sprints), so it is run as a program; \
             --function NAME calls a function of another name"
        )),
        _ => {}
    }
    Ok(function)
}

fn plan(args: &Judge, rules: Rules) -> Result<Plan> {
    if let Some(text) = &args.case {
        let problem = solve::read(std::slice::from_ref(text), Wanted::One).context("--case")?.remove(0);
        let case = Case { n: problem.n, sprints: problem.sprints };
        ensure!(
            i32::try_from(case.n).is_ok(),
            "--case: n is {}, which no usual integer holds; make it smaller",
            case.n
        );
        if let Some(objection) = rules.objection(&case) {
            note(&format!("this case is outside the {} rules, in which {objection}", rules.name()));
        }
        return Ok(Plan { rules, tests: vec![Test::own(case)], shrinking: None });
    }
    let mut tests = suite(rules, args.seed);
    tests.retain(|test| !args.examples || test.is_example());
    Ok(Plan { rules, tests, shrinking: (!args.examples).then_some(args.seed) })
}

fn tell(judgement: &Judgement, args: &Judge) -> Result<ExitCode> {
    let text = match args.format {
        VerdictFormat::Text => judgement.text(stdout_width())?,
        VerdictFormat::Json => judgement.json(),
    };
    // The exit status is the verdict, also for a reader who has gone.
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
        _ => {}
    }
    if let (Some(save), Some(case)) = (&args.save, judgement.failing_case()) {
        file::write(save, &case.input())?;
    }
    Ok(if matches!(judgement.finding, Finding::Passed(_)) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
