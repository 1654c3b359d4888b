//! A player's connection as the rest of the hall sees it: a bounded queue that never blocks.

mod delivery;
mod reply;

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::Duration;

use boardhall_protocol::Message;
pub use delivery::{Delivery, Following, Frame, Home, Signal, broadcast, encode, encode_with};
use parking_lot::Mutex;
pub use reply::{AskingNode, Reply, refusal};
use tokio::sync::Notify;

use crate::base::ids::{LobbyId, MatchId, PlayerId, RoomId};
use crate::base::secrets;
use crate::domain::pushes::Attention;

/// A player's sockets share this, down to the least. One with more unsent is closed, and its
/// client resumes by connecting again.
const QUEUE_BYTES: usize = 16 << 20;
const LEAST_QUEUE_BYTES: usize = 1 << 20;
/// Once all queues together hold this much, each may hold only the tight amount.
const ALL_QUEUES_BYTES: usize = 128 << 20;
const TIGHT_QUEUE_BYTES: usize = 16 << 10;
/// With this many requests unanswered, a socket is not read.
const UNANSWERED_REQUESTS: u32 = 256;
/// A smaller answer costs little more than its request, which has a rate of its own.
const LARGE_FRAME_BYTES: usize = 8 << 10;

static QUEUED_BYTES: AtomicUsize = AtomicUsize::new(0);

pub fn queued_bytes() -> usize {
    QUEUED_BYTES.load(Relaxed)
}

/// The connection behind a socket.
pub trait Outlet: Send + Sync {
    /// Writes as much of the queue as it can without waiting, and leaves the rest to its own task.
    fn drain(&self, socket: &Socket);
}

pub struct Socket {
    pub id: u64,
    pub player: PlayerId,
    /// For a stand-in: the node that holds the real one.
    home: Option<Arc<dyn Home>>,
    shared: Mutex<Shared>,
    players_sockets: AtomicUsize,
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
    answer_bytes: u32,
    matches: BTreeMap<MatchId, Sent>,
    other_rooms: Vec<RoomId>,
    relies_on: Vec<LobbyId>,
    attention: Attention,
}

/// The latest state of one match that the socket was sent.
#[derive(Default)]
struct Sent {
    rev: u32,
    step: u32,
    finished: bool,
    /// The first step for which the socket has sent no move.
    unanswered_step: u32,
}

impl Socket {
    pub fn new(player: PlayerId) -> Arc<Self> {
        Self::with_home(secrets::entropy(), player, None)
    }

    pub fn stand_in(id: u64, player: PlayerId, home: Arc<dyn Home>) -> Arc<Self> {
        Self::with_home(id, player, Some(home))
    }

    fn with_home(id: u64, player: PlayerId, home: Option<Arc<dyn Home>>) -> Arc<Self> {
        Arc::new(Self {
            id,
            player,
            home,
            shared: Mutex::default(),
            players_sockets: AtomicUsize::new(1),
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

    /// How long its node has not been heard, if that has stopped or seems to have.
    pub fn lost_for(&self) -> Option<Duration> {
        self.home.as_ref()?.lost_for()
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

    /// Whether the queue has taken it. A state that is older than the last one sent is dropped.
    fn queue(&self, delivery: &Delivery) -> bool {
        if delivery.skip.contains(&self.player) {
            return false;
        }
        if let Some(home) = &self.home {
            home.deliver(vec![self.id], delivery.clone());
            return false;
        }
        let mut shared = self.shared.lock();
        if let Some(Following {
            id,
            rev,
            step,
            finished,
        }) = delivery.following
        {
            let sent = shared.matches.entry(id).or_default();
            if u64::from(sent.rev) > rev {
                return false;
            }
            (sent.rev, sent.step, sent.finished) = (rev as u32, step as u32, finished);
        }
        self.push(&mut shared, delivery.frame.clone())
    }

    fn push(&self, shared: &mut Shared, frame: Frame) -> bool {
        if shared.closed {
            return false;
        }
        let most = match queued_bytes() > ALL_QUEUES_BYTES {
            true => TIGHT_QUEUE_BYTES,
            false => (QUEUE_BYTES / self.players_sockets()).max(LEAST_QUEUE_BYTES),
        };
        if shared.bytes > most {
            shared.closed = true;
            self.on_overflow.notify_one();
            return false;
        }
        if frame.len() >= LARGE_FRAME_BYTES && shared.unanswered > 0 {
            shared.answer_bytes = shared.answer_bytes.saturating_add(frame.len() as u32);
        }
        shared.bytes += frame.len();
        QUEUED_BYTES.fetch_add(frame.len(), Relaxed);
        shared.frames.push_back(frame);
        true
    }

    /// Notes that a room holds this socket, so that the room hears when it closes. False if it has
    /// closed already.
    pub fn enter(&self, room: RoomId) -> bool {
        let mut shared = self.shared.lock();
        match room {
            RoomId::Match(id) => drop(shared.matches.entry(id).or_default()),
            room if !shared.other_rooms.contains(&room) => shared.other_rooms.push(room),
            _ => {}
        }
        !shared.closed
    }

    pub fn leave(&self, room: &RoomId) {
        let mut shared = self.shared.lock();
        let &RoomId::Match(id) = room else {
            return shared.other_rooms.retain(|other| other != room);
        };
        shared.matches.remove(&id);
        drop(shared);
        if let Some(home) = &self.home {
            home.unfollow(self.id, id);
        }
    }

    pub fn rooms(&self) -> Vec<RoomId> {
        let shared = self.shared.lock();
        let matches = shared.matches.keys().copied().map(RoomId::Match);
        matches.chain(shared.other_rooms.iter().cloned()).collect()
    }

    pub fn following(&self) -> Vec<Following> {
        let shared = self.shared.lock();
        let following = |(&id, sent): (&MatchId, &Sent)| Following {
            id,
            rev: sent.rev.into(),
            step: sent.step.into(),
            finished: sent.finished,
        };
        shared.matches.iter().map(following).collect()
    }

    /// Whether a move is the first answer to a step that is not past. Any other may need the match
    /// loaded or replayed.
    pub fn is_fresh_move(&self, id: MatchId, step: Option<u64>) -> bool {
        let mut shared = self.shared.lock();
        match (shared.matches.get_mut(&id), step) {
            (Some(sent), Some(step)) if step >= sent.step.max(sent.unanswered_step).into() => {
                sent.unanswered_step = u32::try_from(step).unwrap_or(u32::MAX).saturating_add(1);
                true
            }
            (sent, step) => sent.is_some() && step.is_none(),
        }
    }

    /// The lobbies whose doors this socket's session must hear of.
    pub fn rely_on(&self, lobbies: Vec<LobbyId>) {
        self.shared.lock().relies_on = lobbies;
    }

    pub fn relies_on(&self, lobby: &LobbyId) -> bool {
        self.shared.lock().relies_on.contains(lobby)
    }

    pub fn attention(&self) -> Attention {
        self.shared.lock().attention
    }

    /// Whether that is a change.
    pub fn set_attention(&self, attention: Attention) -> bool {
        std::mem::replace(&mut self.shared.lock().attention, attention) != attention
    }

    /// How many sockets the player has, this one included.
    pub fn players_sockets(&self) -> usize {
        self.players_sockets.load(Relaxed)
    }

    pub(super) fn set_players_sockets(&self, count: usize) {
        self.players_sockets.store(count, Relaxed);
    }

    pub fn queued_bytes(&self) -> usize {
        self.shared.lock().bytes
    }

    /// The size of the large answers since this was last asked.
    pub fn take_answer_bytes(&self) -> u32 {
        std::mem::take(&mut self.shared.lock().answer_bytes)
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
            return home.signal(self.id, signal);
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
    pub async fn needs_attention(&self) {
        self.for_reader.notified().await;
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        QUEUED_BYTES.fetch_sub(self.shared.get_mut().bytes, Relaxed);
    }
}
