//! The open sockets of each player, on every node.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use boardhall_protocol::Message;
use dashmap::DashMap;
use serde::{Deserialize, Serialize};

use super::socket::{Delivery, Signal, Socket};
use crate::base::ids::{PlaceId, PlayerId};
use crate::domain::pushes::Attention;

/// Whose sessions a signal is for.
#[derive(Clone, Serialize, Deserialize)]
pub enum Addressee {
    Player(PlayerId),
    /// All in the hall, or those who rely on their rights in a lobby.
    Place(PlaceId),
    /// Those of them that are one player's.
    PlayerIn(PlayerId, PlaceId),
}

impl Addressee {
    pub const EVERYONE: Self = Self::Place(PlaceId::Hall);
}

impl From<PlayerId> for Addressee {
    fn from(player: PlayerId) -> Self {
        Self::Player(player)
    }
}

impl From<&PlaceId> for Addressee {
    fn from(place: &PlaceId) -> Self {
        Self::Place(place.clone())
    }
}

#[derive(Default)]
pub struct Presence {
    sockets: DashMap<PlayerId, Vec<Arc<Socket>>>,
    signals_sent: AtomicU64,
}

impl Presence {
    pub fn add(&self, socket: &Arc<Socket>) {
        let entry = self.sockets.entry(socket.player);
        let mut sockets = entry.or_insert_with(|| Vec::with_capacity(1));
        sockets.push(Arc::clone(socket));
        count_siblings(&sockets);
    }

    pub fn remove(&self, socket: &Socket) {
        self.sockets.remove_if_mut(&socket.player, |_, sockets| {
            sockets.retain(|other| other.id != socket.id);
            count_siblings(sockets);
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

    /// Whether any of the player's pages shows what `is_enough` asks for.
    pub fn attends(&self, player: PlayerId, is_enough: impl Fn(Attention) -> bool) -> bool {
        let shows_it =
            |socket: &Arc<Socket>| is_enough(socket.attention()) && socket.lost_for().is_none();
        self.sockets
            .get(&player)
            .is_some_and(|sockets| sockets.iter().any(shows_it))
    }

    /// Present, and not only on nodes that have fallen silent.
    pub fn is_connected(&self, player: PlayerId) -> bool {
        self.is_present(player) && self.lost_for(player).is_none()
    }

    /// How long the nodes of all the player's sockets have not been heard, if none has.
    pub fn lost_for(&self, player: PlayerId) -> Option<Duration> {
        let sockets = self.sockets.get(&player)?;
        sockets.iter().map(|socket| socket.lost_for()).min()?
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

    /// Reaches only this node's sessions.
    pub fn signal(&self, to: &Addressee, signal: &Signal) {
        let send = |sockets: &[Arc<Socket>], lobby| {
            let is_meant = |socket: &&Arc<Socket>| {
                socket.is_here() && Option::is_none_or(lobby, |lobby| socket.relies_on(lobby))
            };
            let sockets = sockets.iter().filter(is_meant);
            sockets.for_each(|socket| socket.signal(signal.clone()));
        };
        self.signals_sent.fetch_add(1, SeqCst);
        match to {
            Addressee::Player(player) => send(&self.sockets_of(*player), None),
            Addressee::PlayerIn(player, place) => send(&self.sockets_of(*player), place.lobby()),
            Addressee::Place(place) => self
                .sockets
                .iter()
                .for_each(|entry| send(&entry, place.lobby())),
        }
    }

    /// If this changes while a `hello` is checked, the newcomer may have missed a signal.
    pub fn signals_sent(&self) -> u64 {
        self.signals_sent.load(SeqCst)
    }
}

fn count_siblings(sockets: &[Arc<Socket>]) {
    for socket in sockets {
        socket.set_players_sockets(sockets.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ids::LobbyId;

    #[test]
    fn a_lobbys_signal_wakes_only_the_sessions_that_rely_on_it() {
        let (presence, club) = (Presence::default(), LobbyId::typed("club").unwrap());
        let sockets = [1, 2].map(|number| Socket::new(PlayerId(uuid::Uuid::from_u128(number))));
        sockets.iter().for_each(|socket| presence.add(socket));
        sockets[0].rely_on(vec![club.clone()]);
        for (place, woken) in [
            (PlaceId::Lobby(club), [true, false]),
            (PlaceId::Hall, [true; 2]),
        ] {
            presence.signal(&Addressee::Place(place), &Signal::Recheck);
            assert_eq!(
                sockets
                    .each_ref()
                    .map(|socket| socket.take_signal().is_some()),
                woken
            );
        }
    }
}
