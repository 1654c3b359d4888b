//! Several nodes as one hall. PostgreSQL says who is alive and who owns each room; NATS carries
//! letters to the owner, and frames to the node that holds a socket.

mod bus;
mod lease;
mod note;
mod peers;
mod relay;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use anyhow::Context;
use bus::{Bus, Reader};
use lease::Lease;
pub use note::{Note, Room};
use parking_lot::Mutex;
use peers::Peers;
pub use peers::{Caller, Link};
use prometheus_client::metrics::gauge::Gauge;
pub use relay::{Forwardable, Turn};
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};

use crate::hall::Hall;
use crate::secrets;
use crate::settings::Settings;
use crate::socket::Socket;

/// New for each start, so that a node that was declared dead stays dead.
pub type NodeId = i64;

const JOIN_PATIENCE: Duration = Duration::from_secs(10);
/// How long a new node waits to hear who is online, in case a listed node has just died.
const ROSTER_PATIENCE: Duration = Duration::from_secs(1);
const LEAVE_PATIENCE: Duration = Duration::from_millis(1500);
const POLL: Duration = Duration::from_millis(5);

pub struct Cluster {
    pub node: NodeId,
    bus: Bus,
    reader: Mutex<Option<Reader>>,
    lease: Lease,
    /// Locked before `sockets`, where both are.
    peers: Mutex<Peers>,
    /// This node's own.
    sockets: Mutex<HashMap<u64, Arc<Socket>>>,
    /// Other nodes' calls that are being answered here.
    calls_held: Gauge,
    /// A node has gone or a note was lost, so there may be something to mend.
    upheaval: Notify,
    has_lost_notes: AtomicBool,
    has_left: watch::Sender<bool>,
}

impl Cluster {
    pub async fn connect(settings: &Settings) -> anyhow::Result<Option<Self>> {
        let Some(urls) = settings.nats_url() else {
            return Ok(None);
        };
        let node = (secrets::entropy() >> 1) as NodeId;
        let (bus, reader) = Bus::connect(urls, settings.nats_ca.as_deref(), node).await?;
        Ok(Some(Self {
            node,
            bus,
            reader: Mutex::new(Some(reader)),
            lease: Lease::default(),
            peers: Mutex::default(),
            sockets: Mutex::default(),
            calls_held: Gauge::default(),
            upheaval: Notify::new(),
            has_lost_notes: AtomicBool::new(false),
            has_left: watch::Sender::new(false),
        }))
    }

    /// Returns once the node can serve.
    pub async fn join(self: &Arc<Self>, hall: &Arc<Hall>) -> anyhow::Result<()> {
        hall.store.add_node(self.node).await?;
        let reader = self.reader.lock().take().context("a node joins once")?;
        let (listening, mut has_left) = (
            Arc::clone(self).listen(Arc::clone(hall), reader),
            self.has_left.subscribe(),
        );
        tokio::spawn(async move {
            tokio::select! { () = listening => {}, _ = has_left.wait_for(|&has_left| has_left) => {} }
        });
        self.bus.send(self.node, Note::Beat);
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
        self.upheaval.notify_one();
        tracing::info!(node = self.node, "joined the cluster");
        Ok(())
    }

    /// Hands the rooms over, once a stopping hall has answered all that it took on.
    pub async fn leave(&self, hall: &Hall) {
        let is_idle = || self.calls_held.get() == 0 && hall.metrics.matches_loaded.get() == 0;
        let is_orderly = until(LEAVE_PATIENCE, is_idle).await.is_some();
        let hand_over = async {
            if hall.store.retire_node(self.node).await.is_ok() && is_orderly {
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
        self.upheaval.notify_one();
    }

    /// Whether this node is sure that its rooms are its own, and can reach the others.
    pub fn is_serving(&self) -> bool {
        self.lease.is_valid() && self.bus.is_connected()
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
