//! Routes about tournaments. They read the store, so they are never ahead of it.

use std::sync::Arc;

use axum::http::header;
use axum::response::{IntoResponse, Response};
use boardhall_protocol::{Tournaments, build};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Deserialize;

use super::Handled;
use super::archive::{self, Entry, Format};
use super::costly::{Costly, JSON, json};
use super::extract::{Params, Segment};
use crate::base::errors;
use crate::base::ids::LobbyId;
use crate::domain::tournaments::standings_csv;
use crate::services::{summary, tournaments};

#[derive(Deserialize)]
pub struct ListParams {
    lobby: Option<String>,
}

pub async fn list(costly: Costly, Params(params): Params<ListParams>) -> Handled<Response> {
    let lobby = params
        .lobby
        .as_deref()
        .map_or(Ok(LobbyId::MAIN), LobbyId::typed)?;
    let tournaments =
        tournaments::list(&costly.hall, &lobby, costly.sender.person.as_ref()).await?;
    costly
        .respond(JSON, || Ok(json(&build!(Tournaments { tournaments }))))
        .await
}

#[derive(Deserialize)]
pub struct FormatParams {
    format: Option<String>,
}

pub async fn one(
    costly: Costly,
    Segment(id): Segment,
    Params(params): Params<FormatParams>,
) -> Handled<Response> {
    let hall = Arc::clone(&costly.hall);
    let header = tournaments::named(&hall, &id).await?;
    tournaments::require_sight(&hall, &header, costly.sender.person.as_ref()).await?;
    let format = params
        .format
        .map_or("json".to_owned(), |typed| typed.trim().to_lowercase());
    let (variant, stored) = (header.plan.variant, hall.store.tournament(header).await?);
    let (tournament, cards) = costly.run(|| Ok(stored.replay()?)).await?;
    let countdown = tournaments::at_this_moment(&hall, 0, |moment| tournament.countdown(moment));
    match format.as_str() {
        "json" => {
            costly
                .respond(JSON, move || Ok(json(&tournament.view(&cards, countdown))))
                .await
        }
        "csv" => {
            let file = move || Ok(standings_csv(&tournament.view(&cards, None)).into_bytes());
            let name = [(
                header::CONTENT_DISPOSITION,
                "attachment; filename=\"boardhall-standings.csv\"",
            )];
            Ok((name, costly.respond("text/csv; charset=utf-8", file).await?).into_response())
        }
        other => {
            let format = Format::typed(other)
                .ok()
                .filter(|format| format.holds(variant));
            let format = format.ok_or_else(|| {
                let own = variant
                    .game()
                    .file_format
                    .map(|file| format!(", {}", file.name()));
                errors::bad_field(
                    "format",
                    &format!("must be one of json, csv, jsonl{}", own.unwrap_or_default()),
                )
            })?;
            let event = tournament.header.plan.options.name.clone();
            let ids = costly.run(move || Ok(tournament.played_matches())).await?;
            let summaries = stream::iter(ids).then(move |id| {
                let hall = Arc::clone(&hall);
                async move { summary(&hall, id).await }
            });
            let games = summaries.map_ok(move |summary| Entry {
                event: Some(event.clone()),
                summary,
            });
            Ok(archive::download(
                costly,
                format,
                "boardhall-tournament",
                games,
            ))
        }
    }
}
