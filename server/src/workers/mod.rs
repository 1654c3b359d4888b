//! Work that no request waits for: the consumers of the outbox, reviews, and housekeeping.

mod guests;
pub mod outbox;
mod pushes;
mod reviews;

use std::sync::Arc;

use outbox::Consumer;

use crate::runtime::hall::Hall;
use crate::services::{consequences, tournaments};
use crate::store::outbox::Subscription;

pub const CONSUMERS: &[Consumer] = &[
    Consumer {
        subscription: Subscription {
            consumer: "consequences",
            wants: consequences::has_consequences,
            // By then, any request that was racing with the change has committed or failed.
            delay_ms: 5000,
        },
        consume: |hall, notice| Box::pin(consequences::follow_up(hall, notice)),
    },
    TOURNAMENTS,
];

pub const TOURNAMENTS: Consumer = Consumer {
    subscription: Subscription {
        consumer: "tournaments",
        wants: tournaments::is_for_tournaments,
        // It only makes up for a letter that was lost.
        delay_ms: 2000,
    },
    consume: |hall, notice| Box::pin(tournaments::follow_up(hall, notice)),
};

pub fn start(hall: &Arc<Hall>, consumers: &[Consumer]) {
    for &consumer in consumers {
        hall.spawn_chore(outbox::run(Arc::clone(hall), consumer));
    }
    if !hall.settings.push_hosts.are_none() {
        hall.spawn_chore(pushes::run(Arc::clone(hall)));
    }
    if hall.settings.has_engine() {
        hall.spawn_chore(reviews::run(Arc::clone(hall)));
    }
    if let Some(after) = hall.settings.expire_guests {
        hall.spawn_chore(guests::expire(Arc::clone(hall), after));
    }
}
