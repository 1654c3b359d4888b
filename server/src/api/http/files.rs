//! Routes that give and read game files.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::header;
use axum::response::{IntoResponse, Response};
use boardhall_protocol::Error;
use futures_util::stream;
use parking_lot::Mutex;
use serde::Deserialize;

use super::Handled;
use super::costly::{Costly, JSON, Piece, json};
use super::extract::{Params, RawBody, Segment};
use crate::base::errors::{self, Outcome};
use crate::base::ids::MatchId;
use crate::domain::files::{self, Imported};
use crate::services::{access, records, summary};

pub const FILE_BYTES: usize = 1 << 20;
const GAMES_PER_FILE: usize = 2000;
/// An import gives its thread up after the game that reaches either of these.
const PIECE_TIME: Duration = Duration::from_millis(10);
const PIECE_BYTES: usize = 64 << 10;

#[derive(Deserialize)]
pub struct RecordParams {
    format: Option<String>,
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
    let export = || Ok(files::export(stored.record()?)?.into_bytes());
    let file = costly.respond("text/plain; charset=utf-8", export).await?;
    let name = format!("attachment; filename=\"{}-{id}.{format}\"", game.name);
    Ok(([(header::CONTENT_DISPOSITION, name)], file).into_response())
}

#[derive(Deserialize)]
pub struct ImportParams {
    game: Option<String>,
    variant: Option<String>,
}

pub async fn import(
    costly: Costly,
    Params(params): Params<ImportParams>,
    RawBody(bytes): RawBody,
) -> Handled<Response> {
    let open = move || {
        let [game, variant] = [&params.game, &params.variant]
            .map(|name| name.as_deref().filter(|name| !name.is_empty()));
        let games = files::import(&bytes, game, variant)?;
        match boardhall_engine::record::count(&bytes) > GAMES_PER_FILE {
            true => Err(errors::too_long("file", GAMES_PER_FILE, "games")),
            false => Ok(games),
        }
    };
    let import = Arc::new(Mutex::new(Import {
        games: Some(costly.run(open).await?),
        records: 0,
        errors: Vec::new(),
        has_begun: false,
    }));
    let pieces = stream::repeat_with(move || {
        let import = Arc::clone(&import);
        Ok(Box::new(move || Ok(import.lock().next_piece())) as Piece)
    });
    Ok(costly.stream(JSON, pieces))
}

/// Writes an `ImportedFile`, a few games at a time.
struct Import<Games> {
    /// None once all is written.
    games: Option<Games>,
    records: usize,
    errors: Vec<Error>,
    has_begun: bool,
}

impl<Games: Iterator<Item = Outcome<Imported>>> Import<Games> {
    fn next_piece(&mut self) -> Option<Vec<u8>> {
        let (games, began, mut piece) = (self.games.as_mut()?, Instant::now(), Vec::new());
        if !std::mem::replace(&mut self.has_begun, true) {
            piece.extend(br#"{"records":["#);
        }
        for game in games {
            match game {
                Ok(game) => {
                    piece.extend((self.records > 0).then_some(b','));
                    piece.extend(json(&game.record));
                    self.records += 1;
                }
                Err(error) => self.errors.push(error),
            }
            if began.elapsed() >= PIECE_TIME || piece.len() >= PIECE_BYTES {
                return Some(piece);
            }
        }
        self.games = None;
        piece.extend([br#"],"errors":"#, &json(&self.errors)[..], b"}"].concat());
        Some(piece)
    }
}
