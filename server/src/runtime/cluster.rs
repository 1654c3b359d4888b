//! What a hall asks of its nodes. One node and several answer through the same traits, so nothing
//! else needs to know which it is.

use std::sync::Arc;

use futures_util::future::BoxFuture;

use super::hall::Hall;
use super::presence::Addressee;
use super::rooms::Inbox;
use super::socket::{Signal, Socket};
use crate::base::errors::Outcome;
use crate::base::ids::RoomId;
use crate::store::StoreResult;

pub enum Claim {
    /// This node is to serve the room.
    Granted,
    /// Another node serves it, and has been passed its letters until none came for a while.
    Relayed,
}

pub trait Cluster: Send + Sync {
    /// Keeps the hall's time from now on. Returns once this node can serve.
    fn join<'a>(self: Arc<Self>, hall: &'a Arc<Hall>) -> BoxFuture<'a, anyhow::Result<()>>;

    /// For a hall that is stopping.
    fn leave<'a>(&'a self, hall: &'a Hall) -> BoxFuture<'a, ()>;

    /// False while this node may have lost its rooms, or cannot be heard.
    fn is_serving(&self) -> bool;

    fn claim<'a>(
        &'a self,
        hall: &'a Hall,
        room: &'a RoomId,
        inbox: &'a mut Inbox,
    ) -> BoxFuture<'a, Outcome<Claim>>;

    /// If it fails, the room stays this node's, which is harmless.
    fn release<'a>(&'a self, hall: &'a Hall, room: &'a RoomId) -> BoxFuture<'a, ()>;

    /// Leaves out the rooms that are known to be served already.
    fn unserved<'a>(
        &'a self,
        hall: &'a Hall,
        rooms: Vec<RoomId>,
    ) -> BoxFuture<'a, StoreResult<Vec<RoomId>>>;

    /// Passes a signal on to the other nodes.
    fn signal(&self, to: &Addressee, signal: &Signal);

    /// Tells the other nodes of a socket of this one.
    fn add_socket(&self, socket: &Arc<Socket>);

    /// Tells them what its page shows.
    fn share_attention(&self, socket: &Socket);

    fn remove_socket(&self, hall: &Hall, socket: &Socket);
}
