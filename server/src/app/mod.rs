//! Wiring the layers into a hall, and the commands that run one.

pub mod commands;

use std::sync::Arc;

use crate::base::metrics::Metrics;
use crate::base::settings::Settings;
use crate::runtime::compute::Pool;
use crate::runtime::hall::{Hall, Parts};
use crate::store::{Database, Store};
use crate::workers::outbox::Consumer;
use crate::{cluster, rooms, workers};

/// Returns once the hall can serve.
pub async fn open_hall(
    settings: Settings,
    database: Arc<dyn Database>,
) -> anyhow::Result<Arc<Hall>> {
    let pool = Pool::new(settings.engine_share);
    open_hall_with(settings, database, pool, workers::CONSUMERS).await
}

pub async fn open_hall_with(
    settings: Settings,
    database: Arc<dyn Database>,
    pool: Pool,
    consumers: &[Consumer],
) -> anyhow::Result<Arc<Hall>> {
    let (cluster, metrics) = (cluster::connect(&settings).await?, Metrics::default());
    let mut store = Store::open(database, metrics.store_failures.clone()).await?;
    for consumer in consumers {
        store.outbox.subscribe(consumer.subscription);
    }
    let parts = Parts {
        settings,
        store,
        metrics,
        pool,
        cluster,
        make_room: rooms::make,
    };
    let hall = Hall::open(parts).await?;
    workers::start(&hall, consumers);
    Ok(hall)
}
