//! Any room from its first letter to its last: claim it, serve it, and release it. After a
//! failure or a panic, it starts again from the store.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::{Error, ErrorCode};
use futures_util::FutureExt;

use super::cluster::Claim;
use super::hall::Hall;
use super::orders::Order;
use super::rooms::{Exit, Inbox, Letter, Room};
use super::socket::Reply;
use crate::base::errors;
use crate::base::ids::RoomId;

const RETRY: Duration = Duration::from_millis(500);

pub async fn run(hall: Arc<Hall>, id: RoomId, mut inbox: Inbox) {
    loop {
        let mut room = (hall.make_room)(&id);
        let is_claimed = serve_until_unneeded(&hall, &id, &mut *room, &mut inbox).await;
        // A stopping node gives up all its rooms at once, and its clients must see no change.
        if inbox.is_closed() {
            return;
        }
        room.dismiss();
        if is_claimed {
            hall.cluster.release(&hall, &id).await;
        }
        if hall.rooms.close(&id, &inbox) {
            return;
        }
    }
}

/// Whether this node may hold the claim.
async fn serve_until_unneeded(
    hall: &Arc<Hall>,
    id: &RoomId,
    room: &mut dyn Room,
    inbox: &mut Inbox,
) -> bool {
    loop {
        let serving = async {
            match hall.cluster.claim(hall, id, inbox).await {
                Ok(Claim::Granted) => {
                    let _serving = hall.load.rooms_served.hold(1);
                    Some(room.serve(hall, inbox).await)
                }
                Ok(Claim::Relayed) => None,
                Err(error) => Some(error.into()),
            }
        };
        let exit = AssertUnwindSafe(serving).catch_unwind().await;
        let exit = exit.unwrap_or_else(|_| {
            hall.metrics.panics.inc();
            tracing::error!(room = %id, "a bug has stopped a room, which is loaded again");
            Some(errors::unavailable().into())
        });
        let error = match exit {
            None => return false,
            Some(Exit::Idle | Exit::Closed) => return true,
            Some(Exit::Reload) => continue,
            Some(Exit::Failed(error)) => error,
        };
        refuse_waiting_letters(room, inbox, &error);
        if error.code != ErrorCode::Unavailable || inbox.is_closed() || !room.must_recover() {
            return true;
        }
        inbox.put_back(Letter::new(None, Order::Wake, Reply::default()));
        Box::pin(tokio::time::sleep(RETRY)).await;
    }
}

fn refuse_waiting_letters(room: &mut dyn Room, inbox: &mut Inbox, error: &Error) {
    while let Some(letter) = inbox.try_recv() {
        if let (Order::Detach, Some(socket)) = (&letter.order, &letter.socket) {
            room.detach(socket);
        }
        letter.reply.send(Err(error.clone()));
    }
}
