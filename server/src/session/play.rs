//! Requests that go straight to a match, and watching one.

use boardhall_protocol::Request;
use boardhall_protocol::request::{Move, OfferKind, OnOffer};

use super::Session;
use crate::matches::{Command, Offer, Order};
use crate::settings::WATCHES_PER_SOCKET;
use crate::store::matches::Summary;
use crate::{MatchId, Outcome, errors};

/// The match that an error about this request should name.
pub fn match_named(request: &Request) -> Option<&str> {
    use Request::*;
    match request {
        Move(request) => Some(&request.match_id),
        Setup(request) => Some(&request.match_id),
        Watch(on) | Unwatch(on) | Sync(on) | Resign(on) | Abort(on) | Claim(on)
        | AbortMatch(on) => Some(&on.match_id),
        Offer(on) | Accept(on) | Decline(on) => Some(&on.match_id),
        Join(request) => request.match_id.as_deref(),
        Chat(request) => request.match_id.as_deref(),
        RemoveChat(request) => request.match_id.as_deref(),
        _ => None,
    }
}

fn offer_of(request: &OnOffer) -> Outcome<Offer> {
    match request.what {
        OfferKind::Draw => Ok(Offer::Draw),
        OfferKind::Takeback => Ok(Offer::Takeback),
        OfferKind::Rematch => Ok(Offer::Rematch),
        _ => Err(errors::bad_offer()),
    }
}

impl Session {
    pub(super) fn move_command(&self, request: Move) -> Command {
        Command::Move {
            text: request.text,
            step: request.step,
            lag: self.lag,
        }
    }

    /// None if the request is not for the match's state machine.
    pub(super) async fn command(
        &self,
        request: &Request,
        about: Option<MatchId>,
    ) -> Outcome<Option<Command>> {
        if let (Request::Offer(on) | Request::Accept(on), Some(id)) = (request, about)
            && on.what == OfferKind::Rematch
        {
            self.check_rematch(id).await?;
        }
        Ok(Some(match request {
            Request::Move(request) => self.move_command(request.clone()),
            Request::Setup(request) => Command::SetUp {
                layout: request.layout.clone(),
            },
            Request::Resign(_) => Command::Resign,
            Request::Abort(_) => Command::Abort,
            Request::Claim(_) => Command::Claim,
            Request::Decline(on) if on.what == OfferKind::Challenge => Command::DeclineChallenge,
            Request::Offer(on) => Command::Offer(offer_of(on)?, on.step),
            Request::Accept(on) => Command::Accept(offer_of(on)?, on.step),
            Request::Decline(on) => Command::Decline(offer_of(on)?, on.step),
            _ => return Ok(None),
        }))
    }

    async fn check_rematch(&self, id: MatchId) -> Outcome {
        let summary = self.summary(id).await?;
        if !summary.seats(self.person.id) {
            return Err(errors::no_seat());
        }
        if let Some(lobby) = &summary.header.options.lobby {
            self.hall.require_lobby(lobby, Some(&self.person)).await?;
        }
        self.check_new_match(
            summary
                .seats
                .into_iter()
                .flatten()
                .find(|&player| player != self.person.id),
        )
        .await
    }

    pub(super) async fn summary(&self, id: MatchId) -> Outcome<Summary> {
        self.hall
            .store
            .summary(id)
            .await?
            .ok_or_else(errors::unknown_match)
    }

    pub(super) async fn watch(&mut self, id: MatchId) -> Outcome {
        let summary = self.summary(id).await?;
        self.hall
            .require_sight(&summary, Some(&self.person))
            .await?;
        let is_new = !summary.seats(self.person.id) && !self.watched.contains(&id);
        if is_new && self.watched.len() >= WATCHES_PER_SOCKET {
            self.unwatch_oldest_finished().await?;
        }
        self.ask_match(id, Order::Watch).await?;
        if is_new {
            self.watched.push(id);
        }
        self.send_chat_history(id).await
    }

    async fn unwatch_oldest_finished(&mut self) -> Outcome {
        let following = self.socket.following();
        let is_running = |id: &MatchId| {
            following
                .iter()
                .any(|following| following.id == *id && !following.finished)
        };
        let oldest = self.watched.iter().copied().find(|id| !is_running(id));
        self.unwatch(
            oldest
                .ok_or_else(|| errors::too_many("watches_per_socket", WATCHES_PER_SOCKET as u64))?,
        )
        .await
    }

    pub(super) async fn unwatch(&mut self, id: MatchId) -> Outcome {
        if self.watched.contains(&id) {
            self.ask_match(id, Order::Unwatch).await?;
            self.watched.retain(|&watched| watched != id);
        }
        Ok(())
    }
}
