//! Answers whose size a client chooses. They are made, encoded and compressed in the compute pool,
//! no faster than the client reads them, and not at all once it has hung up.

use std::io::Write;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::Response;
use flate2::Compression;
use flate2::write::GzEncoder;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use serde::Serialize;

use super::extract::{Sender, Visitor};
use super::fixed::{takes_gzip, with_headers};
use super::{Handled, Refused};
use crate::base::errors::Outcome;
use crate::runtime::compute::Priority;
use crate::runtime::hall::Hall;
use crate::runtime::throttle::CostlyTurn;

pub const JSON: &str = "application/json";
/// A connection buffers a smaller body at once, so it need not count as costly any longer.
const SMALL_BYTES: usize = 32 << 10;
/// Setting a compressor up costs more than it saves on less.
const COMPRESSED_FROM_BYTES: usize = 2 << 10;

/// Makes the next part of a body, or none to end it.
pub type Piece = Box<dyn FnOnce() -> Outcome<Option<Vec<u8>>> + Send>;

pub fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("answers have string keys")
}

/// A visitor's request that has its turn. It gets that before its body is read.
pub struct Costly {
    pub hall: Arc<Hall>,
    pub sender: Sender,
    pub priority: Priority,
    takes_gzip: bool,
    turn: Option<CostlyTurn>,
}

impl FromRequestParts<Arc<Hall>> for Costly {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall>) -> Handled<Self> {
        let Visitor(sender) = Visitor::from_request_parts(parts, hall).await?;
        Ok(Self {
            turn: Some(hall.throttle.costly(sender.payer(), sender.address).await?),
            hall: Arc::clone(hall),
            sender,
            priority: Priority::Waiting,
            takes_gzip: takes_gzip(&parts.headers),
        })
    }
}

impl Costly {
    /// For a request that now waits under a limit of its own, and whose answer is small.
    pub fn release_turn(&mut self) {
        self.turn.take();
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        self.hall
            .pool
            .run(self.sender.payer(), self.priority, work)
            .await?
    }

    pub async fn respond(
        self,
        content_type: &str,
        make: impl FnOnce() -> Outcome<Vec<u8>> + Send + 'static,
    ) -> Handled<Response> {
        let takes_gzip = self.takes_gzip;
        let encode = move || {
            let plain = make()?;
            let is_gzip = takes_gzip && plain.len() >= COMPRESSED_FROM_BYTES;
            Ok((Encoder::new(is_gzip).encode(plain, true), is_gzip))
        };
        let (bytes, is_gzip) = self.run(encode).await?;
        if bytes.len() <= SMALL_BYTES {
            return Ok(with_headers(bytes, content_type, is_gzip));
        }
        // The stream holds the turn until the connection asks for more.
        let body = stream::iter([bytes]).map(move |bytes| {
            let _held = &self;
            Outcome::Ok(bytes)
        });
        Ok(with_headers(Body::from_stream(body), content_type, is_gzip))
    }

    /// A failure after the first byte can only cut the body short.
    pub fn stream(
        self,
        content_type: &str,
        pieces: impl Stream<Item = Outcome<Piece>> + Send + 'static,
    ) -> Response {
        let is_gzip = self.takes_gzip;
        let start = (self, Box::pin(pieces), Some(Encoder::new(is_gzip)));
        let body = stream::try_unfold(start, |(costly, mut pieces, encoder)| async move {
            let Some(mut encoder) = encoder else {
                return Outcome::Ok(None);
            };
            let piece = pieces.try_next().await?;
            let encode = move || {
                let plain = piece.map(|make| make()).transpose()?.flatten();
                let is_last = plain.is_none();
                let bytes = encoder.encode(plain.unwrap_or_default(), is_last);
                Ok((bytes, (!is_last).then_some(encoder)))
            };
            let (bytes, encoder) = costly.run(encode).await?;
            Ok(Some((bytes, (costly, pieces, encoder))))
        });
        with_headers(Body::from_stream(body), content_type, is_gzip)
    }
}

struct Encoder {
    is_gzip: bool,
    gzip: Option<Box<GzEncoder<Vec<u8>>>>,
}

impl Encoder {
    fn new(is_gzip: bool) -> Self {
        Self {
            is_gzip,
            gzip: None,
        }
    }

    fn encode(&mut self, plain: Vec<u8>, is_last: bool) -> Vec<u8> {
        if !self.is_gzip {
            return plain;
        }
        let new = || Box::new(GzEncoder::new(Vec::new(), Compression::default()));
        let gzip = self.gzip.get_or_insert_with(new);
        let written = gzip
            .write_all(&plain)
            .and_then(|()| if is_last { gzip.try_finish() } else { Ok(()) });
        written.expect("a vector grows");
        std::mem::take(gzip.get_mut())
    }
}
