//! A match's spectators. A task of their own serves them, so that no crowd delays the players.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tokio::sync::mpsc;

use crate::MatchId;
use crate::socket::{Delivery, Reply, Socket, broadcast};

/// How many queued notes are served in one pass over the crowd.
const NOTES_PER_PASS: usize = 32;

enum Note {
    Add(Arc<Socket>, Delivery, Reply),
    Remove(u64, Option<MatchId>, Reply),
    Send(Delivery),
    Answer(Reply),
}

#[derive(Default)]
pub struct Gallery {
    sockets: HashSet<u64>,
    notes: Option<mpsc::UnboundedSender<Note>>,
}

impl Gallery {
    pub fn is_empty(&self) -> bool {
        self.sockets.is_empty()
    }

    pub fn holds(&self, socket: &Socket) -> bool {
        self.sockets.contains(&socket.id)
    }

    /// Also for a socket that is here already, and wants the state again.
    pub fn add(&mut self, socket: Arc<Socket>, state: Delivery, reply: Reply) {
        self.sockets.insert(socket.id);
        let notes = self.notes.get_or_insert_with(|| {
            let (notes, queue) = mpsc::unbounded_channel();
            tokio::spawn(serve(queue));
            notes
        });
        let _ = notes.send(Note::Add(socket, state, reply));
    }

    /// `unfollow` is none if the socket goes on to a seat.
    pub fn remove(&mut self, socket: u64, unfollow: Option<MatchId>, reply: Reply) {
        match self.sockets.remove(&socket) {
            true => self.post(Note::Remove(socket, unfollow, reply)),
            false => reply.send(Ok(())),
        }
    }

    pub fn send(&self, delivery: impl FnOnce() -> Delivery) {
        if !self.is_empty() {
            self.post(Note::Send(delivery()));
        }
    }

    /// Answers once everything sent so far has reached the spectators' outboxes.
    pub fn answer(&self, reply: Reply) {
        self.post(Note::Answer(reply));
    }

    fn post(&self, note: Note) {
        if let Some(notes) = &self.notes {
            let _ = notes.send(note);
        }
    }
}

async fn serve(mut queue: mpsc::UnboundedReceiver<Note>) {
    let mut sockets: HashMap<u64, Arc<Socket>> = HashMap::new();
    let (mut notes, mut deliveries) = (Vec::new(), Vec::new());
    while queue.recv_many(&mut notes, NOTES_PER_PASS).await > 0 {
        for note in notes.drain(..) {
            if !matches!(note, Note::Send(_)) {
                broadcast(sockets.values(), &std::mem::take(&mut deliveries)).await;
            }
            match note {
                Note::Send(delivery) => deliveries.push(delivery),
                Note::Answer(reply) => reply.send(Ok(())),
                Note::Add(socket, state, reply) => {
                    socket.deliver(&state);
                    sockets.insert(socket.id, socket);
                    reply.send(Ok(()));
                }
                Note::Remove(socket, id, reply) => {
                    if let Some((socket, id)) = sockets.remove(&socket).zip(id) {
                        socket.unfollow(id);
                    }
                    reply.send(Ok(()));
                }
            }
        }
        broadcast(sockets.values(), &std::mem::take(&mut deliveries)).await;
    }
}
