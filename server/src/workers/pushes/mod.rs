//! The outbox's consumer of pushes. The others take one notice at a time, but a push service may
//! hang, so this one serves many devices at once, and each device in turn.

mod courier;
mod delivery;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::task::{Id, JoinSet};
use tokio::time::sleep;

use crate::base::errors::Outcome;
use crate::base::time::unix_ms;
use crate::runtime::hall::Hall;
use crate::services::pushes::server_key;

const AT_ONCE: usize = 256;
/// So that a service that hangs leaves room for the others.
const AT_ONCE_PER_SERVICE: usize = 64;
/// How soon a push is found that another node has left behind.
const POLL: Duration = Duration::from_secs(10);
/// However fast pushes are stored or sent, the outbox is read no more often than this.
const PAUSE: Duration = Duration::from_millis(50);
const RETRY: Duration = Duration::from_secs(1);

#[derive(Default)]
struct UnderWay {
    tasks: JoinSet<()>,
    /// The device of each, and its service.
    devices: HashMap<Id, (String, Option<String>)>,
}

pub async fn run(hall: Arc<Hall>) {
    let (mut bell, mut under_way) = (hall.store.outbox.bell(), UnderWay::default());
    // So that no `hello` has to wait for it.
    let _ = server_key(&hall).await;
    loop {
        let wait = under_way.start_due(&hall).await.unwrap_or(RETRY);
        sleep(PAUSE).await;
        tokio::select! {
            Some(ended) = under_way.tasks.join_next_with_id() => under_way.forget(ended),
            _ = bell.changed() => {}
            () = sleep(wait) => {}
        }
        while let Some(ended) = under_way.tasks.try_join_next_with_id() {
            under_way.forget(ended);
        }
    }
}

impl UnderWay {
    /// Gives how long it is until the next device has rested.
    async fn start_due(&mut self, hall: &Arc<Hall>) -> Outcome<Duration> {
        hall.require_service()?;
        for waiting in hall.store.waiting_pushes(2 * AT_ONCE_PER_SERVICE).await? {
            if let rest @ 1.. = waiting.rests_until.saturating_sub(unix_ms()) {
                return Ok(Duration::from_millis(rest).min(POLL));
            }
            let service = waiting
                .device
                .as_ref()
                .map(|(_, device)| device.origin.clone());
            let to_service = self.devices.values().filter(|(_, other)| *other == service);
            if self.devices.len() >= AT_ONCE
                || to_service.count() >= AT_ONCE_PER_SERVICE
                || self
                    .devices
                    .values()
                    .any(|(id, _)| *id == waiting.device_id)
            {
                continue;
            }
            let (hall, device) = (Arc::clone(hall), waiting.device_id.clone());
            let task = self.tasks.spawn(async move {
                if delivery::attend_to(&hall, waiting).await.is_err() {
                    sleep(RETRY).await;
                }
            });
            self.devices.insert(task.id(), (device, service));
        }
        Ok(POLL)
    }

    fn forget(&mut self, ended: Result<(Id, ()), tokio::task::JoinError>) {
        self.devices
            .remove(&ended.map_or_else(|panic| panic.id(), |(id, ())| id));
    }
}
