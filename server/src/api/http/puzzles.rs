//! Routes about puzzles.

use axum::response::Response;
use serde::Deserialize;

use super::Handled;
use super::costly::{Costly, JSON, json};
use super::extract::{Params, RawBody, Segment};
use crate::base::errors::Outcome;
use crate::domain::puzzles::Puzzle;
use crate::domain::wire;
use crate::services::puzzles;

#[derive(Deserialize)]
pub struct NextParams {
    game: String,
    variant: Option<String>,
    /// The puzzle that was just shown.
    after: Option<String>,
}

async fn stock(costly: &Costly) -> Outcome {
    puzzles::stock(&costly.hall, costly.sender.payer()).await
}

async fn named(costly: &Costly, id: &str) -> Outcome<Puzzle> {
    stock(costly).await?;
    puzzles::named(&costly.hall, id, costly.sender.person.as_ref()).await
}

async fn show(costly: Costly, puzzle: Puzzle) -> Handled<Response> {
    let view = puzzles::view(&costly.hall, puzzle, costly.sender.player()).await?;
    costly.respond(JSON, move || Ok(json(&view))).await
}

pub async fn next(costly: Costly, Params(params): Params<NextParams>) -> Handled<Response> {
    let named = params.variant.as_deref().filter(|name| !name.is_empty());
    let (variant, visitor) = (
        wire::variant(&params.game, named)?,
        costly.sender.person.as_ref(),
    );
    stock(&costly).await?;
    let puzzle = puzzles::next(&costly.hall, variant, visitor, params.after.as_deref()).await?;
    show(costly, puzzle).await
}

pub async fn daily(costly: Costly) -> Handled<Response> {
    stock(&costly).await?;
    let puzzle = puzzles::daily(&costly.hall).await?;
    show(costly, puzzle).await
}

pub async fn one(costly: Costly, Segment(id): Segment) -> Handled<Response> {
    let puzzle = named(&costly, &id).await?;
    show(costly, puzzle).await
}

pub async fn attempt(
    costly: Costly,
    Segment(id): Segment,
    RawBody(body): RawBody,
) -> Handled<Response> {
    let puzzle = named(&costly, &id).await?;
    let judge = move || Ok((puzzle.judge(&wire::from_json(&body)?)?, puzzle));
    let (mut answer, puzzle) = costly.run(judge).await?;
    puzzles::rate(&costly.hall, &puzzle, costly.sender.player(), &mut answer).await?;
    costly.respond(JSON, move || Ok(json(&answer))).await
}
