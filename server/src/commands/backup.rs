//! `boardhall backup`.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, ensure};
use rusqlite::OpenFlags;

use crate::store::sqlite;

pub fn run(data: &Path, target: &Path) -> anyhow::Result<()> {
    let source = sqlite::connect(
        &sqlite::existing_file(data)?,
        OpenFlags::SQLITE_OPEN_READ_WRITE,
    )?;
    ensure!(
        !target.exists(),
        "{} exists already; remove it, or choose another name",
        target.display()
    );
    // The name is taken only by a whole copy.
    let partial = target.with_added_extension("partial");
    let copy = || -> anyhow::Result<()> {
        let mut options = File::options();
        // The copy holds hidden pieces and password hashes.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let file = options
            .write(true)
            .create(true)
            .truncate(true)
            .open(&partial)?;
        source.execute(
            "VACUUM INTO ?1",
            [std::path::absolute(&partial)?
                .to_str()
                .context("the name is not UTF-8")?],
        )?;
        file.sync_all()?;
        Ok(fs::rename(&partial, target)?)
    };
    copy()
        .inspect_err(|_| drop(fs::remove_file(&partial)))
        .with_context(|| format!("cannot write {}", target.display()))?;
    println!("{}", target.display());
    Ok(())
}
