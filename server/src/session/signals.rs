//! What a session does when the hall signals it.

use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::{Error, ErrorCode, LobbyLeft, Message, build};

use super::Session;
use crate::lobbies::Order;
use crate::socket::{Reply, Signal, refusal};
use crate::store::places::HALL;
use crate::{Outcome, errors, matches};

/// Tells a refusal from a failure to find out.
fn refusal_in<T>(outcome: Outcome<T>) -> Outcome<Option<Error>> {
    match outcome {
        Err(error) if error.code == ErrorCode::Unavailable => Err(error),
        other => Ok(other.err()),
    }
}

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
            Signal::Recheck => self.recheck().await,
            Signal::Resync { after_loss } => self
                .resync(after_loss)
                .await
                .or_else(|error| self.signal_later(signal, error)),
            Signal::Kick(place) if place == HALL => Err(errors::kicked()),
            Signal::Kick(lobby) => {
                self.put_out_of(&lobby).await;
                self.recheck().await
            }
            Signal::SeekEnded(ticket) => {
                self.forget_seek(ticket);
                Ok(())
            }
        }
    }

    /// Reads the player again, and ends whatever they no longer have a right to.
    pub(super) async fn recheck(&mut self) -> Outcome {
        let person = self
            .hall
            .store
            .token_holder(&self.token_digest)
            .await?
            .ok_or_else(errors::signed_out)?;
        self.hall.require_hall(Some(&person)).await?;
        let is_renamed = std::mem::replace(&mut self.person, person).name != self.person.name;
        let mut lobbies: Vec<_> = self
            .entered
            .iter()
            .chain(self.seeks.iter().map(|seek| &seek.lobby))
            .cloned()
            .collect();
        lobbies.sort();
        lobbies.dedup();
        for lobby in lobbies {
            if refusal_in(self.hall.require_lobby(&lobby, Some(&self.person)).await)?.is_some() {
                self.put_out_of(&lobby).await;
            } else if is_renamed {
                self.hall.post_lobby(
                    &lobby,
                    Some(&self.socket),
                    Order::Rename(self.person.card()),
                    Reply::default(),
                );
            }
        }
        for id in self.watched.clone() {
            if let Some(cause) = refusal_in(
                self.hall
                    .require_sight(&self.summary(id).await?, Some(&self.person))
                    .await,
            )? {
                self.unwatch(id).await?;
                self.socket.send(&refusal(cause, None, Some(id)));
            }
        }
        Ok(())
    }

    /// Asks every room again for whatever this socket has missed. After a loss, its latest `rev` says
    /// nothing of the states before.
    async fn resync(&mut self, after_loss: bool) -> Outcome {
        self.hall.require_service()?;
        self.recheck().await?;
        let following = self.socket.following();
        let own = self.hall.store.unfinished_of(self.person.id).await?;
        let mut ids: Vec<_> = own
            .iter()
            .map(|summary| summary.header.id)
            .chain(self.watched.clone())
            .collect();
        ids.extend(
            following
                .iter()
                .filter(|sent| after_loss || !sent.finished)
                .map(|sent| sent.id),
        );
        ids.sort();
        ids.dedup();
        for id in ids {
            let rev = following
                .iter()
                .find(|sent| sent.id == id && !after_loss)
                .map_or(0, |sent| sent.rev);
            let is_watching = self.watched.contains(&id);
            let order = matches::Order::CatchUp { rev, is_watching };
            if refusal_in(self.ask_match(id, order).await)?.is_some() {
                self.socket.unfollow(id);
            }
        }
        for lobby in self.entered.clone() {
            refusal_in(self.enter(&lobby, None).await)?;
        }
        for seek in &self.seeks {
            refusal_in(self.post_seek(seek).await)?;
        }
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

    async fn put_out_of(&mut self, id: &str) {
        if self.ask_lobby(id, Order::Detach).await.is_err() {
            return self.dismiss(errors::unavailable());
        }
        if self.has_entered(id) {
            self.socket.send(&Message::LobbyLeft(build!(LobbyLeft {
                lobby: id.to_owned()
            })));
        }
        self.entered.retain(|entered| entered != id);
        self.seeks.retain(|seek| seek.lobby != id);
        self.socket.leave(id);
    }
}
