//! The loop that joins a connection, the matchmaker and the tables.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use boardhall_protocol::{Answer, ErrorCode, Message, Request, State, Status};
use futures_util::future::BoxFuture;
use futures_util::stream::{FuturesUnordered, StreamExt};

use super::entrant::{Entrant, Step};
use super::matchmaking::{Load, Matchmaker, Purpose};
use super::table::Table;
use super::{Bot, Decision, Function, Report};
use crate::{Connection, Error, Event};

/// The end of something that the bot was waiting for.
enum Done {
    Thought(Arc<State>, Result<Decision, String>),
    /// The server has answered what the function chose in this state.
    Played(Arc<State>, Option<Error>),
    Asked(Purpose, Option<Error>),
    Entering(Step, Box<Result<Answer, Error>>),
}

struct Runner {
    connection: Connection,
    choose: Function,
    layout: Function,
    report: Box<dyn FnMut(Report) + Send>,
    matchmaker: Matchmaker,
    entrant: Option<Entrant>,
    tables: HashMap<String, Table>,
    finished: usize,
    connected: bool,
    has_connected: bool,
    /// The tables that an earlier run left unjoined.
    leftovers: HashSet<String>,
    waiting: FuturesUnordered<BoxFuture<'static, Done>>,
}

/// Gives the entrant back once its tournament is over.
pub async fn run(
    mut bot: Bot,
    connection: Connection,
    entrant: Option<Entrant>,
) -> Result<Option<Entrant>, Error> {
    if let Some(lobby) = connection.lobby() {
        bot.plan.settle_in(lobby);
    }
    let mut runner = Runner {
        connection,
        choose: bot.choose,
        layout: bot.layout,
        report: bot.report,
        matchmaker: Matchmaker::new(bot.plan),
        entrant,
        tables: HashMap::new(),
        finished: 0,
        connected: false,
        has_connected: false,
        leftovers: HashSet::new(),
        waiting: FuturesUnordered::new(),
    };
    loop {
        tokio::select! {
            event = runner.connection.next() => runner.on_event(event?),
            Some(done) = runner.waiting.next() => {
                // An answer must not overtake the states that its request caused.
                while let Some(event) = runner.connection.next_if_here() {
                    runner.on_event(event);
                }
                runner.on_done(done);
            }
        }
        let is_competing = runner.follow_tournament();
        if runner.connected {
            if !is_competing && runner.matchmaker.is_done(runner.load()) {
                return runner.matchmaker.refusal.map_or(Ok(runner.entrant), Err);
            }
            let requests = runner.matchmaker.requests(runner.load());
            runner.ask(requests);
        }
    }
}

impl Runner {
    fn load(&self) -> Load {
        Load {
            running: self.tables.len(),
            finished: self.finished,
        }
    }

    fn ask(&mut self, requests: impl IntoIterator<Item = (Request, Purpose)>) {
        for (request, purpose) in requests {
            let answer = self.connection.request(request);
            self.waiting
                .push(Box::pin(async { Done::Asked(purpose, answer.await.err()) }));
        }
    }

    fn enter(&mut self, step: Step) {
        if let Some(entrant) = self.entrant.as_mut().filter(|entrant| !entrant.is_over()) {
            let answer = self.connection.request(entrant.request(step));
            self.waiting.push(Box::pin(async move {
                Done::Entering(step, Box::new(answer.await))
            }));
        }
    }

    /// Reports the tournament's news, and says whether it goes on.
    fn follow_tournament(&mut self) -> bool {
        let Some(entrant) = &mut self.entrant else {
            return false;
        };
        entrant.news().into_iter().for_each(&mut self.report);
        if entrant.is_over() {
            self.matchmaker.ask_for_no_more();
        }
        !entrant.is_over()
    }

    /// For requests that can only be refused because the match has moved on.
    fn tell(&self, request: Option<Request>) {
        drop(request.map(|request| self.connection.request(request)));
    }

    fn on_event(&mut self, event: Event) {
        match event {
            Event::Connected => {
                (self.connected, self.has_connected) = (true, true);
                self.matchmaker.socket_is_new();
                (self.report)(Report::Connected(
                    self.connection.welcome().player.name.clone(),
                ));
                self.enter(Step::Look);
            }
            Event::Disconnected { cause, retry_in } => {
                self.connected = false;
                (self.report)(Report::Disconnected { cause, retry_in });
            }
            Event::State(state) if state.you.is_none() => {}
            Event::State(state) if state.status == Status::Finished => self.on_finished(state),
            Event::State(state) => self.on_running(state),
            Event::Gone(id) => {
                if let Some(table) = self.tables.remove(&id) {
                    self.finished += 1;
                    (self.report)(Report::Gone(Arc::clone(&table.state)));
                }
            }
            Event::Unreadable {
                cause,
                match_id,
                kind,
            } => {
                (self.report)(Report::Unreadable(cause.clone()));
                if let Some(id) = match_id {
                    self.leave(&id, Error::Unreadable(cause));
                } else if let Some(entrant) = &mut self.entrant
                    && kind.as_deref() == Some("tournament_entry")
                {
                    entrant.fail(Error::Unreadable(cause));
                }
            }
            Event::Message(message) => match (*message, &mut self.entrant) {
                (Message::Challenge(challenge), _) => {
                    let answer = self.matchmaker.challenged(&challenge, self.load());
                    self.ask(answer);
                }
                (Message::TournamentEntry(entry), Some(entrant)) => entrant.hear(entry),
                _ => {}
            },
        }
    }

    fn on_finished(&mut self, state: Arc<State>) {
        if self.tables.remove(&state.match_id).is_some() {
            self.finished += 1;
            (self.report)(Report::Finished(Arc::clone(&state)));
        }
        if state.rematch.is_none()
            && state
                .offers
                .rematch
                .is_some_and(|seat| Some(seat) != state.you)
        {
            let answer = self.matchmaker.offered_rematch(&state, self.load());
            self.ask(answer);
        }
    }

    fn on_running(&mut self, state: Arc<State>) {
        let id = state.match_id.clone();
        let was_waiting = self
            .tables
            .get(&id)
            .map(|table| table.state.status == Status::Waiting);
        let is_waiting = state.status == Status::Waiting;
        // A leftover is played if someone joins it, but takes no room and keeps no run from ending.
        if is_waiting && (!self.has_connected || self.leftovers.contains(&id)) {
            self.leftovers.insert(id);
            return;
        }
        if was_waiting != Some(is_waiting) {
            let report = if is_waiting {
                Report::Waiting
            } else {
                Report::Started
            };
            (self.report)(report(Arc::clone(&state)));
        }
        if was_waiting.is_none() {
            let unseek = self.matchmaker.withdraw_seeks();
            self.tell(unseek);
        }
        let table = self
            .tables
            .entry(id.clone())
            .or_insert_with(|| Table::new(Arc::clone(&state)));
        table.update(state);
        let answer = table.answer_offer();
        self.tell(answer);
        self.think(&id);
    }

    fn think(&mut self, id: &str) {
        if let Some(table) = self.tables.get_mut(id)
            && let Some(thought) = table.think(&self.choose, &self.layout)
        {
            let state = Arc::clone(&table.state);
            self.waiting
                .push(Box::pin(async { Done::Thought(state, thought.await) }));
        }
    }

    fn on_done(&mut self, done: Done) {
        match done {
            Done::Asked(purpose, error) => self.matchmaker.answered(purpose, error),
            Done::Entering(step, answer) => {
                let entrant = self.entrant.as_mut();
                if let Some(next) = entrant.and_then(|entrant| entrant.answered(step, *answer)) {
                    self.enter(next);
                }
            }
            Done::Thought(state, outcome) => self.on_thought(state, outcome),
            Done::Played(state, Some(Error::Refused(refusal))) => {
                use ErrorCode::{
                    BadMessage, BadSetup, IllegalMove, NotFound, NotYourTurn, Stale, WrongStatus,
                };
                match refusal.code {
                    BadMessage | BadSetup | IllegalMove => {
                        self.fail(state, format!("the server refused the answer: {refusal}"));
                    }
                    // The match has moved on, and the connection tells how.
                    NotFound | NotYourTurn | Stale | WrongStatus => {}
                    _ => self.leave_if_stuck(&state, Error::Refused(refusal)),
                }
            }
            Done::Played(state, Some(error @ Error::Unreadable(_))) => {
                self.leave_if_stuck(&state, error)
            }
            Done::Played(..) => {}
        }
    }

    fn on_thought(&mut self, state: Arc<State>, outcome: Result<Decision, String>) {
        let Some(table) = self.tables.get_mut(&state.match_id) else {
            return;
        };
        if !table.end_call() {
            return self.think(&state.match_id);
        }
        let decision = match outcome.and_then(within_bounds) {
            Ok(decision) => decision,
            Err(cause) => return self.fail(state, cause),
        };
        for request in table.carry_out(decision) {
            let (state, answer) = (Arc::clone(&state), self.connection.request(request));
            self.waiting
                .push(Box::pin(async { Done::Played(state, answer.await.err()) }));
        }
    }

    fn leave_if_stuck(&mut self, answered: &State, error: Error) {
        let table = self.tables.get(&answered.match_id);
        if table.is_some_and(|table| table.state.step == answered.step) {
            self.leave(&answered.match_id, error);
        }
    }

    /// It does not resign, since a newer program can take the match up.
    fn leave(&mut self, id: &str, error: Error) {
        self.matchmaker.refusal.get_or_insert(error);
        if let Some(table) = self.tables.remove(id) {
            (self.report)(Report::Left(Arc::clone(&table.state)));
        }
    }

    fn fail(&mut self, state: Arc<State>, cause: String) {
        self.tell(self.tables.get(&state.match_id).map(Table::resign));
        (self.report)(Report::Failed { state, cause });
    }
}

/// The server cannot say which request an oversized frame was, and may close the socket over it.
fn within_bounds(decision: Decision) -> Result<Decision, String> {
    const LONGEST_ANSWER_BYTES: usize = 1000;
    match decision.text.as_ref().map_or(0, String::len) {
        ..=LONGEST_ANSWER_BYTES => Ok(decision),
        bytes => Err(format!(
            "the answer has {bytes} bytes, and the most is {LONGEST_ANSWER_BYTES}"
        )),
    }
}
