//! What a running bot tells its owner.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::{Seat, State, TournamentEntry, TournamentOptions};

/// Something that a bot's owner may want to know. It displays as a line for a log.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Report {
    /// The bot is connected under this name, at first or again.
    Connected(String),
    /// The server is out of reach for now.
    #[non_exhaustive]
    Disconnected {
        /// What happened.
        cause: String,
        /// The time until the next try.
        retry_in: Duration,
    },
    /// A match waits for an opponent.
    Waiting(Arc<State>),
    /// A match has begun, or goes on from an earlier run.
    Started(Arc<State>),
    /// The bot's function failed, panicked or gave what the server refused. The bot resigns that
    /// match, and plays on in the others.
    #[non_exhaustive]
    Failed {
        /// What the function was asked about.
        state: Arc<State>,
        /// What went wrong.
        cause: String,
    },
    /// A match has ended.
    Finished(Arc<State>),
    /// The server no longer has this match, as after a restore from a backup.
    Gone(Arc<State>),
    /// The server sent a frame that this release cannot read, for this cause.
    Unreadable(String),
    /// The bot cannot follow this match, and leaves it unfinished. The run will end with the cause.
    Left(Arc<State>),
    /// The bot is on the list of this tournament.
    Entered(Box<TournamentOptions>),
    /// The tournament has ended, and this is the bot's placing.
    Placed(Box<TournamentEntry>),
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (state, news) = match self {
            Self::Connected(name) => return write!(formatter, "connected as {name}"),
            Self::Disconnected { cause, retry_in } => {
                let seconds = retry_in.as_secs_f64();
                return write!(
                    formatter,
                    "disconnected: {cause}; trying again in {seconds:.1} s"
                );
            }
            Self::Unreadable(cause) => return formatter.write_str(cause),
            Self::Entered(options) => {
                let (name, game, variant) = (&options.name, &options.game, &options.variant);
                return write!(
                    formatter,
                    "entered {name} ({game} {variant}); waiting to be paired"
                );
            }
            Self::Placed(entry) => {
                let (standing, entrants) =
                    (entry.standing.clone().unwrap_or_default(), entry.entrants);
                let (rank, points) = (standing.rank, standing.points);
                let unit = if points == 1 { "point" } else { "points" };
                return write!(
                    formatter,
                    "placed {rank} of {entrants} with {points} {unit}"
                );
            }
            Self::Left(state) => (
                state,
                "cannot follow it, and leaves it unfinished".to_owned(),
            ),
            Self::Waiting(state) => {
                let code = state.code.as_deref().unwrap_or("none");
                (
                    state,
                    format!("waiting for an opponent, invite code {code}"),
                )
            }
            Self::Started(state) => {
                let opponent = super::opponent(state).map_or("nobody", |player| &player.name);
                let seat = if state.you == Some(Seat::First) {
                    "first"
                } else {
                    "second"
                };
                (state, format!("playing {seat} against {opponent}"))
            }
            Self::Failed { state, cause } => (
                state,
                format!(
                    "resigning at step {} ({}): {cause}",
                    state.step, state.position
                ),
            ),
            Self::Gone(state) => (state, "the server no longer has it".to_owned()),
            Self::Finished(state) => {
                let result = state.result.clone().unwrap_or_default();
                let news = match result.winner {
                    None if result.reason == "aborted" => result.reason,
                    None => format!("drew ({})", result.reason),
                    winner if winner == state.you => format!("won ({})", result.reason),
                    Some(_) => format!("lost ({})", result.reason),
                };
                (state, news)
            }
        };
        write!(formatter, "{} {}: {news}", state.game, state.match_id)
    }
}
