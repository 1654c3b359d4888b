//! The browser client, embedded in the binary. It holds nothing of the hall, so anyone gets it.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use base64::prelude::{BASE64_STANDARD, Engine};
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use super::Answer;
use super::caller::Segment;
use crate::errors;
use crate::hall::Hall;

#[derive(Embed)]
#[folder = "../clients/web/app"]
struct App;

/// Names this build's files, so that browsers can keep them and never mix two releases.
static EDITION: LazyLock<String> = LazyLock::new(|| {
    let files = App::iter().filter_map(|path| App::get(&path));
    let digest = files.fold(Sha256::new(), |all, file| {
        all.chain_update(file.metadata.sha256_hash())
    });
    hex::encode(&digest.finalize()[..6]) + "/"
});

/// Each of these serves the one page, which then reads its own address.
const PAGES: &[&str] = &[
    "/",
    "/m/{match}",
    "/j/{code}",
    "/l/{lobby}",
    "/p/{player}",
    "/rules/{game}",
    "/host",
    "/account",
    "/leaderboard",
    "/analysis",
    "/army",
    "/open",
    "/invite",
];

pub fn routes() -> Router<Arc<Hall>> {
    let assets = Router::new().route("/app/{*path}", get(asset));
    PAGES
        .iter()
        .fold(assets, |router, path| router.route(path, get(page)))
}

async fn page(State(hall): State<Arc<Hall>>, uri: Uri) -> Answer<Response> {
    let file = App::get("index.html").ok_or_else(errors::unknown_route)?;
    // A relative base works under any prefix that a proxy adds.
    let root = if uri.path().matches('/').count() > 1 {
        r#"<base href="../">"#
    } else {
        r#"<base href="./">"#
    };
    let mut html = String::from_utf8_lossy(&file.data).replace(r#"<base href="./">"#, root);
    html = html.replace("app/", &format!("app/{}", *EDITION));
    if let Some(url) = hall.settings.public_url() {
        let url = url.replace('&', "&amp;").replace('"', "&quot;");
        html = html.replacen(
            "<title>",
            &format!("<meta name=\"public-url\" content=\"{url}\">\n    <title>"),
            1,
        );
    }
    let import_map = html
        .split_once(r#"<script type="importmap">"#)
        .and_then(|(_, rest)| rest.split_once("</script>"));
    let hash = BASE64_STANDARD.encode(Sha256::digest(import_map.unwrap_or_default().0));
    let policy = format!(
        "default-src 'self'; script-src 'self' 'sha256-{hash}'; img-src 'self' data:; object-src 'none'; \
         base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
    );
    Ok((
        [
            (header::CONTENT_SECURITY_POLICY, policy),
            (header::CACHE_CONTROL, "no-cache".to_owned()),
        ],
        Html(html),
    )
        .into_response())
}

async fn asset(Segment(path): Segment, request: HeaderMap) -> Answer<Response> {
    let (path, caching) = match path.strip_prefix(&*EDITION) {
        // A debug build reads the files from disk, where they may change.
        Some(path) if cfg!(debug_assertions) => (path, "no-cache"),
        Some(path) => (path, "public, max-age=31536000, immutable"),
        None => (path.as_str(), "no-cache"),
    };
    let file = App::get(path)
        .filter(|_| path != "index.html")
        .ok_or_else(errors::unknown_route)?;
    let tag = format!("W/\"{}\"", hex::encode(&file.metadata.sha256_hash()[..12]));
    let is_cached = request
        .get(header::IF_NONE_MATCH)
        .is_some_and(|known| *known == *tag);
    let headers = [
        (header::ETAG, tag),
        (header::CACHE_CONTROL, caching.to_owned()),
    ];
    Ok(match is_cached {
        true => (StatusCode::NOT_MODIFIED, headers).into_response(),
        false => (
            headers,
            [(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())],
            file.data,
        )
            .into_response(),
    })
}
