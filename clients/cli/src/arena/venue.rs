//! The server that referees an arena.

use anyhow::{Context, Result};
use boardhall::{Server, Settings};
use boardhall_sdk::Hall;
use tempfile::TempDir;

pub struct Venue {
    pub hall: Hall,
    temporary: Option<(Server, TempDir)>,
}

impl Venue {
    /// Without a `url`, starts a server within this program.
    pub async fn open(url: Option<&str>, password: Option<&str>) -> Result<Self> {
        let guest = |url: &str| Hall::new(url).bot().no_token_file();
        if let Some(url) = url {
            let hall = password.into_iter().fold(guest(url), Hall::password);
            return Ok(Self {
                hall,
                temporary: None,
            });
        }
        let folder =
            TempDir::with_prefix("boardhall-arena-").context("cannot make a temporary folder")?;
        let data = folder
            .path()
            .to_str()
            .context("the temporary folder's name is not Unicode")?;
        let flags = [
            "--listen",
            "127.0.0.1:0",
            "--data",
            data,
            "--no-rate-limits",
        ];
        let server = Server::start(Settings::from_flags(flags)?).await?;
        Ok(Self {
            hall: guest(&server.address().to_string()),
            temporary: Some((server, folder)),
        })
    }

    pub async fn close(self) {
        if let Some((server, _folder)) = self.temporary {
            server.stop().await;
        }
    }
}
