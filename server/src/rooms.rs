//! A registry of actors that start on their first letter and leave when idle.

use std::hash::Hash;
use std::sync::Arc;

use dashmap::DashMap;
use tokio::sync::mpsc;

use crate::errors;
use crate::socket::{Reply, Socket};

pub struct Letter<Order> {
    /// The sender's, if a client is behind the order.
    pub socket: Option<Arc<Socket>>,
    pub order: Order,
    pub reply: Reply,
    /// Whether another node has sent it here, taking this one for the room's owner.
    pub is_forwarded: bool,
}

impl<Order> Letter<Order> {
    pub fn new(socket: Option<&Arc<Socket>>, order: Order, reply: Reply) -> Self {
        Self {
            socket: socket.cloned(),
            order,
            reply,
            is_forwarded: false,
        }
    }

    /// For a hall that is stopping. Another node will find the room's next owner.
    pub fn turn_back(self) {
        match self.is_forwarded {
            true => self.reply.bounce(),
            false => self.reply.send(Err(errors::shutting_down())),
        }
    }
}

/// Its length is bounded by the unanswered requests that each socket may have.
pub struct Inbox<Order> {
    held_back: Option<Box<Letter<Order>>>,
    queue: mpsc::UnboundedReceiver<Box<Letter<Order>>>,
}

impl<Order> Inbox<Order> {
    /// None once the hall has stopped. Safe to cancel.
    pub async fn recv(&mut self) -> Option<Box<Letter<Order>>> {
        match self.held_back.take() {
            None => self.queue.recv().await,
            letter => letter,
        }
    }

    pub fn try_recv(&mut self) -> Option<Box<Letter<Order>>> {
        self.held_back.take().or_else(|| self.queue.try_recv().ok())
    }

    /// Makes the letter that was just taken the next again.
    pub fn put_back(&mut self, letter: Box<Letter<Order>>) {
        self.held_back = Some(letter);
    }

    pub fn holds_letter_back(&self) -> bool {
        self.held_back.is_some()
    }

    pub fn is_closed(&self) -> bool {
        self.queue.is_closed()
    }
}

pub struct Rooms<Id, Order>(DashMap<Id, mpsc::UnboundedSender<Box<Letter<Order>>>>);

impl<Id: Eq + Hash + Clone, Order> Rooms<Id, Order> {
    pub fn new() -> Self {
        Self(DashMap::new())
    }

    /// Gives the letter back if the actor is not running.
    pub fn send_if_open(
        &self,
        id: &Id,
        letter: Box<Letter<Order>>,
    ) -> Result<(), Box<Letter<Order>>> {
        match self.0.get(id) {
            Some(sender) => sender.send(letter).map_err(|closed| closed.0),
            None => Err(letter),
        }
    }

    pub fn send(&self, id: &Id, letter: Letter<Order>, open: impl FnOnce(Inbox<Order>)) {
        let Err(letter) = self.send_if_open(id, Box::new(letter)) else {
            return;
        };
        let (sender, queue) = mpsc::unbounded_channel();
        let mut entry = self.0.entry(id.clone()).or_insert_with(|| sender.clone());
        if entry.is_closed() {
            *entry = sender.clone();
        }
        let is_new = entry.same_channel(&sender);
        let _ = entry.send(letter);
        drop(entry);
        if is_new {
            open(Inbox {
                held_back: None,
                queue,
            });
        }
    }

    pub fn is_open(&self, id: &Id) -> bool {
        self.0.get(id).is_some_and(|sender| !sender.is_closed())
    }

    pub fn open(&self) -> Vec<Id> {
        self.0.iter().map(|entry| entry.key().clone()).collect()
    }

    /// Removes an actor unless a letter waits. Senders hold the same lock, so none is lost.
    /// `farewell` runs before any successor can start.
    pub fn close(&self, id: &Id, inbox: &Inbox<Order>, farewell: impl FnOnce()) -> bool {
        let closed = self.0.remove_if(id, |_, _| {
            inbox.queue.is_empty() && inbox.held_back.is_none() && {
                farewell();
                true
            }
        });
        closed.is_some()
    }

    /// Each actor ends once it has read the letters that it holds.
    pub fn close_all(&self) {
        self.0.clear();
    }
}
