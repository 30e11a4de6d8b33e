//! Writes a file whole or not at all, and never over an input.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Refuses a target that is the input: a file or, if there is none, whatever stdin reads.
pub fn ensure_apart(target: &Path, input: Option<&Path>) -> Result<()> {
    ensure!(
        target != Path::new("-"),
        "stdout holds the result, so \"-\" cannot be written to; give a file name"
    );
    let clashes = input.map_or_else(
        || is_same(target, Handle::stdin()),
        |input| input.is_file() && is_same(target, Handle::from_path(input)),
    );
    ensure!(!clashes, "{} is the input, and would be replaced; choose another name", target.display());
    Ok(())
}

pub fn write(target: &Path, contents: &str) -> Result<()> {
    write_bytes(target, contents.as_bytes()).with_context(|| format!("cannot write {}", target.display()))
}

fn write_bytes(target: &Path, contents: &[u8]) -> io::Result<()> {
    // A file that a stream is redirected to is written through that stream, and keeps what it holds.
    if is_same(target, Handle::stdout()) {
        return io::stdout().write_all(contents);
    }
    if is_same(target, Handle::stderr()) {
        return io::stderr().write_all(contents);
    }
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let links: Vec<PathBuf> = std::iter::successors(Some(target.into()), follow).take(MAX_LINKS).collect();
    let is_descriptor = links.iter().any(|link| link.starts_with("/dev/fd") || link.starts_with("/proc"));
    let permissions = match fs::metadata(target) {
        Ok(about) if !about.is_file() || is_descriptor => {
            return File::options().append(true).open(target)?.write_all(contents);
        }
        Ok(about) if about.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Ok(about) => File::options().append(true).open(target).map(|_| Some(about.permissions()))?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let real = &links[links.len() - 1];
    // Opened as any new file is, so that it gets the usual permissions.
    let mut draft =
        tempfile::Builder::new().make_in(real.parent().unwrap_or(real), |path| File::create_new(path))?;
    draft.write_all(contents)?;
    permissions.map_or(Ok(()), |permissions| draft.as_file().set_permissions(permissions))?;
    draft.persist(real).map(drop).map_err(|failure| failure.error)
}

/// Only a regular file is opened: opening a pipe would wait for its other end.
fn is_same(target: &Path, other: io::Result<Handle>) -> bool {
    target.is_file() && other.is_ok_and(|other| Handle::from_path(target).is_ok_and(|target| target == other))
}
