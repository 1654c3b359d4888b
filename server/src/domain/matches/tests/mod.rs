//! The machine alone, with time as an argument.

use boardhall_engine::{Game, Seat, Variant, Viewer};
use boardhall_protocol::{SeatChoice, State};
use serde_json::{Value, json};
use uuid::Uuid;

use super::*;
use crate::base::errors::Outcome;
use crate::base::ids::{MatchId, PlayerId};
use crate::base::settings::Settings;

const MINUTE: u64 = 60_000;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
const PLAYERS: [PlayerId; 2] = [PlayerId(Uuid::from_u128(10)), PlayerId(Uuid::from_u128(11))];
const LIVE: Pace = Pace::Increment {
    initial: 10 * MINUTE,
    increment: 2000,
};
const MANY_ROUTES: &str =
    "W:WKf8:BKi7,Kg9,Ki5,Kc5,Ki9,Ke3,Kg3,Kc9,Ke9,Kj2,Ki3,Kb2,Kc7,Kf6,Kb10,Kc3,Ki1";

/// `game` may be followed by a variant.
pub fn header(game: &str, pace: Pace) -> Header {
    let (game, variant) = game.split_once(' ').unwrap_or((game, "classic"));
    Header {
        key: 1,
        id: MatchId(Uuid::nil()),
        code: None,
        creator: PLAYERS[0],
        created_at: 0,
        options: Options {
            variant: Variant::find(game, variant).unwrap(),
            seat: SeatChoice::First,
            pace,
            lobby: None,
            listed: true,
            opponent: None,
            position: None,
            rated: false,
            spectators: true,
            fixture: None,
            terms: Terms::default(),
        },
    }
}

/// A match, with the actor's part played by hand.
struct Table {
    game: Match,
    situation: Situation,
    stored: Vec<(u64, String)>,
}

impl Table {
    fn new(game: &str, pace: Pace) -> Self {
        Self::from_position(game, pace, None)
    }

    fn from_position(game: &str, pace: Pace, position: Option<&str>) -> Self {
        let mut header = header(game, pace);
        header.options.position = position.map(str::to_owned);
        Self::seated(header)
    }

    fn seated(header: Header) -> Self {
        let mut table = Self {
            game: Match::new(header),
            situation: Situation {
                now: 0,
                deadlines: Settings::from_flags([]).unwrap().deadlines,
                away_since: [None; 2],
                grace: [None; 2],
            },
            stored: Vec::new(),
        };
        for (seat, player) in Seat::BOTH.into_iter().zip(PLAYERS) {
            table.commit(Event::Joined { seat, player });
        }
        table
    }

    /// Morris after a move each, so that the first seat's clock runs.
    fn under_way(pace: Pace) -> Self {
        let mut table = Self::new("morris", pace);
        table.play(&["a1", "b2"]);
        table
    }

    fn commit(&mut self, event: Event) {
        self.stored.push((self.situation.now, event.to_stored()));
        self.game.apply(self.situation.now, event);
    }

    fn wait(&mut self, time: u64) {
        self.situation.now += time;
        while let Some(event) = self.game.due_event(&self.situation) {
            self.commit(event);
        }
    }

    /// Gives the number of events.
    fn act(&mut self, seat: usize, command: Command) -> Outcome<usize> {
        let events = self
            .game
            .decide(PLAYERS[seat], &command, &self.situation, &mut || 7)?;
        Ok(events.into_iter().map(|event| self.commit(event)).count())
    }

    fn refusal(&mut self, seat: usize, command: Command) -> String {
        self.act(seat, command).unwrap_err().reason
    }

    fn play_over_lag(&mut self, text: &str, lag: u64) -> Outcome<usize> {
        let (seat, text) = (self.game.turn().unwrap().index(), text.to_owned());
        self.act(
            seat,
            Command::Move {
                text,
                step: None,
                lag,
            },
        )
    }

    fn play(&mut self, moves: &[&str]) {
        for text in moves {
            self.play_over_lag(text, 0).unwrap();
        }
    }

    fn legal(&self) -> Vec<String> {
        self.state_for(self.game.turn()).legal
    }

    fn take_back(&mut self, asker: usize) -> Outcome<usize> {
        self.act(asker, Command::Offer(Offer::Takeback, None))?;
        self.act(1 - asker, Command::Accept(Offer::Takeback, None))
    }

    fn state_for(&self, you: Option<Seat>) -> State {
        self.game.state(you, &Cards::default(), &self.situation)
    }

    /// One field of the state, which must be the same after a reload.
    fn shown(&self, field: &str) -> Value {
        let mut reloaded = Match::new(self.game.header.clone());
        for (at, line) in &self.stored {
            reloaded.apply(*at, Event::from_stored(line).unwrap());
        }
        let state = self.state_for(None);
        assert_eq!(
            reloaded.state(None, &Cards::default(), &self.situation),
            state
        );
        json!(state)[field].clone()
    }

    fn left(&self) -> [u64; 2] {
        ["first", "second"].map(|seat| self.shown("clock")[seat].as_u64().unwrap())
    }

    fn cut_off(&mut self, seat: usize) {
        let from = self.situation.now;
        let until = from + self.situation.deadlines.resume_timeout;
        self.situation.grace[seat] = Some(Grace { from, until });
        self.wait(0);
    }
}

fn won(winner: &str, reason: &str) -> Value {
    json!({"winner": winner, "reason": reason})
}

fn no_winner(reason: &str) -> Value {
    json!({"winner": null, "reason": reason})
}

mod clocks;
mod moves;
mod terms;
