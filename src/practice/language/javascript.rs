//! Node runs the file, or a driver that loads it a statement at a time.

use anyhow::Result;

use super::{Function, Launch, Workshop, regex};

pub fn build(workshop: &Workshop, function: Option<&Function>) -> Result<Launch> {
    let node = || workshop.tool(&["node", "nodejs"]);
    let file = workshop.file;
    // Node would take the kind of module from whatever `package.json` is near, so a program that
    // imports is copied under a name that settles it.
    let is_module =
        function.is_none() && regex(r"(?m)^\s*(?:import\s|export\s)").is_match(&file.outline.code);
    let path = if is_module { "solution.mjs".as_ref() } else { file.path.as_path() };
    let wording = workshop.wording(path, r"^\s+at |^Node\.js v");

    let mut command = node()?;
    if let Some(function) = function {
        workshop.write("driver.cjs", include_str!("drivers/driver.cjs"))?;
        workshop.write("solution.txt", &file.text)?;
        wording.compile(node()?.arg("driver.cjs").arg(path))??;
        command.arg("driver.cjs").arg(path).args(function.description("."));
    } else {
        workshop.write("solution.mjs", &file.text)?;
        wording.compile(node()?.arg("--check").arg(path))??;
        command.arg(path);
    }
    Ok(Launch { command, wording })
}
