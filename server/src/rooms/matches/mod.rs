//! The room of one match. It stores what the match's machine decides, and then shows it.

mod actor;
mod audience;
mod commit;
mod effort;
mod house_bot;
mod publish;
mod spectators;
mod timekeeping;

use std::sync::Arc;

use actor::Actor;
use audience::Audience;
use futures_util::future::BoxFuture;

use crate::base::ids::MatchId;
use crate::runtime::hall::Hall;
use crate::runtime::rooms::{Exit, Inbox, Room};
use crate::runtime::socket::{Reply, Socket};

pub struct MatchRoom(Audience);

impl MatchRoom {
    pub fn new(id: MatchId) -> Self {
        Self(Audience::new(id))
    }
}

impl Room for MatchRoom {
    fn serve<'a>(&'a mut self, hall: &'a Arc<Hall>, inbox: &'a mut Inbox) -> BoxFuture<'a, Exit> {
        Box::pin(async move {
            match Box::pin(Actor::load(hall, &mut self.0)).await {
                Ok(mut actor) => actor.serve(inbox).await,
                Err(exit) => exit,
            }
        })
    }

    fn detach(&mut self, socket: &Socket) {
        self.0.drop_socket(socket, Reply::default());
    }

    fn must_recover(&self) -> bool {
        !self.0.is_empty()
    }

    fn dismiss(self: Box<Self>) {
        self.0.dismiss();
    }
}
