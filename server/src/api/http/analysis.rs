//! Routes that ask the engine about a position or a game.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::response::Response;
use boardhall_protocol::{RefereeQuery, ReviewStatus};
use futures_util::stream;

use super::Handled;
use super::costly::{Costly, JSON, json};
use super::extract::{RawBody, Segment};
use super::fixed::with_headers;
use crate::base::errors::{self, Outcome};
use crate::base::ids::MatchId;
use crate::domain::analysis::{Question, Reviewer};
use crate::domain::matches::Summary;
use crate::domain::wire;
use crate::runtime::compute::Priority;
use crate::services::engine::{require_engine, require_fair_play};
use crate::services::{access, reviews, summary};

/// After this long, a search makes way for another that waits for a thread.
const THOUGHT_IN_A_CROWD: Duration = Duration::from_millis(200);

pub async fn analyse(mut costly: Costly, RawBody(body): RawBody) -> Handled<Response> {
    let (hall, payer) = (Arc::clone(&costly.hall), costly.sender.payer());
    require_engine(&hall)?;
    let question = costly
        .run(move || Question::new(&wire::from_json(&body)?))
        .await?;
    require_fair_play(&hall, costly.sender.player(), &question.game).await?;
    let _turn = hall.throttle.analysis(payer).await?;
    costly.release_turn();
    let mut search = hall.pool.think(payer, move |progress, stop| {
        // One payer's questions share one thinking time, so that the last need not wait for long.
        let time = Duration::from_millis(question.think_ms) / (progress.backlog as u32 + 1);
        let began = Instant::now();
        question.answer(&mut || {
            let is_over = |limit| began.elapsed() >= limit;
            is_over(time) || (progress.is_crowded() && is_over(THOUGHT_IN_A_CROWD)) || stop()
        })
    });
    let analysis = search.result().await??;
    costly.respond(JSON, move || Ok(json(&analysis))).await
}

/// Nothing is stored, so the work ends when the asker hangs up.
pub async fn review_game(costly: Costly, RawBody(body): RawBody) -> Handled<Response> {
    let (hall, payer) = (Arc::clone(&costly.hall), costly.sender.payer());
    require_engine(&hall)?;
    let turn = hall.throttle.review(payer).await?;
    let begin = move || {
        let query: RefereeQuery = wire::from_json(&body)?;
        let variant = wire::variant(&query.game, query.variant.as_deref())?;
        Reviewer::new(
            variant,
            query.position.as_deref(),
            query.moves.unwrap_or_default(),
        )
    };
    let reviewer = costly.run(begin).await?;
    require_fair_play(&hall, costly.sender.player(), &reviewer.end).await?;
    let lines = stream::try_unfold(
        (hall, turn, Some(reviewer)),
        move |(hall, turn, reviewer)| async move {
            let Some(reviewer) = reviewer else {
                return Outcome::Ok(None);
            };
            let (reviewer, review) = reviews::advance(&hall, payer, reviewer).await?;
            let unfinished = (review.status != ReviewStatus::Done).then_some(reviewer);
            let encode = move || reviews::encode(&review) + "\n";
            let line = hall.pool.run(payer, Priority::Waiting, encode).await?;
            Ok(Some((line, (hall, turn, unfinished))))
        },
    );
    // A compressor, or a proxy's buffer, would hold the progress back.
    let lines = ([("x-accel-buffering", "no")], Body::from_stream(lines));
    Ok(with_headers(lines, "application/x-ndjson", false))
}

async fn reviewable(costly: &Costly, id: &str) -> Outcome<Summary> {
    let summary = summary(&costly.hall, MatchId::typed(id)?).await?;
    access::require_sight(&costly.hall, &summary, costly.sender.person.as_ref()).await?;
    reviews::require_reviewable(&summary).map(|()| summary)
}

pub async fn match_review(costly: Costly, Segment(id): Segment) -> Handled<Response> {
    let id = reviewable(&costly, &id).await?.header.id;
    let review = reviews::find(&costly.hall, id).await?;
    let review = review.ok_or_else(errors::no_review)?;
    costly.respond(JSON, || Ok(review.into_bytes())).await
}

pub async fn review_match(costly: Costly, Segment(id): Segment) -> Handled<Response> {
    let summary = reviewable(&costly, &id).await?;
    let review = reviews::ask(&costly.hall, summary, costly.sender.payer()).await?;
    costly.respond(JSON, || Ok(review.into_bytes())).await
}
