//! An actor from its first letter to its last: after any failure it starts again from the store.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::{Error, ErrorCode};
use futures_util::FutureExt;

use super::Order;
use super::actor::Actor;
use super::company::Company;
use crate::cluster::{Room, Turn};
use crate::hall::Hall;
use crate::rooms::Inbox;
use crate::socket::Reply;
use crate::{MatchId, errors};

const RETRY: Duration = Duration::from_millis(500);

/// Why an actor has stopped serving.
pub enum Exit {
    Left,
    /// The store may hold more than the actor knows.
    Reload,
    /// The same, but trying at once would only fail again.
    Failed(Box<Error>),
}

impl<Cause: Into<Error>> From<Cause> for Exit {
    fn from(cause: Cause) -> Self {
        Self::Failed(Box::new(cause.into()))
    }
}

pub async fn run(hall: Arc<Hall>, id: MatchId, mut inbox: Inbox<Order>) {
    let mut company = Company::new(id);
    loop {
        let serving = async {
            match Box::pin(load(&hall, id, &mut company, &mut inbox)).await {
                Ok(mut actor) => actor.serve(&mut inbox).await,
                Err(exit) => exit,
            }
        };
        let exit = AssertUnwindSafe(serving)
            .catch_unwind()
            .await
            .unwrap_or_else(|_| {
                hall.metrics.panics.inc();
                tracing::error!(r#match = %id, "a bug has stopped a match, which is loaded again");
                errors::unavailable().into()
            });
        let error = match exit {
            Exit::Left => return,
            Exit::Reload => continue,
            Exit::Failed(error) => error,
        };
        while let Some(letter) = inbox.try_recv() {
            if let (Order::Detach, Some(socket)) = (&letter.order, &letter.socket) {
                company.drop_socket(socket, Reply::default());
            }
            letter.reply.send(Err((*error).clone()));
        }
        if inbox.is_closed() || (company.is_empty() && hall.matches.close(&id, &inbox, || ())) {
            return;
        }
        if error.code == ErrorCode::Unavailable {
            Box::pin(tokio::time::sleep(RETRY)).await;
        }
    }
}

async fn load<'a>(
    hall: &'a Arc<Hall>,
    id: MatchId,
    company: &'a mut Company,
    inbox: &mut Inbox<Order>,
) -> Result<Box<Actor<'a>>, Exit> {
    if let Some(cluster) = &hall.cluster {
        let room = Room::Match(id);
        if cluster
            .claim_or_relay(hall, &room, (&hall.matches, &id), inbox)
            .await?
            == Turn::Leave
        {
            return Err(Exit::Left);
        }
    }
    if company.shown.is_none() {
        company.skipped = hall.store.clock.skipped();
    }
    Actor::load(hall, id, company).await
}
