//! `POST /api/import`. The file waits on disk, and its games are worked out as the answer is read.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::http::StatusCode;
use axum::response::Response;
use boardhall_engine::record::Options;
use boardhall_protocol::{Error, ErrorCode};
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use serde::Deserialize;
use tokio::time::timeout;

use crate::api::http::costly::{Costly, JSON, Piece, json};
use crate::api::http::extract::Params;
use crate::api::http::{Handled, Refused};
use crate::base::errors::{self, Outcome};
use crate::base::spool::{IN_MEMORY_BYTES, Rereadable, Spool};
use crate::domain::files::{self, FileGame};
use crate::runtime::throttle::SharedTurn;

const FILE_BYTES: usize = 20 << 20;
const UNPACKED_BYTES: u64 = 64 << 20;
const GAMES_PER_FILE: usize = 200_000;
/// With the variations. A record takes 1.5 kB for each while it is made.
const MOVES_PER_GAME: usize = 30_000;
/// Errors come last in the answer, and so wait in memory. Beyond this they are only counted.
const ERROR_BYTES: usize = 2 << 20;
/// An upload may be slow, but must neither stall nor take for ever.
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
const LONGEST_UPLOAD: Duration = Duration::from_secs(600);
/// An import gives its thread up after the game that reaches either of these.
const PIECE_TIME: Duration = Duration::from_millis(10);
const PIECE_BYTES: usize = 64 << 10;

#[derive(Deserialize)]
pub struct ImportParams {
    game: Option<String>,
    variant: Option<String>,
    reading: Option<String>,
    #[serde(default)]
    list: bool,
}

/// Ends the search for the next game, which can be long, once nobody waits for it.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

pub async fn import(
    costly: Costly,
    Params(params): Params<ImportParams>,
    body: Body,
) -> Handled<Response> {
    let (file, turn) = receive(&costly, body).await?;
    let mut options = Options::default();
    [options.game, options.variant, options.reading] =
        [params.game, params.variant, params.reading]
            .map(|name| name.filter(|name| !name.is_empty()));
    options.most_unpacked_bytes = UNPACKED_BYTES;
    let held = (StopOnDrop(Arc::clone(&options.stop)), turn);
    let open = move || files::open(move || file.clone(), &options);
    let answer = Arc::new(Mutex::new(Answer {
        games: Some(costly.run(open).await?),
        is_list: params.list,
        seen: 0,
        written: 0,
        errors: Vec::new(),
        errors_left_out: 0,
    }));
    let pieces = stream::repeat_with(move || {
        let (answer, _held) = (Arc::clone(&answer), &held);
        Ok(Box::new(move || Ok(answer.lock().next_piece())) as Piece)
    });
    Ok(costly.stream(JSON, pieces))
}

/// Only a large file needs a turn.
async fn receive(costly: &Costly, body: Body) -> Handled<(Rereadable, Option<SharedTurn>)> {
    let mut spool = Spool::new(Some(costly.hall.settings.storage.data.clone()));
    let (mut chunks, mut waiting, mut total) = (body.into_data_stream(), Vec::new(), 0);
    let (deadline, mut turn) = (Instant::now() + LONGEST_UPLOAD, None);
    let refused = |status, message: String| Refused::with(status, errors::bad_request(message));
    loop {
        let patience = LONGEST_PAUSE.min(deadline.saturating_duration_since(Instant::now()));
        let chunk = timeout(patience, chunks.next()).await.map_err(|_| {
            let message = "the body stalled for 60 s, or took over 10 minutes";
            refused(StatusCode::REQUEST_TIMEOUT, message.into())
        })?;
        let chunk = chunk.transpose();
        let chunk = chunk.map_err(|cause| refused(StatusCode::BAD_REQUEST, cause.to_string()))?;
        total += chunk.as_ref().map_or(0, |chunk| chunk.len());
        if total > FILE_BYTES {
            let message = format!("a game file may have {} MiB", FILE_BYTES >> 20);
            return Err(refused(StatusCode::PAYLOAD_TOO_LARGE, message));
        } else if total > IN_MEMORY_BYTES && turn.is_none() {
            turn = Some(costly.hall.throttle.upload(costly.sender.address).await?);
        }
        waiting.extend_from_slice(chunk.as_deref().unwrap_or_default());
        if chunk.is_none() || waiting.len() > IN_MEMORY_BYTES / 4 {
            let bytes = std::mem::take(&mut waiting);
            let keep = move || match spool.write_all(&bytes) {
                Ok(()) => Ok(spool),
                Err(_) => Err(errors::unavailable()),
            };
            spool = costly.run(keep).await?;
        }
        if chunk.is_none() {
            return Ok((spool.into_reader(), turn));
        }
    }
}

/// Writes an `ImportedFile`, a few games at a time.
struct Answer<Games> {
    /// None once all is written.
    games: Option<Games>,
    is_list: bool,
    seen: usize,
    written: usize,
    /// As JSON, each behind a comma.
    errors: Vec<u8>,
    errors_left_out: usize,
}

impl<Games: Iterator<Item = Outcome<FileGame>>> Answer<Games> {
    fn next_piece(&mut self) -> Option<Vec<u8>> {
        let (mut games, began, mut piece) = (self.games.take()?, Instant::now(), Vec::new());
        if self.seen == 0 {
            piece.extend(br#"{"records":["#);
            piece.extend(if self.is_list {
                &br#"],"games":["#[..]
            } else {
                &[]
            });
        }
        while let Some(game) = games.next() {
            self.seen += 1;
            if self.seen > GAMES_PER_FILE {
                let error = errors::too_long("file", GAMES_PER_FILE, "games");
                self.add_error(&error.with("number", self.seen));
                break;
            }
            match game.and_then(|game| self.encode(&game)) {
                Ok(game) => {
                    piece.extend((self.written > 0).then_some(b','));
                    piece.extend(game);
                    self.written += 1;
                }
                Err(error) if self.errors.len() < ERROR_BYTES => self.add_error(&error),
                Err(_) => self.errors_left_out += 1,
            }
            if began.elapsed() >= PIECE_TIME || piece.len() >= PIECE_BYTES {
                self.games = Some(games);
                return Some(piece);
            }
        }
        if let count @ 1.. = self.errors_left_out {
            let message = format!("{count} more games could not be read");
            let error = Error::new(ErrorCode::BadMessage, "more_errors", message);
            self.add_error(&error.with("count", count));
        }
        let errors = self.errors.get(1..).unwrap_or_default();
        piece.extend([br#"],"errors":["#, errors, b"]}"].concat());
        Some(piece)
    }

    fn encode(&self, game: &FileGame) -> Outcome<Vec<u8>> {
        if self.is_list {
            return Ok(json(&game.listed()));
        }
        let read = game.replay()?;
        let side_moves = read.variations.iter().map(|line| line.moves.len());
        if read.moves.len() + side_moves.sum::<usize>() > MOVES_PER_GAME {
            let error = errors::too_long("moves", MOVES_PER_GAME, "plies with their variations");
            return Err(error.with("number", self.seen));
        }
        Ok(json(&files::record(read)?))
    }

    fn add_error(&mut self, error: &Error) {
        self.errors.push(b',');
        self.errors.extend(json(error));
    }
}
