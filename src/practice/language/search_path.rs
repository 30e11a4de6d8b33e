//! Finds programs as a shell would.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Whether the file begins with `#!`, which names its interpreter.
pub fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    File::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok()) && start == *b"#!"
}

/// Looks for a program on the `PATH`.
pub fn find_program(name: &Path) -> Option<PathBuf> {
    let mut file_name = name.as_os_str().to_owned();
    file_name.push(env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH")?;
    env::split_paths(&folders).map(|folder| folder.join(&file_name)).find(|path| is_executable(path))
}

#[cfg(unix)]
pub fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    const EXECUTE_BITS: u32 = 0o111;
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.mode() & EXECUTE_BITS != 0)
}

#[cfg(not(unix))]
pub fn is_executable(path: &Path) -> bool {
    let has_extension = path.extension().is_some_and(|extension| extension == env::consts::EXE_EXTENSION);
    has_extension && fs::metadata(path).is_ok_and(|metadata| metadata.is_file())
}
