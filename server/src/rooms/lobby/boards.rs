//! A few of a lobby's matches as small boards. The lobby asks the matches, and not the other way
//! round, so the cost is the same however many there are and however fast they move.

use std::collections::HashMap;
use std::sync::Arc;

use boardhall_protocol::{LobbyBoards, Message, State, Status, Table, build};

use crate::base::ids::{LobbyId, MatchId};
use crate::domain::matches::Pace;
use crate::runtime::hall::Hall;
use crate::runtime::orders::MatchOrder;
use crate::runtime::socket::{Delivery, Socket, broadcast};

const MOST_BOARDS: usize = 6;

#[derive(Default)]
pub struct Boards {
    viewers: HashMap<u64, Arc<Socket>>,
    /// Each match's id, and its state once it has answered.
    shown: Vec<(String, Option<State>)>,
    has_changed: bool,
    /// Whether it is the first batch since the matches were asked, which their answers go out with.
    is_due: bool,
}

/// The lowest is the most worth watching: a live clock, and then people rather than bots.
fn dullness(table: &Table) -> (bool, usize) {
    let is_live = Pace::from_wire(table.options.clock.as_ref()).is_ok_and(Pace::is_live);
    let players = [&table.players.first, &table.players.second]
        .into_iter()
        .flatten();
    (!is_live, players.filter(|player| player.bot).count())
}

impl Boards {
    /// Gives whether the matches must be asked first.
    pub fn add_viewer(&mut self, lobby: &LobbyId, socket: Arc<Socket>) -> bool {
        let is_first = self.viewers.is_empty();
        match is_first {
            true => self.has_changed = true,
            false => socket.send(&self.message(lobby)),
        }
        self.viewers.insert(socket.id, socket);
        is_first
    }

    pub fn remove_viewer(&mut self, socket: &Socket) {
        self.viewers.remove(&socket.id);
        if self.viewers.is_empty() {
            self.shown.clear();
        }
    }

    /// Chooses among the running matches, the newest first, and asks how those stand.
    pub fn ask<'a>(
        &mut self,
        hall: &Arc<Hall>,
        lobby: &LobbyId,
        running: impl Iterator<Item = &'a Table>,
    ) {
        if self.viewers.is_empty() {
            return;
        }
        let is_shown = |shown: &[(String, _)], table: &Table| {
            shown.iter().any(|(id, _)| *id == table.match_id)
        };
        let mut chosen = Vec::from_iter(running.filter(|table| table.status == Status::Playing));
        chosen.sort_by_cached_key(|table| (dullness(table), !is_shown(&self.shown, table)));
        chosen.truncate(MOST_BOARDS);
        let before = self.shown.len();
        self.shown
            .retain(|(id, _)| chosen.iter().any(|table| table.match_id == *id));
        self.has_changed |= self.shown.len() != before;
        for table in chosen {
            if !is_shown(&self.shown, table) {
                self.shown.push((table.match_id.clone(), None));
            }
            if let Ok(id) = MatchId::typed(&table.match_id) {
                hall.post(id, MatchOrder::ShowBoard(lobby.into()));
            }
        }
        self.is_due = true;
    }

    pub fn take(&mut self, state: State) {
        if let Some((_, kept)) = self.shown.iter_mut().find(|(id, _)| *id == state.match_id) {
            let is_same = |kept: &State| kept.rev == state.rev && kept.players == state.players;
            self.has_changed |= !kept.as_ref().is_some_and(is_same);
            *kept = Some(state);
        }
    }

    pub async fn send_changes(&mut self, lobby: &LobbyId) {
        if std::mem::take(&mut self.is_due) && std::mem::take(&mut self.has_changed) {
            broadcast(self.viewers.values(), &[Delivery::of(&self.message(lobby))]).await;
        }
    }

    fn message(&self, lobby: &LobbyId) -> Message {
        Message::LobbyBoards(build!(LobbyBoards {
            lobby: lobby.to_string(),
            boards: self
                .shown
                .iter()
                .filter_map(|(_, state)| state.clone())
                .collect(),
        }))
    }
}
