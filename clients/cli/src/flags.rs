//! The flags that several commands share.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use boardhall_engine::Variant;
use boardhall_protocol::request::{Create, Seek};
use boardhall_protocol::{Opponent, SeatChoice, TimeControl, build};
use boardhall_sdk::{Connection, Error, Hall};
use clap::{Args, value_parser};

const USUAL_URL: &str = "http://127.0.0.1:8080";

#[derive(Args)]
#[command(next_help_heading = "Server")]
pub struct Server {
    /// The server's address, a lobby's, or an invite link [default: http://127.0.0.1:8080]
    #[arg(long, env = "BOARDHALL_URL", hide_env_values = true)]
    url: Option<String>,
    /// Who to be; each name is a guest whose token is saved for the next run
    #[arg(long, env = "BOARDHALL_NAME")]
    name: Option<String>,
    /// Play as the owner of this token instead
    #[arg(long, env = "BOARDHALL_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// Keep the guest's token in this file
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// Sign in to the account of --name with this password
    #[arg(
        long,
        env = "BOARDHALL_ACCOUNT_PASSWORD",
        hide_env_values = true,
        requires = "name",
        value_name = "PASSWORD"
    )]
    account_password: Option<String>,
    /// The password of a closed hall
    #[arg(long, env = "BOARDHALL_PASSWORD", hide_env_values = true)]
    password: Option<String>,
    /// The password of a locked lobby
    #[arg(
        long,
        env = "BOARDHALL_LOBBY_PASSWORD",
        hide_env_values = true,
        value_name = "PASSWORD"
    )]
    lobby_password: Option<String>,
}

impl Server {
    /// The address that a browser would open. A link names its own server.
    pub fn address(&self, link: Option<&Link>) -> String {
        let url = link
            .and_then(|link| link.server.as_deref())
            .or(given(&self.url));
        let url = url.unwrap_or(USUAL_URL);
        Hall::new(url).address().unwrap_or(url.to_owned())
    }

    pub fn hall(&self, usual_name: Option<&str>, link: Option<&Link>) -> Hall {
        let name = given(&self.name).or(usual_name);
        let invite = link.and_then(|link| link.secret.as_deref());
        let named = |url: &str| {
            let hall = name.into_iter().fold(Hall::new(url), Hall::name);
            let hall = invite.into_iter().fold(hall, Hall::invite);
            let lobby = link.filter(|link| link.is_lobby).map(|link| &link.key);
            let hall = lobby.into_iter().fold(hall, Hall::lobby);
            // It is sent only to a lobby that the flags name.
            given(&self.lobby_password)
                .into_iter()
                .fold(hall, Hall::lobby_password)
        };
        // Secrets that are meant for one server do not follow a link to another.
        if self.address(link) != self.address(None) {
            if given(&self.token)
                .or(given(&self.account_password))
                .or(given(&self.password))
                .is_some()
                || self.token_file.is_some()
            {
                let note = "tokens and passwords go only to the server of --url, and the link names another";
                let _ = writeln!(std::io::stderr(), "note: {note}");
            }
            return named(&self.address(link));
        }
        let mut hall = named(given(&self.url).unwrap_or(USUAL_URL));
        if let Some(path) = &self.token_file {
            hall = hall.token_file(path);
        }
        if let Some(password) = given(&self.password) {
            hall = hall.password(password);
        }
        match (
            given(&self.token),
            given(&self.name).zip(given(&self.account_password)),
        ) {
            (Some(token), _) => hall.token(token),
            (None, Some((name, password))) => hall.login(name, password),
            (None, None) => hall,
        }
    }
}

/// Compose files pass an unset variable on as an empty one.
fn given(flag: &Option<String>) -> Option<&str> {
    flag.as_deref().filter(|text| !text.is_empty())
}

/// Connects, and shows a match's invite code at the door only if the hall is closed.
pub async fn connect(hall: Hall, code: Option<&Link>) -> Result<Connection> {
    Ok(match (hall.clone().connect().await, code) {
        (Err(Error::Refused(refusal)), Some(code)) if refusal.reason == "hall_closed" => {
            hall.invite(&code.key).connect().await?
        }
        (Err(Error::Refused(refusal)), None) if refusal.reason == "hall_closed" => {
            bail!("{refusal}; an invite link goes in --url, and a password in --password")
        }
        (Err(Error::Refused(refusal)), _) if refusal.reason == "lobby_locked" => {
            bail!("{refusal}; an invite link goes in --lobby, and a password in --lobby-password")
        }
        (outcome, _) => outcome?,
    })
}

/// An invite code, or a match's or tournament's id, alone or in its link; or a lobby, however named.
#[derive(Clone)]
pub struct Link {
    server: Option<String>,
    pub key: String,
    /// The invite to a closed hall or lobby that a tournament's link may carry.
    secret: Option<String>,
    is_lobby: bool,
}

impl Link {
    pub fn of_lobby(text: &str) -> Result<Self, &'static str> {
        if text.trim().is_empty() {
            return Err("write a lobby's name, id or link");
        }
        let is_link = text.contains("/l/") || text.contains("/invite#");
        Ok(Self {
            server: is_link.then(|| text.to_owned()),
            key: text.to_owned(),
            secret: None,
            is_lobby: true,
        })
    }

    pub fn of_tournament(text: &str) -> Result<Self, String> {
        let secret = text
            .split_once('#')
            .map(|(_, secret)| secret.trim().to_owned());
        Ok(Self {
            secret: secret.filter(|secret| !secret.is_empty()),
            ..Self::read(text, "/t/")?
        })
    }

    pub fn read(text: &str, page: &str) -> Result<Self, String> {
        let text = text
            .trim()
            .split(['#', '?'])
            .next()
            .unwrap_or_default()
            .trim_end_matches('/');
        match text.rsplit_once(page) {
            Some((server, key)) => Ok(Self {
                server: Some(server.to_owned()),
                key: key.to_owned(),
                secret: None,
                is_lobby: false,
            }),
            None if text.is_empty() || text.contains('/') => {
                Err(format!("such a link has {page} in it"))
            }
            None => Ok(Self {
                server: None,
                key: text.to_owned(),
                secret: None,
                is_lobby: false,
            }),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Match")]
pub struct Wanted {
    /// draughts, morris, xiangqi or junqi
    #[arg(long)]
    game: Option<String>,
    /// One of the game's variants
    #[arg(long, default_value = "classic", requires = "game")]
    variant: String,
    /// Minutes and seconds of increment, as in 5+3, or a time for each move, as in 30s or 2d
    #[arg(long, value_parser = clock, requires = "game")]
    clock: Option<TimeControl>,
    /// Your own clock, if it differs from the opponent's --clock
    #[arg(long, value_name = "CLOCK", value_parser = clock, requires = "clock")]
    own_clock: Option<TimeControl>,
    /// The longest that a move may take, on top of --clock, as in 30s
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, requires = "clock")]
    move_limit: Option<Duration>,
    /// The pieces that the first seat gives up in xiangqi, such as horse or chariot
    #[arg(long, value_name = "NAME", requires = "game")]
    handicap: Option<String>,
    /// Play this house level: 1 to 5, or 6, which lies between 4 and 5
    #[arg(long, value_name = "LEVEL", value_parser = value_parser!(u8).range(1..=6), group = "opponent", requires = "game")]
    house: Option<u8>,
    /// Challenge this player
    #[arg(long, value_name = "NAME", group = "opponent", requires = "game")]
    challenge: Option<String>,
    /// Be paired with anyone who seeks the same
    #[arg(long, group = "opponent", requires = "game", conflicts_with_all = ["seat", "position", "own_clock", "move_limit", "handicap"])]
    pub seek: bool,
    /// Make an invite for a friend
    #[arg(long, group = "opponent", requires = "game")]
    invite: bool,
    /// Take the seat of this invite link or code
    #[arg(long, value_name = "LINK", value_parser = |text: &str| Link::read(text, "/j/"), conflicts_with = "game", allow_hyphen_values = true)]
    pub join: Option<Link>,
    /// first, second or random
    #[arg(long, value_parser = seat, requires = "game")]
    seat: Option<SeatChoice>,
    /// Start from this position
    #[arg(long, requires = "game")]
    position: Option<String>,
    /// Let the result change ratings
    #[arg(long, requires = "game")]
    rated: bool,
    /// Seek in this lobby, or list the table there: its name, id or link
    #[arg(long, value_parser = Link::of_lobby, requires = "game")]
    lobby: Option<Link>,
}

impl Wanted {
    pub fn variant(&self) -> Result<Option<Variant>> {
        let find = |game| Variant::find(game, &self.variant);
        Ok(self.game.as_deref().map(find).transpose()?)
    }

    /// What may name a server of its own.
    pub fn link(&self) -> Option<&Link> {
        self.join.as_ref().or(self.lobby.as_ref())
    }

    /// Whether the flags ask for what only a `create` can give.
    pub fn needs_table(&self) -> bool {
        let has_opponent = self.house.is_some() || self.challenge.is_some() || self.invite;
        let has_odds =
            self.own_clock.is_some() || self.move_limit.is_some() || self.handicap.is_some();
        has_opponent || has_odds || self.seat.is_some() || self.position.is_some()
    }

    pub fn to_seek(&self, variant: Variant, lobby: Option<&str>) -> Seek {
        build!(Seek {
            game: variant.game().name.into(),
            variant: Some(variant.name().into()),
            clock: self.clock.clone(),
            rated: Some(self.rated),
            lobby: lobby.map(str::to_owned),
        })
    }

    pub fn to_create(&self, variant: Variant, lobby: Option<&str>) -> Create {
        let opponent = build!(Opponent {
            house: self.house,
            player: self.challenge.clone()
        });
        build!(Create {
            game: variant.game().name.into(),
            variant: Some(variant.name().into()),
            clock: self.clock.clone(),
            rated: Some(self.rated),
            lobby: lobby.map(str::to_owned),
            seat: self.seat,
            creator_clock: self.own_clock.clone(),
            move_limit_ms: self.move_limit.map(millis),
            handicap: self.handicap.clone(),
            position: self.position.clone(),
            opponent: (opponent != Opponent::default()).then_some(opponent),
        })
    }
}

pub fn millis(time: Duration) -> u64 {
    u64::try_from(time.as_millis()).unwrap_or(u64::MAX)
}

fn seat(text: &str) -> Result<SeatChoice, &'static str> {
    serde_json::from_value(text.trim().to_lowercase().into())
        .map_err(|_| "write first, second or random")
}

pub fn clock(text: &str) -> Result<TimeControl, &'static str> {
    let millis = |part: &str, unit_seconds: f64| {
        let plain = part.trim().replace(',', ".").parse::<f64>();
        let time = match plain {
            Ok(count) => Duration::try_from_secs_f64(count * unit_seconds).ok()?,
            Err(_) => humantime::parse_duration(part.trim()).ok()?,
        };
        u64::try_from(time.as_millis()).ok()
    };
    let read = || match text.split_once('+') {
        Some((initial, increment)) => Some(build!(TimeControl {
            initial_ms: Some(millis(initial, 60.0)?),
            increment_ms: Some(millis(increment, 1.0)?),
        })),
        // A bare number could mean either kind of clock.
        None if text.trim().ends_with(|last: char| last.is_ascii_digit()) => None,
        None => Some(build!(TimeControl {
            per_move_ms: Some(millis(text, 1.0)?)
        })),
    };
    read().ok_or(
        "write minutes and seconds of increment, as in 5+3, or a time for each move, as in 30s",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_are_read_as_players_write_them() {
        let read = |text| {
            clock(text)
                .ok()
                .map(|read| (read.initial_ms, read.increment_ms, read.per_move_ms))
        };
        assert_eq!(read("5+3"), Some((Some(300_000), Some(3_000), None)));
        assert_eq!(read(" 0,5 + 0 "), Some((Some(30_000), Some(0), None)));
        assert_eq!(read("10s+100ms"), Some((Some(10_000), Some(100), None)));
        assert_eq!(read("2d"), Some((None, None, Some(172_800_000))));
        for text in ["", "5", "-1+0", "nan+0", "1e99+0", "5+", "soon"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
