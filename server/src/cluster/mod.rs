//! Several nodes as one hall. PostgreSQL says who is alive and who owns each room; NATS carries
//! letters to the owner, and frames to the node that holds a socket.

mod bus;
mod lease;
mod link;
mod note;
mod owners;
mod peers;
#[cfg(test)]
mod pinned;
mod registry;
mod relay;
mod takeover;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use anyhow::Context;
use bus::{Bus, Reader};
use futures_util::future::BoxFuture;
use lease::Lease;
pub use note::MESSAGE_VERSION;
use note::Note;
use owners::Claims;
use parking_lot::Mutex;
use peers::Peers;
use registry::Registry;
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};

use crate::base::count::Count;
use crate::base::errors::Outcome;
use crate::base::ids::RoomId;
use crate::base::secrets;
use crate::base::settings::Settings;
use crate::runtime::alone::Alone;
use crate::runtime::cluster::{Claim, Cluster};
use crate::runtime::hall::Hall;
use crate::runtime::presence::Addressee;
use crate::runtime::rooms::Inbox;
use crate::runtime::socket::{Signal, Socket};
use crate::store::StoreResult;

/// New for each start, so that a node that was declared dead stays dead.
pub type NodeId = i64;

const JOIN_PATIENCE: Duration = Duration::from_secs(10);
/// How long a new node waits to hear who is online, in case a listed node has just died.
const ROSTER_PATIENCE: Duration = Duration::from_secs(1);
const LEAVE_PATIENCE: Duration = Duration::from_millis(1500);
const POLL: Duration = Duration::from_millis(5);

/// This server among several.
struct Node {
    id: NodeId,
    bus: Bus,
    reader: Mutex<Option<Reader>>,
    lease: Lease,
    claims: Claims,
    /// Locked before `sockets`, where both are.
    peers: Mutex<Peers>,
    /// This node's own.
    sockets: Mutex<HashMap<u64, Arc<Socket>>>,
    /// Other nodes' calls that are being answered here.
    calls_held: Count,
    /// A node has gone or a note was lost, so there may be something to mend.
    needs_mending: Notify,
    has_lost_notes: AtomicBool,
    /// Other nodes are alive, but the bus does not reach them.
    is_split: AtomicBool,
    has_left: watch::Sender<bool>,
}

/// The one place that asks whether there are several nodes.
pub async fn connect(settings: &Settings) -> anyhow::Result<Arc<dyn Cluster>> {
    let Some(urls) = settings.nats_url() else {
        return Ok(Arc::new(Alone));
    };
    let id = (secrets::entropy() >> 1) as NodeId;
    let (bus, reader) = Bus::connect(urls, settings.nats_ca.as_deref(), id).await?;
    Ok(Arc::new(Node {
        id,
        bus,
        reader: Mutex::new(Some(reader)),
        lease: Lease::default(),
        claims: Claims::new(),
        is_split: AtomicBool::new(false),
        peers: Mutex::default(),
        sockets: Mutex::default(),
        calls_held: Count::default(),
        needs_mending: Notify::new(),
        has_lost_notes: AtomicBool::new(false),
        has_left: watch::Sender::new(false),
    }))
}

impl Cluster for Node {
    fn join<'a>(self: Arc<Self>, hall: &'a Arc<Hall>) -> BoxFuture<'a, anyhow::Result<()>> {
        Box::pin(async move { self.take_part(hall).await })
    }

    fn leave<'a>(&'a self, hall: &'a Hall) -> BoxFuture<'a, ()> {
        Box::pin(self.hand_over(hall))
    }

    fn is_serving(&self) -> bool {
        self.lease.is_valid() && self.bus.is_connected() && !self.is_split.load(SeqCst)
    }

    fn claim<'a>(
        &'a self,
        hall: &'a Hall,
        room: &'a RoomId,
        inbox: &'a mut Inbox,
    ) -> BoxFuture<'a, Outcome<Claim>> {
        Box::pin(self.claim_or_relay(hall, room, inbox))
    }

    fn release<'a>(&'a self, hall: &'a Hall, room: &'a RoomId) -> BoxFuture<'a, ()> {
        Box::pin(async { drop(owners::release(&hall.store, room, self.id).await) })
    }

    /// A room that is open here may be only a relay, so those stay in.
    fn unserved<'a>(
        &'a self,
        hall: &'a Hall,
        mut rooms: Vec<RoomId>,
    ) -> BoxFuture<'a, StoreResult<Vec<RoomId>>> {
        Box::pin(async move {
            let elsewhere = owners::rooms_of_others(&hall.store, self.id).await?;
            rooms.retain(|room| !elsewhere.contains(room));
            Ok(rooms)
        })
    }

    fn signal(&self, to: &Addressee, signal: &Signal) {
        self.tell_all(|| Note::SignalSessions(to.clone(), signal.clone()));
    }

    fn add_socket(&self, socket: &Arc<Socket>) {
        self.announce_socket(socket);
    }

    fn share_attention(&self, socket: &Socket) {
        self.tell_all(|| Note::Looks(socket.id, socket.attention()));
    }

    /// A stopping node's sockets go with it, so that their players count as cut off.
    fn remove_socket(&self, hall: &Hall, socket: &Socket) {
        if !hall.is_stopping() {
            self.retract_socket(socket);
        }
    }
}

impl Node {
    /// Returns once the node can serve.
    async fn take_part(self: &Arc<Self>, hall: &Arc<Hall>) -> anyhow::Result<()> {
        Registry(&hall.store).add_node(self.id).await?;
        let reader = self.reader.lock().take().context("a node joins once")?;
        let listening = Arc::clone(self).listen(Arc::clone(hall), reader);
        let (node, own_hall) = (Arc::clone(self), Arc::clone(hall));
        tokio::spawn(async move {
            let mut has_left = node.has_left.subscribe();
            tokio::select! {
                () = listening => {}
                () = node.claims.settle(&own_hall.store, node.id) => {}
                _ = has_left.wait_for(|&has_left| has_left) => {}
            }
        });
        self.bus.send(self.id, Note::Beat);
        let echo = until(JOIN_PATIENCE, || self.lease.hears_itself()).await;
        echo.context("NATS does not deliver; let its user publish and subscribe to `boardhall.*`")?;
        hall.spawn_chore(Arc::clone(self).keep_lease(Arc::clone(hall)));
        until(JOIN_PATIENCE, || self.is_serving())
            .await
            .context("cannot take a lease in PostgreSQL")?;
        until(ROSTER_PATIENCE, || {
            self.peers.lock().all_have_sent_rosters()
        })
        .await;
        hall.spawn_chore(Arc::clone(self).mend(Arc::clone(hall)));
        self.needs_mending.notify_one();
        tracing::info!(node = self.id, "joined the cluster");
        Ok(())
    }

    /// Hands the rooms over, once a stopping hall has answered all that it took on.
    async fn hand_over(&self, hall: &Hall) {
        let is_idle = || self.calls_held.get() == 0 && hall.load.rooms_served.get() == 0;
        let is_orderly = until(LEAVE_PATIENCE, is_idle).await.is_some();
        let hand_over = async {
            if Registry(&hall.store).retire_node(self.id).await.is_ok() && is_orderly {
                self.tell_all(|| Note::Gone);
            }
            self.bus.flush().await;
        };
        let _ = timeout(LEAVE_PATIENCE, hand_over).await;
        self.has_left.send_replace(true);
        self.peers.lock().drop_calls();
    }

    fn note_loss(&self) {
        self.has_lost_notes.store(true, SeqCst);
        self.needs_mending.notify_one();
    }
}

async fn until(patience: Duration, is_so: impl Fn() -> bool) -> Option<()> {
    let waiting = async {
        while !is_so() {
            sleep(POLL).await;
        }
    };
    timeout(patience, waiting).await.ok()
}
