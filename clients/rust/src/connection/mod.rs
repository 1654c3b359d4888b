//! A socket that mends itself.

mod dial;
mod frame;
mod games;
mod link;
mod matches;
mod pending;

use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::{Answer, Message, Request, State, Welcome};
use tokio::sync::{mpsc, oneshot};

use crate::Error;
pub(crate) use dial::{Dialer, Greeted};
use link::Link;
use pending::Asker;

/// The most events that may lie unread, and the most requests that may be unanswered.
const BACKLOG: usize = 10_000;

/// What a [`Connection`] has to tell.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// A socket is open, and the states of the player's unfinished matches have come. Seeks and
    /// lobbies end with a socket, so ask for them now.
    Connected,
    /// The socket broke, or a new one could not be opened.
    #[non_exhaustive]
    Disconnected {
        /// What happened.
        cause: String,
        /// The time until the next try.
        retry_in: Duration,
    },
    /// A match's state, always with `options`, `start` and `history`. Only the server's own full
    /// states bring the `notation` of the latest moves.
    State(Arc<State>),
    /// The server no longer shows the match with this id, as after a restore from a backup.
    Gone(String),
    /// Any other news, such as a challenge or a line of chat.
    Message(Box<Message>),
    /// A frame that this release cannot read. New fields, cases and types are not such frames.
    #[non_exhaustive]
    Unreadable {
        /// What is wrong with it.
        cause: String,
        /// The match whose state it was, and of which the latest is therefore unknown.
        match_id: Option<String>,
        /// Its `type`, if it has one.
        kind: Option<String>,
    },
}

/// A player's link to a server, made by [`Hall::connect`](crate::Hall::connect).
///
/// A task of its own pings, reconnects with back-off, resends what was not answered, and fetches
/// what was missed. Dropping the connection closes it.
pub struct Connection {
    welcome: Welcome,
    pub(crate) lobby: Option<String>,
    requests: mpsc::Sender<(Request, Asker)>,
    events: mpsc::Receiver<Event>,
    ending: oneshot::Receiver<Error>,
}

impl Connection {
    pub(crate) fn start(dialer: Dialer, greeted: Greeted, heartbeat: Duration) -> Self {
        let (requests, asked) = mpsc::channel(BACKLOG);
        let (emitted, events) = mpsc::channel(BACKLOG);
        let (ended, ending) = oneshot::channel();
        let link = Link {
            dialer,
            heartbeat,
            requests: asked,
            events: emitted,
            pending: Default::default(),
            matches: Default::default(),
            may_have_missed_a_match: false,
        };
        let welcome = greeted.welcome.clone();
        tokio::spawn(link.run(greeted, ended));
        Self {
            welcome,
            lobby: None,
            requests,
            events,
            ending,
        }
    }

    /// The player, their token and the server's limits, as the first socket was told them.
    pub fn welcome(&self) -> &Welcome {
        &self.welcome
    }

    /// The id of the lobby that the [`Hall`](crate::Hall) named, if it named one.
    pub fn lobby(&self) -> Option<&str> {
        self.lobby.as_deref()
    }

    /// Waits for the next event. Safe to cancel.
    ///
    /// It fails only for good: when the server will not have the player back, or when 10,000
    /// events were left unread.
    pub async fn next(&mut self) -> Result<Event, Error> {
        match self.events.recv().await {
            Some(event) => Ok(event),
            None => Err(self.ending.try_recv().unwrap_or(Error::Closed)),
        }
    }

    pub(crate) fn next_if_here(&mut self) -> Option<Event> {
        self.events.try_recv().ok()
    }

    /// Sends a request, whether or not the answer is awaited.
    ///
    /// After `rate_limited` or `unavailable` it is sent again when the server says. If the socket
    /// breaks first, it is sent again where that is safe: a `create` is given a `key` for this, and
    /// a `move` needs its `step`. Others, such as `chat`, then fail with [`Error::Interrupted`].
    pub fn request(&self, request: Request) -> impl Future<Output = Result<Answer, Error>> + use<> {
        let (asker, answer) = oneshot::channel();
        if let Err(mpsc::error::TrySendError::Full((_, asker))) =
            self.requests.try_send((request, asker))
        {
            let _ = asker.send(Err(Error::Backlog));
        }
        async { answer.await.unwrap_or(Err(Error::Closed)) }
    }
}
