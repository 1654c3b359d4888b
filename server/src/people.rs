//! The open sockets of each player, on every node.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use boardhall_protocol::Message;
use dashmap::DashMap;

use crate::PlayerId;
use crate::socket::{Delivery, Signal, Socket};

#[derive(Default)]
pub struct People {
    sockets: DashMap<PlayerId, Vec<Arc<Socket>>>,
    signals_sent: AtomicU64,
}

impl People {
    pub fn add(&self, socket: &Arc<Socket>) {
        self.sockets
            .entry(socket.player)
            .or_insert_with(|| Vec::with_capacity(1))
            .push(Arc::clone(socket));
    }

    pub fn remove(&self, socket: &Socket) {
        self.sockets.remove_if_mut(&socket.player, |_, sockets| {
            sockets.retain(|other| other.id != socket.id);
            sockets.is_empty()
        });
    }

    pub fn sockets_of(&self, player: PlayerId) -> Vec<Arc<Socket>> {
        let sockets = self.sockets.get(&player);
        sockets.map(|sockets| sockets.clone()).unwrap_or_default()
    }

    pub fn count_sockets(&self, player: PlayerId) -> usize {
        self.sockets.get(&player).map_or(0, |sockets| sockets.len())
    }

    pub fn is_present(&self, player: PlayerId) -> bool {
        self.sockets.contains_key(&player)
    }

    pub fn present(&self, most: usize) -> Vec<PlayerId> {
        self.sockets
            .iter()
            .take(most)
            .map(|entry| *entry.key())
            .collect()
    }

    pub fn tell(&self, player: PlayerId, message: &Message) {
        let delivery = Delivery::of(message);
        for socket in self.sockets_of(player) {
            socket.deliver(&delivery);
        }
    }

    /// Signals one player's sessions on this node, or everyone's.
    pub fn signal(&self, player: Option<PlayerId>, signal: &Signal) {
        self.signals_sent.fetch_add(1, SeqCst);
        let sockets = match player {
            Some(player) => self.sockets_of(player),
            None => self
                .sockets
                .iter()
                .flat_map(|entry| entry.clone())
                .collect(),
        };
        for socket in sockets.iter().filter(|socket| socket.is_here()) {
            socket.signal(signal.clone());
        }
    }

    /// If this changes while a `hello` is checked, the newcomer may have missed a signal.
    pub fn signals_sent(&self) -> u64 {
        self.signals_sent.load(SeqCst)
    }
}
