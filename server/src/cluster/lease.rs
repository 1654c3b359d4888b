//! A node's heartbeat, and what it mends after another's has stopped.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep};

use super::registry::{LEASE, Registry};
use super::{Node, Note};
use crate::base::errors::{Outcome, refusal_in};
use crate::base::ids::RoomId;
use crate::base::time::HEARTBEAT;
use crate::runtime::cluster::Cluster;
use crate::runtime::hall::Hall;
use crate::runtime::orders::Order;
use crate::runtime::presence::Addressee;
use crate::runtime::socket::Signal;

/// A longer wait between two heartbeats, or for their echo, is an interruption.
const HICCUP: Duration = Duration::from_millis(1250);
/// After an interruption, which the others may have shared, they get this long to renew too.
const GRACE: Duration = Duration::from_millis(1500);
/// The node stops trusting its lease this much sooner than the others do.
const MARGIN: Duration = Duration::from_millis(250);
const TAKEOVERS_AT_ONCE: usize = 8;

#[derive(Default)]
pub struct Lease(Mutex<Renewals>);

#[derive(Default)]
struct Renewals {
    /// When the last renewal was sent, and the database's time when it was made.
    renewed: Option<(Instant, u64)>,
    steady_since: Option<Instant>,
    echo_at: Option<Instant>,
}

impl Lease {
    pub fn is_valid(&self) -> bool {
        self.0
            .lock()
            .renewed
            .is_some_and(|(at, _)| at.elapsed() < LEASE - MARGIN)
    }

    /// The one time on which all nodes agree, in milliseconds.
    pub fn database_time(&self) -> u64 {
        self.0
            .lock()
            .renewed
            .map_or(0, |(at, time)| time + at.elapsed().as_millis() as u64)
    }

    pub fn note_echo(&self) {
        self.0.lock().echo_at = Some(Instant::now());
    }

    pub fn hears_itself(&self) -> bool {
        self.0
            .lock()
            .echo_at
            .is_some_and(|at| at.elapsed() < HICCUP)
    }

    fn is_steady(&self) -> bool {
        let renewals = self.0.lock();
        renewals
            .renewed
            .is_some_and(|(at, _)| at.elapsed() < HICCUP)
            && renewals
                .steady_since
                .is_some_and(|since| since.elapsed() >= GRACE)
    }

    /// In the database's time. A heartbeat that is held up for longer has met an interruption.
    fn may_reap_until(&self) -> u64 {
        match self.is_steady() {
            true => self.database_time() + HEARTBEAT.as_millis() as u64,
            false => 0,
        }
    }

    fn renew(&self, sent_at: Instant, database_time: u64) {
        let mut renewals = self.0.lock();
        let earlier = renewals.renewed.replace((sent_at, database_time));
        if earlier.is_none_or(|(at, _)| at.elapsed() >= HICCUP) {
            renewals.steady_since = Some(Instant::now());
        }
    }
}

impl Node {
    /// A node that is cut off from the bus lets its lease run out, so that others take its rooms.
    pub(super) async fn keep_lease(self: Arc<Self>, hall: Arc<Hall>) {
        let mut beats = interval(HEARTBEAT);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut had_bus = true;
        loop {
            beats.tick().await;
            if self.bus.is_connected() {
                self.bus.send(self.id, Note::Beat);
                self.tell_all(|| Note::Beat);
            }
            let has_bus = self.bus.is_connected() && self.lease.hears_itself();
            match (std::mem::replace(&mut had_bus, has_bus), has_bus) {
                (true, false) => {
                    tracing::error!("NATS does not deliver; the clocks stop until it does")
                }
                (false, true) => tracing::info!("NATS delivers again"),
                _ => {}
            }
            if !has_bus {
                hall.store.clock.stop();
                continue;
            }
            let sent_at = Instant::now();
            match Registry(&hall.store)
                .renew_lease(self.id, self.lease.may_reap_until())
                .await
            {
                Err(_) => {}
                Ok(None) => break,
                Ok(Some(census)) => {
                    self.lease.renew(sent_at, census.now);
                    if self.count_peers(&hall, &census.others, sent_at) && !hall.is_stopping() {
                        hall.store.clock.catch_up(census.clock);
                        hall.store.clock.wind();
                    }
                }
            }
        }
        tracing::warn!(
            node = self.id,
            "the others have declared this node dead; it starts afresh"
        );
        *self.lease.0.lock() = Renewals::default();
        tokio::spawn(async move { hall.stop().await });
    }

    /// Takes over dead nodes' rooms, and has everything that was shown checked against its source.
    pub(super) async fn mend(self: Arc<Self>, hall: Arc<Hall>) {
        loop {
            self.needs_mending.notified().await;
            while !self.is_serving() {
                sleep(HEARTBEAT / 5).await;
            }
            // Players' matches go on first; the rest can wait for that, but not for ever.
            let adopted = self.adopt_orphans(&hall).await;
            // A match holds nothing that came by the bus, but a lobby lists what it was told.
            for room in hall
                .rooms
                .open()
                .into_iter()
                .filter(|room| !matches!(room, RoomId::Match(_)))
            {
                hall.post(room, Order::Wake);
            }
            let after_loss = self.has_lost_notes.swap(false, SeqCst);
            hall.presence
                .signal(&Addressee::EVERYONE, &Signal::Resync { after_loss });
            if adopted.is_err() || hall.wake_due_rooms().await.is_err() {
                sleep(HEARTBEAT * 2).await;
                self.needs_mending.notify_one();
            }
        }
    }

    async fn adopt_orphans(&self, hall: &Arc<Hall>) -> Outcome {
        loop {
            let orphans = Registry(&hall.store).orphans().await?;
            if orphans.is_empty() {
                return Ok(Registry(&hall.store).forget_dead_nodes().await?);
            }
            let adopt = async |room: RoomId| refusal_in(hall.ask(room, None, Order::Wake).await);
            let outcomes: Vec<_> = stream::iter(orphans)
                .map(adopt)
                .buffer_unordered(TAKEOVERS_AT_ONCE)
                .collect()
                .await;
            outcomes
                .into_iter()
                .try_for_each(|outcome| outcome.map(drop))?;
        }
    }
}
