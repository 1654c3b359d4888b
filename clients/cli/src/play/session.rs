//! What a player has open, and how news from the server changes it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use boardhall_protocol::request::Seek;
use boardhall_protocol::{Answer, Challenge, Message, Request, State, Status};
use boardhall_sdk::{Connection, Error, Event};
use futures_util::future::BoxFuture;
use futures_util::stream::{FuturesUnordered, StreamExt};

use super::army::Army;
use super::words;
use crate::printable;

const KEPT_NOTES: usize = 200;

pub struct Match {
    pub state: Arc<State>,
    pub received: Instant,
}

pub struct Session {
    connection: Connection,
    /// The server as a browser would open it.
    pub address: String,
    pub chinese: bool,
    pub flipped: bool,
    connected: bool,
    has_connected: bool,
    matches: Vec<Match>,
    shown: Option<String>,
    /// The seek to renew on each socket, until it is met.
    seek: Option<Seek>,
    pub challenges: Vec<Challenge>,
    /// The Junqi army that is being arranged.
    pub army: Army,
    /// A move that skips a capture, and was warned of.
    pub warned_lapse: Option<String>,
    /// Chat, refusals and other news, oldest first.
    pub notes: VecDeque<String>,
    /// How many of them have come since the player last typed a line.
    pub fresh_notes: usize,
    answers: FuturesUnordered<BoxFuture<'static, Result<Answer, Error>>>,
}

impl Session {
    pub fn new(connection: Connection, address: String, chinese: bool) -> Self {
        Self {
            connection,
            address,
            chinese,
            flipped: false,
            connected: false,
            has_connected: false,
            matches: Vec::new(),
            shown: None,
            seek: None,
            challenges: Vec::new(),
            army: Army::drawn(),
            warned_lapse: None,
            notes: VecDeque::new(),
            fresh_notes: 0,
            answers: FuturesUnordered::new(),
        }
    }

    /// Asks for what the flags name. A refusal ends the program before the screen is taken over.
    pub async fn begin(&mut self, wish: Option<Request>) -> Result<()> {
        while !self.connected {
            self.advance().await?;
        }
        let Some(wish) = wish else {
            self.show_next();
            return Ok(());
        };
        let answer = self.connection.request(wish.clone()).await?;
        self.shown = match &wish {
            Request::Watch(watch) => Some(watch.match_id.to_lowercase()),
            _ => answer.match_id,
        };
        if let (Request::Seek(seek), None) = (wish, &self.shown) {
            self.seek = Some(seek);
        }
        while self.shown.is_some() && self.current().is_none() {
            self.advance().await?;
        }
        Ok(())
    }

    pub fn current(&self) -> Option<&Match> {
        self.matches
            .iter()
            .find(|open| Some(&open.state.match_id) == self.shown.as_ref())
    }

    pub fn state(&self) -> Option<Arc<State>> {
        self.current().map(|open| Arc::clone(&open.state))
    }

    pub fn is_busy(&self) -> bool {
        !self.answers.is_empty()
    }

    /// What the player should do or wait for.
    pub fn prompt(&self) -> String {
        let name = &self.connection.welcome().player.name;
        printable(&match self.current() {
            _ if !self.connected => "Reconnecting...".to_owned(),
            Some(open) => words::prompt(&open.state, &self.address),
            None if self.seek.is_some() => "Seeking an opponent...".to_owned(),
            None => format!(
                "{name} has no match. Wait for a challenge, or quit and try: play --game morris --house 1"
            ),
        })
    }

    /// Turns to another unfinished match, if there is one, preferring those on the player's move.
    pub fn show_next(&mut self) -> bool {
        let place = self
            .matches
            .iter()
            .position(|open| Some(&open.state.match_id) == self.shown.as_ref());
        let others = self
            .matches
            .iter()
            .cycle()
            .skip(place.map_or(0, |place| place + 1));
        let others = others.take(self.matches.len() - usize::from(place.is_some()));
        let unfinished = others.filter(|open| open.state.status != Status::Finished);
        let next = unfinished.min_by_key(|open| open.state.legal.is_empty());
        let Some(next) = next else {
            return false;
        };
        self.shown = Some(next.state.match_id.clone());
        true
    }

    pub fn note(&mut self, text: impl AsRef<str>) {
        if self.notes.len() == KEPT_NOTES {
            self.notes.pop_front();
        }
        self.notes.push_back(printable(text.as_ref()));
        self.fresh_notes += 1;
    }

    pub fn send(&mut self, request: Request) {
        self.answers
            .push(Box::pin(self.connection.request(request)));
    }

    /// Takes in the next piece of news. Safe to cancel.
    pub async fn advance(&mut self) -> Result<()> {
        tokio::select! {
            biased;
            event = self.connection.next() => self.on_event(event?)?,
            Some(answer) = self.answers.next() => match answer {
                Ok(answer) => self.shown = answer.match_id.or(self.shown.take()),
                Err(cause) => self.note(words::sentence(&cause.to_string())),
            },
        }
        Ok(())
    }

    fn on_event(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Connected => {
                self.connected = true;
                if std::mem::replace(&mut self.has_connected, true) {
                    self.note("Connected again.");
                }
                if let Some(seek) = self.seek.clone() {
                    self.send(Request::Seek(seek));
                }
            }
            Event::Disconnected { cause, .. } if self.connected => {
                (self.connected, self.challenges) = (false, Vec::new());
                self.note(format!("Disconnected: {cause}."));
            }
            Event::State(state) => self.on_state(state),
            Event::Gone(id) => {
                self.matches.retain(|open| open.state.match_id != id);
                self.shown.take_if(|shown| *shown == id);
                self.note("The server no longer has one of your matches.");
            }
            Event::Unreadable {
                cause, match_id, ..
            } => {
                let error = Error::Unreadable(cause);
                // A board that is out of date must not pass for the present one.
                self.matches
                    .retain(|open| Some(&open.state.match_id) != match_id.as_ref());
                if match_id.is_some()
                    && (match_id == self.shown || self.shown.is_none() && self.connected)
                {
                    return Err(error.into());
                }
                self.note(words::sentence(&error.to_string()));
            }
            Event::Message(message) => self.on_message(*message),
            _ => {}
        }
        Ok(())
    }

    fn on_state(&mut self, state: Arc<State>) {
        let id = Some(state.match_id.clone());
        let open = Match {
            state: Arc::clone(&state),
            received: Instant::now(),
        };
        let Some(place) = self
            .matches
            .iter()
            .position(|open| open.state.match_id == state.match_id)
        else {
            let has_finished = self
                .state()
                .is_some_and(|shown| shown.status == Status::Finished);
            let is_idle = self.connected && (self.shown.is_none() || has_finished);
            if self.seek.take().is_some() || is_idle {
                (self.shown, self.army, self.fresh_notes) = (id, Army::drawn(), 0);
            }
            return self.matches.push(open);
        };
        let before = std::mem::replace(&mut self.matches[place], open).state;
        if id == self.shown {
            for news in words::news(&before, &state) {
                self.note(news);
            }
            if before.step != state.step {
                self.warned_lapse = None;
            }
        } else if before.legal.is_empty() && !state.legal.is_empty() {
            self.note(format!(
                "It is your move in a {} match too: type next.",
                state.game
            ));
        }
    }

    fn on_message(&mut self, message: Message) {
        match message {
            Message::Chat(line) if line.match_id == self.shown => self.note(words::chat(&line)),
            Message::ChatHistory(chat) if Some(&chat.match_id) == self.shown.as_ref() => {
                for line in chat.lines.iter().map(words::chat) {
                    if !self.notes.contains(&line) {
                        self.note(line);
                    }
                }
            }
            Message::Challenge(challenge) => {
                let (name, options) = (&challenge.from.name, &challenge.options);
                self.note(format!(
                    "{name} challenges you to {} ({}): accept or decline.",
                    options.game, options.variant
                ));
                self.challenges.push(challenge);
            }
            Message::ChallengeEnded(ended) => self
                .challenges
                .retain(|challenge| challenge.match_id != ended.match_id),
            Message::Error(refusal) => self.note(words::sentence(&refusal.message)),
            _ => {}
        }
    }
}
