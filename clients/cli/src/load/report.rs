//! What a run counts, and how it is told.

use std::fmt;
use std::time::Duration;

use hdrhistogram::Histogram;
use serde::Serialize;
use tokio::time::Instant;

use super::audit::Verified;
use super::process::Usage;
use super::run::Run;

const LONGEST_MICROS: u64 = 2 * 86_400 * 1_000_000;

pub struct Latencies(Histogram<u64>);

impl Default for Latencies {
    fn default() -> Self {
        Self(Histogram::new_with_max(LONGEST_MICROS, 3).expect("the bounds are sound"))
    }
}

impl Latencies {
    pub fn record(&mut self, latency: Duration) {
        self.0.saturating_record(latency.as_micros() as u64);
    }

    fn percentiles(&self) -> Option<Percentiles> {
        let [p50, p90, p99, p999, max] =
            [0.5, 0.9, 0.99, 0.999, 1.0].map(|share| self.0.value_at_quantile(share) as f64 / 1e3);
        (!self.0.is_empty()).then_some(Percentiles {
            count: self.0.len(),
            p50,
            p90,
            p99,
            p999,
            max,
        })
    }
}

#[derive(Default)]
pub struct Tally {
    /// Set when measuring ends.
    pub measured_until: Option<Instant>,
    pub moves: u64,
    pub unsent_moves: u64,
    pub matches_finished: u64,
    pub player_bytes: u64,
    pub house_moves: u64,
    pub lobby_frames: u64,
    pub latency: Latencies,
    pub timer_lag: Latencies,
    pub spectator_latency: Latencies,
    pub lobby_latency: Latencies,
    pub reconnects: u64,
    pub unavailable: u64,
    pub problems: Vec<String>,
}

impl Tally {
    /// The moves that a match still owes count with the time that they have waited so far.
    pub fn count_unsent(&mut self, mut due: Instant, interval: Duration) {
        while let Some(waited) = self
            .measured_until
            .and_then(|end| end.checked_duration_since(due))
        {
            self.unsent_moves += 1;
            self.latency.record(waited);
            due += interval;
        }
    }
}

/// The measured stretch of a run.
#[derive(Default)]
pub struct Window {
    pub length: Duration,
    pub own_cpu: Duration,
    /// Before seating, and at each end of the window.
    pub server: Option<[Usage; 3]>,
}

/// In milliseconds.
#[derive(Serialize)]
struct Percentiles {
    count: u64,
    p50: f64,
    p90: f64,
    p99: f64,
    p999: f64,
    max: f64,
}

#[derive(Serialize)]
struct ServerCost {
    cpu_us_per_move: f64,
    cores: f64,
    idle_bytes: u64,
    resident_bytes: u64,
    peak_bytes: u64,
}

/// A figure that divides by nothing is null in JSON.
#[derive(Serialize)]
pub struct Report {
    game: &'static str,
    variant: &'static str,
    matches: u32,
    sockets: u32,
    rate: Option<u32>,
    seconds: f64,
    moves: u64,
    moves_per_second: f64,
    unsent_moves: u64,
    matches_finished: u64,
    bytes_per_move: f64,
    latency_ms: Option<Percentiles>,
    timer_lag_ms: Option<Percentiles>,
    spectator_latency_ms: Option<Percentiles>,
    lobby_latency_ms: Option<Percentiles>,
    lobby_frames: u64,
    house_moves: u64,
    own_cores: f64,
    server: Option<ServerCost>,
    reconnects: u64,
    unavailable: u64,
    verified: Option<Verified>,
    pub problems: Vec<String>,
}

impl Report {
    pub fn new(run: &Run, window: &Window, verified: Option<Verified>) -> Self {
        let (tally, seconds) = (run.tally.take(), window.length.as_secs_f64());
        let moves = tally.moves as f64;
        let server = window.server.map(|[idle, start, end]| {
            let cpu = end.cpu.saturating_sub(start.cpu).as_secs_f64();
            ServerCost {
                cpu_us_per_move: 1e6 * cpu / moves,
                cores: cpu / seconds,
                idle_bytes: idle.resident_bytes,
                resident_bytes: end.resident_bytes,
                peak_bytes: end.peak_bytes,
            }
        });
        Self {
            game: run.variant.game().name,
            variant: run.variant.name(),
            matches: run.arguments.matches,
            sockets: run.arguments.sockets(),
            rate: run.arguments.rate,
            seconds,
            moves: tally.moves,
            moves_per_second: moves / seconds,
            unsent_moves: tally.unsent_moves,
            matches_finished: tally.matches_finished,
            bytes_per_move: tally.player_bytes as f64 / moves,
            latency_ms: tally.latency.percentiles(),
            timer_lag_ms: tally.timer_lag.percentiles(),
            spectator_latency_ms: tally.spectator_latency.percentiles(),
            lobby_latency_ms: tally.lobby_latency.percentiles(),
            lobby_frames: tally.lobby_frames,
            house_moves: tally.house_moves,
            own_cores: window.own_cpu.as_secs_f64() / seconds,
            server,
            reconnects: tally.reconnects,
            unavailable: tally.unavailable,
            verified,
            problems: tally.problems,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            game,
            variant,
            matches,
            sockets,
            seconds,
            moves,
            moves_per_second,
            matches_finished,
            ..
        } = self;
        let pace = self
            .rate
            .map_or("flat out".into(), |rate| format!("at {rate} moves/s"));
        writeln!(
            out,
            "{game} {variant}: {matches} matches on {sockets} sockets, {pace}"
        )?;
        if *moves > 0 {
            writeln!(
                out,
                "{moves} moves in {seconds:.1} s, {moves_per_second:.0} a second; {matches_finished} matches ended"
            )?;
        }
        if self.unsent_moves > u64::from(*matches) {
            writeln!(
                out,
                "the pace was not kept: {} moves were due and never sent",
                self.unsent_moves
            )?;
        }
        writeln!(
            out,
            "\n{:20}{:>10}{:>10}{:>10}{:>10}{:>10}",
            "milliseconds", "p50", "p90", "p99", "p99.9", "max"
        )?;
        for (name, row) in [
            ("move to opponent", &self.latency_ms),
            ("move to spectator", &self.spectator_latency_ms),
            ("new table to lobby", &self.lobby_latency_ms),
            ("this tool's timers", &self.timer_lag_ms),
        ] {
            if let Some(Percentiles {
                p50,
                p90,
                p99,
                p999,
                max,
                ..
            }) = row
            {
                writeln!(
                    out,
                    "{name:20}{p50:10.2}{p90:10.2}{p99:10.2}{p999:10.2}{max:10.2}"
                )?;
            }
        }
        writeln!(out)?;
        if let Some(ServerCost {
            cpu_us_per_move,
            cores,
            resident_bytes,
            ..
        }) = self.server.as_ref().filter(|_| *moves > 0)
        {
            let megabytes = resident_bytes / 1_000_000;
            writeln!(
                out,
                "the server used {cores:.2} cores, {cpu_us_per_move:.0} µs a move, and {megabytes} MB"
            )?;
        }
        if *moves > 0 {
            writeln!(
                out,
                "this tool used {:.2} cores, and can use one",
                self.own_cores
            )?;
        }
        if self.reconnects > 0 {
            writeln!(
                out,
                "{} reconnects, {} requests refused as unavailable",
                self.reconnects, self.unavailable
            )?;
        }
        if let Some(Verified { matches, moves }) = self.verified {
            writeln!(
                out,
                "found {moves} shown moves in the records of {matches} matches"
            )?;
        }
        self.problems
            .iter()
            .try_for_each(|problem| writeln!(out, "problem: {}", crate::printable(problem)))
    }
}
