//! Hall time: milliseconds during which the hall could store moves.
//!
//! Clocks and deadlines run on it, so downtime, a frozen process and a failing disk are
//! charged to nobody. It runs only as far as a horizon, which each stored heartbeat moves on.

use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use tokio::time::Instant;

pub const HEARTBEAT: Duration = Duration::from_millis(500);
const HORIZON_MS: u64 = 1500;
/// How far the clocks of two nodes may differ.
const TOLERANCE_MS: u64 = 30;

pub struct HallClock {
    run: Mutex<Run>,
    /// The hall time at which this process took over.
    pub started_at: u64,
}

struct Run {
    started: Instant,
    from: u64,
    horizon: u64,
    skipped: u64,
}

impl Run {
    fn unbounded(&self) -> u64 {
        self.from + self.started.elapsed().as_millis() as u64
    }
}

impl HallClock {
    pub fn starting_at(from: u64) -> Self {
        let run = Run {
            started: Instant::now(),
            from,
            horizon: from + HORIZON_MS,
            skipped: 0,
        };
        Self {
            run: Mutex::new(run),
            started_at: from,
        }
    }

    pub fn now(&self) -> u64 {
        let run = self.run.lock();
        run.unbounded().min(run.horizon)
    }

    pub fn is_stopped(&self) -> bool {
        let run = self.run.lock();
        run.unbounded() >= run.horizon
    }

    pub fn stop(&self) {
        let mut run = self.run.lock();
        run.horizon = run.unbounded().min(run.horizon);
    }

    /// Skips to the time of a node whose clock ran while this one stood.
    pub fn catch_up(&self, to: u64) {
        let mut run = self.run.lock();
        let behind = to.saturating_sub(run.unbounded().min(run.horizon));
        if behind > TOLERANCE_MS {
            (run.started, run.from, run.horizon) = (Instant::now(), to, to);
            run.skipped += behind;
        }
    }

    /// All the time that was skipped, which matches in memory give back to their players.
    pub fn skipped(&self) -> u64 {
        self.run.lock().skipped
    }

    /// Lets time run for a while longer, from where it stopped if it did.
    pub fn wind(&self) {
        let mut run = self.run.lock();
        if run.unbounded() > run.horizon {
            (run.started, run.from) = (Instant::now(), run.horizon);
        }
        run.horizon = run.unbounded() + HORIZON_MS;
    }
}

/// The date, for records. Nothing is timed by it.
pub fn unix_ms() -> u64 {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    since_1970.as_millis() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn time_without_heartbeats_does_not_count() {
        let clock = HallClock::starting_at(100);
        tokio::time::advance(Duration::from_secs(60)).await;
        assert_eq!(clock.now(), 100 + HORIZON_MS);
        clock.wind();
        tokio::time::advance(Duration::from_millis(7)).await;
        clock.stop();
        tokio::time::advance(Duration::from_secs(1)).await;
        assert_eq!(clock.now(), 107 + HORIZON_MS);
    }
}
