//! Rust's driver is appended to a copy of the file, where it can call what is private.

use anyhow::Result;

use super::outline::Outline;
use super::{Function, Launch, Workshop, regex};

const FLAGS: [&str; 7] = [
    "--edition=2021",
    "--cap-lints=allow",
    "-Copt-level=1",
    "-Cdebug-assertions",
    "solution.rs",
    "-o",
    "solution",
];

pub fn build(workshop: &Workshop, function: Option<&Function>) -> Result<Launch> {
    let (text, outline) = (&workshop.file.text, &workshop.file.outline);
    let wording = workshop.wording("solution.rs", "^note: run with|^For more information|^error: aborting");
    let compile = |text: &str, flags: &[&str]| {
        workshop.write("solution.rs", text)?;
        wording.compile(workshop.tool(&["rustc"])?.args(FLAGS).args(flags))
    };
    match function {
        None => compile(text, &[])??,
        Some(function) => {
            let supplied = supplied(outline, function);
            let driver = include_str!("drivers/driver.rs").replace("CALL", &call(outline, function));
            if let Err(error) = compile(&(without_main(text, outline) + &supplied + &driver), &[])? {
                compile(&format!("{text}{supplied}"), &["--crate-type=lib", "--emit=metadata"])??;
                return Err(error.in_call(&function.name).into());
            }
        }
    }
    Ok(Launch { command: workshop.built(), wording })
}

/// What LeetCode supplies unasked. A file whose braces do not pair is best shown without it.
fn supplied(outline: &Outline, function: &Function) -> String {
    let mut text = String::from("\n");
    if outline.code.matches('{').count() == outline.code.matches('}').count() {
        text += "use std::{cmp::*, collections::*};\n";
        if let [owner] = &function.owners[..]
            && !regex(&format!(r"\b(?:struct|enum|type|mod)\s+{}\b", owner.name)).is_match(&outline.code)
        {
            text += &format!("struct {};\n", owner.name);
        }
    }
    text
}

fn without_main(text: &str, outline: &Outline) -> String {
    let mut text = text.to_owned();
    let is_outermost = |at| outline.owners(at).is_some_and(|owners| owners.is_empty());
    if let Some(main) =
        regex(r"\bfn\s+main\b").find_iter(&outline.code).find(|main| is_outermost(main.start()))
    {
        text.insert_str(main.end(), "_of_the_file");
    }
    text
}

fn call(outline: &Outline, function: &Function) -> String {
    let owner = function.owner_path("::");
    let callee = match function.parameters.takes_self {
        true if regex(r"\bfn\s+new\s*\(\s*\)").is_match(&outline.code) => format!("{owner}::new()."),
        true if regex(&format!(r"\bstruct\s+{owner}\s*\{{\s*\w")).is_match(&outline.code) => {
            format!("{owner}::default().")
        }
        true => format!("({owner} {{}})."),
        false if owner.is_empty() => "crate::".into(),
        false => owner + "::",
    };
    let list = if function.parameters.borrows_list { "&mut sprints" } else { "sprints" };
    format!("{callee}{}({})", function.name, function.parameters.arguments(["n as _", list, "count as _"]))
}
