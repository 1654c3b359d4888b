//! Counting things for as long as they live.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Default)]
pub struct Count(Arc<AtomicUsize>);

impl Count {
    pub fn get(&self) -> usize {
        self.0.load(Relaxed)
    }

    /// Adds `amount` until the result is dropped.
    pub fn hold(&self, amount: usize) -> Counted {
        self.0.fetch_add(amount, Relaxed);
        Counted(Arc::clone(&self.0), amount)
    }
}

pub struct Counted(Arc<AtomicUsize>, usize);

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.fetch_sub(self.1, Relaxed);
    }
}
