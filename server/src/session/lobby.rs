//! Entering lobbies, and seeking a match in one.

use boardhall_protocol::request::{CreateLobby, Seek, Unseek};
use boardhall_protocol::{Answer, Lobby, build};

use super::{Session, match_id};
use crate::lobbies::{Order, SeekKind, Seeker};
use crate::matches::Pace;
use crate::settings::{LOBBIES_PER_PLAYER, LOBBIES_PER_SOCKET, SEEKS_PER_SOCKET};
use crate::store::places::{self, MAIN, Place};
use crate::{Outcome, errors, matches, secrets, text, wire};

#[derive(Clone)]
pub struct OwnSeek {
    pub lobby: String,
    kind: SeekKind,
    ticket: u64,
}

impl Session {
    pub(super) async fn ask_lobby(&self, id: &str, order: Order) -> Outcome<Answer> {
        self.hall.ask_lobby(id, Some(&self.socket), order).await
    }

    pub(super) fn has_entered(&self, lobby: &str) -> bool {
        self.entered.iter().any(|entered| entered == lobby)
    }

    pub(super) async fn enter(&mut self, id: &str, password: Option<&str>) -> Outcome {
        let door = self.hall.lobby_door(id, Some(&self.person)).await?;
        if !self.has_entered(id) && self.entered.len() >= LOBBIES_PER_SOCKET {
            return Err(errors::too_many(
                "lobbies_per_socket",
                LOBBIES_PER_SOCKET as u64,
            ));
        }
        if !door.is_open {
            let password = password
                .filter(|typed| !typed.is_empty())
                .ok_or_else(errors::lobby_locked)?;
            self.hall
                .check_password(&door.place, password, self.address)
                .await?;
        }
        if !door.standing.admitted && id != MAIN {
            self.hall
                .store
                .write(vec![places::admit(id, self.person.id, None)])
                .await?;
        }
        let Place {
            name,
            owner,
            private,
            ..
        } = door.place;
        let chat = self.hall.store.recent_chat(id, self.person.id).await?;
        let snapshot = build!(Lobby {
            lobby: id.to_owned(),
            name,
            owner,
            locked: private,
            chat
        });
        self.ask_lobby(id, Order::Enter(self.person.card(), Box::new(snapshot)))
            .await?;
        if !self.has_entered(id) {
            self.entered.push(id.to_owned());
        }
        Ok(())
    }

    pub(super) async fn leave(&mut self, id: &str) -> Outcome {
        if self.has_entered(id) {
            self.ask_lobby(id, Order::Leave).await?;
            self.entered.retain(|entered| entered != id);
            self.forget_unused_lobby(id);
        }
        Ok(())
    }

    pub(super) fn forget_unused_lobby(&self, id: &str) {
        if !self.has_entered(id) && !self.seeks.iter().any(|seek| seek.lobby == id) {
            self.socket.leave(id);
        }
    }

    pub(super) async fn create_lobby(&self, request: CreateLobby) -> Outcome<Answer> {
        let (store, name) = (&self.hall.store, text::name(&request.name)?);
        self.hall.throttle.account_changes.take(self.person.id)?;
        if !self.hall.settings.limits.no_rate_limits
            && store.lobbies_owned(self.person.id).await? >= LOBBIES_PER_PLAYER
        {
            return Err(errors::too_many("lobbies_per_player", LOBBIES_PER_PLAYER));
        }
        let hash = match request.password.filter(|password| !password.is_empty()) {
            Some(password) => Some(secrets::hash_password(&password).await?),
            None => None,
        };
        let id = secrets::code::<10>();
        store
            .write(vec![
                places::create_lobby(&id, &name, self.person.id, hash),
                places::admit(&id, self.person.id, None),
            ])
            .await?;
        Ok(build!(Answer { lobby: Some(id) }))
    }

    pub(super) async fn lobbies(&self) -> Outcome<Answer> {
        let places = self.hall.store.lobbies_for(&self.person).await?;
        Ok(build!(Answer {
            lobbies: Some(places.iter().map(Place::info).collect())
        }))
    }

    pub(super) async fn seek(&mut self, request: Seek) -> Outcome<Answer> {
        let variant = wire::variant(&request.game, request.variant.as_deref())?;
        let kind = SeekKind {
            game: variant.game().name.to_owned(),
            variant: variant.name().to_owned(),
            pace: Pace::from_wire(request.clock.as_ref())?,
            rated: request.rated == Some(true),
        };
        let seek = OwnSeek {
            lobby: request.lobby.unwrap_or_else(|| MAIN.to_owned()),
            kind,
            ticket: secrets::entropy(),
        };
        self.hall
            .require_lobby(&seek.lobby, Some(&self.person))
            .await?;
        let is_another = |other: &OwnSeek| other.lobby != seek.lobby || other.kind != seek.kind;
        if self.seeks.len() >= SEEKS_PER_SOCKET && self.seeks.iter().all(is_another) {
            return Err(errors::too_many(
                "seeks_per_socket",
                SEEKS_PER_SOCKET as u64,
            ));
        }
        self.check_new_match(None).await?;
        let answer = self.post_seek(&seek).await?;
        self.seeks.retain(is_another);
        self.seeks.push(seek);
        Ok(answer)
    }

    pub(super) async fn post_seek(
        &self,
        OwnSeek {
            lobby,
            kind,
            ticket,
        }: &OwnSeek,
    ) -> Outcome<Answer> {
        let store = &self.hall.store;
        let rating = store
            .rating(
                self.person.id,
                wire::variant(&kind.game, Some(&kind.variant))?,
            )
            .await?
            .0
            .rating;
        let mut card = self.person.card();
        card.rating = kind.rated.then_some(rating.round() as i32);
        let seeker = Seeker {
            ticket: *ticket,
            card,
            rating,
            estranged: store.estranged_from(self.person.id).await?,
        };
        let answer = self
            .ask_lobby(lobby, Order::Seek(kind.clone(), Box::new(seeker)))
            .await?;
        match &answer.match_id {
            Some(id) => {
                self.hall
                    .ask_match(match_id(id)?, None, matches::Order::Wake)
                    .await
            }
            None => Ok(answer),
        }
    }

    pub(super) async fn unseek(&mut self, request: &Unseek) -> Outcome {
        let game = request
            .game
            .as_deref()
            .map(|game| wire::variant(game, request.variant.as_deref()))
            .transpose()?;
        let pace = request
            .clock
            .as_ref()
            .map(|clock| Pace::from_wire(Some(clock)))
            .transpose()?;
        let is_meant = |OwnSeek { lobby, kind, .. }: &&OwnSeek| {
            game.is_none_or(|like| {
                like.game().name == kind.game
                    && (request.variant.is_none() || like.name() == kind.variant)
            }) && pace.is_none_or(|pace| pace == kind.pace)
                && request.rated.is_none_or(|rated| rated == kind.rated)
                && request.lobby.as_ref().is_none_or(|meant| meant == lobby)
        };
        for seek in self
            .seeks
            .iter()
            .filter(is_meant)
            .cloned()
            .collect::<Vec<_>>()
        {
            self.ask_lobby(&seek.lobby, Order::Unseek(seek.kind))
                .await?;
            self.forget_seek(seek.ticket);
        }
        Ok(())
    }

    pub(super) fn forget_seek(&mut self, ticket: u64) {
        if let Some(index) = self.seeks.iter().position(|seek| seek.ticket == ticket) {
            let seek = self.seeks.remove(index);
            self.forget_unused_lobby(&seek.lobby);
        }
    }
}
