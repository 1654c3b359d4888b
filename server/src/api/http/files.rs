//! Routes that give and read game files.

mod import;

use axum::http::header;
use axum::response::{IntoResponse, Response};
pub use import::import;
use serde::Deserialize;

use super::Handled;
use super::costly::{Costly, JSON, json};
use super::extract::{Params, Segment};
use crate::base::errors;
use crate::base::ids::MatchId;
use crate::domain::files;
use crate::services::{access, records, summary};

#[derive(Deserialize)]
pub struct RecordParams {
    format: Option<String>,
    /// Whether a file has each move's times. Some programs read no comments, and so need none.
    times: Option<bool>,
}

pub async fn record(
    costly: Costly,
    Segment(id): Segment,
    Params(params): Params<RecordParams>,
) -> Handled<Response> {
    let (hall, reader, id) = (
        &costly.hall,
        costly.sender.person.as_ref(),
        MatchId::typed(&id)?,
    );
    let summary = summary(hall, id).await?;
    access::require_sight(hall, &summary, reader).await?;
    let game = summary.header.options.variant.game();
    let format = params
        .format
        .map_or("json".into(), |typed| typed.to_lowercase());
    let formats = files::formats(game);
    if !formats.contains(&format) {
        let known = format!("must be {} for {}", formats.join(" or "), game.name);
        return Err(errors::bad_field("format", &known).into());
    }
    let stored = records::fetch(hall, summary, reader.map(|reader| reader.id)).await?;
    if format == "json" {
        return costly.respond(JSON, || Ok(json(&stored.record()?))).await;
    }
    let export = move || {
        let mut record = stored.timed_record()?;
        let has_clock = record
            .options
            .as_ref()
            .is_some_and(|options| options.clock.is_some());
        if !params.times.unwrap_or(has_clock) {
            record.times.clear();
        }
        Ok(files::export(record)?.into_bytes())
    };
    let file = costly.respond("text/plain; charset=utf-8", export).await?;
    let name = format!("attachment; filename=\"{}-{id}.{format}\"", game.name);
    Ok(([(header::CONTENT_DISPOSITION, name)], file).into_response())
}
