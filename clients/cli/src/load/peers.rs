//! The envelopes of the servers in `server/benches/peers`, so that one driver measures them all.

use clap::ValueEnum;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use super::link::Link;
use super::node::Node;
use super::run::Outcome;

const COLYSEUS_JOINED: &[u8] = b"\x0a";
/// A room's message of raw bytes, then its name as a MessagePack string.
const COLYSEUS_MOVE: &[u8] = b"\x11\xa4move";
const COLYSEUS_STATE: &[u8] = b"\x11\xa5state";
const SOCKET_IO_PING: &[u8] = b"2";
const SOCKET_IO_PONG: &str = "3";
const SOCKET_IO_CONNECT: &str = "40/morris,";
const SOCKET_IO_EVENT: &str = "42/morris,";
const BOARDGAME_VIEW: &[u8] = br#""G":"#;

#[derive(Clone, Copy, ValueEnum)]
pub enum Peer {
    Colyseus,
    BoardgameIo,
}

pub enum Dialect {
    Colyseus,
    BoardgameIo { seat: usize, credentials: String },
}

pub enum Unwrapped<'a> {
    /// Begins with a frame as Boardhall would send it.
    Json(&'a [u8]),
    Answer(Message),
    Nothing,
}

impl Dialect {
    pub fn wrap_move(&self, request: &str, id: &str, text: &str, step: u64) -> Message {
        match self {
            Self::Colyseus => Message::binary([COLYSEUS_MOVE, request.as_bytes()].concat()),
            Self::BoardgameIo { seat, credentials } => Message::text(format!(
                r#"{SOCKET_IO_EVENT}["update",{{"type":"MAKE_MOVE","payload":{{"type":"play","args":["{text}"],"playerID":"{seat}","credentials":"{credentials}"}}}},{step},"{id}","{seat}"]"#
            )),
        }
    }

    pub fn unwrap<'a>(&self, bytes: &'a [u8]) -> Unwrapped<'a> {
        let json = match self {
            Self::Colyseus => bytes.strip_prefix(COLYSEUS_STATE),
            Self::BoardgameIo { .. } if bytes == SOCKET_IO_PING => {
                return Unwrapped::Answer(Message::text(SOCKET_IO_PONG));
            }
            Self::BoardgameIo { .. } => {
                let found = bytes
                    .windows(BOARDGAME_VIEW.len())
                    .position(|window| window == BOARDGAME_VIEW);
                found.map(|at| &bytes[at + BOARDGAME_VIEW.len()..])
            }
        };
        json.map_or(Unwrapped::Nothing, Unwrapped::Json)
    }
}

impl Peer {
    /// A new match's id and sockets, on which its first states will come.
    pub async fn seat_two(self, node: &Node) -> Outcome<(String, [Link; 2])> {
        match self {
            Self::Colyseus => {
                let (id, first) = colyseus_seat(node, "create/morris").await?;
                let (_, second) = colyseus_seat(node, &format!("joinById/{id}")).await?;
                Ok((id, [first, second]))
            }
            Self::BoardgameIo => {
                let created: Value = node
                    .post("/games/morris/create", &json!({"numPlayers": 2}))
                    .await?;
                let id = created["matchID"].as_str().unwrap_or_default();
                Ok((
                    id.to_owned(),
                    [
                        boardgame_seat(node, id, 0).await?,
                        boardgame_seat(node, id, 1).await?,
                    ],
                ))
            }
        }
    }
}

async fn colyseus_seat(node: &Node, method: &str) -> Outcome<(String, Link)> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Reservation {
        process_id: String,
        room_id: String,
        session_id: String,
    }
    let Reservation {
        process_id,
        room_id,
        session_id,
    } = node
        .post(&format!("/matchmake/{method}"), &json!({}))
        .await?;
    let path = format!("/{process_id}/{room_id}?sessionId={session_id}");
    let mut link = Link::open(node, &path, Some(Dialect::Colyseus)).await?;
    // Seats go by the order of joining.
    link.next_raw().await?;
    link.send_raw(Message::binary(COLYSEUS_JOINED)).await?;
    Ok((room_id, link))
}

async fn boardgame_seat(node: &Node, id: &str, seat: usize) -> Outcome<Link> {
    let player = json!({"playerID": seat.to_string(), "playerName": format!("Load {seat}")});
    let joined: Value = node
        .post(&format!("/games/morris/{id}/join"), &player)
        .await?;
    let credentials = joined["playerCredentials"]
        .as_str()
        .unwrap_or_default()
        .to_owned();
    let sync = json!(["sync", id, seat.to_string(), credentials, 2]);
    let dialect = Dialect::BoardgameIo { seat, credentials };
    let mut link = Link::open(node, "/socket.io/?EIO=4&transport=websocket", Some(dialect)).await?;
    for answer in [
        SOCKET_IO_CONNECT.to_owned(),
        format!("{SOCKET_IO_EVENT}{sync}"),
    ] {
        link.next_raw().await?;
        link.send_raw(Message::text(answer)).await?;
    }
    Ok(link)
}
