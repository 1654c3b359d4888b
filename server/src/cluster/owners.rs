//! Which node owns each room. After a node's death thousands are claimed at once, so the claims
//! that wait together share their statements. This SQL is for PostgreSQL alone.

use std::collections::{HashMap, HashSet};

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

use super::NodeId;
use crate::base::ids::RoomId;
use crate::domain::matches::Event;
use crate::store::{Row, Statement, Store, StoreError, StoreResult, sql};

const CLAIMS_AT_ONCE: usize = 256;

/// The room's owner, or None if there is no such room. A conflict means "ask again".
type Verdict = StoreResult<Option<NodeId>>;
type Request = (RoomId, oneshot::Sender<Verdict>);

/// Its queue holds at most one claim of each open room.
pub struct Claims {
    requests: mpsc::UnboundedSender<Request>,
    queue: Mutex<Option<mpsc::UnboundedReceiver<Request>>>,
}

impl Claims {
    pub fn new() -> Self {
        let (requests, queue) = mpsc::unbounded_channel();
        Self {
            requests,
            queue: Mutex::new(Some(queue)),
        }
    }

    /// The owner is this node if no living one had the room.
    pub async fn claim(&self, room: &RoomId) -> Verdict {
        let (settle, verdict) = oneshot::channel();
        let _ = self.requests.send((room.clone(), settle));
        verdict
            .await
            .unwrap_or_else(|_| Err(StoreError::Failed("the node has left".into())))
    }

    /// Answers claims until it is dropped. After that, they fail.
    pub async fn settle(&self, store: &Store, node: NodeId) {
        let Some(mut queue) = self.queue.lock().take() else {
            return;
        };
        let mut requests = Vec::new();
        while queue.recv_many(&mut requests, CLAIMS_AT_ONCE).await > 0 {
            let rooms = list(requests.iter().map(|(room, _)| room));
            let verdicts = claim_all(store, node, rooms).await;
            for (room, settle) in requests.drain(..) {
                let _ = settle.send(match &verdicts {
                    Ok(verdicts) => verdicts.get(&room).copied().ok_or(StoreError::Conflict),
                    Err(cause) => Err(cause.clone()),
                });
            }
        }
    }
}

/// `?1` as an array of text.
macro_rules! listed {
    () => {
        "ARRAY(SELECT json_array_elements_text(?1::text::json))"
    };
}

fn list<'a>(rooms: impl IntoIterator<Item = &'a RoomId>) -> String {
    serde_json::Value::from_iter(rooms.into_iter().map(RoomId::to_string)).to_string()
}

/// Leaves out the rooms that another node is claiming just now.
async fn claim_all(
    store: &Store,
    node: NodeId,
    rooms: String,
) -> StoreResult<HashMap<RoomId, Option<NodeId>>> {
    let find = concat!(
        "SELECT wanted, node, COALESCE(dead, 1), COALESCE(clock, ?2),
                (SELECT 1 FROM matches WHERE node IS NULL AND matches.id = wanted)
         FROM unnest(",
        listed!(),
        ") wanted
         LEFT JOIN LATERAL (SELECT node FROM owners WHERE room = wanted LIMIT 1) owner ON true
         LEFT JOIN nodes ON id = node"
    );
    let find = sql!(find, rooms, store.clock.now());
    let (mut verdicts, mut free) = (HashMap::new(), Vec::new());
    let mut orphans = HashMap::<_, Vec<_>>::new();
    type Found = (RoomId, Option<NodeId>, bool, u64, Option<bool>);
    let read = |row: &mut Row| -> StoreResult<Found> {
        Ok((
            row.take()?,
            row.take()?,
            row.take()?,
            row.take()?,
            row.take()?,
        ))
    };
    for (room, owner, is_dead, since, stored_match) in store.all(find, read).await? {
        match owner {
            Some(dead) if is_dead => orphans.entry((dead, since)).or_default().push(room),
            None if stored_match.is_some() || !matches!(room, RoomId::Match(_)) => free.push(room),
            living_or_none => _ = verdicts.insert(room, living_or_none),
        }
    }
    let takeovers = orphans
        .iter()
        .map(|(&(dead, since), rooms)| take_over(store, node, rooms, dead, since));
    let first_claims = (!free.is_empty()).then(|| take_free(node, &free));
    for statement in Vec::from_iter(takeovers.chain(first_claims)) {
        match store.write(vec![statement]).await {
            Err(StoreError::Conflict) => {}
            taken => {
                for mut row in taken? {
                    verdicts.insert(row.take()?, Some(node));
                }
            }
        }
    }
    Ok(verdicts)
}

/// In one order on every node, so that two cannot deadlock.
fn take_free(node: NodeId, rooms: &[RoomId]) -> Statement {
    let take = concat!(
        "INSERT INTO owners SELECT wanted, id FROM unnest(",
        listed!(),
        ") wanted, nodes
         WHERE id = ?2 AND dead = 0 ORDER BY wanted ON CONFLICT DO NOTHING RETURNING room"
    );
    sql!(take, list(rooms), node)
}

/// Appends an event to each match in the same commit. That excuses the time since the dead node's
/// last heartbeat, and is the fence: that node's next event has a revision that is taken.
fn take_over(store: &Store, node: NodeId, rooms: &[RoomId], dead: NodeId, since: u64) -> Statement {
    let take = concat!(
        "WITH taken AS (
            UPDATE owners SET node = ?2 WHERE room = ANY(ARRAY(
                SELECT room FROM owners WHERE room = ANY(", listed!(), ") AND node = ?3 FOR UPDATE SKIP LOCKED))
            AND EXISTS (SELECT 1 FROM nodes WHERE id = ?2 AND dead = 0) RETURNING room),
         fenced AS (
            INSERT INTO events SELECT key, (SELECT MAX(rev) + 1 FROM events WHERE match_key = key), ?4, ?5
            FROM matches WHERE id = ANY(ARRAY(SELECT room FROM taken)))
         SELECT room FROM taken"
    );
    let excuse = Event::Excused { since }.to_stored();
    sql!(take, list(rooms), node, dead, store.clock.now(), excuse)
}

pub async fn release(store: &Store, room: &RoomId, node: NodeId) -> StoreResult {
    let release = "DELETE FROM owners WHERE room = ?1 AND node = ?2
                   AND EXISTS (SELECT 1 FROM nodes WHERE id = ?2 AND dead = 0)";
    store.write(vec![sql!(release, room, node)]).await.map(drop)
}

pub async fn rooms_of_others(store: &Store, node: NodeId) -> StoreResult<HashSet<RoomId>> {
    let query = "SELECT room FROM owners WHERE node <> ?1";
    Ok(HashSet::from_iter(
        store.all(sql!(query, node), Row::take).await?,
    ))
}
