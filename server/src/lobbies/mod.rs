//! Lobbies: who is there, which tables are open, and who waits to be paired.

mod actor;
mod seeks;
mod window;

use std::sync::Arc;

use boardhall_protocol::{Answer, Lobby, Message, Player, Table};
pub use seeks::{SeekKind, Seeker};
use serde::{Deserialize, Serialize};

use crate::cluster::Forwardable;
use crate::hall::Hall;
use crate::rooms::Letter;
use crate::socket::{Reply, Socket};
use crate::{Outcome, PlayerId};

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// From a socket that is allowed to. The actor fills the lists of the snapshot.
    Enter(Player, Box<Lobby>),
    Leave,
    /// The socket has closed or was put out, which also ends its seeks.
    Detach,
    Rename(Player),
    Seek(SeekKind, Box<Seeker>),
    Unseek(SeekKind),
    /// How to list the match with this key, if at all.
    Table(i64, Option<Box<Table>>),
    /// Chat or its removal, for all but the players listed.
    Tell(Box<Message>, Vec<PlayerId>),
    /// News of a table may have been lost between nodes.
    Reread,
}

impl Forwardable for Order {
    fn is_repeatable(&self) -> bool {
        !matches!(self, Self::Tell(..))
    }
}

impl Hall {
    pub fn post_lobby(
        self: &Arc<Self>,
        id: &str,
        socket: Option<&Arc<Socket>>,
        order: Order,
        reply: Reply,
    ) {
        self.deliver_to_lobby(id.to_owned(), Letter::new(socket, order, reply));
    }

    pub fn deliver_to_lobby(self: &Arc<Self>, id: String, letter: Letter<Order>) {
        if self.is_stopping() {
            return letter.turn_back();
        }
        self.lobbies.send(&id, letter, |inbox| {
            drop(tokio::spawn(actor::run(
                Arc::clone(self),
                id.clone(),
                inbox,
            )))
        });
    }

    pub async fn ask_lobby(
        self: &Arc<Self>,
        id: &str,
        socket: Option<&Arc<Socket>>,
        order: Order,
    ) -> Outcome<Answer> {
        let (reply, outcome) = Reply::to_task();
        self.post_lobby(id, socket, order, reply);
        outcome.await
    }
}
