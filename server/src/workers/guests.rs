//! Deletes guests who never did anything, if the host has asked for that.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use crate::base::time::unix_ms;
use crate::runtime::hall::Hall;
use crate::store::{StoreError, StoreResult, players};

const GUESTS_PER_READ: usize = 500;

pub async fn expire(hall: Arc<Hall>, after_ms: u64) {
    let pause = Duration::from_millis((after_ms / 10).clamp(100, 3_600_000));
    loop {
        // The store logs its own failures.
        let _ = delete_idle(&hall, unix_ms().saturating_sub(after_ms)).await;
        sleep(pause).await;
    }
}

async fn delete_idle(hall: &Hall, seen_before: u64) -> StoreResult {
    let mut last = None;
    loop {
        let idle = hall
            .store
            .idle_guests(seen_before, last, GUESTS_PER_READ)
            .await?;
        for &(guest, is_dated) in &idle {
            // Format 1 did not note visits. Counting from now deletes nobody who came yesterday.
            let statements = match is_dated && !hall.presence.is_present(guest) {
                true => players::delete_idle_guest(guest, seen_before),
                false => vec![players::note_visit(guest)],
            };
            match hall.store.write(statements).await {
                Err(StoreError::Conflict) => {}
                written => drop(written?),
            }
        }
        last = idle.get(GUESTS_PER_READ - 1).map(|&(guest, _)| guest);
        if last.is_none() {
            return Ok(());
        }
    }
}
