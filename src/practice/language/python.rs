//! Runs a Python file where it is: a program directly, and a function through a driver.

use std::process::Command;

use anyhow::Result;

use super::build_directory::{BuildDirectory, compile};
use super::{Executable, Function};

const NOISE: &str = r"^Traceback \(most recent";

pub fn build(directory: &BuildDirectory, function: Option<&Function>) -> Result<Executable> {
    let path = &directory.source.absolute_path;
    directory.write("driver.py", include_str!("drivers/driver.py"))?;

    // If it is told of no function, the driver only checks the syntax.
    let message_filter = directory.message_filter(path, NOISE);
    compile(python(directory)?.arg("driver.py").arg(path), &message_filter)?;

    let mut command = python(directory)?;
    if let Some(function) = function {
        let receiver = if function.parameters.takes_self { "instance" } else { "class" };
        command.arg("driver.py").arg(path).args(function.script_driver_arguments()).arg(receiver);
    } else {
        command.arg(path);
    }
    Ok(Executable { command, message_filter })
}

fn python(directory: &BuildDirectory) -> Result<Command> {
    let mut command = directory.tool(&["python3", "python"])?;
    // This keeps Python from writing a `__pycache__` beside the user's file.
    command.arg("-B");
    // With this, printing never fails for want of an encoding.
    command.env("PYTHONIOENCODING", "utf-8:backslashreplace");
    Ok(command)
}
