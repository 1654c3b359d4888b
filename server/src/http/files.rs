//! Routes that give and read game files.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use boardhall_protocol::ImportedFile;
use serde::Deserialize;

use super::Answer;
use super::api::compute;
use super::caller::{Caller, Params, RawBody, Segment};
use crate::hall::Hall;
use crate::{errors, files};

pub const FILE_BYTES: usize = 1 << 20;
const GAMES_PER_FILE: usize = 2000;

#[derive(Deserialize)]
pub struct RecordParams {
    format: Option<String>,
}

pub async fn record(
    State(hall): State<Arc<Hall>>,
    Caller(reader): Caller,
    Segment(id): Segment,
    Params(params): Params<RecordParams>,
) -> Answer<Response> {
    let id = id.parse().map_err(|_| errors::unknown_match())?;
    let summary = hall.store.summary(id).await?;
    let summary = summary.ok_or_else(errors::unknown_match)?;
    hall.require_sight(&summary, reader.as_ref()).await?;
    let game = summary.header.options.variant.game();
    let format = params
        .format
        .map_or("json".into(), |typed| typed.to_lowercase());
    let formats = files::formats(game);
    if !formats.contains(&format) {
        let known = format!("must be {} for {}", formats.join(" or "), game.name);
        return Err(errors::bad_field("format", &known).into());
    }
    let record = hall.record(summary, reader.as_ref()).await?;
    if format == "json" {
        return Ok(Json(record).into_response());
    }
    let name = format!("attachment; filename=\"{}-{id}.{format}\"", game.name);
    let headers = [
        (header::CONTENT_TYPE, "text/plain; charset=utf-8"),
        (header::CONTENT_DISPOSITION, &name),
    ];
    Ok((headers, files::export(record)?).into_response())
}

#[derive(Deserialize)]
pub struct ImportParams {
    game: Option<String>,
    variant: Option<String>,
}

pub async fn import(
    _: Caller,
    Params(params): Params<ImportParams>,
    RawBody(bytes): RawBody,
) -> Answer<Response> {
    let answer = compute(move || {
        let [game, variant] = [&params.game, &params.variant]
            .map(|name| name.as_deref().filter(|name| !name.is_empty()));
        let mut file = ImportedFile::default();
        for (index, game) in files::import(&bytes, game, variant)?.enumerate() {
            match game {
                _ if index == GAMES_PER_FILE => {
                    return Err(errors::too_long("file", GAMES_PER_FILE, "games"));
                }
                Ok(game) => file.records.push(game.record),
                Err(error) => file.errors.push(error),
            }
        }
        Ok(Json(file).into_response())
    });
    Ok(answer.await?)
}
