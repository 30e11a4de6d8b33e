//! Python runs the file where it is.

use anyhow::Result;

use super::{Function, Launch, Workshop};

pub fn build(workshop: &Workshop, function: Option<&Function>) -> Result<Launch> {
    let path = &workshop.file.path;
    let wording = workshop.wording(path, r"^Traceback \(most recent");
    let python = || -> Result<_> {
        let mut command = workshop.tool(&["python3", "python"])?;
        // No `__pycache__` beside the file, and nothing that it prints is unprintable.
        command.arg("-B").env("PYTHONIOENCODING", "utf-8:backslashreplace");
        Ok(command)
    };
    workshop.write("driver.py", include_str!("drivers/driver.py"))?;
    wording.compile(python()?.arg("driver.py").arg(path))??;

    let mut command = python()?;
    match function {
        Some(function) => {
            let holder = if function.parameters.takes_self { "instance" } else { "class" };
            command.arg("driver.py").arg(path).args(function.description(".")).arg(holder)
        }
        None => command.arg(path),
    };
    Ok(Launch { command, wording })
}
