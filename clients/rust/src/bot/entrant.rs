//! The bot's part in a tournament, apart from its matches.

use boardhall_protocol::request::{OnTournament, WatchTournament};
use boardhall_protocol::{
    Answer, EntrantState, Request, TournamentEntry, TournamentOptions, TournamentStatus, build,
};

use super::Report;
use crate::Error;

/// What is asked on each new socket, in this order.
#[derive(Clone, Copy)]
pub enum Step {
    /// Learns what is played, before the bot commits itself.
    Look,
    /// Also brings the bot back, if it has forfeited while it was cut off.
    Join,
    /// Fetches the bot's line as it is after joining.
    Follow,
}

pub struct Entrant {
    tournament: String,
    /// The only game that the bot can play.
    game: Option<String>,
    options: TournamentOptions,
    entry: Option<TournamentEntry>,
    /// Until then, an entry may be from before the bot joined.
    is_following: bool,
    has_reported: bool,
    outcome: Option<Result<TournamentEntry, Error>>,
}

impl Entrant {
    pub fn new(tournament: &str, game: Option<&str>) -> Self {
        Self {
            tournament: tournament.to_owned(),
            game: game.map(|game| game.trim().to_lowercase()),
            options: TournamentOptions::default(),
            entry: None,
            is_following: false,
            has_reported: false,
            outcome: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    pub fn into_outcome(self) -> Result<TournamentEntry, Error> {
        self.outcome.unwrap_or(Err(Error::Closed))
    }

    pub fn fail(&mut self, error: Error) {
        self.outcome.get_or_insert(Err(error));
    }

    pub fn request(&mut self, step: Step) -> Request {
        self.is_following = false;
        let tournament = self.tournament.clone();
        match step {
            Step::Join => Request::JoinTournament(build!(OnTournament { tournament })),
            Step::Look | Step::Follow => Request::WatchTournament(build!(WatchTournament {
                tournament,
                own_only: Some(true)
            })),
        }
    }

    /// Gives the step that comes next.
    pub fn answered(&mut self, step: Step, answer: Result<Answer, Error>) -> Option<Step> {
        let was_in = |entry: &TournamentEntry| entry.standing.is_some();
        if let Ok(Answer {
            about: Some(about), ..
        }) = &answer
        {
            self.options = about.options.clone();
        }
        let played = &self.options.game;
        match (step, answer.err()) {
            (Step::Look, None) => match self.game.as_ref().filter(|game| *game != played) {
                Some(game) => self.fail(Error::Tournament(format!(
                    "the tournament is in {played}, and this bot plays {game}"
                ))),
                None => return Some(Step::Join),
            },
            (Step::Join, None) => return Some(Step::Follow),
            // It has ended while the bot was away.
            (Step::Join, Some(Error::Refused(refusal)))
                if refusal.reason == "tournament_over"
                    && self.entry.as_ref().is_some_and(was_in) =>
            {
                return Some(Step::Follow);
            }
            (Step::Follow, None) => self.is_following = true,
            (_, Some(error)) => self.fail(error),
        }
        None
    }

    pub fn hear(&mut self, entry: TournamentEntry) {
        if entry.tournament == self.tournament {
            self.entry = Some(entry);
        }
    }

    /// Judges the latest entry, and gives what is new to the bot's owner.
    pub fn news(&mut self) -> Option<Report> {
        let entry = (self.entry.as_ref()).filter(|_| self.is_following && !self.is_over())?;
        let cause = match entry.standing.as_ref().map(|standing| standing.state) {
            _ if entry.cancelled => "the tournament was cancelled",
            Some(_) if entry.status == TournamentStatus::Finished => {
                self.outcome = Some(Ok(entry.clone()));
                return Some(Report::Placed(Box::new(entry.clone())));
            }
            None | Some(EntrantState::Withdrawn | EntrantState::Removed) => {
                "the bot was withdrawn or removed from the tournament"
            }
            Some(_) => {
                let is_new = !std::mem::replace(&mut self.has_reported, true);
                return is_new.then(|| Report::Entered(Box::new(self.options.clone())));
            }
        };
        self.fail(Error::Tournament(cause.into()));
        None
    }
}
