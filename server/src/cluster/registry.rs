//! A cluster's leases. This SQL is for PostgreSQL alone.

use std::time::Duration;

use super::NodeId;
use crate::store::{Store, StoreResult, sql};

/// A node that has not renewed its lease for this long is declared dead.
pub const LEASE: Duration = Duration::from_secs(3);
/// How far a node's clock is taken to have run since its last heartbeat.
const CLOCK_GUESS_MS: u64 = 600;
const LIVELY_MS: u64 = 1000;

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
    /// Those of them that have only just renewed their leases.
    pub lively: Vec<NodeId>,
    /// The furthest that their clocks have come.
    pub clock: u64,
    /// The database's time, in milliseconds.
    pub now: u64,
}

pub struct Registry<'a>(pub &'a Store);

impl Registry<'_> {
    pub async fn add_node(&self, node: NodeId) -> StoreResult {
        let add =
            with_now!(" INSERT INTO nodes (id, renewed_at, clock) SELECT ?1, ms, ?2 FROM now");
        self.0
            .write(vec![sql!(add, node, self.0.clock.now())])
            .await
            .map(drop)
    }

    /// None if the node has been declared dead. Before `reap_until`, it declares others dead.
    /// It is one statement, so that a node that freezes in the middle holds no lock.
    pub async fn renew_lease(&self, node: NodeId, reap_until: u64) -> StoreResult<Option<Census>> {
        let renew = with_now!(
            ", renewed AS (UPDATE nodes SET renewed_at = ms, clock = ?2 FROM now WHERE id = ?1 AND dead = 0 RETURNING id),
             saved AS (UPDATE hall SET clock = GREATEST(hall.clock, ?2) FROM renewed),
             reaped AS (UPDATE nodes SET dead = 1 FROM now, renewed
                        WHERE ms < ?3 AND nodes.id <> ?1 AND dead = 0 AND renewed_at < ms - ?4 RETURNING nodes.id)
             SELECT nodes.id, clock + LEAST(GREATEST(ms - renewed_at, 0), ?5), ms, renewed_at FROM nodes, now, renewed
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
                lively: Vec::new(),
                clock: 0,
                now,
            });
            if id != node {
                census.others.push(id);
                if now < row.take::<u64>()? + LIVELY_MS {
                    census.lively.push(id);
                }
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

    pub async fn forget_dead_nodes(&self) -> StoreResult {
        let forget = "DELETE FROM nodes WHERE dead = 1 AND NOT EXISTS (SELECT 1 FROM owners WHERE node = id)";
        self.0.write(vec![sql!(forget)]).await.map(drop)
    }
}
