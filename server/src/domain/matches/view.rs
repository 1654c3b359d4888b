//! A match as one receiver may know it. `viewer` alone decides which pieces that is.

use boardhall_engine::bot::Seen;
use boardhall_engine::{self as engine, Game, Seat, Viewer};
use boardhall_protocol::{
    self as protocol, Clock, Offers, PerSeat, Player, Ply, Record, State, Status, Table, build,
};
use compact_str::CompactString;

use super::deadlines::Wait;
use super::event::{Army, Offer};
use super::history::next_ply;
use super::{Ending, Reason};
use super::{Header, Match, Pace, Situation};
use crate::base::digest::commitment;
use crate::domain::wire;

/// The seated players as others see them.
pub type Cards = [Option<Player>; 2];

pub fn table(header: &Header, status: Status, cards: &Cards) -> Table {
    build!(Table {
        match_id: header.id.to_string(),
        status,
        players: cards.clone().into(),
        options: header.options.to_wire()
    })
}

/// A copy of the standing moves, which can be replayed on another thread.
pub struct Replay {
    start: String,
    game: Option<Game>,
    /// The latest first.
    moves: Vec<(CompactString, Seat)>,
    viewer: Viewer,
}

impl Replay {
    fn plies(self) -> (String, impl Iterator<Item = Ply>) {
        let (mut game, moves) = (self.game, self.moves.into_iter().rev());
        let ply =
            move |(text, seat): (CompactString, _)| next_ply(&mut game, &text, seat, self.viewer);
        (self.start, moves.map(ply))
    }

    /// The first position and the moves, as a house bot takes them.
    pub fn for_bot(self) -> (String, Vec<Seen>) {
        let seen = |ply: Ply| {
            let position = ply.position.unwrap_or_default();
            Seen::new(ply.text, ply.outcome.as_deref(), position)
        };
        let (start, plies) = self.plies();
        (start, plies.map(seen).collect())
    }
}

impl Match {
    /// An army that was never put to use stays secret, for its owner's next match.
    fn is_revealed(&self) -> bool {
        let was_played =
            |ending: &Ending| self.both_have_moved() || matches!(ending.reason, Reason::Rules(_));
        self.ending
            .as_ref()
            .is_some_and(|ending| !ending.is_aborted() && was_played(ending))
    }

    pub(super) fn viewer(&self, you: Option<Seat>) -> Viewer {
        let has_secrets = self.header.options.variant.game().hidden_pieces;
        match you {
            _ if !has_secrets || self.is_revealed() => Viewer::Referee,
            Some(seat) => Viewer::Player(seat),
            None => Viewer::Spectator,
        }
    }

    pub fn state(&self, you: Option<Seat>, cards: &Cards, situation: &Situation) -> State {
        let (status, options) = (self.status(), &self.header.options);
        let player = |seat: Seat| {
            let mut card = self.card(seat, cards)?;
            card.online = Some(situation.away_since[seat.index()].is_none());
            Some(card)
        };
        let offered = |offer| self.offered_by(offer).map(wire::seat);
        let aborted = self.ending.as_ref().filter(|ending| ending.is_aborted());
        let state = build!(State {
            match_id: self.header.id.to_string(),
            game: options.variant.game().name.to_owned(),
            variant: options.variant.name().to_owned(),
            status,
            players: Seat::BOTH.map(player).into(),
            rev: self.rev,
            step: self.step,
            ply: self.log.plies().into(),
            turn: self.turn().map(wire::seat),
            last: self.last.as_ref().map(wire::ply),
            clock: self.clock(situation.now),
            game_clock: options.terms.move_limit.map(|_| {
                let left = |seat| self.game_time_left(seat, situation.now);
                Seat::BOTH.map(left).into()
            }),
            offers: build!(Offers {
                draw: offered(Offer::Draw),
                takeback: offered(Offer::Takeback),
                rematch: offered(Offer::Rematch)
            }),
            result: self.result(),
            deadline: self.shown_deadline(situation),
            ready: (status == Status::Setup).then(|| self
                .armies
                .each_ref()
                .map(Option::is_some)
                .into()),
            rematch: self.rematch.map(|id| id.to_string()),
            abortable: self.ending.is_none() && !self.must_have_result(),
            tournament: options
                .fixture
                .map(|fixture| fixture.tournament.to_string()),
            round: options.fixture.and_then(|fixture| fixture.round),
            abort_cause: aborted.and_then(|ending| Some(ending.by?.name().to_owned())),
        });
        self.readdress(state, you)
    }

    /// Sets all that differs between receivers in a state that is not full.
    pub fn readdress(&self, mut state: State, you: Option<Seat>) -> State {
        let (position, legal, hints) = self.board(you);
        (state.you, state.hints) = (you.map(wire::seat), wire::hints(hints));
        (state.position, state.legal) = (position, legal);
        state
    }

    /// Adds all that a full state has but its `history`.
    pub fn fill(&self, mut state: State, you: Option<Seat>) -> State {
        state.options = Some(self.header.options.to_wire());
        state.start = Some(self.position_of(self.opening().as_ref(), self.viewer(you)));
        [state.commitments, state.layouts, state.salts] = self.armies_shown();
        // Only the creator has a seat while the match waits.
        if state.status == Status::Waiting && you.is_some() {
            state.code.clone_from(&self.header.code);
        }
        state
    }

    pub fn record(&self, you: Option<Seat>, cards: &Cards) -> Record {
        let mut record = self.bare_record(you, cards);
        record.history = self.replay(you).plies().1.collect();
        record
    }

    /// With the latest position in place of the history.
    pub fn brief_record(&self, you: Option<Seat>, cards: &Cards) -> Record {
        let mut record = self.bare_record(you, cards);
        record.position = Some(self.position_of(self.game.as_ref(), self.viewer(you)));
        record.ply = Some(self.log.plies().into());
        record
    }

    fn bare_record(&self, you: Option<Seat>, cards: &Cards) -> Record {
        let options = &self.header.options;
        let [commitments, layouts, salts] = self.armies_shown();
        build!(Record {
            match_id: Some(self.header.id.to_string()),
            game: options.variant.game().name.to_owned(),
            variant: options.variant.name().to_owned(),
            status: self.status(),
            players: Seat::BOTH.map(|seat| self.card(seat, cards)).into(),
            start: self.position_of(self.opening().as_ref(), self.viewer(you)),
            result: self.result(),
            options: Some(options.to_wire()),
            created_at: Some(self.header.created_at),
            commitments,
            layouts,
            salts,
        })
    }

    pub fn replay(&self, you: Option<Seat>) -> Replay {
        let (game, viewer) = (self.opening(), self.viewer(you));
        let moves = self.log.standing();
        Replay {
            start: self.position_of(game.as_ref(), viewer),
            moves: moves
                .map(|(_, logged)| (logged.text.clone(), logged.seat))
                .collect(),
            game,
            viewer,
        }
    }

    fn card(&self, seat: Seat, cards: &Cards) -> Option<Player> {
        self.seats[seat.index()].and_then(|_| cards[seat.index()].clone())
    }

    /// The commitments, the layouts and the salts.
    fn armies_shown(&self) -> [Option<PerSeat<String>>; 3] {
        let of_both = |part: fn(&Army) -> String| match &self.armies {
            [Some(first), Some(second)] => Some(PerSeat::from([part(first), part(second)])),
            _ => None,
        };
        [
            of_both(|army| commitment(&army.salt, &army.layout)),
            of_both(|army| army.layout.clone()).filter(|_| self.is_revealed()),
            of_both(|army| army.salt.clone()).filter(|_| self.is_revealed()),
        ]
    }

    fn result(&self) -> Option<protocol::MatchResult> {
        let ending = self.ending.as_ref()?;
        Some(wire::result(ending.winner, ending.reason.name()))
    }

    fn board(&self, you: Option<Seat>) -> (String, Vec<String>, engine::Hints) {
        let Some(game) = &self.game else {
            let position = self.position_of(None, self.viewer(you));
            return (position, Vec::new(), engine::Hints::default());
        };
        let mut view = match &self.movers_view {
            Some(prepared) if you == Some(game.turn()) => (**prepared).clone(),
            _ => game.view(you.map_or(Viewer::Spectator, Viewer::Player)),
        };
        if self.turn().is_none() {
            view.legal.clear();
            view.hints.must_capture.clear();
            view.hints.lapses.clear();
            view.hints.routes.clear();
        }
        if self.is_revealed() {
            view.position = game.position(Viewer::Referee);
            view.hints.possible_ranks.clear();
        }
        (view.position, view.legal, view.hints)
    }

    /// The game's position, or without a game as much as has been set up.
    fn position_of(&self, game: Option<&Game>, viewer: Viewer) -> String {
        let options = &self.header.options;
        match (game, options.variant.game().setup) {
            (Some(game), _) => game.position(viewer),
            (None, Some(setup)) => setup.position(self.layouts(), viewer).unwrap_or_default(),
            (None, None) => options.position.clone().unwrap_or_default(),
        }
    }

    fn clock(&self, now: u64) -> Option<Clock> {
        let [first, second] = Seat::BOTH.map(|seat| self.time_left(seat, now));
        let running = self.running_clock().filter(|_| self.wait.hold.is_none());
        (self.header.options.pace != Pace::Untimed).then(|| {
            build!(Clock {
                first,
                second,
                running: running.map(wire::seat)
            })
        })
    }

    fn shown_deadline(&self, situation: &Situation) -> Option<protocol::Deadline> {
        let deadline = self.deadline(&situation.deadlines)?;
        let (wait, at) = match deadline.wait {
            Wait::Flag => (Wait::Claim, self.claimable_at(situation)?),
            wait => (wait, deadline.at),
        };
        Some(build!(protocol::Deadline {
            kind: wait.name()?.to_owned(),
            in_ms: at.saturating_sub(situation.now)
        }))
    }
}
