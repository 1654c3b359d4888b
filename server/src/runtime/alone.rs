//! The cluster of one node, which owns every room and has nobody to tell.

use std::future::ready;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::time::{Instant, sleep};

use super::cluster::{Claim, Cluster};
use super::hall::Hall;
use super::presence::Addressee;
use super::rooms::Inbox;
use super::socket::{Signal, Socket};
use crate::base::errors::Outcome;
use crate::base::ids::RoomId;
use crate::base::time::HEARTBEAT;
use crate::store::StoreResult;

/// Without a live clock, a crash may give players back this much time, and the disk can rest.
const IDLE_HEARTBEAT: Duration = Duration::from_secs(60);

pub struct Alone;

impl Cluster for Alone {
    fn join<'a>(self: Arc<Self>, hall: &'a Arc<Hall>) -> BoxFuture<'a, anyhow::Result<()>> {
        hall.metrics.nodes.set(1);
        hall.spawn_chore(keep_time(Arc::clone(hall)));
        Box::pin(ready(Ok(())))
    }

    fn leave<'a>(&'a self, hall: &'a Hall) -> BoxFuture<'a, ()> {
        Box::pin(async { drop(hall.store.save_time().await) })
    }

    fn is_serving(&self) -> bool {
        true
    }

    fn claim<'a>(&'a self, _: &Hall, _: &RoomId, _: &mut Inbox) -> BoxFuture<'a, Outcome<Claim>> {
        Box::pin(ready(Ok(Claim::Granted)))
    }

    fn release<'a>(&'a self, _: &Hall, _: &RoomId) -> BoxFuture<'a, ()> {
        Box::pin(ready(()))
    }

    fn unserved<'a>(
        &'a self,
        hall: &Hall,
        mut rooms: Vec<RoomId>,
    ) -> BoxFuture<'a, StoreResult<Vec<RoomId>>> {
        rooms.retain(|room| !hall.rooms.is_open(room));
        Box::pin(ready(Ok(rooms)))
    }

    fn signal(&self, _: &Addressee, _: &Signal) {}

    fn add_socket(&self, _: &Arc<Socket>) {}

    fn share_attention(&self, _: &Socket) {}

    fn remove_socket(&self, _: &Hall, _: &Socket) {}
}

/// The heartbeat also finds out when a failing store works again.
async fn keep_time(hall: Arc<Hall>) {
    let (mut stored_at, mut was_live_at) = (Instant::now(), Instant::now());
    loop {
        sleep(HEARTBEAT).await;
        if hall.load.live_clocks.get() > 0 {
            was_live_at = Instant::now();
        }
        // After a start or a failure, a match with a live clock may still be loading.
        let urgent = was_live_at.elapsed() < IDLE_HEARTBEAT || !hall.store.is_healthy();
        if urgent || stored_at.elapsed() >= IDLE_HEARTBEAT {
            stored_at = Instant::now();
            let _ = hall.store.save_time().await;
        }
        if hall.store.is_healthy() && !hall.is_stopping() {
            hall.store.clock.wind();
        }
    }
}
