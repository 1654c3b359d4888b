//! A match's spectators. A task of their own serves them, so that no crowd delays the players.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::mpsc;

use crate::socket::{Delivery, Reply, Socket, broadcast};
use crate::{MatchId, PlayerId};

/// How many queued notes are served in one pass over the crowd.
const NOTES_PER_PASS: usize = 32;

enum Note {
    Add(Arc<Socket>, Delivery, Reply),
    Remove(u64, MatchId, Reply),
    Send(Delivery),
    Answer(Reply),
}

#[derive(Default)]
pub struct Gallery {
    players: HashMap<u64, PlayerId>,
    notes: Option<mpsc::UnboundedSender<Note>>,
}

impl Gallery {
    pub fn is_empty(&self) -> bool {
        self.players.is_empty()
    }

    pub fn holds(&self, socket: &Socket) -> bool {
        self.players.contains_key(&socket.id)
    }

    /// Also for a socket that is here already, and wants the state again.
    pub fn add(&mut self, socket: Arc<Socket>, state: Delivery, reply: Reply) {
        self.players.insert(socket.id, socket.player);
        let notes = self.notes.get_or_insert_with(|| {
            let (notes, queue) = mpsc::unbounded_channel();
            tokio::spawn(serve(queue));
            notes
        });
        let _ = notes.send(Note::Add(socket, state, reply));
    }

    pub fn remove(&mut self, socket: u64, id: MatchId, reply: Reply) {
        match self.players.remove(&socket) {
            Some(_) => self.post(Note::Remove(socket, id, reply)),
            None => reply.send(Ok(())),
        }
    }

    pub fn send(&self, delivery: Delivery) {
        self.post(Note::Send(delivery));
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
                    if let Some(socket) = sockets.remove(&socket) {
                        socket.unfollow(id);
                    }
                    reply.send(Ok(()));
                }
            }
        }
        broadcast(sockets.values(), &std::mem::take(&mut deliveries)).await;
    }
}
