//! What a room is, and the registry of those that have an inbox on this node.

use std::sync::Arc;

use boardhall_protocol::Error;
use dashmap::DashMap;
use futures_util::future::BoxFuture;
use tokio::sync::mpsc;

use super::hall::Hall;
use super::orders::Order;
use super::socket::{Reply, Socket};
use crate::base::errors;
use crate::base::ids::RoomId;

/// What one kind of room does. The supervisor claims it, restarts it and lets it go.
///
/// The value holds only what the store cannot give back, such as the sockets that are present.
pub trait Room: Send {
    /// Loads the room, and reads its letters until there is a reason to stop.
    fn serve<'a>(&'a mut self, hall: &'a Arc<Hall>, inbox: &'a mut Inbox) -> BoxFuture<'a, Exit>;

    /// A socket has closed while the room could not be served.
    fn detach(&mut self, socket: &Socket);

    /// Whether it must be served again after a failure, even if no letter comes.
    fn must_recover(&self) -> bool;

    /// Lets its sockets go, before another actor can take its place.
    fn dismiss(self: Box<Self>) {}
}

/// Why a room has stopped serving.
pub enum Exit {
    /// Nobody needs it in memory.
    Idle,
    /// Its inbox is closed.
    Closed,
    /// The store may hold more than the room knows.
    Reload,
    /// The same, but trying at once would only fail again.
    Failed(Box<Error>),
}

impl<Cause: Into<Error>> From<Cause> for Exit {
    fn from(cause: Cause) -> Self {
        Self::Failed(Box::new(cause.into()))
    }
}

pub struct Letter {
    /// The sender's, if a client is behind the order.
    pub socket: Option<Arc<Socket>>,
    pub order: Order,
    pub reply: Reply,
}

impl Letter {
    pub fn new(socket: Option<&Arc<Socket>>, order: impl Into<Order>, reply: Reply) -> Box<Self> {
        Box::new(Self {
            socket: socket.cloned(),
            order: order.into(),
            reply,
        })
    }

    /// For a hall that is stopping. Another node will find the room's next owner.
    pub fn turn_back(self) {
        match self.reply.is_for_another_node() {
            true => self.reply.bounce(),
            false => self.reply.send(Err(errors::shutting_down())),
        }
    }
}

/// Its length is bounded by the unanswered requests that each socket may have.
pub struct Inbox {
    held_back: Option<Box<Letter>>,
    queue: mpsc::UnboundedReceiver<Box<Letter>>,
}

impl Inbox {
    /// None once the hall has stopped. Safe to cancel.
    pub async fn recv(&mut self) -> Option<Box<Letter>> {
        match self.held_back.take() {
            None => self.queue.recv().await,
            letter => letter,
        }
    }

    pub fn try_recv(&mut self) -> Option<Box<Letter>> {
        self.held_back.take().or_else(|| self.queue.try_recv().ok())
    }

    /// Makes the letter that was just taken the next again.
    pub fn put_back(&mut self, letter: Box<Letter>) {
        self.held_back = Some(letter);
    }

    pub fn holds_letter_back(&self) -> bool {
        self.held_back.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.held_back.is_none() && self.queue.is_empty()
    }

    pub fn is_closed(&self) -> bool {
        self.queue.is_closed()
    }
}

#[derive(Default)]
pub struct Rooms(DashMap<RoomId, mpsc::UnboundedSender<Box<Letter>>>);

impl Rooms {
    /// Gives the letter back if the room is not open.
    pub(super) fn send_if_open(&self, id: &RoomId, letter: Box<Letter>) -> Result<(), Box<Letter>> {
        match self.0.get(id) {
            Some(sender) => sender.send(letter).map_err(|closed| closed.0),
            None => Err(letter),
        }
    }

    /// Gives the inbox if this has opened the room.
    pub(super) fn send(&self, id: &RoomId, letter: Box<Letter>) -> Option<Inbox> {
        let letter = self.send_if_open(id, letter).err()?;
        let (sender, queue) = mpsc::unbounded_channel();
        let mut entry = self.0.entry(id.clone()).or_insert_with(|| sender.clone());
        if entry.is_closed() {
            *entry = sender.clone();
        }
        let _ = entry.send(letter);
        entry.same_channel(&sender).then_some(Inbox {
            held_back: None,
            queue,
        })
    }

    pub fn is_open(&self, id: &RoomId) -> bool {
        self.0.get(id).is_some_and(|sender| !sender.is_closed())
    }

    pub fn open(&self) -> Vec<RoomId> {
        self.0.iter().map(|entry| entry.key().clone()).collect()
    }

    /// Closes a room unless a letter waits. Senders hold the same lock, so none is lost.
    pub(super) fn close(&self, id: &RoomId, inbox: &Inbox) -> bool {
        inbox.is_closed() || self.0.remove_if(id, |_, _| inbox.is_empty()).is_some()
    }

    /// Each room ends once it has read the letters that it holds.
    pub(super) fn close_all(&self) {
        self.0.clear();
    }
}
