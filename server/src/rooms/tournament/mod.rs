//! The room of one tournament. It stores what the tournament's machine decides, and then shows it.

mod actor;
mod audience;
mod progress;

use std::sync::Arc;

use actor::Actor;
use audience::Audience;
use futures_util::future::BoxFuture;

use crate::base::ids::TournamentId;
use crate::runtime::hall::Hall;
use crate::runtime::rooms::{Exit, Inbox, Room};
use crate::runtime::socket::Socket;

pub struct TournamentRoom {
    id: TournamentId,
    audience: Audience,
}

impl TournamentRoom {
    pub fn new(id: TournamentId) -> Self {
        Self {
            id,
            audience: Audience::default(),
        }
    }
}

impl Room for TournamentRoom {
    fn serve<'a>(&'a mut self, hall: &'a Arc<Hall>, inbox: &'a mut Inbox) -> BoxFuture<'a, Exit> {
        Box::pin(async move {
            match Actor::load(hall, self.id, &mut self.audience).await {
                Ok(mut actor) => loop {
                    if let Err(exit) = actor.take_turn(inbox).await {
                        return exit;
                    }
                },
                Err(exit) => exit,
            }
        })
    }

    fn detach(&mut self, socket: &Socket) {
        self.audience.remove(socket);
    }

    /// The next round may be due with nobody watching.
    fn must_recover(&self) -> bool {
        true
    }
}
