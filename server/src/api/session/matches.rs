//! The matches that a socket plays or watches.

use boardhall_protocol::request::{Create, Join, Look, Move, OfferKind, OnOffer};
use boardhall_protocol::{Answer, Request, build};

use super::Session;
use crate::base::errors::{self, Outcome};
use crate::base::ids::MatchId;
use crate::base::limits::WATCHES_PER_SOCKET;
use crate::domain::matches::{Command, Offer};
use crate::domain::pushes::Attention;
use crate::runtime::orders::MatchOrder;
use crate::services::{Caller, access, chat, summary, tables};

/// The match that an error about this request should name.
pub fn match_named(request: &Request) -> Option<&str> {
    use Request::*;
    match request {
        Move(request) => Some(&request.match_id),
        Setup(request) => Some(&request.match_id),
        GiveTime(request) => Some(&request.match_id),
        Watch(on) | Unwatch(on) | Sync(on) | Resign(on) | Abort(on) | Claim(on)
        | AbortMatch(on) => Some(&on.match_id),
        Offer(on) | Accept(on) | Decline(on) | Withdraw(on) => Some(&on.match_id),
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
            tables::allow_rematch(&self.caller, id).await?;
        }
        Ok(Some(match request {
            Request::Move(request) => self.move_command(request.clone()),
            Request::Setup(request) => Command::SetUp {
                layout: request.layout.clone(),
            },
            Request::Resign(_) => Command::Resign,
            Request::Abort(_) => Command::Abort,
            Request::Claim(_) => Command::Claim,
            Request::GiveTime(request) => Command::GiveTime { ms: request.ms },
            Request::Decline(on) if on.what == OfferKind::Challenge => Command::DeclineChallenge,
            Request::Offer(on) => Command::Offer(offer_of(on)?, on.step),
            Request::Accept(on) => Command::Accept(offer_of(on)?, on.step),
            Request::Decline(on) => Command::Decline(offer_of(on)?, on.step),
            Request::Withdraw(on) => Command::Withdraw(offer_of(on)?, on.step),
            _ => return Ok(None),
        }))
    }

    pub(super) async fn create(&self, request: Create) -> Outcome<Answer> {
        let header = tables::create(&self.caller, request).await?;
        self.ask(header.id, MatchOrder::Attach).await?;
        Ok(build!(Answer {
            match_id: Some(header.id.to_string()),
            code: header.code
        }))
    }

    pub(super) async fn join(&mut self, request: &Join) -> Outcome<MatchId> {
        let id = tables::join(&self.caller, request).await?;
        self.watched.retain(|&(watched, _)| watched != id);
        self.attach(id).await.map(|()| id)
    }

    /// For a match in which the player has a seat.
    pub(super) async fn attach(&self, id: MatchId) -> Outcome {
        self.ask(id, MatchOrder::Attach).await?;
        self.send_chat_history(id).await
    }

    async fn send_chat_history(&self, id: MatchId) -> Outcome {
        if let Some(history) = chat::history(&self.caller, id).await? {
            self.socket.send(&history);
        }
        Ok(())
    }

    /// A page may be at the address of a match that does not exist.
    pub(super) fn look(&self, request: &Look) {
        let attention = match request.match_id.as_deref().map(MatchId::typed) {
            _ if request.hidden == Some(true) => Attention::Hidden,
            Some(Ok(id)) => Attention::Match(id),
            _ => Attention::OtherPage,
        };
        self.caller.hall.set_attention(&self.socket, attention);
    }

    pub(super) fn watches(&self, id: MatchId) -> bool {
        self.watched.iter().any(|&(watched, _)| watched == id)
    }

    pub(super) async fn watch(&mut self, id: MatchId) -> Outcome {
        let Caller { hall, person, .. } = &self.caller;
        let summary = summary(hall, id).await?;
        self.rely_on(summary.header.options.lobby.as_ref());
        access::require_sight(hall, &summary, Some(person)).await?;
        let is_new = !summary.seats(person.id) && !self.watches(id);
        if is_new && self.watched.len() >= WATCHES_PER_SOCKET {
            self.unwatch_oldest_finished().await?;
        }
        self.ask(id, MatchOrder::Watch).await?;
        if is_new {
            self.watched.push((id, summary.header.options.lobby));
        }
        self.send_chat_history(id).await
    }

    async fn unwatch_oldest_finished(&mut self) -> Outcome {
        let following = self.socket.following();
        let is_running = |id| following.iter().any(|sent| sent.id == id && !sent.finished);
        let oldest = self
            .watched
            .iter()
            .map(|&(id, _)| id)
            .find(|&id| !is_running(id));
        let too_many = || errors::too_many("watches_per_socket", WATCHES_PER_SOCKET as u64);
        self.unwatch(oldest.ok_or_else(too_many)?).await
    }

    pub(super) async fn unwatch(&mut self, id: MatchId) -> Outcome {
        if self.watches(id) {
            self.ask(id, MatchOrder::Unwatch).await?;
            self.watched.retain(|&(watched, _)| watched != id);
        }
        Ok(())
    }
}
