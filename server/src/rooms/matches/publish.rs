//! Telling players, spectators and the lobby how a match stands.

use boardhall_protocol::{ChallengeEnded, Message, Status, build};

use super::actor::Actor;
use super::audience::{Showing, States};
use crate::base::errors::Outcome;
use crate::domain::matches::table;
use crate::domain::{house, tournaments};
use crate::runtime::orders::{LobbyOrder, Order, TournamentOrder};

impl Actor<'_> {
    /// Shows a stored change to all whom it concerns.
    pub async fn publish(&mut self, showing: Showing) -> Outcome {
        let earlier = self.audience.shown.map(|shown| shown.status);
        match earlier.filter(|&earlier| earlier != Status::Finished) == Some(self.game.status()) {
            true => self.show(showing).await,
            false => Box::pin(self.publish_new_status(earlier, showing)).await,
        }
    }

    async fn publish_new_status(&mut self, earlier: Option<Status>, showing: Showing) -> Outcome {
        self.audience.gather(&self.game, &self.hall.presence);
        self.check_presence(showing).await?;
        self.count_live_clock();
        if self.game.ending.is_some() && earlier.is_some() {
            self.forget_histories();
        }
        let (header, status) = (&self.game.header, self.game.status());
        tracing::debug!(r#match = %header.id, game = header.options.variant.game().name, ?status);
        let challenged = header
            .options
            .opponent
            .filter(|&player| !house::is_bot(player));
        if let Some(player) = challenged.filter(|_| earlier == Some(Status::Waiting)) {
            let ended = build!(ChallengeEnded {
                match_id: header.id.to_string()
            });
            self.hall
                .presence
                .tell(player, &Message::ChallengeEnded(ended));
        }
        // The outbox says the same a little later, in case this is lost.
        if let (Some(fixture), Some(ending), Some(_)) =
            (header.options.fixture, &self.game.ending, earlier)
        {
            let report = tournaments::Command::Report(header.id, tournaments::Score::of(ending));
            self.hall
                .post(fixture.tournament, TournamentOrder::Act(report));
        }
        if let Some(next) = self.game.rematch {
            self.hall.post(next, Order::Wake);
        }
        Ok(())
    }

    /// Shows the match, and to everyone if someone has come or gone.
    pub async fn check_presence(&mut self, showing: Showing) -> Outcome {
        let has_changed =
            self.audience
                .check_presence(&self.game, &self.hall.presence, self.hall.now());
        self.announce();
        match showing {
            Showing::ToNewcomers if has_changed => self.show(Showing::Change).await,
            _ => self.show(showing).await,
        }
    }

    async fn show(&mut self, showing: Showing) -> Outcome {
        let full_for = self.audience.due_full_states(showing);
        let uses_histories = !full_for.is_empty();
        self.prepare(full_for).await?;
        let states = States::new(&self.game, &self.cards, self.situation());
        self.audience.show(states, showing);
        if uses_histories {
            self.limit_kept_histories();
        }
        Ok(())
    }

    /// Tells the lobby if its list needs a change.
    fn announce(&mut self) {
        let (header, status) = (&self.game.header, self.game.status());
        let Some(lobby) = header
            .options
            .lobby
            .as_ref()
            .filter(|_| header.options.listed)
        else {
            return;
        };
        let creator_here = self.audience.away_since == [None; 2];
        let is_shown = status != Status::Finished
            && header
                .options
                .is_shown(status == Status::Waiting, creator_here);
        let listed = is_shown.then_some(status);
        let is_old_news = status == Status::Finished && self.audience.shown.is_none();
        if self.audience.listed.replace(listed) != Some(listed) && !is_old_news {
            let table = listed.map(|status| Box::new(table(header, status, &self.cards)));
            self.hall.post(lobby, LobbyOrder::Table(header.key, table));
        }
    }
}
