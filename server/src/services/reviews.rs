//! Asking for a match's review, and making one step by step.

use boardhall_protocol::{Review, ReviewStatus, build};

use super::engine::require_engine;
use super::records;
use crate::base::digest::digest;
use crate::base::errors::{self, Outcome};
use crate::base::ids::{MatchId, Payer};
use crate::domain::analysis::{Reviewer, require_analysable};
use crate::domain::matches::{Stage, Summary};
use crate::runtime::compute::Priority;
use crate::runtime::hall::Hall;
use crate::store::StoreError;
use crate::store::reviews::{self, StoredReview};

pub fn require_reviewable(summary: &Summary) -> Outcome {
    require_analysable(summary.header.options.variant)?;
    (summary.stage == Stage::Finished)
        .then_some(())
        .ok_or_else(errors::match_running)
}

/// As the protocol's JSON.
pub async fn find(hall: &Hall, id: MatchId) -> Outcome<Option<String>> {
    let (status, progress) = match hall.store.review(id).await? {
        None => return Ok(None),
        Some(StoredReview::Done(json)) => return Ok(Some(json)),
        Some(StoredReview::Queued) => (ReviewStatus::Queued, 0.0),
        Some(StoredReview::Running(progress)) => (ReviewStatus::Running, progress),
    };
    require_engine(hall)?;
    Ok(Some(encode(&build!(Review { status, progress }))))
}

pub fn encode(review: &Review) -> String {
    serde_json::to_string(review).expect("a review has string keys")
}

/// Puts it in the queue, unless there is one.
pub async fn ask(hall: &Hall, summary: Summary, payer: Payer) -> Outcome<String> {
    let id = summary.header.id;
    if let Some(review) = find(hall, id).await? {
        return Ok(review);
    }
    require_engine(hall)?;
    // A match that cannot be replayed is refused now, while someone can be told.
    begin(hall, summary, payer).await?;
    let queue = reviews::queue(id, &digest(&format!("{payer:?}")), hall.now());
    match hall.store.write(vec![queue]).await {
        Err(StoreError::Conflict) => {}
        written => drop(written?),
    }
    hall.review_queued.notify_one();
    find(hall, id).await?.ok_or_else(errors::engine_busy)
}

pub async fn begin(hall: &Hall, summary: Summary, payer: Payer) -> Outcome<Reviewer> {
    let variant = summary.header.options.variant;
    let stored = records::fetch(hall, summary, None).await?;
    let replay = move || {
        let record = stored.record()?;
        let moves = record.history.into_iter().map(|ply| ply.text);
        Reviewer::new(variant, Some(&record.start), moves.collect())
    };
    hall.pool.run(payer, Priority::Waiting, replay).await?
}

/// One short job, so that the payer's other work gets its turn.
pub async fn advance(
    hall: &Hall,
    payer: Payer,
    mut reviewer: Reviewer,
) -> Outcome<(Reviewer, Review)> {
    let mut step = hall.pool.think(payer, move |_, stop| {
        let review = reviewer.advance(stop);
        (reviewer, review)
    });
    step.result().await
}
