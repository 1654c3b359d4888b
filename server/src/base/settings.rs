//! What a host can set, and the limits that they cannot.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::{Args, CommandFactory, FromArgMatches, Parser, ValueEnum, value_parser};
use ipnet::IpNet;
use url::Url;

use super::limits::*;
use super::web_push::PushHosts;

/// The settings of `boardhall serve`.
#[derive(Clone, Parser)]
pub struct Settings {
    /// Address and port to listen on; 0.0.0.0:8080 lets other machines in
    #[arg(long, env = "BOARDHALL_LISTEN", default_value = "127.0.0.1:8080", value_parser = listen_address)]
    pub(crate) listen: SocketAddr,
    #[command(flatten)]
    pub(crate) storage: Storage,
    /// Join other nodes on the same --database-url, through nats://… or tls://…; commas part several
    #[arg(long, env = "BOARDHALL_NATS_URL", hide_env_values = true)]
    nats_url: Option<String>,
    /// The PEM file of the authority that signed the certificate of NATS [default: the system's]
    #[arg(long, env = "BOARDHALL_NATS_CA")]
    pub(crate) nats_ca: Option<PathBuf>,
    /// Let newcomers in only with this password or an invite
    #[arg(long, env = "BOARDHALL_PASSWORD", hide_env_values = true)]
    pub(crate) password: Option<String>,
    /// Let newcomers in only with an invite
    #[arg(long, env = "BOARDHALL_PRIVATE", value_parser = BoolishValueParser::new())]
    pub(crate) private: bool,
    /// The address that players open, such as https://example.org/games
    #[arg(long, env = "BOARDHALL_PUBLIC_URL", value_parser = public_url)]
    pub(crate) public_url: Option<String>,
    /// Addresses or networks of proxies whose X-Forwarded-For is believed
    #[arg(long, env = "BOARDHALL_TRUSTED_PROXIES", value_delimiter = ',', value_parser = network)]
    pub(crate) trusted_proxies: Vec<IpNet>,
    /// Other sites whose pages may open a socket, such as https://example.org
    #[arg(long, env = "BOARDHALL_ALLOWED_ORIGINS", value_delimiter = ',', value_parser = public_url)]
    pub(crate) allowed_origins: Vec<String>,
    /// Where notifications may go: origins such as https://*.push.example.org, `browsers` for their makers' services, or `none`
    #[arg(long, env = "BOARDHALL_PUSH_HOSTS", default_value = "browsers")]
    pub(crate) push_hosts: PushHosts,
    /// Delete guests who never did anything once they have been away this long, such as 90d [default: never]
    #[arg(long, env = "BOARDHALL_EXPIRE_GUESTS", value_parser = millis)]
    pub(crate) expire_guests: Option<u64>,
    /// The percentage of the machine's cores that analysis and reviews may use; 0 switches them off
    #[arg(long, env = "BOARDHALL_ENGINE_SHARE", default_value = "50", value_parser = percentage)]
    pub(crate) engine_share: u8,
    /// How logs are written to standard error; RUST_LOG chooses which
    #[arg(long, env = "BOARDHALL_LOG_FORMAT", value_enum, default_value = "text")]
    pub(crate) log_format: LogFormat,
    #[command(flatten, next_help_heading = "Limits")]
    pub(crate) limits: Limits,
    #[command(flatten, next_help_heading = "Deadlines, such as 90s, 5m or 30d")]
    pub(crate) deadlines: Deadlines,
}

#[derive(Clone, Args)]
pub struct Storage {
    /// The folder that holds the hall's data; made if missing
    #[arg(long, env = "BOARDHALL_DATA", default_value = "boardhall-data")]
    pub data: PathBuf,
    /// Keep the data in PostgreSQL instead: postgres://USER:PASSWORD@HOST/DATABASE
    #[arg(long, env = "BOARDHALL_DATABASE_URL", hide_env_values = true)]
    database_url: Option<String>,
}

impl Storage {
    pub fn database_url(&self) -> Option<&str> {
        given(&self.database_url)
    }

    /// For commands that work on SQLite's file.
    pub fn folder(&self) -> anyhow::Result<&Path> {
        anyhow::ensure!(
            self.database_url().is_none(),
            "this hall is in PostgreSQL (--database-url); use pg_dump and pg_restore"
        );
        Ok(&self.data)
    }
}

fn given(setting: &Option<String>) -> Option<&str> {
    setting.as_deref().filter(|text| !text.is_empty())
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

#[derive(Clone, Args)]
pub struct Limits {
    /// Lift every limit that goes by player or address, for tests and benchmarks
    #[arg(long, env = "BOARDHALL_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    pub no_rate_limits: bool,
    /// Open sockets in all
    #[arg(long, env = "BOARDHALL_MAX_SOCKETS", default_value_t = 20_000, value_parser = value_parser!(u32).range(1..))]
    pub max_sockets: u32,
    /// Open sockets of one player
    #[arg(long, env = "BOARDHALL_SOCKETS_PER_PLAYER", default_value_t = 32, value_parser = value_parser!(u32).range(1..))]
    pub sockets_per_player: u32,
    /// New guests from one address
    #[arg(long, env = "BOARDHALL_GUESTS_PER_HOUR", default_value_t = 600, value_parser = value_parser!(u32).range(1..))]
    pub guests_per_hour: u32,
    /// Unfinished matches of one player
    #[arg(long, env = "BOARDHALL_MATCHES_PER_PLAYER", default_value_t = 200, value_parser = value_parser!(u32).range(1..))]
    pub matches_per_player: u32,
    /// New matches, seeks and rematches of one player
    #[arg(long, env = "BOARDHALL_MATCHES_PER_MINUTE", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    pub matches_per_minute: u32,
    /// Chat lines of one player
    #[arg(long, env = "BOARDHALL_CHAT_PER_MINUTE", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    pub chat_per_minute: u32,
    /// Requests of one player, moves aside; five seconds' worth may come at once
    #[arg(long, env = "BOARDHALL_REQUESTS_PER_SECOND", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    pub requests_per_second: u32,
    /// Wrong passwords and invites from one address
    #[arg(long, env = "BOARDHALL_GUESSES_PER_MINUTE", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    pub guesses_per_minute: u32,
}

impl Limits {
    /// How many unfinished matches a player may have, unless limits are lifted.
    pub fn most_matches(&self) -> Option<u64> {
        (!self.no_rate_limits).then_some(self.matches_per_player.into())
    }
}

/// In milliseconds.
#[derive(Clone, Copy, Args)]
pub struct Deadlines {
    /// For set-up under a live clock
    #[arg(long, env = "BOARDHALL_SETUP_TIMEOUT", default_value = "5m", value_parser = millis)]
    pub setup_timeout: u64,
    /// For each side's first move under a live clock
    #[arg(long, env = "BOARDHALL_FIRST_MOVE_TIMEOUT", default_value = "2m", value_parser = millis)]
    pub first_move_timeout: u64,
    /// How long a player may be away on their turn before the opponent can claim
    #[arg(long, env = "BOARDHALL_CLAIM_AFTER", default_value = "2m", value_parser = millis)]
    pub claim_after: u64,
    /// For a move in an untimed match
    #[arg(long, env = "BOARDHALL_IDLE_TIMEOUT", default_value = "30d", value_parser = millis)]
    pub idle_timeout: u64,
    /// For someone to join a table
    #[arg(long, env = "BOARDHALL_JOIN_TIMEOUT", default_value = "7d", value_parser = millis)]
    pub join_timeout: u64,
    /// How long a clock is held for a player whom a restart has cut off
    #[arg(long, env = "BOARDHALL_RESUME_TIMEOUT", default_value = "15s", value_parser = millis)]
    pub resume_timeout: u64,
}

impl Settings {
    /// Reads flags as `boardhall serve` takes them. The environment, which may name a real hall's
    /// database, is left out.
    pub fn from_flags<'a>(flags: impl IntoIterator<Item = &'a str>) -> anyhow::Result<Self> {
        let command = Self::command().mut_args(|flag| flag.env(None));
        let matches = command.try_get_matches_from(["boardhall"].into_iter().chain(flags))?;
        Ok(Self::from_arg_matches(&matches)?)
    }

    pub(crate) fn password(&self) -> Option<&str> {
        given(&self.password)
    }

    pub(crate) fn public_url(&self) -> Option<&str> {
        given(&self.public_url)
    }

    pub(crate) fn nats_url(&self) -> Option<&str> {
        given(&self.nats_url)
    }

    pub(crate) fn has_engine(&self) -> bool {
        self.engine_share > 0
    }

    /// Whether the flags, rather than an admin, decide who comes into the hall.
    pub(crate) fn fix_access(&self) -> bool {
        self.private || self.password().is_some()
    }

    /// The `limits` of a `welcome`.
    pub(crate) fn published_limits(&self) -> BTreeMap<String, u64> {
        let (limits, deadlines) = (&self.limits, &self.deadlines);
        let always = [
            ("message_bytes", MESSAGE_BYTES as u64),
            ("name_chars", NAME_CHARS as u64),
            ("chat_chars", CHAT_CHARS as u64),
            ("lobby_rows", LOBBY_ROWS as u64),
            ("lobbies_per_socket", LOBBIES_PER_SOCKET as u64),
            ("seeks_per_socket", SEEKS_PER_SOCKET as u64),
            ("watches_per_socket", WATCHES_PER_SOCKET as u64),
            ("lag_allowance_ms", LAG_ALLOWANCE_MS),
            ("lag_reserve_ms", LAG_RESERVE_MS),
            ("lag_refill_ms", LAG_REFILL_MS),
            ("armies_per_player", ARMIES_PER_PLAYER as u64),
            ("studies_per_player", STUDIES_PER_PLAYER),
            ("title_chars", TITLE_CHARS as u64),
            ("tree_moves", TREE_MOVES as u64),
            ("push_devices_per_player", PUSH_DEVICES_PER_PLAYER),
            ("tournaments_per_player", TOURNAMENTS_PER_PLAYER),
            ("tournaments_per_socket", TOURNAMENTS_PER_SOCKET as u64),
            ("entrants_per_tournament", ENTRANTS_PER_TOURNAMENT as u64),
            ("games_per_tournament", GAMES_PER_TOURNAMENT as u64),
            ("resume_timeout_ms", deadlines.resume_timeout),
            ("setup_timeout_ms", deadlines.setup_timeout),
            ("first_move_timeout_ms", deadlines.first_move_timeout),
            ("claim_after_ms", deadlines.claim_after),
            ("idle_timeout_ms", deadlines.idle_timeout),
            ("join_timeout_ms", deadlines.join_timeout),
        ];
        let rates = [
            ("sockets_per_player", limits.sockets_per_player),
            ("guests_per_hour", limits.guests_per_hour),
            ("matches_per_player", limits.matches_per_player),
            ("matches_per_minute", limits.matches_per_minute),
            ("chat_per_minute", limits.chat_per_minute),
            ("requests_per_second", limits.requests_per_second),
            ("studies_per_hour", STUDIES_PER_HOUR),
            ("moves_per_second", MOVES_PER_SECOND),
            ("answer_bytes_per_second", ANSWER_BYTES_PER_SECOND),
            ("guesses_per_minute", limits.guesses_per_minute),
        ];
        let rates = rates.into_iter().filter(|_| !limits.no_rate_limits);
        let all = always
            .into_iter()
            .chain(rates.map(|(name, rate)| (name, rate.into())));
        all.map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

fn listen_address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = text
        .trim()
        .to_socket_addrs()
        .ok()
        .and_then(|mut all| all.next());
    found.ok_or("write an address and a port, such as 0.0.0.0:8080")
}

/// As a browser would send it: the domain in ASCII and lower case, and no default port.
fn public_url(text: &str) -> Result<String, &'static str> {
    let is_web = |url: &Url| matches!(url.scheme(), "http" | "https") && !text.contains(['?', '#']);
    match Url::parse(text.trim()).ok().filter(is_web) {
        Some(url) => Ok(url.as_str().trim_end_matches('/').to_owned()),
        None if text.trim().is_empty() => Ok(String::new()),
        None => Err("write a whole address, such as https://example.org/games"),
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let single = || text.trim().parse::<IpAddr>().map(IpNet::from);
    let parsed = text.trim().parse().or_else(|_| single());
    parsed.map_err(|_| "write an address or a network, such as 10.0.0.0/8")
}

fn percentage(text: &str) -> Result<u8, &'static str> {
    let number = text.trim().trim_end_matches('%').trim_end().parse().ok();
    (number.filter(|&number| number <= 100)).ok_or("write a whole number from 0 to 100")
}

fn millis(text: &str) -> Result<u64, &'static str> {
    const SENSIBLE: std::ops::RangeInclusive<Duration> =
        Duration::from_millis(1)..=Duration::from_secs(3650 * 86_400);
    match humantime::parse_duration(text.trim()) {
        Ok(duration) if SENSIBLE.contains(&duration) => Ok(duration.as_millis() as u64),
        _ => Err("write a time of up to ten years with its unit, such as 90s, 5m or 30d"),
    }
}
