//! Hands each stored notice to its consumer, at least once, on one node at a time.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::time::timeout;

use crate::base::errors::Outcome;
use crate::domain::notices::Notice;
use crate::runtime::hall::Hall;
use crate::store::StoreError;
use crate::store::outbox::Subscription;

/// A notice that was not dealt with by then is handed out again.
const RESERVATION_MS: u64 = 10_000;
/// How soon a notice is found that another node has left behind.
const POLL: Duration = Duration::from_secs(10);
/// Hall time may stand still, so waiting for it must not spin.
const SHORTEST_WAIT: Duration = Duration::from_millis(100);
const RETRY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Consumer {
    pub subscription: Subscription,
    /// It may get the same notice again, and notices in any order.
    pub consume: for<'a> fn(&'a Arc<Hall>, &'a Notice) -> BoxFuture<'a, Outcome>,
}

pub async fn run(hall: Arc<Hall>, consumer: Consumer) {
    let mut bell = hall.store.outbox.bell();
    loop {
        if let Some(wait) = step(&hall, consumer).await.unwrap_or(Some(RETRY)) {
            let _ = timeout(wait.clamp(SHORTEST_WAIT, POLL), bell.changed()).await;
        }
    }
}

/// Gives how long there is nothing to do, if no notice was due.
async fn step(hall: &Arc<Hall>, consumer: Consumer) -> Outcome<Option<Duration>> {
    hall.require_service()?;
    let Some(pending) = hall
        .store
        .next_notice(consumer.subscription.consumer)
        .await?
    else {
        return Ok(Some(POLL));
    };
    let now = hall.now();
    if pending.due > now {
        return Ok(Some(Duration::from_millis(pending.due - now)));
    }
    match hall
        .store
        .reserve_notice(&pending, now + RESERVATION_MS)
        .await
    {
        Err(StoreError::Conflict) => return Ok(None),
        reserved => reserved?,
    }
    // One that this release cannot read is kept for a release that can.
    if let Some(notice) = &pending.notice {
        (consumer.consume)(hall, notice).await?;
        hall.store.finish_notice(&pending).await?;
    }
    Ok(None)
}
