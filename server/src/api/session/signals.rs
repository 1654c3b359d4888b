//! What a session does when the hall signals it.

use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::{AccountChanged, Error, ErrorCode, LobbyLeft, Message, build};

use super::Session;
use crate::base::errors::{self, Outcome, refusal_in};
use crate::base::ids::{LobbyId, PlaceId};
use crate::domain::people::Person;
use crate::runtime::orders::{LobbyOrder, MatchOrder, Order};
use crate::runtime::rooms::Letter;
use crate::runtime::socket::{Reply, Signal, refusal};
use crate::services::{Caller, access, accounts, summary};

impl Session {
    /// Runs before each request, so that a ban holds from the moment that it is acknowledged.
    pub async fn heed_signals(&mut self) {
        while let Some(signal) = self.socket.take_signal() {
            if let Err(cause) = Box::pin(self.heed(signal)).await {
                return self.dismiss(cause);
            }
        }
    }

    async fn heed(&mut self, signal: Signal) -> Outcome {
        match signal {
            Signal::Stop => Err(errors::shutting_down()),
            Signal::Recheck => self.recheck_and_tell().await,
            Signal::Resync { after_loss } => {
                let resynced = self.resync(after_loss).await;
                resynced.or_else(|error| self.signal_later(signal, error))
            }
            Signal::Kick(PlaceId::Hall) => Err(errors::kicked()),
            Signal::Kick(PlaceId::Lobby(lobby)) => {
                self.put_out_of(&lobby, false).await?;
                self.recheck_and_tell().await
            }
            Signal::SeekEnded(ticket) => {
                self.forget_seek(ticket);
                Ok(())
            }
        }
    }

    async fn recheck_and_tell(&mut self) -> Outcome {
        let shown = |person: &Person| (person.name.clone(), person.is_registered(), person.admin);
        let before = shown(&self.caller.person);
        self.recheck().await?;
        let Caller { hall, person, .. } = &self.caller;
        if shown(person) != before {
            let account = accounts::account(hall, person).await?;
            self.socket
                .send(&Message::AccountChanged(build!(AccountChanged { account })));
        }
        Ok(())
    }

    /// Reads the player again, and ends whatever they no longer have a right to.
    pub(super) async fn recheck(&mut self) -> Outcome {
        let (hall, person) = (Arc::clone(&self.caller.hall), self.caller.reload().await?);
        access::require_hall(&hall, Some(&person)).await?;
        let is_renamed =
            std::mem::replace(&mut self.caller.person, person.clone()).name != person.name;
        let mut lobbies = Vec::from_iter(self.lobbies().cloned());
        lobbies.sort();
        lobbies.dedup();
        for lobby in &lobbies {
            if let Some(cause) =
                refusal_in(access::require_lobby(&hall, lobby, Some(&person)).await)?
            {
                self.put_out_of(lobby, cause.code == ErrorCode::NotFound)
                    .await?;
            } else if is_renamed {
                let rename = LobbyOrder::RenamePlayer(Box::new(person.card()));
                hall.deliver(
                    lobby.into(),
                    Letter::new(Some(&self.socket), rename, Reply::default()),
                );
            }
        }
        self.recheck_tournaments().await?;
        // Only a lobby's door can end the right to watch.
        for (id, _) in Vec::from_iter(
            self.watched
                .iter()
                .filter(|(_, lobby)| lobby.is_some())
                .cloned(),
        ) {
            let sight =
                access::require_sight(&hall, &summary(&hall, id).await?, Some(&person)).await;
            if let Some(cause) = refusal_in(sight)? {
                self.unwatch(id).await?;
                self.socket.send(&refusal(cause, None, Some(id)));
            }
        }
        Ok(())
    }

    /// Asks every room again for whatever this socket has missed. After a loss, its latest `rev` says
    /// nothing of the states before.
    async fn resync(&mut self, after_loss: bool) -> Outcome {
        self.caller.hall.require_service()?;
        self.recheck_and_tell().await?;
        let following = self.socket.following();
        let own = self
            .caller
            .hall
            .store
            .unfinished_of(self.caller.person.id)
            .await?;
        let mut ids = Vec::from_iter(own.iter().map(|summary| summary.header.id));
        ids.extend(self.watched.iter().map(|&(id, _)| id));
        ids.extend(
            following
                .iter()
                .filter(|sent| after_loss || !sent.finished)
                .map(|sent| sent.id),
        );
        ids.sort();
        ids.dedup();
        for id in ids {
            let sent = following.iter().find(|sent| sent.id == id && !after_loss);
            let order = MatchOrder::CatchUp {
                rev: sent.map_or(0, |sent| sent.rev),
                is_watching: self.watches(id),
            };
            if refusal_in(self.ask(id, order).await)?.is_some() {
                self.socket.leave(&id.into());
            }
        }
        for lobby in self.entered.clone() {
            let wants_boards = self.with_boards.contains(&lobby);
            refusal_in(self.enter(lobby.as_str(), None, wants_boards).await)?;
        }
        for seek in &self.seeks {
            refusal_in(self.post_seek(seek).await)?;
        }
        self.resync_tournaments().await?;
        self.send_challenges().await
    }

    fn signal_later(&self, signal: Signal, error: Error) -> Outcome {
        if error.code != ErrorCode::Unavailable {
            return Err(error);
        }
        let socket = Arc::clone(&self.socket);
        tokio::spawn(async move {
            tokio::time::sleep(Duration::from_secs(1)).await;
            socket.signal(signal);
        });
        Ok(())
    }

    async fn put_out_of(&mut self, id: &LobbyId, deleted: bool) -> Outcome {
        self.ask(id, Order::Detach).await?;
        if self.entered.contains(id) {
            let lobby = id.to_string();
            self.socket
                .send(&Message::LobbyLeft(build!(LobbyLeft { lobby, deleted })));
        }
        self.entered.retain(|entered| entered != id);
        self.seeks.retain(|seek| seek.lobby != *id);
        self.forget_if_unused(id);
        Ok(())
    }
}
