//! Matches: a pure state machine, and the actor that stores and shows what it decides.

mod actor;
mod clock;
mod company;
mod decide;
mod event;
mod gallery;
pub mod house;
mod life;
mod machine;
mod options;
mod view;

use std::sync::Arc;

use boardhall_protocol::{Answer, Message};
pub use decide::Command;
pub use event::{Event, Offer};
pub use machine::Match;
pub use options::{Header, Options, Pace, custom_position};
use serde::{Deserialize, Serialize};
pub use view::table;

use crate::hall::Hall;
use crate::rooms::Letter;
use crate::socket::{Reply, Socket};
use crate::{MatchId, Outcome, PlayerId, errors};

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Loads the match, which shows itself to its players. The answer names the match.
    Wake,
    /// Gives a player's socket the full state, unless it has had it.
    Attach,
    /// From a socket that is allowed to.
    Watch,
    Sync,
    Unwatch,
    /// The socket has closed.
    Detach,
    Act(PlayerId, Command),
    /// Chat or its removal, for all but the players listed.
    Tell(Box<Message>, Vec<PlayerId>),
    /// A player's name has changed.
    Refresh,
}

impl Hall {
    pub fn post_match(
        self: &Arc<Self>,
        id: MatchId,
        socket: Option<&Arc<Socket>>,
        order: Order,
        reply: Reply,
    ) {
        if self.is_stopping() {
            return reply.send(Err(errors::shutting_down()));
        }
        let letter = Letter {
            socket: socket.cloned(),
            order,
            reply,
        };
        self.matches.send(&id, letter, |inbox| {
            drop(tokio::spawn(life::run(Arc::clone(self), id, inbox)))
        });
    }

    pub async fn ask_match(
        self: &Arc<Self>,
        id: MatchId,
        socket: Option<&Arc<Socket>>,
        order: Order,
    ) -> Outcome<Answer> {
        let (reply, outcome) = Reply::to_task();
        self.post_match(id, socket, order, reply);
        outcome.await
    }
}
