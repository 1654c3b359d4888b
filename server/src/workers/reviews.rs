//! Makes the reviews that wait in the store, each on one node. One that a crash has cut short is
//! begun again when its hold runs out.

use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::{ErrorCode, ReviewStatus};
use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use crate::base::errors::Outcome;
use crate::base::ids::{MatchId, Payer};
use crate::domain::analysis::Reviewer;
use crate::domain::puzzles::Puzzle;
use crate::runtime::hall::Hall;
use crate::services::{reviews, summary};
use crate::store::reviews::{Hold, finish, give_up};
use crate::store::{StoreError, puzzles};

const AT_ONCE: usize = 4;
const HOLD_MS: u64 = 3000;
/// How often a hold is extended, and the progress noted with it.
const RENEWAL: Duration = Duration::from_millis(500);
/// How soon a review is found that another node, or this one before a restart, has left behind.
const POLL: Duration = Duration::from_secs(3);
const PUZZLES_PER_REVIEW: usize = 3;

pub async fn run(hall: Arc<Hall>) {
    let places = Arc::new(Semaphore::new(AT_ONCE));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        let Ok(Some(hold)) = take_next(&hall).await else {
            let _ = timeout(POLL, hall.review_queued.notified()).await;
            continue;
        };
        let own = Arc::clone(&hall);
        hall.spawn_chore(async move {
            let reviewer = make_while_held(&own, hold).await;
            // The asker's next one can begin.
            own.review_queued.notify_one();
            if let Ok(Some(reviewer)) = reviewer {
                let _ = mine(&own, hold.id, reviewer).await;
            }
            drop(place);
        });
    }
}

async fn take_next(hall: &Hall) -> Outcome<Option<Hold>> {
    hall.require_service()?;
    while let Some(lapsed) = hall.store.next_review().await? {
        match extend(hall, lapsed, 0.0).await {
            Err(StoreError::Conflict) => {}
            held => return Ok(Some(held?)),
        }
    }
    Ok(None)
}

async fn extend(hall: &Hall, hold: Hold, progress: f64) -> Result<Hold, StoreError> {
    let until = hall.now() + HOLD_MS;
    hall.store.write(vec![hold.extend(until, progress)]).await?;
    Ok(Hold { until, ..hold })
}

/// Gives none if it was not finished here.
async fn make_while_held(hall: &Hall, mut hold: Hold) -> Outcome<Option<Reviewer>> {
    let (id, progress) = (hold.id, Mutex::new(0.0));
    let keep = async {
        loop {
            sleep(RENEWAL).await;
            let progress = *progress.lock();
            match extend(hall, hold, progress).await {
                Ok(extended) => hold = extended,
                Err(_) => return,
            }
        }
    };
    let made = tokio::select! {
        made = make(hall, id, &progress) => made,
        () = keep => return Ok(None),
    };
    let (last_write, reviewer) = match made {
        Ok((reviewer, review)) => (finish(id, review), Some(reviewer)),
        Err(error) if error.code == ErrorCode::Unavailable && !hall.store.is_healthy() => {
            return Ok(None);
        }
        // Trying again would fail again, for ever.
        Err(error) => {
            tracing::error!(r#match = %id, cause = error.message, "a review has failed");
            (give_up(id), None)
        }
    };
    hall.store.write(vec![last_write]).await?;
    Ok(reviewer)
}

async fn make(hall: &Hall, id: MatchId, progress: &Mutex<f64>) -> Outcome<(Reviewer, String)> {
    let payer = Payer::ReviewOf(id);
    let mut reviewer = reviews::begin(hall, summary(hall, id).await?, payer).await?;
    loop {
        let review;
        (reviewer, review) = reviews::advance(hall, payer, reviewer).await?;
        if review.status == ReviewStatus::Done {
            let mut encode = hall.pool.think(payer, move |_, _| reviews::encode(&review));
            return Ok((reviewer, encode.result().await?));
        }
        *progress.lock() = review.progress;
    }
}

async fn mine(hall: &Hall, id: MatchId, reviewer: Reviewer) -> Outcome {
    let mut search = hall.pool.think(Payer::ReviewOf(id), move |_, stop| {
        let games = reviewer.after_blunders(PUZZLES_PER_REVIEW);
        drop(reviewer);
        let found = games.iter().filter_map(|game| Puzzle::mine(game, id, stop));
        Vec::from_iter(found.map(|puzzle| puzzles::add(&puzzle)))
    });
    let found = search.result().await?;
    if !found.is_empty() {
        hall.store.write(found).await?;
    }
    Ok(())
}
