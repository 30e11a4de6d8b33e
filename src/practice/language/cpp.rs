//! C++ is built with the standard library's bounds checks and, where they exist, the sanitizers.

use anyhow::{Result, bail};

use super::{Function, Launch, Workshop, regex};

const FLAGS: [&str; 7] = [
    "-std=c++2a",
    "-w",
    "-fmax-errors=5",
    "-fno-access-control",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
    "-g1",
];
const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
/// What LeetCode includes unasked.
const PRELUDE: [&str; 2] = ["-include", "prelude.hpp"];
/// The frames and memory maps of a sanitizer's report, and how the compiler got to the file.
const NOISE: &str = concat!(
    r"^\s+#\d+ |^(?:=>|  )0x|^Shadow bytes|^=+$|ABORTING$|^AddressSanitizer|^SUMMARY|: ABRT on|^$",
    "|^In file included from driver",
);

pub fn build(workshop: &Workshop, function: Option<&Function>) -> Result<Launch> {
    let file = workshop.file;
    workshop.write("solution.cpp", &file.text)?;
    workshop.write("prelude.hpp", include_str!("drivers/prelude.hpp"))?;
    if let Some(function) = function {
        workshop.write("driver.cpp", &include_str!("drivers/driver.cpp").replace("CALL", &call(function)))?;
    }
    let wording = workshop.wording("solution.cpp", NOISE);
    let compile = |flags: &[&[&str]]| {
        let mut command = workshop.tool(&["g++", "clang++", "c++"])?;
        wording.compile(command.args(FLAGS).arg("-iquote").args(file.path.parent()).args(flags.concat()))
    };
    let target = ["-O1", "-o", "solution", function.map_or("solution.cpp", |_| "driver.cpp")];
    let attempt = |prelude: &[&str]| match compile(&[&SANITIZERS, prelude, &target])? {
        Err(error) if regex(r"(?:lib|-l|\.)(?:a|ub)san|-fsanitize").is_match(&error.0) => {
            compile(&[prelude, &target])
        }
        outcome => Ok(outcome),
    };

    // The prelude is slow, and its names may clash with the file's, so it is the second resort.
    if attempt(&[])?.is_err()
        && let Err(error) = attempt(&PRELUDE)?
    {
        let Some(function) = function.filter(|_| error.0.contains("driver.cpp")) else { bail!(error) };
        compile(&[&PRELUDE, &["-fsyntax-only", "solution.cpp"]])??;
        bail!(error.in_call(&function.name));
    }
    let mut command = workshop.built();
    command.env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:print_legend=0");
    Ok(Launch { command, wording })
}

fn call(function: &Function) -> String {
    let path = function.owner_path("::");
    let owner = match function.owners.last() {
        // On the heap, since a class may hold large arrays.
        Some(owner) if !owner.is_namespace => format!("std::make_unique<::{path}>()->"),
        _ => path + "::",
    };
    format!(
        "{owner}{}({})",
        function.name,
        function.parameters.arguments(["n", "std::forward<decltype(list)>(list)", "count"])
    )
}
