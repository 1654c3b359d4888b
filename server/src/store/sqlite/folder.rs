//! The data folder, which one server has to itself.

use std::fs::{DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};

pub const FILE_NAME: &str = "boardhall.db";

/// Makes the data folder if need be, and keeps other servers out of it while the result lives.
pub fn claim_folder(folder: &Path) -> anyhow::Result<File> {
    if folder.is_file() {
        bail!(
            "{} is a file, and --data names a folder; `boardhall restore` puts a backup into one",
            folder.display()
        );
    }
    let mut builder = DirBuilder::new();
    // The folder holds hidden pieces and password hashes.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(folder);
    let lock = made.and_then(|()| File::create(folder.join("lock")));
    let lock = lock.map_err(|cause| unwritable(folder, cause))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => bail!(
            "another server is using the data folder {}; stop it, or choose another with --data",
            folder.display()
        ),
        Err(TryLockError::Error(cause)) => Err(unwritable(folder, cause)),
    }
}

pub(super) fn unwritable(folder: &Path, cause: impl std::fmt::Display) -> anyhow::Error {
    #[cfg(unix)]
    let uid = rustix::process::getuid().as_raw().to_string();
    #[cfg(not(unix))]
    let uid = "of this user";
    let folder = folder.display();
    anyhow!(
        "cannot write to the data folder {folder} as uid {uid}: {cause}; \
         run `chown -R {uid} {folder}`, or choose another with --data"
    )
}

/// The database of a hall that exists, for commands that run beside its server.
pub fn existing_file(folder: &Path) -> anyhow::Result<PathBuf> {
    let path = folder.join(FILE_NAME);
    if !path.is_file() {
        bail!(
            "there is no hall in {}; name its folder with --data",
            folder.display()
        );
    }
    Ok(path)
}
