//! Totals for `/metrics`. They only report: nothing is decided by them.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;

#[derive(Default)]
pub struct Metrics {
    pub nodes: Gauge,
    pub moves: Counter,
    pub matches_finished: Counter,
    pub slow_sockets_closed: Counter,
    pub store_failures: Counter,
    pub pushes_sent: Counter,
    pub push_failures: Counter,
    pub panics: Counter,
}
