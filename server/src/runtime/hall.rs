//! One running node: what its parts share, and how they reach a room or a socket.

use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::Answer;
use futures_util::{StreamExt, stream};
use tokio::sync::{Notify, OnceCell, watch};
use tokio::time::sleep;

use super::cluster::Cluster;
use super::compute::Pool;
use super::orders::Order;
use super::presence::{Addressee, Presence};
use super::rooms::{Letter, Room, Rooms};
use super::socket::{Reply, Signal, Socket};
use super::supervisor;
use super::throttle::Throttle;
use super::turns::Turns;
use crate::base::count::Count;
use crate::base::errors::{self, Outcome};
use crate::base::ids::{PlayerId, RoomId};
use crate::base::metrics::Metrics;
use crate::base::settings::Settings;
use crate::base::time::HEARTBEAT;
use crate::base::web_push::ServerKey;
use crate::domain::pushes::Attention;
use crate::store::{Store, StoreResult};

/// How often rooms whose deadline nears are loaded.
pub const SWEEP: Duration = Duration::from_secs(30);
/// Enough to share commits, and so few that players who are back do not queue behind the rest.
const WAKES_AT_ONCE: usize = 8;

pub struct Hall {
    pub settings: Settings,
    pub store: Store,
    pub metrics: Metrics,
    pub load: Load,
    pub throttle: Throttle,
    pub presence: Presence,
    pub pool: Pool,
    pub rooms: Rooms,
    /// A player's results change their rating one at a time.
    pub rating_turns: Turns<PlayerId>,
    /// And their tries at puzzles.
    pub solving_turns: Turns<PlayerId>,
    pub has_starters: OnceCell<()>,
    pub review_queued: Notify,
    /// Read from the store when it is first needed.
    pub push_key: OnceCell<Arc<ServerKey>>,
    pub(super) cluster: Arc<dyn Cluster>,
    pub(super) make_room: fn(&RoomId) -> Box<dyn Room>,
    stopping: watch::Sender<bool>,
}

/// What this node holds just now.
#[derive(Default)]
pub struct Load {
    pub sockets: Count,
    pub rooms_served: Count,
    pub matches: Count,
    pub live_clocks: Count,
    pub history_bytes: Count,
}

/// What the layers above choose for a hall.
pub struct Parts {
    pub settings: Settings,
    pub store: Store,
    pub metrics: Metrics,
    pub pool: Pool,
    pub cluster: Arc<dyn Cluster>,
    pub make_room: fn(&RoomId) -> Box<dyn Room>,
}

impl Hall {
    /// Returns once the node can serve.
    pub async fn open(parts: Parts) -> anyhow::Result<Arc<Self>> {
        let hall = Arc::new(Self {
            throttle: Throttle::new(&parts.settings.limits),
            settings: parts.settings,
            store: parts.store,
            metrics: parts.metrics,
            pool: parts.pool,
            cluster: parts.cluster,
            make_room: parts.make_room,
            load: Load::default(),
            presence: Presence::default(),
            rooms: Rooms::default(),
            rating_turns: Turns::new(1),
            solving_turns: Turns::new(1),
            has_starters: OnceCell::new(),
            review_queued: Notify::new(),
            push_key: OnceCell::new(),
            stopping: watch::Sender::new(false),
        });
        if let Err(cause) = Arc::clone(&hall.cluster).join(&hall).await {
            hall.stop().await;
            return Err(cause);
        }
        hall.spawn_chore(Arc::clone(&hall).sweep());
        Ok(hall)
    }

    pub fn now(&self) -> u64 {
        self.store.clock.now()
    }

    pub fn is_stopping(&self) -> bool {
        *self.stopping.borrow()
    }

    pub fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let mut stopping = self.stopping.subscribe();
        async move { drop(stopping.wait_for(|&stopping| stopping).await) }
    }

    /// A node does nothing while it may have lost its rooms, or cannot be heard.
    pub fn require_service(&self) -> Outcome {
        match self.cluster.is_serving() {
            true => Ok(()),
            false => Err(errors::unavailable()),
        }
    }

    /// Runs until the hall stops.
    pub fn spawn_chore(&self, chore: impl Future<Output = ()> + Send + 'static) {
        let stopped = self.stopped();
        tokio::spawn(async move {
            tokio::select! { biased; () = stopped => {}, () = chore => {} }
        });
    }

    /// Stops the clocks and tells every socket to leave.
    pub async fn stop(&self) {
        self.stopping.send_replace(true);
        self.store.clock.stop();
        self.rooms.close_all();
        self.presence.signal(&Addressee::EVERYONE, &Signal::Stop);
        self.cluster.leave(self).await;
    }

    /// Opens the room if need be, on whichever node.
    pub fn deliver(self: &Arc<Self>, room: RoomId, letter: Box<Letter>) {
        if self.is_stopping() {
            return letter.turn_back();
        }
        if let Some(inbox) = self.rooms.send(&room, letter) {
            tokio::spawn(supervisor::run(Arc::clone(self), room, inbox));
        }
    }

    /// Sends an order whose answer nobody needs.
    pub fn post(self: &Arc<Self>, room: impl Into<RoomId>, order: impl Into<Order>) {
        self.deliver(room.into(), Letter::new(None, order, Reply::default()));
    }

    /// The order is on its way before the result is awaited.
    pub fn ask<Id: Into<RoomId>, Any: Into<Order>>(
        self: &Arc<Self>,
        room: Id,
        socket: Option<&Arc<Socket>>,
        order: Any,
    ) -> impl Future<Output = Outcome<Answer>> + use<Id, Any> {
        let (reply, outcome) = Reply::to_task();
        self.deliver(room.into(), Letter::new(socket, order, reply));
        outcome
    }

    async fn sweep(self: Arc<Self>) {
        let mut has_deadlines = false;
        loop {
            has_deadlines = has_deadlines
                || self
                    .store
                    .adopt_deadlines(&self.settings.deadlines)
                    .await
                    .is_ok();
            let woken = self.wake_due_rooms().await;
            self.throttle.forget_idle();
            sleep(if woken.is_ok() { SWEEP } else { HEARTBEAT }).await;
        }
    }

    pub async fn wake_due_rooms(self: &Arc<Self>) -> StoreResult {
        let soon = self.now() + 2 * SWEEP.as_millis() as u64;
        let due = self.store.rooms_due(soon).await?;
        let wakes = stream::iter(self.cluster.unserved(self, due).await?);
        let wake = async |room: RoomId| drop(self.ask(room, None, Order::Wake).await);
        wakes.for_each_concurrent(WAKES_AT_ONCE, wake).await;
        Ok(())
    }

    /// Signals sessions on every node.
    pub fn signal(&self, to: impl Into<Addressee>, signal: &Signal) {
        let to = to.into();
        self.presence.signal(&to, signal);
        self.cluster.signal(&to, signal);
    }

    pub fn add_socket(&self, socket: &Arc<Socket>) {
        // The others must know it before any room here sends it on.
        self.cluster.add_socket(socket);
        self.presence.add(socket);
    }

    pub fn set_attention(&self, socket: &Socket, attention: Attention) {
        if socket.set_attention(attention) {
            self.cluster.share_attention(socket);
        }
    }

    /// Takes a socket out of everything that holds it.
    pub fn remove_socket(&self, socket: &Arc<Socket>) {
        if socket.is_here() {
            self.cluster.remove_socket(self, socket);
        }
        self.presence.remove(socket);
        socket.close();
        for room in socket.rooms() {
            let farewell = Letter::new(Some(socket), Order::Detach, Reply::default());
            let _ = self.rooms.send_if_open(&room, farewell);
        }
    }
}
