//! What is sent to a socket, here or on another node: frames for its client, signals for its session.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use boardhall_protocol::Message;
use serde::{Deserialize, Serialize};

use super::Socket;
use crate::base::ids::{MatchId, PlaceId, PlayerId};

/// The node that holds the real socket behind a stand-in.
pub trait Home: Send + Sync {
    fn node(&self) -> i64;
    fn deliver(&self, sockets: Vec<u64>, delivery: Delivery);
    fn unfollow(&self, socket: u64, id: MatchId);
    fn signal(&self, socket: u64, signal: Signal);

    /// How long it has not been heard, if it has stopped or seems to have.
    fn lost_for(&self) -> Option<Duration>;
}

/// An encoded message, cheap to share among sockets.
pub type Frame = Utf8Bytes;

pub fn encode(message: &Message) -> Frame {
    encode_with(message, |_| {})
}

/// `amend` must leave the JSON whole.
pub fn encode_with(message: &Message, amend: impl FnOnce(&mut Vec<u8>)) -> Frame {
    let mut bytes = Vec::with_capacity(1024);
    serde_json::to_writer(&mut bytes, message).expect("messages have string keys");
    amend(&mut bytes);
    Frame::try_from(bytes).expect("JSON is UTF-8")
}

/// What the hall tells a socket's session.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    /// Something about the player has changed in the store, perhaps their right to be here.
    Recheck,
    /// A moderator puts the player out of this place.
    Kick(PlaceId),
    /// The socket's seek with this ticket was paired or refused.
    SeekEnded(u64),
    /// Another node has died or was not heard, so the socket may have missed something.
    Resync { after_loss: bool },
    /// The server is stopping.
    Stop,
}

/// What a socket has been sent of a match.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Following {
    pub id: MatchId,
    pub rev: u64,
    pub step: u64,
    pub finished: bool,
}

/// One frame for many sockets.
#[derive(Clone, Serialize, Deserialize)]
pub struct Delivery {
    #[serde(with = "as_text")]
    pub frame: Frame,
    /// If the frame is a state.
    pub following: Option<Following>,
    /// The players whom it must not reach.
    pub skip: Vec<PlayerId>,
}

mod as_text {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(frame: &super::Frame, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(frame)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<super::Frame, D::Error> {
        String::deserialize(from).map(Into::into)
    }
}

impl Delivery {
    pub fn of(message: &Message) -> Self {
        Self {
            frame: encode(message),
            following: None,
            skip: Vec::new(),
        }
    }
}

/// Hands frames to a crowd, letting other tasks run in between. Each other node gets them once.
pub async fn broadcast<'a>(
    sockets: impl Iterator<Item = &'a Arc<Socket>>,
    deliveries: &[Delivery],
) {
    const SOCKETS_PER_TURN: usize = 64;
    if deliveries.is_empty() {
        return;
    }
    let mut elsewhere = BTreeMap::new();
    for (served, socket) in sockets.enumerate() {
        if served % SOCKETS_PER_TURN == 0 {
            tokio::task::yield_now().await;
        }
        match &socket.home {
            Some(home) => elsewhere
                .entry(home.node())
                .or_insert((home, Vec::new()))
                .1
                .push(socket.id),
            None => deliveries
                .iter()
                .for_each(|delivery| socket.deliver(delivery)),
        }
    }
    for (home, ids) in elsewhere.values() {
        for delivery in deliveries {
            home.deliver(ids.clone(), delivery.clone());
        }
    }
}
