//! `boardhall-client load`: plays many matches on a server of this machine, and measures it.
//!
//! The games are worked out beforehand, so that the tool spends little on each move and knows
//! what every state must say. All of it runs on one thread.

mod audit;
mod crowd;
mod link;
mod node;
mod peers;
mod process;
mod report;
mod run;
mod script;
mod sitting;
mod stages;
mod table;

use std::io::Write;
use std::time::Duration;

use anyhow::{Result, bail};
use boardhall_protocol::TimeControl;
use clap::{Args, value_parser};

use crate::{flags, printable};
use node::Node;
use peers::Peer;

const MOST_OF_A_KIND: i64 = 100_000;

#[derive(Args)]
pub struct Arguments {
    /// A server on this machine; with several, a match's two players sit on different ones
    #[arg(long = "url", value_name = "URL", required = true, value_parser = Node::read)]
    nodes: Vec<Node>,
    /// The password of a closed hall
    #[arg(long, env = "BOARDHALL_PASSWORD", hide_env_values = true)]
    password: Option<String>,

    /// draughts, morris, xiangqi or junqi
    #[arg(long, default_value = "morris", help_heading = "Work")]
    game: String,
    /// One of the game's variants
    #[arg(long, default_value = "classic", help_heading = "Work")]
    variant: String,
    /// Minutes and seconds of increment, as in 5+3, or a time for each move [default: untimed]
    #[arg(long, value_parser = flags::clock, help_heading = "Work")]
    clock: Option<TimeControl>,
    /// Matches at a time, each with two sockets; one that ends is replaced
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=MOST_OF_A_KIND), help_heading = "Work")]
    matches: u32,
    /// Moves a second over all matches [default: flat out]
    #[arg(long, value_parser = value_parser!(u32).range(1..=1_000_000), help_heading = "Work")]
    rate: Option<u32>,
    /// Make each game last this long and end by resignation [default: random play to the end]
    #[arg(long, value_parser = value_parser!(u16).range(2..=5000), help_heading = "Work")]
    plies: Option<u16>,
    /// Play this far into the first games, flat out, before anything is timed
    #[arg(
        long,
        default_value_t = 0,
        value_name = "PLY",
        requires = "plies",
        help_heading = "Work"
    )]
    from_ply: u16,
    /// Spectators in all, spread over the matches
    #[arg(long, default_value_t = 0, value_parser = value_parser!(u32).range(..=MOST_OF_A_KIND), help_heading = "Work")]
    spectators: u32,
    /// List the matches in the main lobby
    #[arg(long, help_heading = "Work")]
    listed: bool,
    /// People who sit in the main lobby; implies --listed
    #[arg(long, default_value_t = 0, value_name = "PEOPLE", value_parser = value_parser!(u32).range(..=MOST_OF_A_KIND), help_heading = "Work")]
    lobby: u32,
    /// Further matches against the strongest house bot, whose moves are not timed
    #[arg(long, default_value_t = 0, value_name = "MATCHES", value_parser = value_parser!(u32).range(..=MOST_OF_A_KIND), help_heading = "Work")]
    house: u32,
    /// Chooses the games
    #[arg(long, default_value_t = 1, help_heading = "Work")]
    seed: u64,

    /// How long to measure; Ctrl-C ends it sooner, with a report
    #[arg(long, default_value = "10s", value_parser = time, help_heading = "Measuring")]
    duration: Duration,
    /// How long to play before that
    #[arg(long, default_value = "2s", value_parser = time, help_heading = "Measuring")]
    warm_up: Duration,
    /// Also report this process's CPU time and memory (Linux); several are added up
    #[arg(long = "server-pid", value_name = "PID", help_heading = "Measuring")]
    server_pids: Vec<u32>,
    /// Write the report as JSON
    #[arg(long, help_heading = "Measuring")]
    json: bool,

    /// After a lost socket or `unavailable`, connect again (to the next --url) and resend
    #[arg(long, help_heading = "Faults")]
    reconnect: bool,
    /// How long to wait for an answer, or to keep reconnecting
    #[arg(long, default_value = "30s", value_parser = time, help_heading = "Faults")]
    patience: Duration,
    /// At the end, look for every move that was shown in the server's records
    #[arg(long, help_heading = "Faults")]
    verify: bool,

    /// For the project's benchmarks: the server is one of their peers.
    #[arg(long, hide = true, conflicts_with_all = ["clock", "spectators", "listed", "lobby", "house", "reconnect", "verify"])]
    peer: Option<Peer>,
}

fn time(text: &str) -> Result<Duration, &'static str> {
    match humantime::parse_duration(text.trim()) {
        Ok(time) if time <= Duration::from_secs(86_400) => Ok(time),
        _ => Err("write a time of up to a day with its unit, such as 500ms, 10s or 20m"),
    }
}

impl Arguments {
    fn sockets(&self) -> u32 {
        2 * self.matches + self.spectators + self.lobby + self.house
    }
}

pub async fn run(arguments: Arguments) -> Result<()> {
    if arguments
        .plies
        .is_some_and(|plies| plies <= arguments.from_ply)
    {
        bail!("--from-ply must be less than --plies");
    }
    process::allow_sockets(arguments.sockets())?;
    let json = arguments.json;
    // On a runtime of its own, the thread that polls the sockets also serves them.
    let report = tokio::task::spawn_blocking(move || {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        tokio::task::LocalSet::new().block_on(&runtime, stages::conduct(arguments))
    })
    .await??;
    match json {
        true => writeln!(std::io::stdout(), "{}", serde_json::to_string(&report)?)?,
        false => write!(std::io::stdout(), "{report}")?,
    }
    match report.problems.first() {
        Some(problem) => bail!("{}", printable(problem)),
        None => Ok(()),
    }
}
