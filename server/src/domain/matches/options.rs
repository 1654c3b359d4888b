//! What is fixed when a match is created.

use boardhall_engine::{Game, Seat, Variant, Viewer};
use boardhall_protocol::{self as protocol, ErrorCode, Opponent, SeatChoice, TimeControl, build};
use serde::{Deserialize, Serialize};

use super::Terms;
use crate::base::errors::{self, Outcome};
use crate::base::ids::{LobbyId, MatchId, PlayerId, TournamentId};
use crate::domain::{house, wire};

const HOUR_MS: u64 = 3_600_000;
pub(super) const DAY_MS: u64 = 24 * HOUR_MS;
pub(super) const SHORTEST_CLOCK_MS: u64 = 100;

#[derive(Clone)]
pub struct Header {
    /// The store's own number for the match. Zero until it is stored.
    pub key: i64,
    pub id: MatchId,
    /// None if both seats were taken from the start.
    pub code: Option<String>,
    pub creator: PlayerId,
    pub created_at: u64,
    pub options: Options,
}

#[derive(Clone)]
pub struct Options {
    pub variant: Variant,
    pub seat: SeatChoice,
    pub pace: Pace,
    pub lobby: Option<LobbyId>,
    /// Whether its lobby, if it has one, lists it.
    pub listed: bool,
    /// For whom the free seat is kept.
    pub opponent: Option<PlayerId>,
    pub position: Option<String>,
    pub rated: bool,
    pub spectators: bool,
    pub terms: Terms,
    pub fixture: Option<Fixture>,
}

/// A match's place in a tournament.
#[derive(Clone, Copy)]
pub struct Fixture {
    pub tournament: TournamentId,
    /// From 1. An arena has none.
    pub round: Option<u32>,
}

impl Options {
    pub fn to_wire(&self) -> protocol::Options {
        let opponent = self.opponent.map(|player| match house::level_of(player) {
            Some(level) => build!(Opponent {
                house: Some(level.number())
            }),
            None => build!(Opponent {
                player: Some(player.to_string())
            }),
        });
        build!(protocol::Options {
            game: self.variant.game().name.to_owned(),
            variant: self.variant.name().to_owned(),
            seat: self.seat,
            clock: self.pace.to_wire(),
            lobby: self.lobby.as_ref().map(LobbyId::to_string),
            listed: (!self.listed).then_some(false),
            opponent,
            position: self.position.clone(),
            rated: self.rated,
            spectators: self.spectators,
            tournament: self.fixture.map(|fixture| fixture.tournament.to_string()),
            clocks: self.terms.creators_pace.map(|_| {
                let clock_of = |seat| self.pace_of(seat).to_wire().unwrap_or_default();
                Seat::BOTH.map(clock_of).into()
            }),
            move_limit_ms: self.terms.move_limit,
            handicap: self.terms.handicap.clone(),
        })
    }

    /// Both seats' clocks are of the kind that `pace` is.
    pub fn pace_of(&self, seat: Seat) -> Pace {
        match self.terms.creators_pace {
            Some((creators, pace)) if creators == seat => pace,
            _ => self.pace,
        }
    }

    /// Whether a result would say how strong the players are.
    pub fn can_be_rated(&self) -> bool {
        self.position.is_none()
            && self.terms.creators_pace.is_none()
            && !self.opponent.is_some_and(house::is_bot)
    }

    /// The seats of a rematch: swapped, unless the first gives a handicap.
    pub fn seats_after<T>(&self, [first, second]: [T; 2]) -> [T; 2] {
        match self.terms.handicap {
            Some(_) => [first, second],
            None => [second, first],
        }
    }

    pub fn is_listed(&self) -> bool {
        self.lobby.is_some() && self.listed
    }

    /// Seats the creator as the options ask, or else by the coin, and `other` opposite.
    pub fn deal_seats(
        &self,
        creator: PlayerId,
        other: Option<PlayerId>,
        coin: bool,
    ) -> [Option<PlayerId>; 2] {
        match (self.seat, coin) {
            (SeatChoice::First, _) | (SeatChoice::Random, true) => [Some(creator), other],
            _ => [other, Some(creator)],
        }
    }

    /// Whether a lobby shows the match, given how it stands.
    pub fn is_shown(&self, waiting: bool, creator_here: bool) -> bool {
        let can_be_met = creator_here || self.pace.is_correspondence();
        self.is_listed()
            && if waiting {
                self.opponent.is_none() && can_be_met
            } else {
                self.spectators
            }
    }
}

/// A custom start in its canonical spelling.
pub fn custom_position(variant: Variant, typed: &str) -> Outcome<String> {
    if variant.game().hidden_pieces {
        return Err(errors::no_custom_position());
    }
    let game = Game::new(variant, Some(typed))
        .map_err(|cause| wire::refusal(ErrorCode::BadMessage, cause))?;
    match game.outcome() {
        Some(_) => Err(errors::finished_position()),
        None => Ok(game.position(Viewer::Referee)),
    }
}

/// In milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Pace {
    Untimed,
    Increment { initial: u64, increment: u64 },
    PerMove(u64),
}

impl Pace {
    pub fn from_wire(clock: Option<&TimeControl>) -> Outcome<Self> {
        let Some(clock) = clock else {
            return Ok(Self::Untimed);
        };
        let within = |field: &str, value: u64, least: u64, most: u64| match (least..=most)
            .contains(&value)
        {
            true => Ok(value),
            false => Err(errors::bad_clock(&format!(
                "`{field}` must be from {least} to {most}"
            ))),
        };
        match (clock.initial_ms, clock.increment_ms, clock.per_move_ms) {
            (Some(initial), increment, None) => Ok(Self::Increment {
                initial: within("initial_ms", initial, SHORTEST_CLOCK_MS, DAY_MS)?,
                increment: within("increment_ms", increment.unwrap_or(0), 0, HOUR_MS)?,
            }),
            (None, None, Some(time)) => {
                within("per_move_ms", time, SHORTEST_CLOCK_MS, 30 * DAY_MS).map(Self::PerMove)
            }
            _ => Err(errors::bad_clock(
                "give `initial_ms` with `increment_ms`, or `per_move_ms` alone",
            )),
        }
    }

    pub fn to_wire(self) -> Option<TimeControl> {
        match self {
            Self::Untimed => None,
            Self::Increment { initial, increment } => Some(build!(TimeControl {
                initial_ms: Some(initial),
                increment_ms: Some(increment)
            })),
            Self::PerMove(time) => Some(build!(TimeControl {
                per_move_ms: Some(time)
            })),
        }
    }

    pub fn starting_time(self) -> u64 {
        match self {
            Self::Untimed => 0,
            Self::Increment { initial, .. } => initial,
            Self::PerMove(time) => time,
        }
    }

    pub fn is_correspondence(self) -> bool {
        matches!(self, Self::PerMove(time) if time >= HOUR_MS)
    }

    /// Whether the players are expected to stay at the board.
    pub fn is_live(self) -> bool {
        self != Self::Untimed && !self.is_correspondence()
    }
}
