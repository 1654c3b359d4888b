//! An actor from its first letter to its last: after any failure it starts again from the store.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::{Error, ErrorCode};
use futures_util::FutureExt;

use super::Order;
use super::actor::Actor;
use super::company::Company;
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
            match Box::pin(Actor::load(&hall, id, &mut company)).await {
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
        while let Ok(letter) = inbox.try_recv() {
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
