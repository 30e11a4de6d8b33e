//! Writes a file whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Refuses a target that is the input: a file or, if there is none, whatever stdin reads.
pub fn ensure_apart(target: &Path, input: Option<&Path>) -> Result<()> {
    ensure!(target != "-", "stdout holds the result, so \"-\" cannot be written to; give a file name");
    let clashes = target.is_file() && is_same(target, input).unwrap_or(false);
    ensure!(!clashes, "{} is the input, and would be replaced; choose another name", target.display());
    Ok(())
}

pub fn write(target: &Path, contents: &str) -> Result<()> {
    // A link is written through, rather than replaced.
    let real = fs::canonicalize(target).unwrap_or_else(|_| target.into());
    let outcome = match fs::metadata(&real) {
        Ok(device) if !device.is_file() => fs::write(target, contents),
        existing => replace(&real, contents, existing.ok().map(|file| file.permissions())),
    };
    outcome.with_context(|| format!("cannot write {}", target.display()))
}

fn replace(target: &Path, contents: &str, permissions: Option<fs::Permissions>) -> io::Result<()> {
    let folder = target.parent().unwrap_or(target);
    // Opened as any new file is, so that it gets the usual permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(contents.as_bytes())?;
    permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}

#[cfg(unix)]
fn is_same(target: &Path, input: Option<&Path>) -> io::Result<bool> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let input = match input {
        Some(path) => fs::metadata(path)?,
        None => File::from(io::stdin().as_fd().try_clone_to_owned()?).metadata()?,
    };
    let target = fs::metadata(target)?;
    Ok((input.dev(), input.ino()) == (target.dev(), target.ino()))
}

#[cfg(not(unix))]
fn is_same(target: &Path, input: Option<&Path>) -> io::Result<bool> {
    input.map_or(Ok(false), |input| Ok(fs::canonicalize(input)? == fs::canonicalize(target)?))
}
