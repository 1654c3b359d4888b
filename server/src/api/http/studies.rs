//! Routes that take a study board's tree: as a file to download, or to keep under a link.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use boardhall_protocol::{Studies, build};

use super::Handled;
use super::costly::{Costly, JSON, json};
use super::extract::{RawBody, Segment};
use crate::base::errors;
use crate::domain::{files, wire};
use crate::services::studies;

pub async fn export(costly: Costly, RawBody(body): RawBody) -> Handled<Response> {
    let write = move || {
        let game = files::from_tree(wire::from_json(&body)?)?;
        // This bounds the cost, which the writer does not.
        files::record(game.clone())?;
        Ok((game.variant.game(), files::write(&game)?))
    };
    let (game, text) = costly.run(write).await?;
    let extension = game.file_format.map_or("txt", |format| format.name());
    let name = format!("attachment; filename=\"{}-study.{extension}\"", game.name);
    let file = costly.respond("text/plain; charset=utf-8", || Ok(text.into_bytes()));
    Ok(([(header::CONTENT_DISPOSITION, name)], file.await?).into_response())
}

pub async fn save(costly: Costly, RawBody(body): RawBody) -> Handled<Response> {
    let author = costly.sender.require_person()?.id;
    let checked = costly
        .run(move || studies::check(wire::from_json(&body)?, author))
        .await?;
    let study = studies::save(&costly.hall, checked, costly.sender.address).await?;
    costly.respond(JSON, move || Ok(json(&study))).await
}

pub async fn list(costly: Costly) -> Handled<Response> {
    let studies = (costly
        .hall
        .store
        .studies_of(costly.sender.require_person()?.id))
    .await?;
    costly
        .respond(JSON, || Ok(json(&build!(Studies { studies }))))
        .await
}

pub async fn one(costly: Costly, Segment(id): Segment) -> Handled<Response> {
    let ((mut study, author), store) =
        (studies::named(&costly.hall, &id).await?, &costly.hall.store);
    study.author = store.card(author).await?;
    let tree = (store.study_tree(&study.study).await?).ok_or_else(errors::unknown_study)?;
    let replay = move || {
        let game = files::from_tree(wire::from_json(tree.as_bytes())?)?;
        study.record = Some(files::record(game)?);
        Ok(json(&study))
    };
    costly.respond(JSON, replay).await
}

pub async fn delete(costly: Costly, Segment(id): Segment) -> Handled<StatusCode> {
    studies::delete(&costly.hall, &id, costly.sender.require_person()?).await?;
    Ok(StatusCode::NO_CONTENT)
}
