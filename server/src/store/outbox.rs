//! Notices that are stored in the commit of what they report, and kept until they are dealt with.

use tokio::sync::watch;

use super::{Row, Statement, Store, StoreResult, sql};
use crate::domain::notices::Notice;

const ADD: &str = "INSERT INTO outbox (consumer, notice, due) VALUES (?1, ?2, ?3)";

#[derive(Clone, Copy)]
pub struct Subscription {
    /// Stored with each notice, so it never changes.
    pub consumer: &'static str,
    pub wants: fn(&Notice) -> bool,
    pub delay_ms: u64,
}

#[derive(Default)]
pub struct Outbox {
    subscriptions: Vec<Subscription>,
    bell: watch::Sender<()>,
}

impl Outbox {
    pub fn subscribe(&mut self, subscription: Subscription) {
        self.subscriptions.push(subscription);
    }

    /// Changes whenever this node may have stored a notice.
    pub fn bell(&self) -> watch::Receiver<()> {
        self.bell.subscribe()
    }

    pub(super) fn ring(&self) {
        self.bell.send_replace(());
    }
}

pub(super) fn is_notice(statement: &Statement) -> bool {
    statement.sql == ADD || statement.sql == super::pushes::ADD
}

/// A notice as it waits for one consumer.
pub struct Pending {
    id: i64,
    pub due: u64,
    /// None if a later release has written it.
    pub notice: Option<Notice>,
}

impl Store {
    /// For the commit that makes it true. A notice that nobody wants costs no row.
    pub fn report(&self, notice: &Notice) -> Vec<Statement> {
        let subscriptions = self.outbox.subscriptions.iter();
        let wanted = subscriptions.filter(|subscription| (subscription.wants)(notice));
        let row = |subscription: &Subscription| {
            let text = serde_json::to_string(notice).expect("a notice has string keys");
            let due = self.clock.now() + subscription.delay_ms;
            sql!(ADD, subscription.consumer, text, due)
        };
        wanted.map(row).collect()
    }

    /// The one that is due first.
    pub async fn next_notice(&self, consumer: &str) -> StoreResult<Option<Pending>> {
        let query =
            "SELECT id, due, notice FROM outbox WHERE consumer = ?1 ORDER BY due, id LIMIT 1";
        let read = |row: &mut Row| {
            Ok(Pending {
                id: row.take()?,
                due: row.take()?,
                notice: serde_json::from_str(&row.take::<String>()?).ok(),
            })
        };
        self.one(sql!(query, consumer), read).await
    }

    /// Keeps other nodes off the notice until then. A conflict means that one has come first.
    pub async fn reserve_notice(&self, pending: &Pending, until: u64) -> StoreResult {
        let reserve = "UPDATE outbox SET due = ?3 WHERE id = ?1 AND due = ?2";
        let reserve = sql!(reserve, pending.id, pending.due, until).must_change();
        self.write(vec![reserve]).await.map(drop)
    }

    pub async fn finish_notice(&self, pending: &Pending) -> StoreResult {
        let finish = sql!("DELETE FROM outbox WHERE id = ?1", pending.id);
        self.write(vec![finish]).await.map(drop)
    }
}
