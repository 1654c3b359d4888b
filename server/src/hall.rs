//! What every part of a running server shares, and the chores that keep it going.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use crate::cluster::{Cluster, Note};
use crate::matches::house::House;
use crate::metrics::Metrics;
use crate::people::People;
use crate::rooms::{Letter, Rooms};
use crate::settings::Settings;
use crate::socket::{Reply, Signal, Socket};
use crate::store::{Database, Store, StoreResult};
use crate::throttle::Throttle;
use crate::time::HEARTBEAT;
use crate::{MatchId, Outcome, PlayerId, errors, lobbies, matches};

/// How often matches whose deadline nears are loaded.
pub const SWEEP: Duration = Duration::from_secs(30);
/// Without a live clock, a crash may give players back this much time, and the disk can rest.
const IDLE_HEARTBEAT: Duration = Duration::from_secs(60);

pub struct Hall {
    pub settings: Settings,
    pub store: Store,
    pub metrics: Metrics,
    pub throttle: Throttle,
    pub people: People,
    pub house: House,
    pub matches: Rooms<MatchId, matches::Order>,
    pub lobbies: Rooms<String, lobbies::Order>,
    /// None for a hall of one node.
    pub cluster: Option<Arc<Cluster>>,
    pub stopping: watch::Sender<bool>,
}

impl Hall {
    pub async fn open(
        settings: Settings,
        database: Arc<dyn Database>,
    ) -> anyhow::Result<Arc<Self>> {
        let metrics = Metrics::default();
        metrics.nodes.set(1);
        let hall = Arc::new(Self {
            cluster: Cluster::connect(&settings).await?.map(Arc::new),
            store: Store::open(database, metrics.store_failures.clone()).await?,
            throttle: Throttle::new(&settings.limits),
            people: People::default(),
            house: House::default(),
            matches: Rooms::new(),
            lobbies: Rooms::new(),
            stopping: watch::Sender::new(false),
            settings,
            metrics,
        });
        match &hall.cluster {
            None => hall.spawn_chore(Arc::clone(&hall).keep_time()),
            Some(cluster) => {
                if let Err(cause) = cluster.join(&hall).await {
                    hall.stop().await;
                    return Err(cause);
                }
            }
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

    /// A node of a cluster does nothing while it may have lost its rooms, or cannot be heard.
    pub fn require_service(&self) -> Outcome {
        match &self.cluster {
            Some(cluster) if !cluster.is_serving() => Err(errors::unavailable()),
            _ => Ok(()),
        }
    }

    pub fn spawn_chore(&self, chore: impl Future<Output = ()> + Send + 'static) {
        let stopped = self.stopped();
        tokio::spawn(async move {
            tokio::select! { biased; () = stopped => {}, () = chore => {} }
        });
    }

    /// The heartbeat also finds out when a failing store works again.
    async fn keep_time(self: Arc<Self>) {
        let (mut stored_at, mut was_live_at) = (Instant::now(), Instant::now());
        loop {
            sleep(HEARTBEAT).await;
            if self.metrics.live_clocks.get() > 0 {
                was_live_at = Instant::now();
            }
            // After a start or a failure, a match with a live clock may still be loading.
            let urgent = was_live_at.elapsed() < IDLE_HEARTBEAT || !self.store.is_healthy();
            if urgent || stored_at.elapsed() >= IDLE_HEARTBEAT {
                stored_at = Instant::now();
                let _ = self.store.save_time().await;
            }
            if self.store.is_healthy() && !self.is_stopping() {
                self.store.clock.wind();
            }
        }
    }

    async fn sweep(self: Arc<Self>) {
        loop {
            let woken = self.wake_due_matches().await;
            self.throttle.forget_idle();
            sleep(if woken.is_ok() { SWEEP } else { HEARTBEAT }).await;
        }
    }

    pub async fn wake_due_matches(self: &Arc<Self>) -> StoreResult {
        let soon = self.now() + 2 * SWEEP.as_millis() as u64;
        let node = self.cluster.as_ref().map_or(0, |cluster| cluster.node);
        let due = self.store.matches_to_wake(soon, node).await?;
        // One at a time, so that players who are back do not queue behind the rest.
        // In a cluster, what is open may be only a relay.
        for id in due
            .into_iter()
            .filter(|id| self.cluster.is_some() || !self.matches.is_open(id))
        {
            let _ = self.ask_match(id, None, matches::Order::Wake).await;
        }
        Ok(())
    }

    /// Signals one player's sessions, or everyone's, on every node.
    pub fn signal(&self, player: Option<PlayerId>, signal: &Signal) {
        self.people.signal(player, signal);
        if let Some(cluster) = &self.cluster {
            cluster.tell_all(|| Note::SignalPeople(player, signal.clone()));
        }
    }

    /// Stops the clocks and tells every socket to leave.
    pub async fn stop(&self) {
        self.stopping.send_replace(true);
        self.store.clock.stop();
        self.matches.close_all();
        self.lobbies.close_all();
        self.people.signal(None, &Signal::Stop);
        match &self.cluster {
            Some(cluster) => cluster.leave(self).await,
            None => drop(self.store.save_time().await),
        }
    }

    pub fn add_socket(&self, socket: &Arc<Socket>) {
        // The others must know it before any room here sends it on.
        if let Some(cluster) = &self.cluster {
            cluster.add_socket(socket);
        }
        self.people.add(socket);
    }

    /// Takes a socket out of everything that holds it.
    pub fn part(&self, socket: &Arc<Socket>) {
        if let Some(cluster) = self.cluster.as_ref().filter(|_| socket.is_here()) {
            cluster.remove_socket(socket);
        }
        self.people.remove(socket);
        socket.close();
        for following in socket.following() {
            let _ = self
                .matches
                .send_if_open(&following.id, farewell(socket, matches::Order::Detach));
        }
        for lobby in socket.lobbies() {
            let _ = self
                .lobbies
                .send_if_open(&lobby, farewell(socket, lobbies::Order::Detach));
        }
    }
}

fn farewell<Order>(socket: &Arc<Socket>, order: Order) -> Box<Letter<Order>> {
    Box::new(Letter::new(Some(socket), order, Reply::default()))
}
