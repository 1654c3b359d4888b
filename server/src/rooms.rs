//! A registry of actors that start on their first letter and leave when idle.

use std::hash::Hash;
use std::sync::Arc;

use dashmap::DashMap;
use tokio::sync::mpsc;

use crate::socket::{Reply, Socket};

pub struct Letter<Order> {
    /// The sender's, if a client is behind the order.
    pub socket: Option<Arc<Socket>>,
    pub order: Order,
    pub reply: Reply,
}

/// Its length is bounded by the unanswered requests that each socket may have.
pub type Inbox<Order> = mpsc::UnboundedReceiver<Box<Letter<Order>>>;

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
        let (sender, inbox) = mpsc::unbounded_channel();
        let mut entry = self.0.entry(id.clone()).or_insert_with(|| sender.clone());
        if entry.is_closed() {
            *entry = sender.clone();
        }
        let is_new = entry.same_channel(&sender);
        let _ = entry.send(letter);
        drop(entry);
        if is_new {
            open(inbox);
        }
    }

    pub fn is_open(&self, id: &Id) -> bool {
        self.0.get(id).is_some_and(|sender| !sender.is_closed())
    }

    /// Removes an actor unless a letter waits. Senders hold the same lock, so none is lost.
    /// `farewell` runs before any successor can start.
    pub fn close(&self, id: &Id, inbox: &Inbox<Order>, farewell: impl FnOnce()) -> bool {
        let closed = self.0.remove_if(id, |_, _| {
            inbox.is_empty() && {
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
