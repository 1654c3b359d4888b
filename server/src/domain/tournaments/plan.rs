//! What is fixed when a tournament is created.

use boardhall_engine::Variant;
use boardhall_protocol::request::CreateTournament;
use boardhall_protocol::{
    OpenTo, SeatChoice, TournamentFormat as Format, TournamentOptions, build,
};

use crate::base::errors::{self, Outcome};
use crate::base::ids::{LobbyId, PlayerId, TournamentId};
use crate::base::limits::{ENTRANTS_PER_TOURNAMENT, GAMES_PER_TOURNAMENT};
use crate::base::text;
use crate::domain::matches::{Fixture, Options, Pace, Terms};
use crate::domain::pairing::round_robin;
use crate::domain::wire;

const DAY_MS: u64 = 86_400_000;
const USUAL_PAUSE_MS: u64 = 15_000;
/// A date that has just passed means "now", since the organiser's clock may be a little off.
const STALE_DATE_MS: u64 = 5 * 60_000;
/// A league's games run all at once.
const LEAGUE_GAMES_PER_PLAYER: usize = 100;

#[derive(Clone)]
pub struct Header {
    pub id: TournamentId,
    pub organiser: PlayerId,
    pub created_at: u64,
    pub plan: Plan,
}

impl Header {
    /// Those of a match of this round, counted from 1.
    pub fn match_options(&self, round: u32) -> Options {
        Options {
            variant: self.plan.variant,
            seat: SeatChoice::First,
            pace: self.plan.pace,
            terms: Terms::default(),
            lobby: Some(self.plan.lobby.clone()),
            listed: true,
            opponent: None,
            position: None,
            rated: self.plan.options.rated,
            spectators: true,
            fixture: Some(Fixture {
                tournament: self.id,
                round: Some(round).filter(|_| self.plan.options.format != Format::Arena),
            }),
        }
    }
}

#[derive(Clone)]
pub struct Plan {
    /// They are stored as their JSON.
    pub options: TournamentOptions,
    pub variant: Variant,
    pub pace: Pace,
    pub lobby: LobbyId,
}

impl Plan {
    /// `date` is today's.
    pub fn requested(request: &CreateTournament, date: u64) -> Outcome<Self> {
        let (format, open_to) = (request.format, request.open_to.unwrap_or_default());
        let variant = wire::variant(&request.game, request.variant.as_deref())?;
        let pace = Pace::from_wire(request.clock.as_ref())?;
        let misfits = [
            ("rounds", request.rounds.is_some(), Format::Swiss, "`swiss`"),
            (
                "minutes",
                request.minutes.is_some(),
                Format::Arena,
                "`arena`",
            ),
            (
                "twice",
                request.twice == Some(true),
                Format::RoundRobin,
                "`round_robin`",
            ),
        ];
        for (field, is_given, own_format, name) in misfits {
            if is_given && format != own_format {
                return Err(errors::bad_field(
                    field,
                    &format!("is only for the format {name}"),
                ));
            }
        }
        let is_arena = format == Format::Arena;
        if is_arena && pace.is_correspondence() {
            return Err(errors::bad_clock("an arena needs less than an hour a move"));
        }
        if request.starts_at.is_some_and(|start| {
            !(date.saturating_sub(STALE_DATE_MS)..=date + 366 * DAY_MS).contains(&start)
        }) {
            let defect = "must be within the coming year, in milliseconds since 1970";
            return Err(errors::bad_field("starts_at", defect));
        }
        let pause_ms = match request.pause_ms {
            Some(pause) if pause > 30 * DAY_MS => {
                return Err(errors::bad_field("pause_ms", "must be at most 30 days"));
            }
            Some(pause) => pause,
            None if is_arena || open_to == OpenTo::Bots => 0,
            None => USUAL_PAUSE_MS,
        };
        Self::from_options(build!(TournamentOptions {
            name: text::name(&request.name)?,
            format,
            game: variant.game().name.to_owned(),
            variant: variant.name().to_owned(),
            clock: pace
                .to_wire()
                .ok_or_else(|| errors::bad_clock("a tournament needs a `clock`"))?,
            rated: request.rated == Some(true),
            lobby: request
                .lobby
                .clone()
                .unwrap_or_else(|| LobbyId::MAIN.to_string()),
            rounds: (format == Format::Swiss).then_some(count("rounds", request.rounds, 5, 50)?),
            minutes: is_arena.then_some(count("minutes", request.minutes, 30, 1440)?),
            twice: request.twice == Some(true),
            games: count("games", request.games, 1, if is_arena { 1 } else { 10 })?,
            open_to,
            starts_at: request.starts_at,
            pause_ms,
        }))
    }

    pub fn from_options(options: TournamentOptions) -> Outcome<Self> {
        if options.format == Format::Unknown {
            return Err(errors::bad_field(
                "format",
                "must be `swiss`, `round_robin`, `knockout` or `arena`",
            ));
        }
        if options.open_to == OpenTo::Unknown {
            return Err(errors::bad_field(
                "open_to",
                "must be `all`, `people` or `bots`",
            ));
        }
        Ok(Self {
            variant: wire::variant(&options.game, Some(&options.variant))?,
            pace: Pace::from_wire(Some(&options.clock))?,
            lobby: LobbyId::typed(&options.lobby)?,
            options,
        })
    }

    pub(super) fn is_league(&self) -> bool {
        self.options.format == Format::RoundRobin && self.pace.is_correspondence()
    }

    pub(super) fn games(&self) -> usize {
        self.options.games as usize
    }

    /// None for an arena.
    pub(super) fn rounds(&self, entrants: usize) -> Option<usize> {
        match self.options.format {
            Format::RoundRobin => {
                Some(round_robin::rounds(entrants) * (1 + usize::from(self.options.twice)))
            }
            Format::Knockout => Some(entrants.next_power_of_two().ilog2() as usize),
            _ => self.options.rounds.map(|rounds| rounds as usize),
        }
    }

    pub(super) fn most_entrants(&self) -> usize {
        let fits = |entrants: usize| {
            let each = self.rounds(entrants).unwrap_or(1) * self.games();
            let in_all = match self.options.format {
                Format::Knockout => 2 * entrants * self.games(),
                _ => entrants.div_ceil(2) * each,
            };
            in_all <= GAMES_PER_TOURNAMENT && !(self.is_league() && each > LEAGUE_GAMES_PER_PLAYER)
        };
        let (mut most, mut too_many) = (2, ENTRANTS_PER_TOURNAMENT + 1);
        while too_many - most > 1 {
            match most.midpoint(too_many) {
                middle if fits(middle) => most = middle,
                middle => too_many = middle,
            }
        }
        most
    }
}

fn count(field: &str, given: Option<u32>, usual: u32, most: u32) -> Outcome<u32> {
    let count = Some(given.unwrap_or(usual)).filter(|count| (1..=most).contains(count));
    count.ok_or_else(|| errors::bad_field(field, &format!("must be from 1 to {most}")))
}
