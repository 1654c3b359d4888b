//! Bodies that never change while the server runs, so each is compressed only once.

use std::io::Write;
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::{IntoResponse, Response};
use dashmap::DashMap;
use flate2::Compression;
use flate2::write::GzEncoder;

pub fn takes_gzip(request: &HeaderMap) -> bool {
    let lines = request
        .get_all(header::ACCEPT_ENCODING)
        .iter()
        .filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
        let weight = weight
            .trim()
            .strip_prefix("q=")
            .and_then(|weight| weight.parse().ok());
        name.trim().eq_ignore_ascii_case("gzip") && weight != Some(0.0)
    })
}

pub fn with_headers(body: impl IntoResponse, content_type: &str, is_gzip: bool) -> Response {
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::VARY, "accept-encoding"),
    ];
    let mut response = (headers, body).into_response();
    if is_gzip {
        response
            .headers_mut()
            .insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    response
}

/// `name` must differ whenever the body does, and clients must not be able to make up new ones.
pub fn respond(
    request: &HeaderMap,
    name: String,
    content_type: &str,
    body: impl FnOnce() -> Vec<u8>,
) -> Response {
    static BODIES: LazyLock<DashMap<(String, bool), Bytes>> = LazyLock::new(DashMap::new);
    let is_gzip = takes_gzip(request);
    let make = || match is_gzip {
        false => body().into(),
        true => {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
            let written = encoder.write_all(&body()).and_then(|()| encoder.finish());
            written.expect("a vector grows").into()
        }
    };
    let body = BODIES.entry((name, is_gzip)).or_insert_with(make).clone();
    with_headers(body, content_type, is_gzip)
}
