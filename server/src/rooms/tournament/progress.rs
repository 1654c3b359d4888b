//! Moving a tournament on. A game's match is stored in the commit that says it has begun, so no
//! crash can lose one or make one twice.

use std::sync::Arc;

use super::actor::{Actor, Served};
use crate::base::errors::Outcome;
use crate::base::ids::{MatchId, PlayerId};
use crate::base::secrets;
use crate::domain::matches::Command as MatchCommand;
use crate::domain::notices::Notice;
use crate::domain::tournaments::{Event, Start, Tournament};
use crate::runtime::orders::{MatchOrder, Order};
use crate::runtime::rooms::Exit;
use crate::services::starting::NewMatch;
use crate::store::{Statement, StoreError, tournaments};

/// A larger commit would hold up other matches' moves.
const STATEMENTS_PER_COMMIT: usize = 64;

/// What is yet to be stored, and what follows once it is.
#[derive(Default)]
pub struct Draft {
    statements: Vec<Statement>,
    begun: Vec<MatchId>,
    entered: Vec<PlayerId>,
    called_off: Vec<MatchId>,
}

impl Draft {
    pub fn is_empty(&self) -> bool {
        self.statements.is_empty()
    }
}

impl Actor<'_> {
    pub fn record(&mut self, event: &Event) {
        let (now, draft) = (self.hall.now(), &mut self.draft);
        Arc::make_mut(&mut self.tournament).apply(now, event);
        draft
            .statements
            .extend(tournaments::append(&self.tournament, now, event));
        match *event {
            Event::Entered { player, .. } => draft.entered.push(player),
            Event::Began { id, .. } => draft.begun.push(id),
            Event::Cancelled => {
                let notice = Notice::TournamentCancelled {
                    tournament: self.tournament.header.id,
                };
                draft.statements.extend(self.hall.store.report(&notice));
                draft.called_off.extend(self.tournament.running_matches());
            }
            _ => {}
        }
    }

    /// Does and stores all that is due.
    pub async fn go_on(&mut self) -> Served {
        loop {
            let rev = self.tournament.rev;
            for event in self.at_this_moment(Tournament::due_events) {
                self.record(&event);
            }
            if let Some(call) = self.at_this_moment(Tournament::call_to_pair)
                && let Some(event) = self.compute(|tournament| tournament.pair(call)).await?
            {
                self.record(&event);
            }
            for game in self.at_this_moment(Tournament::unstarted_games) {
                match self.tournament.start_of(game, self.hall.now()) {
                    Some(Start::Play(players, round)) => self.begin(game, players, round),
                    Some(Start::Forfeit(event)) => self.record(&event),
                    None => {}
                }
                if self.draft.statements.len() >= STATEMENTS_PER_COMMIT {
                    self.commit().await?;
                }
            }
            if self.tournament.rev == rev {
                return self.commit().await;
            }
        }
    }

    fn begin(&mut self, game: usize, players: [PlayerId; 2], round: u32) {
        let (id, options) = (
            MatchId(secrets::uuid()),
            self.tournament.header.match_options(round),
        );
        self.record(&Event::Began { game, id });
        let new = NewMatch::seated(id, players[0], players.map(Some), options);
        self.draft
            .statements
            .extend(new.statements(self.hall, None));
    }

    /// After a failure the tournament must be loaded again, since it is ahead of the store.
    async fn commit(&mut self) -> Served {
        if self.draft.is_empty() {
            return Ok(());
        }
        let Draft {
            mut statements,
            begun,
            entered,
            called_off,
        } = std::mem::take(&mut self.draft);
        statements.push(tournaments::update_summary(&self.tournament));
        match self.hall.store.write(statements).await {
            Err(StoreError::Conflict) => return Err(Exit::Reload),
            written => drop(written?),
        }
        // A node that was frozen meanwhile must not show what may be old by now.
        self.hall.require_service()?;
        for player in entered {
            self.read_card(player).await?;
        }
        for id in called_off {
            self.hall.post(
                id,
                MatchOrder::Act(self.tournament.header.organiser, MatchCommand::CallOff),
            );
        }
        // One at a time, so that a large round does not load all at once ahead of others' moves.
        for id in begun {
            drop(self.hall.ask(id, None, Order::Wake).await);
        }
        Ok(())
    }

    pub async fn read_card(&mut self, player: PlayerId) -> Outcome {
        let card = self.hall.store.card(player).await?;
        Arc::make_mut(&mut self.cards).extend(card.map(|card| (player, card)));
        self.audience.forget_view();
        Ok(())
    }

    /// The sweep finds the others soon enough.
    pub fn wake_live_matches(&self) {
        if self.tournament.header.plan.pace.is_live() {
            self.tournament
                .running_matches()
                .for_each(|id| self.hall.post(id, Order::Wake));
        }
    }
}
