//! Java is compiled once, under the file name that its public class demands.

use anyhow::Result;

use super::outline::{Outline, up_to_closing};
use super::{CompileError, Function, Launch, Workshop, regex};

/// What LeetCode imports unasked. It is added within a line, so that no line number moves.
const IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; import \
                       java.util.function.*; import java.util.stream.*; ";
/// The class that a bare method is put in.
const WRAPPER: &str = "BareSolution";

pub fn build(workshop: &Workshop, function: Option<&Function>) -> Result<Launch> {
    let outline = &workshop.file.outline;
    let package = regex(r"^\s*package\s+([\w.]+)\s*;").captures(&outline.code);
    let (prefix, imports_at) =
        package.map_or((String::new(), 0), |line| (format!("{}.", &line[1]), line[0].len()));
    let is_bare = function.is_some_and(|function| function.owners.is_empty());
    let opening = format!("class {WRAPPER} {{ ");

    let mut text = without_tests(&workshop.file.text, outline);
    if is_bare {
        let header = regex(r"^(?:\s*(?:package|import)\s[^;]*;)*").find(&outline.code);
        text.insert_str(header.map_or(0, |header| header.end()), &opening);
        text.push_str("\n}");
    }
    text.insert_str(imports_at, IMPORTS);
    let copy = format!("{}.java", public_class(outline).filter(|_| !is_bare).unwrap_or("Solution"));
    workshop.write(&copy, &text)?;
    workshop.write("JudgeDriver.java", include_str!("drivers/JudgeDriver.java"))?;

    let wording = workshop.wording(&copy, r"^\s+at |^Note: ");
    let (mut javac, mut command) = (workshop.tool(&["javac"])?, workshop.tool(&["java"])?);
    javac.args([
        "-J-XX:TieredStopAtLevel=1",
        "-J-XX:-UsePerfData",
        "-encoding",
        "UTF-8",
        "-proc:none",
        "-nowarn",
    ]);
    javac.args(["-cp", ".", "-d", ".", &copy]).args(function.map(|_| "JudgeDriver.java"));
    wording
        .compile(&mut javac)?
        .map_err(|error| CompileError(error.0.replace(IMPORTS, "").replace(&opening, "")))?;

    command.args(["-ea", "-Xss64m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", "."]);
    match function {
        Some(function) => {
            let [owner, name, arguments, _] = function.description("$");
            let class = prefix + if is_bare { WRAPPER } else { &owner };
            command.arg("JudgeDriver").args([class, name, arguments])
        }
        None => {
            let class = main_class(outline).ok_or(CompileError("No class has a main method.".into()))?;
            command.arg(prefix + &class)
        }
    };
    Ok(Launch { command, wording })
}

/// Blanks the imports and methods of a test library, which we have not got. Nothing else moves.
fn without_tests(text: &str, outline: &Outline) -> String {
    let pattern = regex(concat!(
        r"\bimport\s+(?:static\s+)?(?:org\.)?(?:junit|testng|assertj|hamcrest)\b[^;]*;",
        r"|@(?:\w*Test|Before\w*|After\w*)\b[^{;]*\{"
    ));
    let mut bytes = text.as_bytes().to_vec();
    for found in pattern.find_iter(&outline.code) {
        let after = &outline.code[found.end()..];
        let body = up_to_closing(after, ['{', '}']).filter(|_| found.as_str().ends_with('{'));
        let end = outline.code.len() - body.map_or(after, |(_, rest)| rest).len();
        bytes[found.start()..end].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    String::from_utf8_lossy(&bytes).into()
}

fn public_class(outline: &Outline) -> Option<&str> {
    let pattern = regex(r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)");
    let mut names = pattern.captures_iter(&outline.code).filter_map(|found| found.get(1));
    Some(names.find(|name| outline.owners(name.start()).is_some_and(|owners| owners.is_empty()))?.as_str())
}

fn main_class(outline: &Outline) -> Option<String> {
    let owners = outline.owners(regex(r"\bvoid\s+main\s*\(").find(&outline.code)?.start())?;
    owners.into_iter().map(|owner| owner.name).reduce(|outer, inner| format!("{outer}${inner}"))
}
