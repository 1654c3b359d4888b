//! A match's spectators. A task of their own serves them, so that no crowd delays the players.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tokio::sync::mpsc;

use crate::base::ids::MatchId;
use crate::runtime::socket::{Delivery, Reply, Socket, broadcast};

/// How many queued errands are served in one pass over the crowd.
const ERRANDS_PER_PASS: usize = 32;

enum Errand {
    Add(Arc<Socket>, Delivery, Reply),
    Remove(u64, Option<MatchId>, Reply),
    Send(Delivery),
    Answer(Reply),
}

#[derive(Default)]
pub struct Spectators {
    sockets: HashSet<u64>,
    errands: Option<mpsc::UnboundedSender<Errand>>,
}

impl Spectators {
    pub fn is_empty(&self) -> bool {
        self.sockets.is_empty()
    }

    pub fn holds(&self, socket: &Socket) -> bool {
        self.sockets.contains(&socket.id)
    }

    /// Also for a socket that is here already, and wants the state again.
    pub fn add(&mut self, socket: Arc<Socket>, state: Delivery, reply: Reply) {
        self.sockets.insert(socket.id);
        let errands = self.errands.get_or_insert_with(|| {
            let (errands, queue) = mpsc::unbounded_channel();
            tokio::spawn(serve(queue));
            errands
        });
        let _ = errands.send(Errand::Add(socket, state, reply));
    }

    /// `unfollow` is none if the socket goes on to a seat.
    pub fn remove(&mut self, socket: u64, unfollow: Option<MatchId>, reply: Reply) {
        match self.sockets.remove(&socket) {
            true => self.post(Errand::Remove(socket, unfollow, reply)),
            false => reply.send(Ok(())),
        }
    }

    pub fn send(&self, delivery: impl FnOnce() -> Delivery) {
        if !self.is_empty() {
            self.post(Errand::Send(delivery()));
        }
    }

    /// Answers once everything sent so far has reached the spectators' sockets.
    pub fn answer(&self, reply: Reply) {
        self.post(Errand::Answer(reply));
    }

    fn post(&self, errand: Errand) {
        if let Some(errands) = &self.errands {
            let _ = errands.send(errand);
        }
    }
}

async fn serve(mut queue: mpsc::UnboundedReceiver<Errand>) {
    let mut sockets: HashMap<u64, Arc<Socket>> = HashMap::new();
    let (mut errands, mut deliveries) = (Vec::new(), Vec::new());
    while queue.recv_many(&mut errands, ERRANDS_PER_PASS).await > 0 {
        for errand in errands.drain(..) {
            if !matches!(errand, Errand::Send(_)) {
                broadcast(sockets.values(), &std::mem::take(&mut deliveries)).await;
            }
            match errand {
                Errand::Send(delivery) => deliveries.push(delivery),
                Errand::Answer(reply) => reply.send(Ok(())),
                Errand::Add(socket, state, reply) => {
                    socket.deliver(&state);
                    sockets.insert(socket.id, socket);
                    reply.send(Ok(()));
                }
                Errand::Remove(socket, id, reply) => {
                    if let Some((socket, id)) = sockets.remove(&socket).zip(id) {
                        socket.leave(&id.into());
                    }
                    reply.send(Ok(()));
                }
            }
        }
        broadcast(sockets.values(), &std::mem::take(&mut deliveries)).await;
    }
}
