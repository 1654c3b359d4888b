//! A bot: one function, and a plan for finding matches.

mod entrant;
mod matchmaking;
mod report;
mod runner;
mod table;
mod turn;

use std::collections::VecDeque;
use std::io::Write;
use std::sync::Arc;

use boardhall_protocol::request::{Create, Join, Seek};
use boardhall_protocol::{Challenge, Player, Request, Seat, State, TournamentEntry, build};

use crate::hall::tournament_of;
use crate::{Connection, Error, Failure};
use entrant::Entrant;
pub use report::Report;
pub use turn::{Decision, Turn};

type Function = Arc<dyn Fn(&Turn) -> Result<Decision, Failure> + Send + Sync>;
type ChallengeFilter = Box<dyn FnMut(&Challenge) -> bool + Send>;

/// Plays matches by calling a function for each move.
///
/// The function runs on a thread of its own, so it may block. It is called once for each `step` at
/// which the bot is to move: for several matches at once, but never twice at once for one.
#[must_use]
pub struct Bot {
    choose: Function,
    layout: Function,
    plan: Plan,
    report: Box<dyn FnMut(Report) + Send>,
}

struct Plan {
    seeks: Vec<Seek>,
    /// Each `create` and `join` that is still to be sent.
    errands: VecDeque<Request>,
    challenges: Option<ChallengeFilter>,
    at_once: usize,
    matches: usize,
}

impl Plan {
    /// Puts the seeks and tables that name no lobby into this one.
    fn settle_in(&mut self, lobby: &str) {
        let tables = self.errands.iter_mut().filter_map(|errand| match errand {
            Request::Create(create) => Some(&mut create.lobby),
            _ => None,
        });
        for own in tables.chain(self.seeks.iter_mut().map(|seek| &mut seek.lobby)) {
            own.get_or_insert_with(|| lobby.to_owned());
        }
    }
}

impl Bot {
    /// A bot that plays what `choose` returns: one of [`Turn::legal`], or a [`Decision`].
    pub fn new<D: Into<Decision>>(
        choose: impl Fn(&Turn) -> Result<D, Failure> + Send + Sync + 'static,
    ) -> Self {
        Self {
            choose: Arc::new(move |turn| choose(turn).map(Into::into)),
            layout: Arc::new(|_| Ok("random".into())),
            plan: Plan {
                seeks: Vec::new(),
                errands: VecDeque::new(),
                challenges: None,
                at_once: 4,
                matches: usize::MAX,
            },
            report: Box::new(|report| drop(writeln!(std::io::stderr(), "{report}"))),
        }
    }

    /// Arranges the bot's Junqi army. By default the server draws a sound one.
    pub fn layout(
        mut self,
        arrange: impl Fn(&Turn) -> Result<String, Failure> + Send + Sync + 'static,
    ) -> Self {
        self.layout = Arc::new(move |turn| arrange(turn).map(Into::into));
        self
    }

    /// Seeks this kind of match whenever the bot has room for one more.
    pub fn seek(mut self, seek: Seek) -> Self {
        self.plan.seeks.push(seek);
        self
    }

    /// Creates one match: against a house bot, as a challenge, or as a table.
    pub fn create(mut self, create: Create) -> Self {
        self.plan.errands.push_back(Request::Create(create));
        self
    }

    /// Joins the match with this invite code.
    pub fn join(mut self, code: impl Into<String>) -> Self {
        let join = build!(Join {
            code: Some(code.into())
        });
        self.plan.errands.push_back(Request::Join(join));
        self
    }

    /// Decides on challenges and rematches. By default a bot accepts the variants that it seeks,
    /// or everything if it was given nothing to seek, create or join.
    pub fn accept_challenges(
        mut self,
        accepts: impl FnMut(&Challenge) -> bool + Send + 'static,
    ) -> Self {
        self.plan.challenges = Some(Box::new(accepts));
        self
    }

    /// Asks for no further match while this many are running: 4 by default.
    pub fn at_once(mut self, matches: usize) -> Self {
        self.plan.at_once = matches.max(1);
        self
    }

    /// Stops after this many matches, counting those that go on from an earlier run.
    pub fn matches(mut self, matches: usize) -> Self {
        self.plan.matches = matches;
        self
    }

    /// Takes the reports that would go to standard error. It should not block.
    pub fn on_report(mut self, listen: impl FnMut(Report) + Send + 'static) -> Self {
        self.report = Box::new(listen);
        self
    }

    /// Plays the player's unfinished matches and all that the plan brings, until none is left.
    ///
    /// It fails if the connection ends for good. It also fails, once the other matches have ended,
    /// if a seek, `create` or `join` is refused, or if a match's state cannot be read. Dropping
    /// the future leaves the matches to the next run.
    pub async fn run(self, connection: Connection) -> Result<(), Error> {
        runner::run(self, connection, None).await.map(drop)
    }

    /// Enters the tournament of this link or id, plays it to its end, and gives the bot's placing.
    /// [`Hall::new`](crate::Hall::new) takes the same link. Challenges are declined by default.
    ///
    /// It fails as [`Bot::run`] does, and also if the tournament is not in `game`, if the bot
    /// cannot enter or is removed, or if the tournament is cancelled. Dropping the future leaves
    /// the bot entered, for the next run.
    pub async fn run_tournament(
        mut self,
        connection: Connection,
        link: &str,
        game: Option<&str>,
    ) -> Result<TournamentEntry, Error> {
        let wrong_link = || Error::Tournament("a tournament's link has /t/ in it".into());
        let entrant = Entrant::new(tournament_of(link).ok_or_else(wrong_link)?, game);
        if self.plan.seeks.is_empty() {
            self.plan.challenges.get_or_insert(Box::new(|_| false));
        }
        let entrant = runner::run(self, connection, Some(entrant)).await?;
        entrant.ok_or(Error::Closed)?.into_outcome()
    }
}

fn opponent(state: &State) -> Option<&Player> {
    match state.you? {
        Seat::First => state.players.second.as_ref(),
        Seat::Second => state.players.first.as_ref(),
    }
}
