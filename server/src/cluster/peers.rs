//! The other nodes: their sockets, which have stand-ins here, and the notes that they send.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::Instant;

use super::bus::Reader;
use super::link::{Asking, Link};
use super::note::Call;
use super::relay::Fate;
use super::{Node, NodeId, Note};
use crate::base::errors;
use crate::base::ids::PlayerId;
use crate::domain::pushes::Attention;
use crate::runtime::hall::Hall;
use crate::runtime::orders::Order;
use crate::runtime::rooms::Letter;
use crate::runtime::socket::{Reply, Socket};

/// A living node that is silent for longer is behind a split in the bus.
const LONGEST_SILENCE: Duration = Duration::from_secs(4);

pub(super) struct Peer {
    pub link: Arc<Link>,
    /// This node's calls to it, by ticket.
    pub calls: HashMap<u64, oneshot::Sender<Fate>>,
    sockets: HashMap<u64, Arc<Socket>>,
    has_sent_roster: bool,
    met_at: Instant,
}

#[derive(Default)]
pub(super) struct Peers {
    pub living: HashMap<NodeId, Peer>,
    dead: HashSet<NodeId>,
    pub tickets: u64,
}

impl Peers {
    pub fn all_have_sent_rosters(&self) -> bool {
        self.living.values().all(|peer| peer.has_sent_roster)
    }

    pub fn silent_among(&self, nodes: &[NodeId]) -> Vec<NodeId> {
        let is_silent = |node: &NodeId| {
            let peer = self.living.get(node);
            peer.is_some_and(|peer| peer.link.silence() >= LONGEST_SILENCE)
        };
        nodes.iter().copied().filter(is_silent).collect()
    }

    pub fn drop_calls(&mut self) {
        self.dead.extend(self.living.drain().map(|(node, _)| node));
    }

    fn tell(&self, note: impl Fn() -> Note) {
        self.living.values().for_each(|peer| peer.link.send(note()));
    }
}

impl Node {
    pub fn tell_all(&self, note: impl Fn() -> Note) {
        self.peers.lock().tell(note);
    }

    pub(super) fn announce_socket(&self, socket: &Arc<Socket>) {
        let peers = self.peers.lock();
        self.sockets.lock().insert(socket.id, Arc::clone(socket));
        peers.tell(|| Note::Opened(socket.id, socket.player));
    }

    pub(super) fn retract_socket(&self, socket: &Socket) {
        let peers = self.peers.lock();
        if self.sockets.lock().remove(&socket.id).is_some() {
            peers.tell(|| Note::Closed(socket.id));
        }
    }

    fn roster(&self) -> Note {
        Note::Roster(
            self.sockets
                .lock()
                .values()
                .map(|socket| (socket.id, socket.player, socket.attention()))
                .collect(),
        )
    }

    /// None if the node is known to be dead.
    pub(super) fn meet<'a>(&self, peers: &'a mut Peers, node: NodeId) -> Option<&'a mut Peer> {
        if peers.dead.contains(&node) {
            return None;
        }
        Some(peers.living.entry(node).or_insert_with(|| {
            let link = Arc::new(Link::new(node, self.bus.clone()));
            link.send(self.roster());
            Peer {
                link,
                calls: HashMap::new(),
                sockets: HashMap::new(),
                has_sent_roster: false,
                met_at: Instant::now(),
            }
        }))
    }

    /// Takes the store's list of living nodes as it was at `listed_at`. True if all are heard.
    pub(super) fn count_peers(&self, hall: &Hall, listed: &[NodeId], listed_at: Instant) -> bool {
        let mut peers = self.peers.lock();
        for &node in listed {
            self.meet(&mut peers, node);
        }
        let is_dead = |peer: &&Peer| peer.met_at < listed_at && !listed.contains(&peer.link.node);
        let dead: Vec<_> = peers
            .living
            .values()
            .filter(is_dead)
            .map(|peer| peer.link.node)
            .collect();
        for node in dead {
            tracing::warn!(node, "a node has died; its matches are taken over");
            self.bury(hall, &mut peers, node, || Fate::Unknown);
        }
        hall.metrics.nodes.set(peers.living.len() as i64 + 1);
        peers
            .living
            .values()
            .all(|peer| peer.link.silence() < LONGEST_SILENCE)
    }

    fn bury(&self, hall: &Hall, peers: &mut Peers, node: NodeId, fate_of_calls: fn() -> Fate) {
        peers.dead.insert(node);
        if let Some(peer) = peers.living.remove(&node) {
            peer.link.note_gone();
            peer.sockets
                .values()
                .for_each(|socket| hall.remove_socket(socket));
            peer.calls
                .into_values()
                .for_each(|call| drop(call.send(fate_of_calls())));
        }
        self.needs_mending.notify_one();
    }

    pub(super) async fn listen(self: Arc<Self>, hall: Arc<Hall>, mut reader: Reader) {
        while let Some(received) = reader.next().await {
            if received.from == self.id {
                self.lease.note_echo();
                continue;
            }
            let mut peers = self.peers.lock();
            // Nothing that a dead node says is heard: it may only have been frozen.
            let Some(peer) = self.meet(&mut peers, received.from) else {
                continue;
            };
            peer.link.note_heard();
            if received.after_loss {
                tracing::warn!(
                    node = received.from,
                    "messages from a node were lost; all views are checked"
                );
                peer.link.send(Note::Lost);
                peer.link.send(self.roster());
                peer.doubt_calls();
                self.note_loss();
            }
            for note in received.notes {
                if let Note::Gone = note {
                    self.bury(&hall, &mut peers, received.from, || Fate::Unread);
                    break;
                }
                self.read(&hall, peer, note);
            }
        }
    }

    fn read(&self, hall: &Arc<Hall>, peer: &mut Peer, note: Note) {
        let own_socket = |id| self.sockets.lock().get(&id).cloned();
        match note {
            Note::Beat | Note::Gone => {}
            Note::Lost => {
                peer.link.send(self.roster());
                peer.doubt_calls();
            }
            Note::Roster(sockets) => peer.take_roster(hall, sockets),
            Note::Opened(id, player) => peer.add_socket(hall, id, player),
            Note::Looks(id, attention) => peer.set_attention(id, attention),
            Note::Closed(id) => peer
                .sockets
                .remove(&id)
                .iter()
                .for_each(|socket| hall.remove_socket(socket)),
            // It may have waited while this node was frozen.
            Note::Deliver(..) if !self.lease.is_valid() => self.note_loss(),
            Note::Deliver(ids, delivery) => {
                ids.into_iter()
                    .filter_map(own_socket)
                    .for_each(|socket| socket.deliver(&delivery));
            }
            Note::Unfollow(id, match_id) => own_socket(id)
                .iter()
                .for_each(|socket| socket.leave(&match_id.into())),
            Note::SignalSocket(id, signal) => own_socket(id)
                .iter()
                .for_each(|socket| socket.signal(signal.clone())),
            Note::SignalSessions(to, signal) => hall.presence.signal(&to, &signal),
            Note::Call(call) => self.take_call(hall, peer, *call),
            Note::Answer(ticket, _) if !self.lease.is_valid() => peer.settle(ticket, Fate::Unknown),
            Note::Answer(ticket, outcome) => peer.settle(ticket, Fate::Answered(outcome)),
            Note::Bounce(ticket) => peer.settle(ticket, Fate::Unread),
        }
    }

    fn take_call(&self, hall: &Arc<Hall>, peer: &Peer, call: Call) {
        let reply = Reply::to_node(Box::new(Asking {
            link: Arc::clone(&peer.link),
            ticket: call.ticket,
            _held: self.calls_held.hold(1),
        }));
        let socket = call.socket.and_then(|id| peer.sockets.get(&id));
        let lacks_socket = call.socket.is_some() && socket.is_none();
        if lacks_socket || hall.is_stopping() || call.good_until < self.lease.database_time() {
            return reply.bounce();
        }
        match serde_json::from_value::<Order>(call.order) {
            Ok(order) => hall.deliver(call.room, Letter::new(socket, order, reply)),
            Err(_) => reply.send(Err(errors::unavailable())),
        }
    }
}

impl Peer {
    fn add_socket(&mut self, hall: &Hall, id: u64, player: PlayerId) {
        self.sockets.entry(id).or_insert_with(|| {
            let socket = Socket::stand_in(id, player, Arc::clone(&self.link) as _);
            hall.presence.add(&socket);
            socket
        });
    }

    fn set_attention(&self, id: u64, attention: Attention) {
        if let Some(socket) = self.sockets.get(&id) {
            socket.set_attention(attention);
        }
    }

    fn take_roster(&mut self, hall: &Hall, sockets: Vec<(u64, PlayerId, Attention)>) {
        let open: HashSet<_> = sockets.iter().map(|&(id, ..)| id).collect();
        for (_, closed) in self.sockets.extract_if(|id, _| !open.contains(id)) {
            hall.remove_socket(&closed);
        }
        for (id, player, attention) in sockets {
            self.add_socket(hall, id, player);
            self.set_attention(id, attention);
        }
        self.has_sent_roster = true;
    }

    /// A call or its answer may be among what was lost.
    fn doubt_calls(&mut self) {
        self.calls
            .drain()
            .for_each(|(_, call)| drop(call.send(Fate::Unknown)));
    }

    fn settle(&mut self, ticket: u64, fate: Fate) {
        if let Some(call) = self.calls.remove(&ticket) {
            let _ = call.send(fate);
        }
    }
}
