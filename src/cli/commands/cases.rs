use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::note;
use crate::cli::file;
use crate::practice::judge::{Rules, suite};

pub fn run(rules: Rules, seed: u64, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let tests = suite(rules, seed);
    for (number, test) in (1..).zip(&tests) {
        let path = folder.join(format!("{number:03}-{}", test.name));
        file::write(&path.with_extension("in"), &test.case.input())?;
        file::write(&path.with_extension("out"), &format!("{}\n", test.case.answer()))?;
    }
    note(&format!("wrote {} cases to {}", tests.len(), folder.display()));

    let inputs =
        fs::read_dir(folder)?.flatten().filter(|entry| entry.path().extension() == Some("in".as_ref()));
    if inputs.count() > tests.len() {
        note("the folder also holds other cases, which may follow other rules");
    }
    Ok(())
}
