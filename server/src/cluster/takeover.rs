//! What a node mends after another has gone, or after the bus has lost something.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::time::sleep;

use super::Node;
use super::registry::Registry;
use crate::base::errors::{Outcome, refusal_in};
use crate::base::ids::{PlayerId, RoomId};
use crate::base::time::HEARTBEAT;
use crate::domain::matches::Pace;
use crate::runtime::cluster::Cluster;
use crate::runtime::hall::Hall;
use crate::runtime::orders::Order;
use crate::runtime::presence::Addressee;
use crate::runtime::socket::{Signal, Socket};
use crate::store::{Row, StoreResult, sql};

/// Enough to share claims, and so few that a room with a waiting player does not queue for long.
const TAKEOVERS_AT_ONCE: usize = 64;
/// A session's check takes several reads, so all at once would hold up the moves.
const CHECKS_AT_ONCE: usize = 20;
const CHECK_PAUSE: Duration = Duration::from_millis(10);

impl Node {
    /// Takes over dead nodes' rooms, and has everything that was shown checked against its source.
    pub(super) async fn mend(self: Arc<Self>, hall: Arc<Hall>) {
        loop {
            self.needs_mending.notified().await;
            while !self.is_serving() {
                sleep(HEARTBEAT / 5).await;
            }
            // Players' matches go on first; the rest can wait for that, but not for ever.
            let adopted = adopt_orphans(&hall).await;
            // A match holds nothing that came by the bus, but a lobby lists what it was told.
            for room in hall.rooms.open() {
                if !matches!(room, RoomId::Match(_)) {
                    hall.post(room, Order::Wake);
                }
            }
            if self.has_lost_notes.swap(false, SeqCst) {
                // What was lost may be a ban, which must not wait.
                let resync = Signal::Resync { after_loss: true };
                hall.presence.signal(&Addressee::EVERYONE, &resync);
            } else {
                let sockets = self.sockets.lock().values().cloned().collect();
                hall.spawn_chore(resync_in_turn(sockets));
            }
            if adopted.is_err() || hall.wake_due_rooms().await.is_err() {
                sleep(HEARTBEAT * 2).await;
                self.needs_mending.notify_one();
            }
        }
    }
}

async fn resync_in_turn(sockets: Vec<Arc<Socket>>) {
    for some in sockets.chunks(CHECKS_AT_ONCE) {
        for socket in some {
            socket.signal(Signal::Resync { after_loss: false });
        }
        sleep(CHECK_PAUSE).await;
    }
}

async fn adopt_orphans(hall: &Arc<Hall>) -> Outcome {
    loop {
        let orphans = orphans(hall).await?;
        if orphans.is_empty() {
            return Ok(Registry(&hall.store).forget_dead_nodes().await?);
        }
        let adopt = async |room: RoomId| refusal_in(hall.ask(room, None, Order::Wake).await);
        let adoptions = stream::iter(orphans).map(adopt);
        let outcomes: Vec<_> = adoptions
            .buffer_unordered(TAKEOVERS_AT_ONCE)
            .collect()
            .await;
        outcomes
            .into_iter()
            .try_for_each(|outcome| outcome.map(drop))?;
    }
}

/// The rooms of dead nodes, the urgent ones first. Beyond that each node has an order of its own,
/// so that they share the work.
async fn orphans(hall: &Hall) -> StoreResult<Vec<RoomId>> {
    let query = "SELECT room, finished_at, initial_ms, per_move_ms,
                 (SELECT player FROM seats WHERE match_key = key AND seats.seat = 0),
                 (SELECT player FROM seats WHERE match_key = key AND seats.seat = 1)
                 FROM owners JOIN nodes ON nodes.id = node LEFT JOIN matches ON matches.id = room
                 WHERE dead = 1 ORDER BY random()";
    let read = |row: &mut Row| {
        let (room, finished_at): (RoomId, Option<u64>) = (row.take()?, row.take()?);
        let (initial, per_move): (Option<u64>, Option<u64>) = (row.take()?, row.take()?);
        let seats: [Option<PlayerId>; 2] = [row.take()?, row.take()?];
        let is_live =
            initial.is_some() || per_move.is_some_and(|time| Pace::PerMove(time).is_live());
        let is_attended = seats
            .into_iter()
            .flatten()
            .any(|player| hall.presence.is_present(player));
        let rank = match room {
            RoomId::Match(_) if finished_at.is_some() => 3,
            RoomId::Match(_) => u8::from(!is_live) + u8::from(!is_attended),
            _ => 0,
        };
        Ok((rank, room))
    };
    let mut ranked = hall.store.all(sql!(query), read).await?;
    ranked.sort_by_key(|&(rank, _)| rank);
    Ok(ranked.into_iter().map(|(_, room)| room).collect())
}
