//! A match as one receiver may know it. Nothing of a match leaves the server but through here.

use boardhall_engine::bot::Seen;
use boardhall_engine::{self as engine, Seat, Viewer};
use boardhall_protocol::{
    self as protocol, Clock, Offers, PerSeat, Player, Ply, Record, State, Status, Table, build,
};

use super::event::{Army, Offer};
use super::{Header, Match, Pace};
use crate::settings::Deadlines;
use crate::store::matches::Cards;
use crate::{secrets, wire};

/// What a state shows beside the match itself.
pub struct Scene<'a> {
    pub now: u64,
    pub limits: &'a Deadlines,
    pub cards: &'a Cards,
    pub away_since: [Option<u64>; 2],
}

pub fn table(header: &Header, status: Status, cards: &Cards) -> Table {
    build!(Table {
        match_id: header.id.to_string(),
        status,
        players: cards.clone().into(),
        options: header.options.to_wire()
    })
}

impl Match {
    fn is_revealed(&self) -> bool {
        self.ending
            .as_ref()
            .is_some_and(|ending| !ending.is_aborted())
    }

    fn viewer(&self, you: Option<Seat>) -> Viewer {
        match you {
            _ if self.is_revealed() => Viewer::Referee,
            Some(seat) => Viewer::Player(seat),
            None => Viewer::Spectator,
        }
    }

    pub fn state(&self, you: Option<Seat>, full: bool, scene: &Scene) -> State {
        let (status, options) = (self.status(), &self.header.options);
        let player = |seat: Seat| {
            let card = scene.cards[seat.index()]
                .clone()
                .filter(|_| self.seats[seat.index()].is_some());
            card.map(|mut card| {
                card.online = Some(scene.away_since[seat.index()].is_none());
                card
            })
        };
        let offered = |offer| self.offered_by(offer).map(wire::seat);
        let mut state = build!(State {
            match_id: self.header.id.to_string(),
            game: options.variant.game().name.to_owned(),
            variant: options.variant.name().to_owned(),
            status,
            players: Seat::BOTH.map(player).into(),
            rev: self.rev,
            step: self.step,
            ply: self.ply,
            turn: self.turn().map(wire::seat),
            last: self.last.as_ref().map(wire::ply),
            clock: self.clock(scene.now),
            offers: build!(Offers {
                draw: offered(Offer::Draw),
                takeback: offered(Offer::Takeback),
                rematch: offered(Offer::Rematch)
            }),
            result: self.result(),
            deadline: self.shown_deadline(scene),
            ready: (status == Status::Setup).then(|| self
                .armies
                .each_ref()
                .map(Option::is_some)
                .into()),
            rematch: self.rematch.map(|id| id.to_string()),
        });
        if full {
            let record = self.record(you, &Cards::default());
            (state.options, state.start, state.history) =
                (record.options, Some(record.start), Some(record.history));
            (state.commitments, state.layouts, state.salts) =
                (record.commitments, record.layouts, record.salts);
            // Only the creator has a seat while the match waits.
            state.code = self
                .header
                .code
                .clone()
                .filter(|_| status == Status::Waiting && you.is_some());
        }
        self.readdress(state, you)
    }

    /// Sets all that differs between receivers in a state that is not full.
    pub fn readdress(&self, mut state: State, you: Option<Seat>) -> State {
        let (position, legal, hints) = self.board(you);
        (state.you, state.hints) = (you.map(wire::seat), wire::hints(hints));
        (state.position, state.legal) = (position, legal);
        state
    }

    pub fn record(&self, you: Option<Seat>, cards: &Cards) -> Record {
        let (viewer, options) = (self.viewer(you), &self.header.options);
        let (start, history) = self.history(viewer);
        let of_armies = |part: fn(&Army) -> String| match &self.armies {
            [Some(first), Some(second)] => Some(PerSeat::from([part(first), part(second)])),
            _ => None,
        };
        let players: [Option<Player>; 2] =
            Seat::BOTH.map(|seat| self.seats[seat.index()].and(cards[seat.index()].clone()));
        build!(Record {
            match_id: Some(self.header.id.to_string()),
            game: options.variant.game().name.to_owned(),
            variant: options.variant.name().to_owned(),
            status: self.status(),
            players: players.into(),
            start,
            history,
            result: self.result(),
            options: Some(options.to_wire()),
            created_at: Some(self.header.created_at),
            commitments: of_armies(|army| secrets::commitment(&army.salt, &army.layout)),
            layouts: of_armies(|army| army.layout.clone()).filter(|_| self.is_revealed()),
            salts: of_armies(|army| army.salt.clone()).filter(|_| self.is_revealed()),
        })
    }

    /// The first position and the moves, for a house bot in this seat.
    pub fn seen_by(&self, seat: Seat) -> (String, Vec<Seen>) {
        let (start, history) = self.history(self.viewer(Some(seat)));
        let seen = |ply: Ply| {
            Seen::new(
                ply.text,
                ply.outcome.as_deref(),
                ply.position.unwrap_or_default(),
            )
        };
        (start, history.into_iter().map(seen).collect())
    }

    fn result(&self) -> Option<protocol::MatchResult> {
        self.ending
            .as_ref()
            .map(|ending| wire::result(ending.winner, &ending.reason))
    }

    fn board(&self, you: Option<Seat>) -> (String, Vec<String>, engine::Hints) {
        let Some(game) = &self.game else {
            return (
                self.position_in_setup(self.viewer(you)),
                Vec::new(),
                engine::Hints::default(),
            );
        };
        let mut view = game.view(you.map_or(Viewer::Spectator, Viewer::Player));
        if self.turn().is_none() {
            view.legal.clear();
            view.hints.must_capture.clear();
            view.hints.lapses.clear();
        }
        if self.is_revealed() {
            view.position = game.position(Viewer::Referee);
            view.hints.possible_ranks.clear();
        }
        (view.position, view.legal, view.hints)
    }

    fn position_in_setup(&self, viewer: Viewer) -> String {
        let options = &self.header.options;
        match options.variant.game().setup {
            Some(setup) => setup.position(self.layouts(), viewer).unwrap_or_default(),
            None => options.position.clone().unwrap_or_default(),
        }
    }

    fn history(&self, viewer: Viewer) -> (String, Vec<Ply>) {
        let mut game = self.opening();
        let start = game.as_ref().map_or_else(
            || self.position_in_setup(viewer),
            |game| game.position(viewer),
        );
        let history = self.standing_moves().map(|logged| {
            let replayed = game
                .as_mut()
                .and_then(|game| wire::play_for_history(game, &logged.text, viewer).ok());
            // From a move that corrected rules refuse, the record goes on without positions.
            replayed.unwrap_or_else(|| {
                game = None;
                build!(Ply {
                    text: logged.text.to_string(),
                    seat: Some(wire::seat(logged.seat))
                })
            })
        });
        let history = history.collect();
        (start, history)
    }

    fn clock(&self, now: u64) -> Option<Clock> {
        let [first, second] = Seat::BOTH.map(|seat| self.time_left(seat, now));
        let running = self.running_clock().map(wire::seat);
        (self.header.options.pace != Pace::Untimed).then(|| {
            build!(Clock {
                first,
                second,
                running
            })
        })
    }

    fn shown_deadline(&self, scene: &Scene) -> Option<protocol::Deadline> {
        let deadline = self.deadline(scene.limits)?;
        let (kind, at) = match deadline.kind {
            Some(kind) => (kind, deadline.at),
            None => ("claim", self.claimable_at(scene.away_since, scene.limits)?),
        };
        Some(build!(protocol::Deadline {
            kind: kind.to_owned(),
            in_ms: at.saturating_sub(scene.now)
        }))
    }
}
