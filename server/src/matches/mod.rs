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

use boardhall_protocol::{Answer, Message, build};
pub use decide::Command;
pub use event::{Event, Offer};
pub use machine::Match;
pub use options::{Header, Options, Pace, custom_position};
use serde::{Deserialize, Serialize};
pub use view::table;

use crate::cluster::Forwardable;
use crate::hall::Hall;
use crate::rooms::Letter;
use crate::socket::{Reply, Socket};
use crate::{MatchId, Outcome, PlayerId};

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// Loads the match, which shows itself to its players. The answer names the match.
    Wake,
    /// Gives a player's socket the full state, unless it has had it.
    Attach,
    /// From a socket that is allowed to.
    Watch,
    Sync,
    /// Like `Watch` or `Attach`, for a socket that may have missed what came after this `rev`.
    CatchUp {
        rev: u64,
        is_watching: bool,
    },
    Unwatch,
    /// The socket has closed.
    Detach,
    Act(PlayerId, Command),
    /// Chat or its removal, for all but the players listed.
    Tell(Box<Message>, Vec<PlayerId>),
    /// A player's name has changed.
    Refresh,
}

impl Forwardable for Order {
    fn is_repeatable(&self) -> bool {
        use Command::{Accept, Decline, Move, Offer};
        !matches!(
            self,
            Self::Tell(..)
                | Self::Act(
                    _,
                    Move { step: None, .. } | Offer(_, None) | Accept(_, None) | Decline(_, None)
                )
        )
    }
}

impl Hall {
    pub fn post_match(
        self: &Arc<Self>,
        id: MatchId,
        socket: Option<&Arc<Socket>>,
        order: Order,
        reply: Reply,
    ) {
        self.deliver_to_match(id, Letter::new(socket, order, reply));
    }

    pub fn deliver_to_match(self: &Arc<Self>, id: MatchId, letter: Letter<Order>) {
        if self.is_stopping() {
            return letter.turn_back();
        }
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

pub fn naming(id: MatchId) -> Answer {
    build!(Answer {
        match_id: Some(id.to_string())
    })
}
