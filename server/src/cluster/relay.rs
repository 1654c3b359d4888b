//! Stands in for a room that another node owns, and passes its letters on one at a time.

use std::time::Duration;

use boardhall_protocol::Answer;
use tokio::sync::oneshot;
use tokio::time::{Instant, sleep, timeout};

use super::note::Call;
use super::{Node, NodeId, Note};
use crate::base::errors::{self, Outcome};
use crate::base::ids::RoomId;
use crate::runtime::cluster::Claim;
use crate::runtime::hall::Hall;
use crate::runtime::rooms::{Inbox, Letter};
use crate::store::StoreError;

/// Longer than it takes to find a node dead, so that a letter to it can go to its heir.
const CALL_PATIENCE: Duration = Duration::from_secs(6);
/// A call that is older when it arrives is not read, since its sender is about to give up.
const CALL_LIFE_MS: u64 = 4000;
const RETRY: Duration = Duration::from_millis(20);
const LINGER: Duration = Duration::from_secs(60);

/// What became of a call.
pub(super) enum Fate {
    Answered(Box<Outcome<Option<Box<Answer>>>>),
    Unread,
    Unknown,
}

impl Node {
    pub(super) async fn claim_or_relay(
        &self,
        hall: &Hall,
        room: &RoomId,
        inbox: &mut Inbox,
    ) -> Outcome<Claim> {
        let mut stuck_since = Instant::now();
        while stuck_since.elapsed() < CALL_PATIENCE {
            hall.require_service()?;
            let owner = match self.claims.claim(room).await {
                Err(StoreError::Conflict) => None,
                claimed => Some(claimed?.ok_or_else(errors::unknown_match)?),
            };
            if owner == Some(self.id) {
                return Ok(Claim::Granted);
            }
            while let Some(owner) = owner {
                let is_retry = inbox.holds_letter_back();
                let letter = match timeout(LINGER, inbox.recv()).await {
                    Ok(Some(letter)) => letter,
                    _ => return Ok(Claim::Relayed),
                };
                if !is_retry {
                    stuck_since = Instant::now();
                }
                if let Some(undelivered) = self.pass_on(hall, owner, room, letter).await? {
                    inbox.put_back(undelivered);
                    break;
                }
            }
            sleep(RETRY).await;
        }
        Err(errors::unavailable())
    }

    /// Gives the letter back if it is for the room's next owner.
    async fn pass_on(
        &self,
        hall: &Hall,
        owner: NodeId,
        room: &RoomId,
        letter: Box<Letter>,
    ) -> Outcome<Option<Box<Letter>>> {
        if letter.reply.is_for_another_node() {
            letter.reply.bounce();
            return Ok(None);
        }
        // The owner hears of a closed socket from its node.
        if letter
            .socket
            .as_ref()
            .is_some_and(|socket| socket.is_closed())
        {
            return Ok(None);
        }
        hall.require_service()?;
        match self.call(owner, room, &letter).await? {
            Fate::Answered(outcome) => letter.reply.pass_on(*outcome),
            Fate::Unknown if !letter.order.is_repeatable() => {
                letter.reply.send(Err(errors::unavailable()))
            }
            Fate::Unknown | Fate::Unread => return Ok(Some(letter)),
        }
        Ok(None)
    }

    fn call<'a>(
        &'a self,
        owner: NodeId,
        room: &RoomId,
        letter: &Letter,
    ) -> impl Future<Output = Outcome<Fate>> + use<'a> {
        let (settle, fate) = oneshot::channel();
        let mut peers = self.peers.lock();
        peers.tickets += 1;
        let ticket = peers.tickets;
        match self.meet(&mut peers, owner) {
            None => drop(settle.send(Fate::Unread)),
            Some(peer) => {
                peer.calls.insert(ticket, settle);
                peer.link.send(Note::Call(Box::new(Call {
                    ticket,
                    good_until: self.lease.database_time() + CALL_LIFE_MS,
                    room: room.clone(),
                    socket: letter.socket.as_ref().map(|socket| socket.id),
                    order: serde_json::to_value(&letter.order).expect("orders have string keys"),
                })));
            }
        }
        async move {
            if let Ok(Ok(fate)) = timeout(CALL_PATIENCE, fate).await {
                return Ok(fate);
            }
            if let Some(peer) = self.peers.lock().living.get_mut(&owner) {
                peer.calls.remove(&ticket);
            }
            Err(errors::unavailable())
        }
    }
}
