//! Where to connect, and as whom.

use std::path::PathBuf;
use std::time::Duration;

use boardhall_protocol::request::{Hello, Login};
use boardhall_protocol::{PROTOCOL, build};
use tokio_tungstenite::tungstenite::http::Uri;

use crate::connection::Dialer;
use crate::token::TokenFile;
use crate::{Connection, Error};

/// A server, and who to be there.
///
/// The first connection makes a guest, whose token is saved in the user's data folder under the
/// server's address and the name. Later runs come back as that player, to the same matches.
#[derive(Clone)]
#[must_use]
pub struct Hall {
    url: String,
    hello: Hello,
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
    /// to the hall, or a tournament's link.
    pub fn new(url: impl Into<String>) -> Self {
        let (url, invite) = split_invite(url.into());
        Self {
            url,
            hello: build!(Hello {
                protocol: PROTOCOL,
                invite
            }),
            keeping: Keeping::UsualFile,
            heartbeat: Duration::from_secs(15),
        }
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
        let mut hello = self.hello;
        let file = match self.keeping {
            _ if hello.token.is_some() || hello.login.is_some() => None,
            Keeping::UsualFile => TokenFile::usual(&url, hello.name.as_deref()),
            Keeping::File(path) => Some(TokenFile(path)),
            Keeping::Nowhere => None,
        };
        let saved = file.as_ref().map(TokenFile::read).transpose()?.flatten();
        hello.token = hello.token.or(saved.clone());

        let mut dialer = Dialer::new(url, hello)?;
        let greeted = match dialer.dial().await {
            Err(Error::Refused(refusal))
                if saved.is_some() && refusal.reason == "unknown_token" =>
            {
                dialer.forget_token();
                dialer.dial().await?
            }
            outcome => outcome?,
        };
        let token = &greeted.welcome.token;
        if let Some(file) = file.filter(|_| saved.as_ref() != Some(token)) {
            file.replace(token)?;
        }
        Ok(Connection::start(dialer, greeted, self.heartbeat))
    }
}

/// The hall's address, and the secret if it is that of the invite page or of a tournament.
fn split_invite(url: String) -> (String, Option<String>) {
    let (page, secret) = url.split_once('#').unwrap_or((&url, ""));
    let secret = Some(secret.trim().to_owned()).filter(|secret| !secret.is_empty());
    let page = path_of(page);
    let tournament = page
        .rsplit_once("/t/")
        .filter(|(_, id)| !id.contains('/') && *id != "ws");
    match page
        .strip_suffix("/invite")
        .or(tournament.map(|(root, _)| root))
    {
        // After `//` it is a host's name.
        Some(root) if !root.ends_with('/') => (root.to_owned(), secret),
        _ => (url, None),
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
    use super::{socket_url, split_invite};

    #[test]
    fn the_invite_page_or_a_tournament_names_its_hall_with_or_without_a_secret() {
        for (typed, url, secret) in [
            ("http://a/games/invite#s ", "http://a/games", Some("s")),
            ("http://a/invite/#s", "http://a", Some("s")),
            ("http://a/invite", "http://a", None),
            (
                "http://a/games/t/id/?from=chat#s",
                "http://a/games",
                Some("s"),
            ),
            ("http://a/t/id", "http://a", None),
            ("ws://a/t/ws", "ws://a/t/ws", None),
            ("http://t/games", "http://t/games", None),
            ("http://invite#s", "http://invite#s", None),
        ] {
            let expected = (url.to_owned(), secret.map(str::to_owned));
            assert_eq!(split_invite(typed.to_owned()), expected);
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
