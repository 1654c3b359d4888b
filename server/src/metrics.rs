//! What `/metrics` reports: totals only, never a name, a match or a piece.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

#[derive(Default)]
pub struct Metrics {
    pub sockets: Gauge,
    pub matches_loaded: Gauge,
    pub live_clocks: Gauge,
    pub nodes: Gauge,
    pub moves: Counter,
    pub matches_finished: Counter,
    pub slow_sockets_closed: Counter,
    pub store_failures: Counter,
    pub panics: Counter,
}

impl Metrics {
    pub fn render(&self) -> String {
        let snapshot = |value: usize| -> Gauge {
            let gauge = Gauge::default();
            gauge.set(value as i64);
            gauge
        };
        let tasks = tokio::runtime::Handle::current()
            .metrics()
            .num_alive_tasks();
        let mut registry = Registry::with_prefix("boardhall");
        for (name, help, gauge) in [
            ("sockets", "Open WebSockets", self.sockets.clone()),
            (
                "matches_loaded",
                "Matches in memory",
                self.matches_loaded.clone(),
            ),
            (
                "live_clocks",
                "Unfinished matches with a live clock",
                self.live_clocks.clone(),
            ),
            (
                "queued_bytes",
                "Bytes waiting for sockets",
                snapshot(crate::socket::queued_bytes()),
            ),
            ("nodes", "Living nodes of the hall", self.nodes.clone()),
            ("tasks", "Async tasks alive", snapshot(tasks)),
        ] {
            registry.register(name, help, gauge);
        }
        for (name, help, counter) in [
            ("moves", "Moves stored", &self.moves),
            (
                "matches_finished",
                "Matches that ended",
                &self.matches_finished,
            ),
            (
                "slow_sockets_closed",
                "Sockets closed for not reading",
                &self.slow_sockets_closed,
            ),
            (
                "store_failures",
                "Reads and commits that failed",
                &self.store_failures,
            ),
            ("panics", "Matches reloaded after a bug", &self.panics),
        ] {
            registry.register(name, help, counter.clone());
        }
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry).expect("a string grows");
        text
    }
}

/// Adds one to a gauge for as long as it lives.
pub struct Counted(Gauge);

impl Counted {
    pub fn new(gauge: &Gauge) -> Self {
        gauge.inc();
        Self(gauge.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.dec();
    }
}
