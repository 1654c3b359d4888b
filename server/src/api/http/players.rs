//! Routes about players.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use boardhall_protocol::{Leaderboard, build};
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde::Deserialize;

use super::Handled;
use super::costly::{Costly, JSON, Piece, json};
use super::extract::{Params, Segment};
use crate::base::errors::{self, Outcome, refusal_in};
use crate::base::ids::PlayerId;
use crate::domain::matches::Summary;
use crate::domain::wire;
use crate::runtime::compute::Priority;
use crate::runtime::hall::Hall;
use crate::services::records::{self, StoredMatch};
use crate::services::{accounts, person_named};

const USUAL_PAGE: usize = 50;
const LONGEST_PAGE: usize = 200;

pub async fn profile(costly: Costly, Segment(name): Segment) -> Handled<Response> {
    let profile =
        accounts::profile(&costly.hall, &person_named(&costly.hall, &name).await?).await?;
    costly.respond(JSON, move || Ok(json(&profile))).await
}

/// Fetches each match only when the one before has been sent.
fn fetched(
    hall: Arc<Hall>,
    summaries: Vec<Summary>,
    reader: Option<PlayerId>,
) -> impl Stream<Item = Outcome<StoredMatch>> {
    stream::iter(summaries).then(move |summary| {
        let hall = Arc::clone(&hall);
        async move { records::fetch(&hall, summary, reader).await }
    })
}

/// None for a match that this release cannot read, which a list leaves out.
fn record_json(stored: StoredMatch) -> Outcome<Option<Vec<u8>>> {
    match stored.record() {
        Ok(record) => Ok(Some(json(&record))),
        Err(error) => refusal_in::<()>(Err(error)).map(|_| None),
    }
}

#[derive(Deserialize)]
pub struct PageParams {
    limit: Option<usize>,
    before: Option<i64>,
}

pub async fn matches(
    costly: Costly,
    Segment(name): Segment,
    Params(params): Params<PageParams>,
) -> Handled<Response> {
    let (hall, reader) = (Arc::clone(&costly.hall), costly.sender.person.as_ref());
    let limit = params.limit.unwrap_or(USUAL_PAGE);
    if !(1..=LONGEST_PAGE).contains(&limit) {
        return Err(
            errors::bad_field("limit", &format!("must be from 1 to {LONGEST_PAGE}")).into(),
        );
    }
    let player = person_named(&hall, &name).await?.id;
    let page = records::list(
        &hall,
        player,
        reader,
        params.before.unwrap_or(i64::MAX),
        limit,
    )
    .await?;
    let line = |stored| -> Piece {
        Box::new(|| {
            Ok(Some(
                record_json(stored)?.map_or(Vec::new(), |json| [&json[..], b"\n"].concat()),
            ))
        })
    };
    let lines = fetched(hall, page.summaries, reader.map(|reader| reader.id)).map_ok(line);
    let mut response = costly.stream("application/x-ndjson", lines);
    let next = page
        .goes_on_before
        .map(|before| format!("<?limit={limit}&before={before}>; rel=\"next\""));
    if let Some(link) = next.and_then(|link| HeaderValue::try_from(link).ok()) {
        response.headers_mut().insert(header::LINK, link);
    }
    Ok(response)
}

#[derive(Deserialize)]
pub struct BoardParams {
    game: String,
    variant: Option<String>,
}

pub async fn leaderboard(costly: Costly, Params(board): Params<BoardParams>) -> Handled<Response> {
    let variant = wire::variant(&board.game, board.variant.as_deref())?;
    let leaders = costly.hall.store.leaders(variant).await?;
    costly
        .respond(JSON, || Ok(json(&build!(Leaderboard { leaders }))))
        .await
}

/// One JSON object with all that the hall holds of the caller.
pub async fn export(mut costly: Costly) -> Handled<Response> {
    let hall = Arc::clone(&costly.hall);
    let person = costly
        .sender
        .person
        .clone()
        .ok_or_else(errors::token_needed)?;
    hall.throttle.account_changes.take(person.id)?;
    costly.priority = Priority::Background;
    let (account, profile) = (
        accounts::account(&hall, &person).await?,
        accounts::profile(&hall, &person).await?,
    );
    let (chat, armies) = (
        hall.store.chat_of(person.id).await?,
        hall.store.armies_of(person.id).await?,
    );
    let head: Piece = Box::new(move || {
        let mut head = json(
            &serde_json::json!({"account": account, "profile": profile, "chat": chat, "armies": armies}),
        );
        head.pop();
        head.extend(br#","matches":["#);
        Ok(Some(head))
    });
    let pages = stream::try_unfold(Some(i64::MAX), move |before| {
        let (hall, person) = (Arc::clone(&hall), person.clone());
        async move {
            let Some(before) = before else {
                return Outcome::Ok(None);
            };
            let page = records::list(&hall, person.id, Some(&person), before, USUAL_PAGE).await?;
            Ok(Some((
                fetched(hall, page.summaries, Some(person.id)),
                page.goes_on_before,
            )))
        }
    });
    let has_record = Arc::new(AtomicBool::new(false));
    let entries = pages.try_flatten().map_ok(move |stored| -> Piece {
        let has_record = Arc::clone(&has_record);
        let entry = move |json: Vec<u8>| {
            [
                if has_record.swap(true, Relaxed) {
                    &b",\n"[..]
                } else {
                    b"\n"
                },
                &json,
            ]
            .concat()
        };
        Box::new(|| Ok(Some(record_json(stored)?.map_or(Vec::new(), entry))))
    });
    let tail: Piece = Box::new(|| Ok(Some(b"\n]}\n".into())));
    let body = stream::iter([Ok(head)])
        .chain(entries)
        .chain(stream::iter([Ok(tail)]));
    let name = [(
        header::CONTENT_DISPOSITION,
        "attachment; filename=\"boardhall-account.json\"",
    )];
    Ok((name, costly.stream(JSON, body)).into_response())
}
