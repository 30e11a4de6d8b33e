//! Writes a file whole or not at all, and never over an input.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::commands::note;

/// Linux follows no more symbolic links in a row than this.
const MAX_LINKS: usize = 40;
const OTHER_PICTURE_ENDINGS: [&str; 11] =
    ["png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "pdf", "eps", "svgz"];

/// Refuses a target that is also the input. With no path, the input is whatever stdin reads.
pub fn ensure_apart(target: &Path, input: Option<&Path>) -> Result<()> {
    ensure!(
        target != Path::new("-"),
        "stdout holds the result, so \"-\" cannot be written to; give a file name"
    );
    let is_input = match input {
        Some(input) => input.is_file() && is_same_file(target, Handle::from_path(input)),
        None => is_same_file(target, Handle::stdin()),
    };
    ensure!(!is_input, "{} is the input, and would be replaced; choose another name", target.display());
    Ok(())
}

pub fn write_svg(target: &Path, svg: &str) -> Result<()> {
    write(target, svg)?;
    let ending = target.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if OTHER_PICTURE_ENDINGS.contains(&ending.as_str()) {
        note(&format!(
            "the picture is SVG, whatever its name, and few programs will open it as .{ending}; end \
             the name in .svg"
        ));
    }
    Ok(())
}

pub fn write(target: &Path, contents: &str) -> Result<()> {
    write_bytes(target, contents.as_bytes()).with_context(|| format!("cannot write {}", target.display()))
}

fn write_bytes(target: &Path, contents: &[u8]) -> io::Result<()> {
    // If stdout or stderr is redirected to the file, replacing it would lose what they have written.
    if is_same_file(target, Handle::stdout()) {
        return io::stdout().write_all(contents);
    }
    if is_same_file(target, Handle::stderr()) {
        return io::stderr().write_all(contents);
    }

    let destination = Destination::of(target);
    let metadata = match fs::metadata(target) {
        Ok(metadata) => metadata,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return write_atomically(&destination.path, contents, None);
        }
        Err(error) => return Err(error),
    };
    // A device, a pipe or an open descriptor cannot be replaced.
    if !metadata.is_file() || destination.is_descriptor {
        return File::options().append(true).open(target)?.write_all(contents);
    }

    // A rename would ignore the permissions of the file, so we check that we may write to it.
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    File::options().append(true).open(target)?;
    write_atomically(&destination.path, contents, Some(metadata.permissions()))
}

/// Where a path leads through its symbolic links. There need not be a file there yet.
struct Destination {
    path: PathBuf,
    /// Whether the way leads through the name of an open descriptor, such as `/dev/fd/3`.
    is_descriptor: bool,
}

impl Destination {
    fn of(target: &Path) -> Self {
        let mut path = target.to_owned();
        let mut is_descriptor = names_descriptor(&path);
        for _ in 1..MAX_LINKS {
            let Some(next) = follow_link(&path) else { break };
            path = next;
            is_descriptor |= names_descriptor(&path);
        }
        Self { path, is_descriptor }
    }
}

fn follow_link(link: &Path) -> Option<PathBuf> {
    let target = fs::read_link(link).ok()?;
    Some(link.parent()?.join(target))
}

fn names_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

/// Writes a temporary file beside the path, and then renames it.
fn write_atomically(path: &Path, contents: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    // We create the file ourselves, because `tempfile` would make it private to its owner.
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    temporary.write_all(contents)?;
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.persist(path)?;
    Ok(())
}

fn is_same_file(target: &Path, other: io::Result<Handle>) -> bool {
    // Only a regular file is opened, because opening a pipe would wait for its other end.
    if !target.is_file() {
        return false;
    }
    let Ok(other) = other else {
        return false;
    };
    Handle::from_path(target).is_ok_and(|target| target == other)
}
