//! One socket, and the little of each frame that the tool reads.

use boardhall_protocol::{ErrorCode, MatchResult, PROTOCOL, Status};
use futures_util::{SinkExt, StreamExt};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::{Bytes, Message};

use super::node::Node;
use super::peers::{Dialect, Unwrapped};
use super::run::{Fault, Outcome, Run};

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Welcome,
    State,
    Ok,
    Error,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Frame {
    #[serde(rename = "type")]
    pub kind: Kind,
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    pub status: Status,
    pub ply: usize,
    pub step: u64,
    pub position: String,
    pub legal: Vec<IgnoredAny>,
    pub result: Option<MatchResult>,
    pub code: Option<String>,
    token: Option<String>,
    #[serde(skip)]
    pub bytes: Bytes,
}

impl Frame {
    /// A peer's socket carries one match, and need not name it.
    pub fn is_state_of(&self, id: &str) -> bool {
        self.kind == Kind::State && self.match_id.as_ref().is_none_or(|named| named == id)
    }
}

/// Reads the JSON value with which the bytes begin.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Outcome<T> {
    T::deserialize(&mut serde_json::Deserializer::from_slice(bytes)).map_err(|cause| {
        Fault::Wrong(format!(
            "unreadable frame ({cause}): {:.300}",
            String::from_utf8_lossy(bytes)
        ))
    })
}

pub struct Link {
    socket: WebSocketStream<TcpStream>,
    dialect: Option<Dialect>,
}

impl Link {
    pub async fn open(node: &Node, path: &str, dialect: Option<Dialect>) -> Outcome<Self> {
        Ok(Self {
            socket: node.socket(path).await?,
            dialect,
        })
    }

    pub async fn send_raw(&mut self, message: Message) -> Outcome {
        self.socket.send(message).await.map_err(lost)
    }

    pub async fn send(&mut self, request: Value) -> Outcome {
        self.send_raw(Message::text(request.to_string())).await
    }

    /// Ids and moves hold nothing that JSON would escape.
    pub async fn send_move(&mut self, id: &str, text: &str, step: u64) -> Outcome {
        let request = format!(r#"{{"type":"move","match":"{id}","move":"{text}","step":{step}}}"#);
        let message = match &self.dialect {
            None => Message::text(request),
            Some(dialect) => dialect.wrap_move(&request, id, text, step),
        };
        self.send_raw(message).await
    }

    /// Safe to cancel.
    pub async fn next_raw(&mut self) -> Outcome<Bytes> {
        loop {
            match self.socket.next().await {
                Some(Ok(Message::Text(text))) => return Ok(text.into()),
                Some(Ok(Message::Binary(bytes))) => return Ok(bytes),
                Some(Ok(Message::Close(_))) | None => return Err(lost("the server closed it")),
                Some(Ok(_)) => {}
                Some(Err(cause)) => return Err(lost(cause)),
            }
        }
    }

    /// A refusal is a fault. Safe to cancel.
    pub async fn next(&mut self) -> Outcome<Frame> {
        loop {
            let bytes = self.next_raw().await?;
            let json = match self.dialect.as_ref().map(|dialect| dialect.unwrap(&bytes)) {
                None => &bytes[..],
                Some(Unwrapped::Json(json)) => json,
                Some(Unwrapped::Nothing) => continue,
                Some(Unwrapped::Answer(answer)) => {
                    self.send_raw(answer).await?;
                    continue;
                }
            };
            let frame: Frame = parse(json)?;
            return match frame.kind {
                Kind::Error => Err(refusal(&parse(json)?)),
                _ => Ok(Frame { bytes, ..frame }),
            };
        }
    }

    /// Sends `create`, and gives the match's id and code.
    pub async fn create(&mut self, request: Value) -> Outcome<(String, String)> {
        self.send(request).await?;
        loop {
            if let Frame {
                kind: Kind::Ok,
                match_id: Some(id),
                code: Some(code),
                ..
            } = self.next().await?
            {
                return Ok((id, code));
            }
        }
    }
}

fn lost(cause: impl std::fmt::Display) -> Fault {
    Fault::Lost(format!("a socket was lost: {cause}"))
}

fn refusal(error: &boardhall_protocol::Error) -> Fault {
    let said = format!(
        "the server refused a request ({}): {}",
        error.reason, error.message
    );
    match error.code {
        ErrorCode::Unavailable => Fault::Unavailable(said),
        ErrorCode::RateLimited => Fault::Wrong(format!("{said}; start it with --no-rate-limits")),
        _ => Fault::Wrong(said),
    }
}

/// A player, who is the same on each of their sockets.
pub struct Guest {
    node: usize,
    pub token: Option<String>,
}

impl Guest {
    pub fn at(node: usize) -> Self {
        Self { node, token: None }
    }

    /// Returns at the `welcome`. Each call goes to the next node.
    pub async fn connect(&mut self, run: &Run, resumed: Option<&str>) -> Outcome<Link> {
        let nodes = &run.arguments.nodes;
        let node = &nodes[self.node % nodes.len()];
        self.node += 1;
        let greeting = async {
            let mut link = Link::open(node, "/ws", None).await?;
            let hello = json!({
                "type": "hello",
                "protocol": PROTOCOL,
                "name": format!("Load {:08x}", fastrand::u32(..)),
                "token": self.token,
                "password": run.arguments.password,
                "matches": resumed.as_slice(),
            });
            link.send(hello).await?;
            self.token = link.next().await?.token;
            Ok(link)
        };
        run.in_time("a welcome", Box::pin(greeting)).await
    }
}
