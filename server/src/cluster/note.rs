//! What nodes tell each other.

use boardhall_protocol::Answer;
use serde::{Deserialize, Serialize};

use crate::base::errors::Outcome;
use crate::base::ids::{MatchId, PlayerId, RoomId};
use crate::domain::pushes::Attention;
use crate::runtime::presence::Addressee;
use crate::runtime::socket::{Delivery, Signal};

/// Raised whenever a note or an order is written differently. Nodes of two versions refuse to meet.
pub const MESSAGE_VERSION: i32 = 2;

#[derive(Serialize, Deserialize)]
pub enum Note {
    /// Sent at each heartbeat, so that a loss shows even when all is quiet.
    Beat,
    /// The sender has missed something, and needs the roster again.
    Lost,
    /// The sender has answered every call that it will, and given up its rooms.
    Gone,
    /// All of the sender's sockets.
    Roster(Vec<(u64, PlayerId, Attention)>),
    Opened(u64, PlayerId),
    Looks(u64, Attention),
    Closed(u64),
    /// One frame for some of the receiver's sockets.
    Deliver(Vec<u64>, Delivery),
    Unfollow(u64, MatchId),
    SignalSocket(u64, Signal),
    SignalSessions(Addressee, Signal),
    Call(Box<Call>),
    Answer(u64, Box<Outcome<Option<Box<Answer>>>>),
    /// The call was not read, and its room may be elsewhere.
    Bounce(u64),
}

/// A letter for a room that the receiver owns.
#[derive(Serialize, Deserialize)]
pub struct Call {
    pub ticket: u64,
    /// The database's time after which the sender no longer waits for it.
    pub good_until: u64,
    pub room: RoomId,
    pub socket: Option<u64>,
    pub order: serde_json::Value,
}
