//! The way to one other node, as its sockets and its calls use it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use boardhall_protocol::Answer;
use parking_lot::Mutex;
use tokio::time::Instant;

use super::bus::Bus;
use super::{NodeId, Note};
use crate::base::count::Counted;
use crate::base::errors::Outcome;
use crate::base::ids::MatchId;
use crate::base::time::HEARTBEAT;
use crate::runtime::socket::{AskingNode, Delivery, Home, Signal};

pub struct Link {
    pub node: NodeId,
    bus: Bus,
    heard_at: Mutex<Instant>,
    is_gone: AtomicBool,
}

impl Link {
    pub fn new(node: NodeId, bus: Bus) -> Self {
        Self {
            node,
            bus,
            heard_at: Mutex::new(Instant::now()),
            is_gone: AtomicBool::new(false),
        }
    }

    pub fn send(&self, note: Note) {
        self.bus.send(self.node, note);
    }

    pub fn note_heard(&self) {
        *self.heard_at.lock() = Instant::now();
    }

    pub fn note_gone(&self) {
        self.is_gone.store(true, Relaxed);
    }

    pub fn silence(&self) -> Duration {
        self.heard_at.lock().elapsed()
    }
}

impl Home for Link {
    fn node(&self) -> NodeId {
        self.node
    }

    fn deliver(&self, sockets: Vec<u64>, delivery: Delivery) {
        self.send(Note::Deliver(sockets, delivery));
    }

    fn unfollow(&self, socket: u64, id: MatchId) {
        self.send(Note::Unfollow(socket, id));
    }

    fn signal(&self, socket: u64, signal: Signal) {
        self.send(Note::SignalSocket(socket, signal));
    }

    /// A flag may fall before the lease runs out, so two missed heartbeats are enough here.
    fn lost_for(&self) -> Option<Duration> {
        Some(self.silence())
            .filter(|&silence| silence > 2 * HEARTBEAT || self.is_gone.load(Relaxed))
    }
}

/// One call of that node's, while it is being answered here.
pub struct Asking {
    pub link: Arc<Link>,
    pub ticket: u64,
    pub _held: Counted,
}

impl AskingNode for Asking {
    fn answer(self: Box<Self>, outcome: Outcome<Option<Box<Answer>>>) {
        self.link.send(Note::Answer(self.ticket, Box::new(outcome)));
    }

    fn bounce(self: Box<Self>) {
        self.link.send(Note::Bounce(self.ticket));
    }
}
