//! A cluster's leases, and which node owns each room. This SQL is for PostgreSQL alone.

use std::time::Duration;

use super::NodeId;
use crate::base::ids::RoomId;
use crate::domain::matches::Event;
use crate::store::{Row, Store, StoreResult, sql};

/// A node that has not renewed its lease for this long is declared dead.
pub const LEASE: Duration = Duration::from_secs(3);
/// How far a node's clock is taken to have run since its last heartbeat.
const CLOCK_GUESS_MS: u64 = 600;

macro_rules! with_now {
    ($rest:literal) => {
        concat!(
            "WITH now AS (SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint AS ms)",
            $rest
        )
    };
}

/// What a heartbeat learns.
pub struct Census {
    pub others: Vec<NodeId>,
    /// The furthest that their clocks have come.
    pub clock: u64,
    /// The database's time, in milliseconds.
    pub now: u64,
}

pub struct Registry<'a>(pub &'a Store);

impl Registry<'_> {
    pub async fn add_node(&self, node: NodeId) -> StoreResult {
        let add = with_now!(" INSERT INTO nodes (id, beat_at, clock) SELECT ?1, ms, ?2 FROM now");
        self.0
            .write(vec![sql!(add, node, self.0.clock.now())])
            .await
            .map(drop)
    }

    /// None if the node has been declared dead. Before `reap_until`, it declares others dead.
    /// It is one statement, so that a node that freezes in the middle holds no lock.
    pub async fn renew_lease(&self, node: NodeId, reap_until: u64) -> StoreResult<Option<Census>> {
        let renew = with_now!(
            ", renewed AS (UPDATE nodes SET beat_at = ms, clock = ?2 FROM now WHERE id = ?1 AND dead = 0 RETURNING id),
             saved AS (UPDATE hall SET clock = GREATEST(hall.clock, ?2) FROM renewed),
             reaped AS (UPDATE nodes SET dead = 1 FROM now, renewed
                        WHERE ms < ?3 AND nodes.id <> ?1 AND dead = 0 AND beat_at < ms - ?4 RETURNING nodes.id)
             SELECT nodes.id, clock + LEAST(GREATEST(ms - beat_at, 0), ?5), ms FROM nodes, now, renewed
             WHERE dead = 0 AND nodes.id NOT IN (SELECT id FROM reaped)"
        );
        let renew = sql!(
            renew,
            node,
            self.0.clock.now(),
            reap_until,
            LEASE.as_millis() as u64,
            CLOCK_GUESS_MS
        );
        let rows = self.0.write_heartbeat(renew).await?;
        let mut census = None;
        for mut row in rows {
            let (id, clock, now): (NodeId, u64, u64) = (row.take()?, row.take()?, row.take()?);
            let census = census.get_or_insert(Census {
                others: Vec::new(),
                clock: 0,
                now,
            });
            if id != node {
                census.others.push(id);
                census.clock = census.clock.max(clock);
            }
        }
        Ok(census)
    }

    /// Gives up all of the node's rooms at once.
    pub async fn retire_node(&self, node: NodeId) -> StoreResult {
        let retire = "WITH saved AS (UPDATE hall SET clock = GREATEST(clock, ?2))
                      UPDATE nodes SET dead = 1, clock = ?2 WHERE id = ?1 AND dead = 0";
        self.0
            .write(vec![sql!(retire, node, self.0.clock.now())])
            .await
            .map(drop)
    }

    /// The room's owner, which is `node` if no living one had it. None if there is no such room.
    ///
    /// Taking a match from a dead node appends an event in the same commit. That excuses the gap,
    /// and is the fence: the next event of the old owner has a revision that is taken.
    pub async fn claim(&self, room: &RoomId, node: NodeId) -> StoreResult<Option<NodeId>> {
        let (name, now) = (room.to_string(), self.0.clock.now());
        let find = sql!(
            "SELECT node, COALESCE(dead, 1), COALESCE(clock, ?2) FROM owners LEFT JOIN nodes ON id = node WHERE room = ?1",
            name.as_str(),
            now
        );
        let read = |row: &mut Row| {
            Ok((
                row.take::<NodeId>()?,
                row.take::<bool>()?,
                row.take::<u64>()?,
            ))
        };
        let exists = "SELECT COUNT(*) FROM matches WHERE id = ?1";
        let statements = match (self.0.one(find, read).await?, room) {
            (Some((owner, false, _)), _) => return Ok(Some(owner)),
            (None, &RoomId::Match(id)) if self.0.count(sql!(exists, id)).await? == 0 => {
                return Ok(None);
            }
            (None, _) => {
                let take = "INSERT INTO owners SELECT ?1, id FROM nodes WHERE id = ?2 AND dead = 0";
                vec![sql!(take, name, node).must_change()]
            }
            (Some((dead, true, since)), _) => {
                let take = "UPDATE owners SET node = ?2 WHERE room = ?1 AND node = ?3
                            AND EXISTS (SELECT 1 FROM nodes WHERE id = ?2 AND dead = 0)";
                let fence = "INSERT INTO events SELECT key, (SELECT MAX(rev) + 1 FROM events WHERE match_key = key), ?2, ?3
                             FROM matches WHERE id = ?1";
                vec![
                    sql!(take, name.as_str(), node, dead).must_change(),
                    sql!(fence, name, now, Event::Excused { since }.to_stored()),
                ]
            }
        };
        self.0.write(statements).await.map(|_| Some(node))
    }

    pub async fn release(&self, room: &RoomId, node: NodeId) -> StoreResult {
        let release = "DELETE FROM owners WHERE room = ?1 AND node = ?2
                       AND EXISTS (SELECT 1 FROM nodes WHERE id = ?2 AND dead = 0)";
        self.0
            .write(vec![sql!(release, room, node)])
            .await
            .map(drop)
    }

    pub async fn rooms_of_others(&self, node: NodeId) -> StoreResult<Vec<RoomId>> {
        let query = "SELECT room FROM owners WHERE node <> ?1";
        self.0.all(sql!(query, node), Row::take).await
    }

    /// Some of the rooms of dead nodes, in an order of this node's own.
    pub async fn orphans(&self) -> StoreResult<Vec<RoomId>> {
        let query = "SELECT room FROM owners JOIN nodes ON id = node WHERE dead = 1 ORDER BY random() LIMIT 1000";
        self.0.all(sql!(query), Row::take).await
    }

    pub async fn forget_dead_nodes(&self) -> StoreResult {
        let forget = "DELETE FROM nodes WHERE dead = 1 AND NOT EXISTS (SELECT 1 FROM owners WHERE node = id)";
        self.0.write(vec![sql!(forget)]).await.map(drop)
    }
}
