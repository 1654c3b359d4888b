//! A player's connection as the rest of the hall sees it: a bounded outbox that never blocks.

mod reply;

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use axum::extract::ws::Utf8Bytes;
use boardhall_protocol::Message;
use parking_lot::Mutex;
pub use reply::{Reply, refusal};
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use crate::cluster::{Link, Note};
use crate::{MatchId, PlayerId, secrets};

/// A socket with more than this unsent is closed. Its client resumes by connecting again.
const OUTBOX_BYTES: usize = 16 << 20;
/// Once all outboxes together hold this much, each may hold only the tight amount.
const ALL_OUTBOXES_BYTES: usize = 128 << 20;
const TIGHT_OUTBOX_BYTES: usize = 16 << 10;
/// With this many requests unanswered, a socket is not read.
const UNANSWERED_REQUESTS: u32 = 256;

static QUEUED_BYTES: AtomicUsize = AtomicUsize::new(0);

pub fn queued_bytes() -> usize {
    QUEUED_BYTES.load(Relaxed)
}

/// An encoded message, cheap to share among sockets.
pub type Frame = Utf8Bytes;

pub fn encode(message: &Message) -> Frame {
    let mut bytes = Vec::with_capacity(1024);
    serde_json::to_writer(&mut bytes, message).expect("messages have string keys");
    Frame::try_from(bytes).expect("JSON is UTF-8")
}

/// What the hall tells a socket's session.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    /// Something about the player has changed in the store, perhaps their right to be here.
    Recheck,
    /// A moderator puts the player out of this place.
    Kick(String),
    /// The socket's seek with this ticket was paired.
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
                .entry(home.node)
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
            home.send(Note::Deliver(ids.clone(), delivery.clone()));
        }
    }
}

/// The connection behind a socket.
pub trait Outlet: Send + Sync {
    /// Writes as much of the outbox as it can without waiting, and leaves the rest to its own task.
    fn drain(&self, socket: &Socket);
}

pub struct Socket {
    pub id: u64,
    pub player: PlayerId,
    /// For a stand-in: the node that holds the real one.
    home: Option<Arc<Link>>,
    shared: Mutex<Shared>,
    for_writer: Notify,
    for_reader: Notify,
    on_overflow: Notify,
}

#[derive(Default)]
struct Shared {
    frames: VecDeque<Frame>,
    bytes: usize,
    closed: bool,
    unanswered: u32,
    /// How many of those have an `id`, and so will get an `ok`.
    awaited: u32,
    outlet: Option<Weak<dyn Outlet>>,
    signals: Vec<Signal>,
    matches: BTreeMap<MatchId, (u64, bool)>,
    lobbies: Vec<String>,
}

impl Socket {
    pub fn new(player: PlayerId) -> Arc<Self> {
        Self::with_home(secrets::entropy(), player, None)
    }

    pub fn stand_in(id: u64, player: PlayerId, home: Arc<Link>) -> Arc<Self> {
        Self::with_home(id, player, Some(home))
    }

    fn with_home(id: u64, player: PlayerId, home: Option<Arc<Link>>) -> Arc<Self> {
        Arc::new(Self {
            id,
            player,
            home,
            shared: Mutex::default(),
            for_writer: Notify::new(),
            for_reader: Notify::new(),
            on_overflow: Notify::new(),
        })
    }

    pub fn connect(&self, outlet: Weak<dyn Outlet>) {
        self.shared.lock().outlet = Some(outlet);
    }

    pub fn is_here(&self) -> bool {
        self.home.is_none()
    }

    pub fn send(&self, message: &Message) {
        self.deliver(&Delivery::of(message));
    }

    pub fn deliver(&self, delivery: &Delivery) {
        if self.queue(delivery) {
            self.wake_writer();
        }
    }

    /// Writes on the caller's task, which costs less than waking the socket's own. If an `ok` is
    /// due, the frame is left to share a write with it.
    pub fn deliver_at_once(&self, delivery: &Delivery) {
        if !self.queue(delivery) {
            return;
        }
        let shared = self.shared.lock();
        let outlet = shared.outlet.as_ref().filter(|_| shared.awaited == 0);
        let outlet = outlet.and_then(Weak::upgrade);
        drop(shared);
        match outlet {
            Some(outlet) => outlet.drain(self),
            None => self.wake_writer(),
        }
    }

    /// Whether the outbox has taken it. A state that is older than the last one sent is dropped.
    fn queue(&self, delivery: &Delivery) -> bool {
        if delivery.skip.contains(&self.player) {
            return false;
        }
        if let Some(home) = &self.home {
            home.send(Note::Deliver(vec![self.id], delivery.clone()));
            return false;
        }
        let mut shared = self.shared.lock();
        if let Some(Following { id, rev, finished }) = delivery.following {
            let sent = shared.matches.entry(id).or_default();
            if sent.0 > rev {
                return false;
            }
            *sent = (rev, finished);
        }
        self.push(&mut shared, delivery.frame.clone())
    }

    fn push(&self, shared: &mut Shared, frame: Frame) -> bool {
        if shared.closed {
            return false;
        }
        let crowded = queued_bytes() > ALL_OUTBOXES_BYTES;
        if shared.bytes
            > if crowded {
                TIGHT_OUTBOX_BYTES
            } else {
                OUTBOX_BYTES
            }
        {
            shared.closed = true;
            self.on_overflow.notify_one();
            return false;
        }
        shared.bytes += frame.len();
        QUEUED_BYTES.fetch_add(frame.len(), Relaxed);
        shared.frames.push_back(frame);
        true
    }

    /// Notes that a match holds this socket, so that the match hears when it closes.
    /// False if it has closed already.
    pub fn follow(&self, id: MatchId) -> bool {
        let mut shared = self.shared.lock();
        shared.matches.entry(id).or_default();
        !shared.closed
    }

    /// The same for a lobby.
    pub fn enter(&self, lobby: &str) -> bool {
        let mut shared = self.shared.lock();
        if !shared.lobbies.iter().any(|entered| entered == lobby) {
            shared.lobbies.push(lobby.to_owned());
        }
        !shared.closed
    }

    pub fn leave(&self, lobby: &str) {
        self.shared
            .lock()
            .lobbies
            .retain(|entered| entered != lobby);
    }

    pub fn lobbies(&self) -> Vec<String> {
        self.shared.lock().lobbies.clone()
    }

    pub fn unfollow(&self, id: MatchId) {
        self.shared.lock().matches.remove(&id);
        if let Some(home) = &self.home {
            home.send(Note::Unfollow(self.id, id));
        }
    }

    pub fn following(&self) -> Vec<Following> {
        let shared = self.shared.lock();
        let matches = shared.matches.iter();
        matches
            .map(|(&id, &(rev, finished))| Following { id, rev, finished })
            .collect()
    }

    /// Takes no more frames. Those already queued can still be written.
    pub fn close(&self) {
        self.shared.lock().closed = true;
        self.wake_writer();
        self.for_reader.notify_one();
    }

    pub fn wake_writer(&self) {
        self.for_writer.notify_one();
    }

    pub fn is_closed(&self) -> bool {
        self.shared.lock().closed
    }

    pub fn take_frame(&self) -> Option<Frame> {
        let mut shared = self.shared.lock();
        let Some(frame) = shared.frames.pop_front() else {
            shared.frames.shrink_to(4);
            return None;
        };
        shared.bytes -= frame.len();
        QUEUED_BYTES.fetch_sub(frame.len(), Relaxed);
        Some(frame)
    }

    /// Returns when there may be frames to take, or the socket has closed.
    pub async fn writable(&self) {
        self.for_writer.notified().await;
    }

    pub async fn overflowed(&self) {
        self.on_overflow.notified().await;
    }

    pub fn signal(&self, signal: Signal) {
        if let Some(home) = &self.home {
            return home.send(Note::SignalSocket(self.id, signal));
        }
        let mut shared = self.shared.lock();
        if !shared.signals.contains(&signal) {
            shared.signals.push(signal);
        }
        self.for_reader.notify_one();
    }

    pub fn take_signal(&self) -> Option<Signal> {
        let mut shared = self.shared.lock();
        (!shared.signals.is_empty()).then(|| shared.signals.remove(0))
    }

    pub fn may_be_read(&self) -> bool {
        self.shared.lock().unanswered < UNANSWERED_REQUESTS
    }

    /// Returns when there may be a signal, or room for another request.
    pub async fn stirred(&self) {
        self.for_reader.notified().await;
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        QUEUED_BYTES.fetch_sub(self.shared.get_mut().bytes, Relaxed);
    }
}
