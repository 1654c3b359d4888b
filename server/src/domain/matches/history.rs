//! The moves of a match with their positions, as one viewer may know them.
//!
//! A full state carries them all, so they are kept as JSON and only ever extended. Asking again
//! then costs a copy, not a replay.

use boardhall_engine::{Game, Seat, Viewer};
use boardhall_protocol::{Ply, build};

use super::Match;
use super::move_log::{Logged, PLIES_PER_CHECKPOINT};
use crate::domain::wire;

pub struct History {
    viewer: Viewer,
    /// The entries, with commas between them.
    json: Vec<u8>,
    /// Each one's place in the move log, and where its JSON ends.
    entries: Vec<(u32, usize)>,
}

/// From a move that corrected rules refuse, a history goes on without positions.
pub(super) fn next_ply(game: &mut Option<Game>, text: &str, seat: Seat, viewer: Viewer) -> Ply {
    let replayed = game
        .as_mut()
        .and_then(|game| wire::play_for_history(game, text, viewer).ok());
    replayed.unwrap_or_else(|| {
        *game = None;
        build!(Ply {
            text: text.to_owned(),
            seat: Some(wire::seat(seat))
        })
    })
}

impl Match {
    fn kept_history(&self, you: Option<Seat>) -> Option<&History> {
        let viewer = self.viewer(you);
        self.histories.iter().find(|kept| kept.viewer == viewer)
    }

    /// The standing moves that a kept history lacks, the latest first.
    fn missing_from<'a>(
        &'a self,
        kept: Option<&'a History>,
    ) -> impl Iterator<Item = (u32, &'a Logged)> {
        let is_kept = move |ply: u32, index: u32| {
            let entry = kept.and_then(|kept| kept.entries.get(ply as usize));
            entry.is_some_and(|entry| entry.0 == index)
        };
        let plies = (0..self.log.plies()).rev().zip(self.log.standing());
        plies.map_while(move |(ply, (index, logged))| {
            (!is_kept(ply, index)).then_some((index, logged))
        })
    }

    pub fn is_slow_to_prepare(&self, full_for: &[Option<Seat>]) -> bool {
        let most = if self.was_ever_intricate {
            0
        } else {
            PLIES_PER_CHECKPOINT
        };
        let is_far_behind = |&you: &Option<Seat>| {
            let mut missing = self.missing_from(self.kept_history(you));
            missing.nth(most as usize).is_some()
        };
        self.lacks_movers_view() || full_for.iter().any(is_far_behind)
    }

    fn lacks_movers_view(&self) -> bool {
        self.is_intricate && self.movers_view.is_none()
    }

    /// Does all the work that depends on the match's size or position, so that making its states
    /// afterwards is quick. `full_for` are those who will get a full one.
    pub fn prepare(&mut self, full_for: &[Option<Seat>]) {
        if let Some(game) = self.game.as_ref().filter(|_| self.lacks_movers_view()) {
            self.movers_view = Some(Box::new(game.view(Viewer::Player(game.turn()))));
        }
        for &you in full_for {
            let viewer = self.viewer(you);
            let kept = self
                .histories
                .extract_if(.., |kept| kept.viewer == viewer)
                .next();
            let mut history = kept.unwrap_or(History {
                viewer,
                json: Vec::new(),
                entries: Vec::new(),
            });
            self.extend(&mut history);
            self.histories.push(history);
        }
    }

    fn extend(&self, history: &mut History) {
        let missing = self.missing_from(Some(history));
        let missing = Vec::from_iter(missing.map(|(index, _)| index));
        history
            .entries
            .truncate(self.log.plies() as usize - missing.len());
        let (latest, end) = history.entries.last().copied().unzip();
        history.json.truncate(end.unwrap_or(0));
        if missing.is_empty() {
            return;
        }
        let mut game = self.log.game_after(latest, || self.opening());
        let missing = Vec::from_iter(self.log.standing().take(missing.len()));
        for (index, logged) in missing.into_iter().rev() {
            if !history.json.is_empty() {
                history.json.push(b',');
            }
            let ply = next_ply(&mut game, &logged.text, logged.seat, history.viewer);
            serde_json::to_writer(&mut history.json, &ply).expect("a ply has string keys");
            history.entries.push((index, history.json.len()));
        }
    }

    /// Adds the prepared `history` to the JSON of a state that lacks it.
    pub fn add_history(&self, you: Option<Seat>, state: &mut Vec<u8>) {
        let history = self
            .kept_history(you)
            .expect("a full state is prepared first");
        state.pop();
        state.reserve_exact(history.json.len() + 16);
        for part in [br#","history":["#, &history.json[..], b"]}"] {
            state.extend_from_slice(part);
        }
    }

    /// The size of the kept histories, if they took long enough to be worth keeping.
    pub fn histories_worth_keeping(&self) -> Option<usize> {
        let is_slow = self.was_ever_intricate || self.log.plies() > PLIES_PER_CHECKPOINT;
        is_slow.then(|| self.histories.iter().map(|kept| kept.json.capacity()).sum())
    }

    pub fn forget_histories(&mut self) {
        self.histories = Vec::new();
    }
}
