//! Routes about players.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use axum::http::header;
use axum::response::{IntoResponse, Response};
use boardhall_protocol::{Leaderboard, Study, build};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Deserialize;

use super::Handled;
use super::archive::{fetcher, readable};
use super::costly::{Costly, JSON, Piece, json};
use super::extract::{Params, Segment};
use crate::base::errors::Outcome;
use crate::domain::listing::{Filter, Whose};
use crate::domain::wire;
use crate::runtime::compute::Priority;
use crate::services::records::{self, Listing};
use crate::services::{accounts, person_named};

pub async fn profile(costly: Costly, Segment(name): Segment) -> Handled<Response> {
    let (hall, reader) = (&costly.hall, costly.sender.player());
    let profile = accounts::profile(hall, &person_named(hall, &name).await?, reader).await?;
    costly.respond(JSON, move || Ok(json(&profile))).await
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

/// A study with its `tree`, which is null if it has just been deleted.
fn study_entry(place: usize, study: &Study, tree: Option<String>) -> Vec<u8> {
    let mut entry = Vec::from_iter((place > 0).then_some(b','));
    entry.extend(json(study));
    entry.pop();
    entry.extend(format!(r#","tree":{}}}"#, tree.as_deref().unwrap_or("null")).bytes());
    entry
}

/// One JSON object with all that the hall holds of the caller.
pub async fn export(mut costly: Costly) -> Handled<Response> {
    let hall = Arc::clone(&costly.hall);
    let person = costly.sender.require_person()?.clone();
    hall.throttle.account_changes.take(person.id)?;
    costly.priority = Priority::Background;
    let (account, profile) = (
        accounts::account(&hall, &person).await?,
        accounts::profile(&hall, &person, Some(person.id)).await?,
    );
    let (chat, armies) = (
        hall.store.chat_of(person.id).await?,
        hall.store.armies_of(person.id).await?,
    );
    let tournaments = hall.store.tournaments_of(person.id).await?;
    let puzzles = hall.store.solving_of(person.id).await?;
    let studies = hall.store.studies_of(person.id).await?;
    let head: Piece = Box::new(move || {
        let mut head = json(
            &serde_json::json!({"account": account, "profile": profile, "chat": chat, "armies": armies, "tournaments": tournaments, "puzzles": puzzles}),
        );
        head.pop();
        head.extend(br#","studies":["#);
        Ok(Some(head))
    });
    let own = Arc::clone(&hall);
    let studies = stream::iter(studies.into_iter().enumerate()).then(move |(place, study)| {
        let hall = Arc::clone(&own);
        async move {
            let tree = hall.store.study_tree(&study.study).await?;
            Outcome::Ok(Box::new(move || Ok(Some(study_entry(place, &study, tree)))) as Piece)
        }
    });
    let middle: Piece = Box::new(|| Ok(Some(br#"],"matches":["#.into())));
    let listing = Listing {
        whose: Whose::Player(person.id),
        filter: Filter::default(),
        reader: Some(person),
    };
    let summaries = records::all(Arc::clone(&hall), listing, i64::MAX);
    let stored = summaries.and_then(fetcher(&costly));
    let has_record = Arc::new(AtomicBool::new(false));
    let entries = stored.map_ok(move |stored| -> Piece {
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
        Box::new(move || {
            Ok(Some(
                readable(stored.record())?.map_or(Vec::new(), |record| entry(json(&record))),
            ))
        })
    });
    let tail: Piece = Box::new(|| Ok(Some(b"\n]}\n".into())));
    let body = stream::iter([Ok(head)])
        .chain(studies)
        .chain(stream::iter([Ok(middle)]))
        .chain(entries)
        .chain(stream::iter([Ok(tail)]));
    let name = [(
        header::CONTENT_DISPOSITION,
        "attachment; filename=\"boardhall-account.json\"",
    )];
    Ok((name, costly.stream(JSON, body)).into_response())
}
