//! What can go wrong.

use std::path::PathBuf;
use std::{fmt, io};

/// Any error of a bot's own function.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Why a connection or a request failed.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The text is no server's address.
    BadUrl(String),
    /// No Boardhall server answered.
    #[non_exhaustive]
    Unreachable {
        /// The socket's address.
        url: String,
        /// What happened instead.
        cause: String,
    },
    /// The server said no.
    Refused(Box<boardhall_protocol::Error>),
    /// The socket broke before the answer came, and the request is not safe to repeat.
    Interrupted,
    /// The token could not be read or saved.
    #[non_exhaustive]
    TokenFile {
        /// Where it is kept.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Too many events were left unread, or too many requests are unanswered.
    Backlog,
    /// The connection has ended.
    Closed,
    /// The server sent something that was needed, and that this release cannot read.
    Unreadable(String),
    /// The bot gets no placing in a tournament, for this cause.
    Tournament(String),
    /// The text names no lobby, or more than one.
    Lobby(String),
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadUrl(url) => write!(
                formatter,
                "{url:?} is not a server's address; write one like https://example.org"
            ),
            Self::Unreachable { url, cause } => write!(formatter, "cannot reach {url}: {cause}"),
            Self::Refused(refusal) => refusal.fmt(formatter),
            Self::Interrupted => formatter.write_str("the connection broke before the answer came"),
            Self::TokenFile { path, cause } => {
                let path = path.display();
                write!(formatter, "cannot keep the token in {path}: {cause}")
            }
            Self::Backlog => formatter.write_str("too many unread events or unanswered requests"),
            Self::Closed => formatter.write_str("the connection has ended"),
            Self::Unreadable(cause) => write!(formatter, "{cause}; a newer client may help"),
            Self::Tournament(cause) | Self::Lobby(cause) => formatter.write_str(cause),
        }
    }
}

impl std::error::Error for Error {}

impl From<boardhall_protocol::Error> for Error {
    fn from(refusal: boardhall_protocol::Error) -> Self {
        Self::Refused(Box::new(refusal))
    }
}
