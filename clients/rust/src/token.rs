//! The file in which a player's token outlives the program.

use std::fmt::Write as _;
use std::fs;
use std::io::{self, Write as _};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::Error;

/// Longer than another run can take to connect.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct TokenFile(pub PathBuf);

impl TokenFile {
    /// One file for each server and name, in the user's data folder.
    pub fn usual(socket_url: &str, name: Option<&str>) -> Option<Self> {
        let folder = dirs::data_local_dir()?.join("boardhall").join("tokens");
        let file = format!("{}.token", escape(name.unwrap_or_default()));
        Some(Self(folder.join(escape(socket_url)).join(file)))
    }

    pub fn read(&self) -> Result<Option<String>, Error> {
        match fs::read_to_string(&self.0) {
            Ok(text) => {
                let token = text.trim_start_matches('\u{feff}').trim();
                Ok((!token.is_empty()).then(|| token.to_owned()))
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(self.error(cause)),
        }
    }

    /// Keeps other runs from making a guest until the result is dropped. The Python SDK shares it.
    pub async fn lock(&self) -> Result<fs::File, Error> {
        let locking = async {
            if let Some(folder) = self.0.parent() {
                fs::create_dir_all(folder)?;
            }
            let file = fs::File::create(self.0.with_added_extension("lock"))?;
            let deadline = Instant::now() + PATIENCE;
            // Where the file system has no locks, one run at a time still works.
            while let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
                if Instant::now() >= deadline {
                    return Err(io::Error::other("another run has locked it"));
                }
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
            Ok(file)
        };
        locking.await.map_err(|cause| self.error(cause))
    }

    /// An earlier token is set aside, since another server may have stood in at the address.
    pub fn replace(&self, token: &str) -> Result<(), Error> {
        let write = || {
            if self.0.is_file() {
                fs::rename(&self.0, self.0.with_added_extension("old"))?;
            }
            let mut options = fs::File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let mut file = options.write(true).create(true).open(&self.0)?;
            writeln!(file, "{token}")?;
            file.sync_all()
        };
        write().map_err(|cause| self.error(cause))
    }

    fn error(&self, cause: io::Error) -> Error {
        let path = self.0.clone();
        Error::TokenFile { path, cause }
    }
}

/// A file name that no other text gives.
fn escape(text: &str) -> String {
    let mut name = String::new();
    for character in text.chars() {
        if character.is_alphanumeric() || matches!(character, '-' | '.') {
            name.push(character);
        } else {
            let _ = write!(name, "_{:x}_", u32::from(character));
        }
    }
    name
}
