//! Telling players, spectators and the lobby how a match stands.

use boardhall_protocol::{ChallengeEnded, Message, Status, build};

use super::Actor;
use crate::lobbies;
use crate::matches::company::Showing;
use crate::matches::{Order, house, table};
use crate::metrics::Counted;
use crate::socket::Reply;

impl Actor<'_> {
    /// Shows a stored change to all whom it concerns.
    pub(super) fn publish(&mut self, showing: Showing) {
        let status = self.game.status();
        let earlier = self.company.shown.map(|shown| shown.status);
        if earlier == Some(status) && status != Status::Finished {
            return self.company.show(&self.game, scene!(self), showing);
        }
        self.company.gather(&self.game, &self.hall.people);
        self.check_presence(showing);
        self.count_live_clock();
        let header = &self.game.header;
        tracing::debug!(r#match = %header.id, game = header.options.variant.game().name, ?status);
        let challenged = header
            .options
            .opponent
            .filter(|&player| house::level_of(player).is_none());
        if let Some(player) = challenged.filter(|_| earlier == Some(Status::Waiting)) {
            self.hall.people.tell(
                player,
                &Message::ChallengeEnded(build!(ChallengeEnded {
                    match_id: header.id.to_string()
                })),
            );
        }
        if let Some(next) = self.game.rematch {
            self.hall
                .post_match(next, None, Order::Wake, Reply::default());
        }
    }

    /// Shows the match, and to everyone if someone has come or gone.
    pub(super) fn check_presence(&mut self, showing: Showing) {
        let changed = self
            .company
            .check_presence(&self.game, &self.hall.people, self.hall.now());
        let showing = if changed && showing == Showing::ToNewcomers {
            Showing::Change
        } else {
            showing
        };
        self.announce();
        self.company.show(&self.game, scene!(self), showing);
    }

    pub(super) fn count_live_clock(&mut self) {
        let runs = self.game.header.options.pace.is_live()
            && matches!(self.game.status(), Status::Setup | Status::Playing);
        self.live_clock = runs.then(|| Counted::new(&self.hall.metrics.live_clocks));
    }

    /// Tells the lobby if its list needs a change.
    fn announce(&mut self) {
        let (header, status) = (&self.game.header, self.game.status());
        let Some(lobby) = &header.options.lobby else {
            return;
        };
        let is_shown = status != Status::Finished
            && header.options.is_shown(
                status == Status::Waiting,
                self.company.away_since == [None; 2],
            );
        let listed = is_shown.then_some(status);
        let is_old_news = status == Status::Finished && self.company.shown.is_none();
        if self.company.listed.replace(listed) != Some(listed) && !is_old_news {
            let table = listed.map(|status| Box::new(table(header, status, &self.cards)));
            self.hall.post_lobby(
                lobby,
                None,
                lobbies::Order::Table(header.key, table),
                Reply::default(),
            );
        }
    }
}
