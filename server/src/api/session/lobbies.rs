//! The lobbies that a socket has entered, and its seeks there.

use boardhall_protocol::Answer;
use boardhall_protocol::request::{Seek, Unseek};

use super::Session;
use crate::base::errors::{self, Outcome};
use crate::base::ids::{LobbyId, MatchId};
use crate::base::limits::{LOBBIES_PER_SOCKET, SEEKS_PER_SOCKET};
use crate::base::secrets;
use crate::domain::matches::Pace;
use crate::domain::seeks::SeekKind;
use crate::domain::wire;
use crate::runtime::orders::{LobbyOrder, Order};
use crate::services::starting::{self, Against};
use crate::services::{Caller, access, lobbies};

#[derive(Clone)]
pub struct OwnSeek {
    pub lobby: LobbyId,
    kind: SeekKind,
    ticket: u64,
}

impl Session {
    /// Those entered or sought in. One may come twice.
    pub(super) fn lobbies(&self) -> impl Iterator<Item = &LobbyId> {
        self.entered
            .iter()
            .chain(self.seeks.iter().map(|seek| &seek.lobby))
    }

    pub(super) async fn enter(
        &mut self,
        typed: &str,
        password: Option<&str>,
        wants_boards: bool,
    ) -> Outcome {
        let id = LobbyId::typed(typed)?;
        let is_new = !self.entered.contains(&id);
        if is_new && self.entered.len() >= LOBBIES_PER_SOCKET {
            return Err(errors::too_many(
                "lobbies_per_socket",
                LOBBIES_PER_SOCKET as u64,
            ));
        }
        self.rely_on(Some(&id));
        let snapshot = lobbies::admit(&self.caller, &id, password).await?;
        let card = self.caller.person.card();
        self.ask(&id, LobbyOrder::Enter(Box::new(card), Box::new(snapshot)))
            .await?;
        if is_new {
            self.entered.push(id.clone());
        }
        if wants_boards || self.with_boards.contains(&id) {
            self.ask(&id, LobbyOrder::WantBoards(wants_boards)).await?;
            self.with_boards
                .retain(|other| *other != id && self.entered.contains(other));
            self.with_boards.extend(wants_boards.then_some(id));
        }
        Ok(())
    }

    pub(super) async fn leave(&mut self, typed: &str) -> Outcome {
        if let Some(index) = self.entered.iter().position(|id| id.as_str() == typed) {
            self.ask(&self.entered[index], LobbyOrder::Leave).await?;
            let id = self.entered.remove(index);
            self.forget_if_unused(&id);
        }
        Ok(())
    }

    pub(super) fn forget_if_unused(&self, id: &LobbyId) {
        if !self.lobbies().any(|used| used == id) {
            self.socket.leave(&id.into());
            self.rely_on(None);
        }
    }

    pub(super) async fn seek(&mut self, request: Seek) -> Outcome<Answer> {
        let Caller { hall, person, .. } = &self.caller;
        let variant = wire::variant(&request.game, request.variant.as_deref())?;
        let kind = SeekKind {
            game: variant.game().name.to_owned(),
            variant: variant.name().to_owned(),
            pace: Pace::from_wire(request.clock.as_ref())?,
            rated: request.rated == Some(true),
        };
        let seek = OwnSeek {
            lobby: request
                .lobby
                .as_deref()
                .map_or(Ok(LobbyId::MAIN), LobbyId::typed)?,
            kind,
            ticket: secrets::entropy(),
        };
        self.rely_on(Some(&seek.lobby));
        access::require_lobby(hall, &seek.lobby, Some(person)).await?;
        let is_another = |other: &OwnSeek| other.lobby != seek.lobby || other.kind != seek.kind;
        if self.seeks.len() >= SEEKS_PER_SOCKET && self.seeks.iter().all(is_another) {
            return Err(errors::too_many(
                "seeks_per_socket",
                SEEKS_PER_SOCKET as u64,
            ));
        }
        starting::allow(hall, person.id, Against::Anyone).await?;
        let answer = self.post_seek(&seek).await?;
        self.seeks.retain(is_another);
        self.seeks.push(seek);
        Ok(answer)
    }

    pub(super) async fn post_seek(&self, seek: &OwnSeek) -> Outcome<Answer> {
        let seeker = lobbies::seeker(&self.caller, &seek.kind, seek.ticket).await?;
        let order = LobbyOrder::Seek(Box::new((seek.kind.clone(), seeker)));
        let answer = self.ask(&seek.lobby, order).await?;
        match &answer.match_id {
            Some(id) => {
                self.caller
                    .hall
                    .ask(MatchId::typed(id)?, None, Order::Wake)
                    .await
            }
            None => Ok(answer),
        }
    }

    pub(super) async fn unseek(&mut self, request: &Unseek) -> Outcome {
        let game = request
            .game
            .as_deref()
            .map(|game| wire::variant(game, request.variant.as_deref()));
        let pace = request
            .clock
            .as_ref()
            .map(|clock| Pace::from_wire(Some(clock)));
        let (game, pace) = (game.transpose()?, pace.transpose()?);
        let is_meant = |OwnSeek { lobby, kind, .. }: &&OwnSeek| {
            game.is_none_or(|like| {
                like.game().name == kind.game
                    && (request.variant.is_none() || like.name() == kind.variant)
            }) && pace.is_none_or(|pace| pace == kind.pace)
                && request.rated.is_none_or(|rated| rated == kind.rated)
                && request
                    .lobby
                    .as_ref()
                    .is_none_or(|meant| meant == lobby.as_str())
        };
        for seek in Vec::from_iter(self.seeks.iter().filter(is_meant).cloned()) {
            self.ask(&seek.lobby, LobbyOrder::Unseek(Box::new(seek.kind)))
                .await?;
            self.forget_seek(seek.ticket);
        }
        Ok(())
    }

    pub(super) fn forget_seek(&mut self, ticket: u64) {
        if let Some(index) = self.seeks.iter().position(|seek| seek.ticket == ticket) {
            let seek = self.seeks.remove(index);
            self.forget_if_unused(&seek.lobby);
        }
    }
}
