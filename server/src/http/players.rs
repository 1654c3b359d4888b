//! Routes about players.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use boardhall_protocol::{Leaderboard, Profile, build};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Deserialize;

use super::Answer;
use super::caller::{Caller, Params, Segment};
use crate::hall::Hall;
use crate::store::players::Person;
use crate::{Outcome, errors, wire};

const USUAL_PAGE: u64 = 50;
const LONGEST_PAGE: u64 = 200;

async fn person_named(hall: &Hall, name: &str) -> Outcome<Person> {
    hall.store
        .person_named(name)
        .await?
        .ok_or_else(errors::unknown_player)
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("records have string keys")
}

async fn profile_of(hall: &Hall, person: &Person) -> Outcome<Profile> {
    Ok(build!(Profile {
        player: person.card(),
        registered: person.password_hash.is_some(),
        created_at: person.created_at,
        ratings: hall.store.ratings_of(person.id).await?,
    }))
}

pub async fn profile(
    State(hall): State<Arc<Hall>>,
    _: Caller,
    Segment(name): Segment,
) -> Answer<Json<Profile>> {
    Ok(Json(
        profile_of(&hall, &person_named(&hall, &name).await?).await?,
    ))
}

#[derive(Deserialize)]
pub struct Page {
    limit: Option<u64>,
    before: Option<i64>,
}

pub async fn matches(
    State(hall): State<Arc<Hall>>,
    Caller(reader): Caller,
    Segment(name): Segment,
    Params(page): Params<Page>,
) -> Answer<Response> {
    let limit = page.limit.unwrap_or(USUAL_PAGE);
    if !(1..=LONGEST_PAGE).contains(&limit) {
        return Err(
            errors::bad_field("limit", &format!("must be from 1 to {LONGEST_PAGE}")).into(),
        );
    }
    let player = person_named(&hall, &name).await?.id;
    let mut summaries = hall
        .store
        .matches_of(
            player,
            reader.as_ref(),
            page.before.unwrap_or(i64::MAX),
            limit + 1,
        )
        .await?;
    let has_more = summaries.len() as u64 > limit;
    summaries.truncate(limit as usize);
    let next = summaries
        .last()
        .filter(|_| has_more)
        .map(|last| format!("<?limit={limit}&before={}>; rel=\"next\"", last.header.key));
    let mut lines = String::new();
    for summary in summaries {
        lines += &to_json(&hall.record(summary, reader.as_ref()).await?);
        lines.push('\n');
    }
    let mut response = ([(header::CONTENT_TYPE, "application/x-ndjson")], lines).into_response();
    if let Some(link) = next.and_then(|link| HeaderValue::try_from(link).ok()) {
        response.headers_mut().insert(header::LINK, link);
    }
    Ok(response)
}

#[derive(Deserialize)]
pub struct Board {
    game: String,
    variant: Option<String>,
}

pub async fn leaderboard(
    State(hall): State<Arc<Hall>>,
    _: Caller,
    Params(board): Params<Board>,
) -> Answer<Json<Leaderboard>> {
    let leaders = hall
        .store
        .leaders(wire::variant(&board.game, board.variant.as_deref())?)
        .await?;
    Ok(Json(build!(Leaderboard { leaders })))
}

/// One JSON object with all that the hall holds of the caller. The matches are streamed.
pub async fn export(State(hall): State<Arc<Hall>>, Caller(person): Caller) -> Answer<Response> {
    let person = person.ok_or_else(errors::token_needed)?;
    hall.throttle.account_changes.take(person.id)?;
    let head = format!(
        r#"{{"account":{},"profile":{},"chat":{},"matches":["#,
        to_json(&hall.account(&person).await?),
        to_json(&profile_of(&hall, &person).await?),
        to_json(&hall.store.chat_of(person.id).await?),
    );
    let pages = stream::try_unfold(
        (hall, person, i64::MAX),
        |(hall, person, before)| async move {
            let (mut text, mut oldest) = (String::new(), before);
            for summary in hall
                .store
                .matches_of(person.id, Some(&person), before, USUAL_PAGE)
                .await?
            {
                text += if oldest == i64::MAX { "\n" } else { ",\n" };
                oldest = summary.header.key;
                text += &to_json(&hall.record(summary, Some(&person)).await?);
            }
            Outcome::Ok((oldest != before).then_some((text, (hall, person, oldest))))
        },
    );
    let body = stream::iter([Ok(head)])
        .chain(pages.into_stream())
        .chain(stream::iter([Ok("\n]}\n".to_owned())]));
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (
            header::CONTENT_DISPOSITION,
            "attachment; filename=\"boardhall-account.json\"",
        ),
    ];
    Ok((headers, Body::from_stream(body)).into_response())
}
