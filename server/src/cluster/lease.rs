//! A node's heartbeat.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, MissedTickBehavior, interval};

use super::registry::{LEASE, Registry};
use super::{Node, NodeId, Note};
use crate::base::time::HEARTBEAT;
use crate::runtime::hall::Hall;

/// A longer wait between two heartbeats, or for their echo, is an interruption.
const HICCUP: Duration = Duration::from_millis(1250);
/// After an interruption, which the others may have shared, they get this long to renew too.
const GRACE: Duration = Duration::from_millis(1500);
/// The node stops trusting its lease this much sooner than the others do.
const MARGIN: Duration = Duration::from_millis(250);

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
        let (mut had_bus, mut suspicions) = (true, 0);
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
                    self.look_for_split(&census.lively, &mut suspicions);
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

    /// A node that renews its lease and yet is not heard has not died: it is behind a split. One
    /// census is no proof, since after an outage of the bus some nodes are back before others.
    fn look_for_split(&self, lively: &[NodeId], suspicions: &mut u32) {
        let unheard = self.peers.lock().silent_among(lively);
        *suspicions = if unheard.is_empty() {
            0
        } else {
            suspicions.saturating_add(1)
        };
        let is_split = *suspicions > 1;
        match (self.is_split.swap(is_split, SeqCst), is_split) {
            (false, true) => tracing::error!(
                ?unheard,
                "NATS is split: other nodes are alive but not heard; the clocks stop until they are"
            ),
            (true, false) => tracing::info!("NATS is whole again"),
            _ => {}
        }
    }
}
