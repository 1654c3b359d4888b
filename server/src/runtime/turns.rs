//! A queue for each key, which exists only while someone is in it.

use std::hash::Hash;
use std::sync::Arc;

use dashmap::DashMap;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub struct Turns<Key: Eq + Hash> {
    at_once: usize,
    queues: Arc<DashMap<Key, Arc<Semaphore>>>,
}

/// Lasts until it is dropped.
pub struct Turn<Key: Eq + Hash> {
    key: Key,
    queues: Arc<DashMap<Key, Arc<Semaphore>>>,
    permit: Option<OwnedSemaphorePermit>,
}

impl<Key: Eq + Hash + Copy> Turns<Key> {
    pub fn new(at_once: usize) -> Self {
        Self {
            at_once,
            queues: Arc::default(),
        }
    }

    /// First come, first served. Safe to cancel.
    pub async fn take(&self, key: Key) -> Turn<Key> {
        let mut turn = Turn {
            key,
            queues: Arc::clone(&self.queues),
            permit: None,
        };
        let new_queue = || Arc::new(Semaphore::new(self.at_once));
        let queue = Arc::clone(&self.queues.entry(key).or_insert_with(new_queue));
        turn.permit = queue.acquire_owned().await.ok();
        turn
    }
}

impl<Key: Eq + Hash> Drop for Turn<Key> {
    fn drop(&mut self) {
        self.permit = None;
        self.queues
            .remove_if(&self.key, |_, queue| Arc::strong_count(queue) == 1);
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn each_key_has_its_own_queue_and_leaves_nothing_behind() {
        let turns = Turns::new(1);
        let first = turns.take('a').await;
        assert!(turns.take('a').now_or_never().is_none());
        assert!(turns.take('b').now_or_never().is_some());
        drop(first);
        assert!(turns.take('a').now_or_never().is_some());
        assert!(turns.queues.is_empty());
    }
}
