//! The devices that take pushes, and the outbox's rows that wait for them.
//!
//! A device is reserved, and rests after a failure, by the date: its push service knows no hall time.

use super::{Row, Statement, Store, StoreResult, sql};
use crate::base::digest::digest;
use crate::base::ids::PlayerId;
use crate::base::limits::{PUSH_DEVICES_PER_PLAYER, PUSHES_PER_DEVICE};
use crate::base::time::unix_ms;
use crate::domain::pushes::{PushNotice, bit_of};

pub(super) const ADD: &str = "INSERT INTO outbox (consumer, notice, due, device, topic)
    SELECT 'push', ?1, 0, id, ?2 FROM devices WHERE player = ?3 AND (kinds & ?4) <> 0
    AND (SELECT COUNT(*) FROM outbox WHERE device = devices.id AND topic <> ?2) < ?5
    ON CONFLICT (device, topic) DO UPDATE SET notice = excluded.notice";
pub(super) const END_ALL: &str = "DELETE FROM devices WHERE player = ?1";

/// A subscription as its browser gave it.
#[derive(Clone)]
pub struct Device {
    pub origin: String,
    pub endpoint: String,
    pub p256dh: String,
    pub auth: String,
    /// By [`bit_of`].
    pub kinds: i64,
}

/// A row for each of the player's devices that wants it, and so none if they have none.
pub fn add(notice: &PushNotice) -> Statement {
    let text = serde_json::to_string(notice).expect("a notice has string keys");
    sql!(
        ADD,
        text,
        notice.id,
        notice.player,
        bit_of(notice.news.kind()),
        PUSHES_PER_DEVICE
    )
}

pub fn subscribe(player: PlayerId, token_digest: &str, device: Device) -> [Statement; 3] {
    let keep = "INSERT INTO devices (id, player, token, origin, endpoint, p256dh, auth, kinds, subscribed_at)
                VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
                ON CONFLICT (id) DO UPDATE SET player = ?2, token = ?3, p256dh = ?6, auth = ?7, kinds = ?8, subscribed_at = ?9";
    let drop_oldest = "DELETE FROM devices WHERE player = ?1 AND id <> ?2 AND id NOT IN
                       (SELECT id FROM devices WHERE player = ?1 AND id <> ?2 ORDER BY subscribed_at DESC LIMIT ?3)";
    let Device {
        origin,
        endpoint,
        p256dh,
        auth,
        kinds,
    } = device;
    let id = digest(&endpoint);
    [
        end_signed_out(player),
        sql!(
            keep,
            id.as_str(),
            player,
            token_digest,
            origin,
            endpoint,
            p256dh,
            auth,
            kinds,
            unix_ms()
        ),
        sql!(drop_oldest, player, id, PUSH_DEVICES_PER_PLAYER - 1),
    ]
}

pub fn unsubscribe(player: PlayerId, endpoint: &str) -> Statement {
    sql!(
        "DELETE FROM devices WHERE player = ?1 AND id = ?2",
        player,
        digest(endpoint)
    )
}

pub fn end_all(player: PlayerId) -> Statement {
    sql!(END_ALL, player)
}

/// Such a device gets nothing in any case. This erases its address and keys too.
pub fn end_signed_out(player: PlayerId) -> Statement {
    let end = "DELETE FROM devices WHERE player = ?1 AND token NOT IN (SELECT digest FROM tokens WHERE player = ?1)";
    sql!(end, player)
}

/// The oldest push that waits for one device.
pub struct Waiting {
    id: i64,
    text: String,
    pub device_id: String,
    pub rests_until: u64,
    /// In a row.
    pub failures: u64,
    /// With its player. None if the subscription has ended.
    pub device: Option<(PlayerId, Device)>,
}

impl Waiting {
    /// None if a later release has written it.
    pub fn notice(&self) -> Option<PushNotice> {
        serde_json::from_str(&self.text).ok()
    }

    /// Keeps other nodes off the device until then. A conflict means that one has come first.
    pub fn reserve(&self, until: u64) -> Statement {
        let reserve = "UPDATE devices SET rests_until = ?3 WHERE id = ?1 AND rests_until = ?2";
        sql!(reserve, self.device_id.as_str(), self.rests_until, until).must_change()
    }

    pub fn rest(&self, until: u64, failures: u64) -> Statement {
        let rest = "UPDATE devices SET rests_until = ?2, failures = ?3 WHERE id = ?1";
        sql!(rest, self.device_id.as_str(), until, failures)
    }

    /// Later news that has taken its row stays.
    pub fn finish(&self) -> Statement {
        sql!(
            "DELETE FROM outbox WHERE id = ?1 AND notice = ?2",
            self.id,
            self.text.as_str()
        )
    }

    pub fn end_subscription(&self) -> Statement {
        sql!("DELETE FROM devices WHERE id = ?1", self.device_id.as_str())
    }
}

fn read_waiting(row: &mut Row) -> StoreResult<Waiting> {
    let mut waiting = Waiting {
        id: row.take()?,
        text: row.take()?,
        device_id: row.take()?,
        rests_until: row.take()?,
        failures: row.take()?,
        device: None,
    };
    if let Some(player) = row.take()? {
        let device = Device {
            origin: row.take()?,
            endpoint: row.take()?,
            p256dh: row.take()?,
            auth: row.take()?,
            kinds: row.take()?,
        };
        waiting.device = Some((player, device));
    }
    Ok(waiting)
}

impl Store {
    /// The devices that have rested longest come first. Each push service has its own count, so
    /// that one with a backlog hides no other.
    pub async fn waiting_pushes(&self, per_service: usize) -> StoreResult<Vec<Waiting>> {
        let query = "SELECT * FROM (
              SELECT o.id, o.notice, o.device, COALESCE(d.rests_until, 0) AS rest, COALESCE(d.failures, 0) AS failures,
                     t.player, d.origin, d.endpoint, d.p256dh, d.auth, d.kinds,
                     ROW_NUMBER() OVER (PARTITION BY d.origin ORDER BY d.rests_until, o.id) AS place
              FROM outbox o LEFT JOIN devices d ON d.id = o.device LEFT JOIN tokens t ON t.digest = d.token
              WHERE o.id IN (SELECT MIN(id) FROM outbox WHERE device > '' GROUP BY device)
            ) waiting WHERE place <= ?1 ORDER BY rest, id";
        self.all(sql!(query, per_service), read_waiting).await
    }

    /// The hall's key. `draw` makes it the first time, and of two nodes that do so one wins.
    pub async fn push_key(&self, draw: fn() -> String) -> StoreResult<String> {
        let read = async || {
            self.one(sql!("SELECT push_key FROM hall"), Row::take::<String>)
                .await
        };
        if let Some(key) = read().await?.filter(|key| !key.is_empty()) {
            return Ok(key);
        }
        let keep = sql!("UPDATE hall SET push_key = ?1 WHERE push_key = ''", draw());
        self.write(vec![keep]).await?;
        Ok(read().await?.unwrap_or_default())
    }
}
