//! Where to connect, and as whom.

use std::path::PathBuf;
use std::time::Duration;

use boardhall_protocol::request::{Hello, Login};
use boardhall_protocol::{PROTOCOL, build};
use tokio_tungstenite::tungstenite::http::Uri;

use crate::connection::{Dialer, Greeted};
use crate::token::TokenFile;
use crate::{Connection, Error, lobby};

/// A server, and who to be there.
///
/// The first connection makes a guest, whose token is saved in the user's data folder under the
/// server's address and the name. Every other run is that player too, with the same matches.
#[derive(Clone)]
#[must_use]
pub struct Hall {
    url: String,
    hello: Hello,
    lobby: Option<String>,
    lobby_password: Option<String>,
    keeping: Keeping,
    heartbeat: Duration,
}

#[derive(Clone)]
enum Keeping {
    UsualFile,
    File(PathBuf),
    Nowhere,
}

impl Hall {
    /// Takes the address that a browser would open, that of the socket itself, a link that invites
    /// to the hall, the host's link, or that of a tournament or a [lobby](Hall::lobby).
    pub fn new(url: impl Into<String>) -> Self {
        let typed = url.into();
        let (root, page) = split_page(&typed);
        let (invite, lobby) = match page {
            Page::Inviting(secret) => (secret, None),
            Page::Lobby(_) => (None, Some(typed.clone())),
            Page::Other => (None, None),
        };
        Self {
            url: root.to_owned(),
            lobby,
            lobby_password: None,
            hello: build!(Hello {
                protocol: PROTOCOL,
                invite
            }),
            keeping: Keeping::UsualFile,
            heartbeat: Duration::from_secs(15),
        }
    }

    /// The server's front page, with no slash at the end. None if `new` was given no address.
    pub fn address(&self) -> Option<String> {
        let socket = socket_url(&self.url)?;
        Some(socket.strip_suffix("/ws")?.replacen("ws", "http", 1))
    }

    /// The name of a new guest.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.hello.name = Some(name.into());
        self
    }

    /// Labels the player as a bot, for good.
    pub fn bot(mut self) -> Self {
        self.hello.bot = Some(true);
        self
    }

    /// Plays as the owner of this token, and uses no token file.
    pub fn token(mut self, token: impl Into<String>) -> Self {
        self.hello.token = Some(token.into().trim().to_owned());
        self
    }

    /// Signs in to an account, and uses no token file.
    pub fn login(mut self, name: impl Into<String>, password: impl Into<String>) -> Self {
        self.hello.login = Some(build!(Login {
            name: name.into(),
            password: password.into()
        }));
        self
    }

    /// The password of a closed hall.
    pub fn password(mut self, password: impl Into<String>) -> Self {
        self.hello.password = Some(password.into());
        self
    }

    /// An invite's secret, or a waiting match's code, in place of that password.
    pub fn invite(mut self, invite: impl Into<String>) -> Self {
        self.hello.invite = Some(invite.into());
        self
    }

    /// The lobby in which a [`Bot`](crate::Bot) seeks and lists its tables: its name, id, link or
    /// invite link. Connecting makes the player a member.
    pub fn lobby(mut self, lobby: impl Into<String>) -> Self {
        self.lobby = Some(lobby.into());
        self
    }

    /// The password of that lobby, which a player needs once.
    pub fn lobby_password(mut self, password: impl Into<String>) -> Self {
        self.lobby_password = Some(password.into());
        self
    }

    /// Keeps the token in this file.
    pub fn token_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.keeping = Keeping::File(path.into());
        self
    }

    /// Keeps the token only while the connection lives, so that each run is a new guest.
    pub fn no_token_file(mut self) -> Self {
        self.keeping = Keeping::Nowhere;
        self
    }

    /// How often to ping: 15 s by default, and from 10 ms to an hour. A socket that stays silent
    /// through two pings is replaced.
    pub fn heartbeat(mut self, interval: Duration) -> Self {
        self.heartbeat = interval.clamp(Duration::from_millis(10), Duration::from_secs(3600));
        self
    }

    /// Connects, or fails at once with the cause. From then on the connection mends itself.
    pub async fn connect(self) -> Result<Connection, Error> {
        let url = socket_url(&self.url).ok_or(Error::BadUrl(self.url))?;
        let hello = self.hello;
        let file = match self.keeping {
            _ if hello.token.is_some() || hello.login.is_some() => None,
            Keeping::UsualFile => TokenFile::usual(&url, hello.name.as_deref()),
            Keeping::File(path) => Some(TokenFile(path)),
            Keeping::Nowhere => None,
        };
        let mut dialer = Dialer::new(url, hello)?;
        let greeted = match file {
            Some(file) => dial_as_guest(&mut dialer, &file).await?,
            None => dialer.dial().await?,
        };
        let mut connection = Connection::start(dialer, greeted, self.heartbeat);
        if let Some(typed) = self.lobby {
            connection.lobby = Some(lobby::find(&connection, &typed, self.lobby_password).await?);
        }
        Ok(connection)
    }
}

/// Only a new guest needs the lock, so a token that works may lie in a read-only folder.
async fn dial_as_guest(dialer: &mut Dialer, file: &TokenFile) -> Result<Greeted, Error> {
    let (mut saved, mut lock) = (file.read()?, None);
    loop {
        if saved.is_some() {
            dialer.set_token(saved.clone());
            match dialer.dial().await {
                Err(Error::Refused(refusal)) if refusal.reason == "unknown_token" => {}
                Ok(greeted) if saved.as_ref() != Some(&greeted.welcome.token) => {
                    return file.replace(&greeted.welcome.token).map(|()| greeted);
                }
                outcome => return outcome,
            }
        }
        if lock.is_none() {
            lock = Some(file.lock().await?);
        }
        // Another run may have made the guest meanwhile.
        let tried = std::mem::replace(&mut saved, file.read()?);
        if saved == tried {
            dialer.set_token(None);
            let greeted = dialer.dial().await?;
            file.replace(&greeted.welcome.token)?;
            return Ok(greeted);
        }
    }
}

/// What a link says beyond the hall's address.
#[derive(Debug, PartialEq)]
pub enum Page {
    /// The invite page or a tournament, with any secret.
    Inviting(Option<String>),
    Lobby(String),
    Other,
}

/// The hall's address, and the page of it that a link names.
pub fn split_page(link: &str) -> (&str, Page) {
    let secret = link
        .split_once('#')
        .map(|(_, secret)| secret.trim().to_owned());
    let inviting = Page::Inviting(secret.filter(|secret| !secret.is_empty()));
    let (above, last) = path_of(link).rsplit_once('/').unwrap_or_default();
    let (root, page) = match (above.rsplit_once('/'), last) {
        (_, "ws") => (link, Page::Other),
        (_, "invite") => (above, inviting),
        // Its secret works once, and would make this player the hall's admin.
        (_, "host") => (above, Page::Other),
        (Some((root, "t")), _) => (root, inviting),
        (Some((root, "l")), id) => (root, Page::Lobby(id.to_owned())),
        _ => (link, Page::Other),
    };
    // After `//` it is a host's name.
    match root.ends_with('/') {
        true => (link, Page::Other),
        false => (root, page),
    }
}

/// The id in a tournament's link, or an id that stands alone.
pub fn tournament_of(link: &str) -> Option<&str> {
    let page = path_of(link);
    let id = page.rsplit_once("/t/").map_or(page, |(_, id)| id);
    (!id.is_empty() && !id.contains('/')).then_some(id)
}

/// A link as far as the end of its path.
fn path_of(link: &str) -> &str {
    let page = link.split(['#', '?']).next().unwrap_or_default();
    page.trim().trim_end_matches('/')
}

fn socket_url(typed: &str) -> Option<String> {
    let typed = typed.trim().split(['#', '?']).next()?;
    let (scheme, rest) = typed.split_once("://").unwrap_or(("ws", typed));
    let scheme = match scheme.to_ascii_lowercase().as_str() {
        "ws" | "http" => "ws",
        "wss" | "https" => "wss",
        _ => return None,
    };
    let uri: Uri = format!("{scheme}://{rest}").parse().ok()?;
    let host = uri.authority()?.as_str().to_ascii_lowercase();
    let port_is_sound = host.len() == uri.host()?.len() || uri.port().is_some();
    let path = uri.path().trim_end_matches('/');
    let prefix = path.strip_suffix("/ws").unwrap_or(path);
    (port_is_sound && !host.starts_with(':') && !host.contains('@'))
        .then(|| format!("{scheme}://{host}{prefix}/ws"))
}

#[cfg(test)]
mod tests {
    use super::{Page, socket_url, split_page};

    #[test]
    fn a_page_names_its_hall_and_any_secret_or_lobby() {
        let secret = || Page::Inviting(Some("s".into()));
        for (typed, url, page) in [
            ("http://a/games/invite#s ", "http://a/games", secret()),
            ("http://a/invite/#s", "http://a", secret()),
            ("http://a/invite", "http://a", Page::Inviting(None)),
            (
                "http://a/games/t/id/?from=chat#s",
                "http://a/games",
                secret(),
            ),
            ("http://a/t/id", "http://a", Page::Inviting(None)),
            (
                "a:80/games/l/id/?x#s",
                "a:80/games",
                Page::Lobby("id".into()),
            ),
            ("http://a/host#s", "http://a", Page::Other),
        ] {
            assert_eq!(split_page(typed), (url, page));
        }
        for typed in [
            "ws://a/t/ws",
            "ws://a/l/ws",
            "http://t/games",
            "http://l/games",
            "http://invite#s",
            "http://host",
        ] {
            assert_eq!(split_page(typed), (typed, Page::Other));
        }
    }

    #[test]
    fn addresses_are_read_as_people_paste_them() {
        for (typed, url) in [
            ("localhost:8080", "ws://localhost:8080/ws"),
            (" http://127.0.0.1:8080/\n", "ws://127.0.0.1:8080/ws"),
            ("HTTPS://Example.org/games/#x", "wss://example.org/games/ws"),
            ("wss://example.org/games/ws", "wss://example.org/games/ws"),
            ("ws://[::1]:80/ws/", "ws://[::1]:80/ws"),
            ("http://ws", "ws://ws/ws"),
        ] {
            assert_eq!(socket_url(typed).as_deref(), Some(url));
        }
        for typed in [
            "", "ftp://a", "http://", "a b", ":80", "a:port", "a:99999", "u:p@a:1",
        ] {
            assert_eq!(socket_url(typed), None, "{typed}");
        }
    }
}
