//! The browser client, embedded in the binary. It holds nothing of the hall, so anyone gets it.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use rust_embed::Embed;
use sha2::{Digest, Sha256};

use super::extract::Segment;
use super::{Handled, fixed};
use crate::base::digest::digest;
use crate::base::errors;
use crate::runtime::hall::Hall;

#[derive(Embed)]
#[folder = "../clients/web/app"]
struct App;

/// Names this build's files, so that browsers can keep them and never mix two releases.
static EDITION: LazyLock<String> = LazyLock::new(|| {
    let files = App::iter().filter_map(|path| App::get(&path));
    let digest = files.fold(Sha256::new(), |all, file| {
        all.chain_update(file.metadata.sha256_hash())
    });
    hex::encode(&digest.finalize()[..6])
});

pub fn edition() -> &'static str {
    &EDITION
}

/// A service worker and a manifest reach only as far as their own folder, so these are at the root.
const ROOT_FILES: &[&str] = &["sw.js", "manifest.webmanifest"];

/// Each of these serves the one page, which then reads its own address.
const PAGES: &[&str] = &[
    "/",
    "/m/{match}",
    "/j/{code}",
    "/l/{lobby}",
    "/t/{tournament}",
    "/p/{player}",
    "/s/{study}",
    "/puzzles",
    "/puzzles/{puzzle}",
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
    let mut assets = Router::new().route("/app/{*path}", get(asset));
    for &name in ROOT_FILES {
        let serve = async move |request| asset(Segment(name.into()), request).await;
        assets = assets.route(&format!("/{name}"), get(serve));
    }
    PAGES
        .iter()
        .fold(assets, |router, path| router.route(path, get(page)))
}

const POLICY: &str = "default-src 'self'; script-src 'self'; img-src 'self' data:; object-src 'none'; \
                      base-uri 'self'; form-action 'self'; frame-ancestors 'none'";
/// The page differs with the depth of its address, and each form is kept.
const DEEPEST_PAGE: usize = 8;

async fn page(State(hall): State<Arc<Hall>>, uri: Uri, request: HeaderMap) -> Handled<Response> {
    let depth = uri.path().matches('/').count().saturating_sub(1);
    let file = App::get("index.html").filter(|_| depth <= DEEPEST_PAGE);
    let file = file.ok_or_else(errors::unknown_route)?;
    let public_url = hall.settings.public_url();
    let name = digest(&format!(
        "{:?} {depth} {public_url:?}",
        file.metadata.sha256_hash()
    ));
    let make = || {
        // A relative base works under any prefix that a proxy adds.
        let root = if depth == 0 {
            "./".into()
        } else {
            "../".repeat(depth)
        };
        let base = format!(r#"<base href="{root}">"#);
        let mut html = String::from_utf8_lossy(&file.data).replace(r#"<base href="./">"#, &base);
        html = html.replace("app/", &format!("app/{}/", edition()));
        if let Some(url) = public_url {
            let url = url.replace('&', "&amp;").replace('"', "&quot;");
            let meta = format!("<meta name=\"public-url\" content=\"{url}\">\n    <title>");
            html = html.replacen("<title>", &meta, 1);
        }
        html.into_bytes()
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    Ok((
        headers,
        fixed::respond(&request, name, "text/html; charset=utf-8", make),
    )
        .into_response())
}

/// A person gets the client, which says so in their language. A program gets the error.
pub async fn unknown_page(
    hall: State<Arc<Hall>>,
    method: Method,
    uri: Uri,
    request: HeaderMap,
) -> Handled<Response> {
    let path = uri.path();
    let accepted = request
        .get(header::ACCEPT)
        .and_then(|types| types.to_str().ok());
    if !matches!(method, Method::GET | Method::HEAD)
        || path.starts_with("/api/")
        || path.starts_with("/app/")
    {
        return Err(errors::unknown_route().into());
    }
    let last_part = path
        .strip_suffix('/')
        .and_then(|path| path.rsplit('/').next());
    if let Some(part) = last_part.filter(|part| !part.is_empty()) {
        let query = uri
            .query()
            .map_or(String::new(), |query| format!("?{query}"));
        return Ok(Redirect::temporary(&format!("../{part}{query}")).into_response());
    }
    match accepted.is_some_and(|types| types.contains("text/html")) {
        true => Ok((StatusCode::NOT_FOUND, page(hall, uri, request).await?).into_response()),
        false => Err(errors::unknown_route().into()),
    }
}

async fn asset(Segment(path): Segment, request: HeaderMap) -> Handled<Response> {
    let (path, caching) = match path
        .split_once('/')
        .filter(|(first, _)| *first == edition())
    {
        // A debug build reads the files from disk, where they may change.
        Some((_, path)) if cfg!(debug_assertions) => (path, "no-cache"),
        Some((_, path)) => (path, "public, max-age=31536000, immutable"),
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
        (header::ETAG, tag.clone()),
        (header::CACHE_CONTROL, caching.to_owned()),
    ];
    if is_cached {
        return Ok((StatusCode::NOT_MODIFIED, headers).into_response());
    }
    let is_own_code =
        (path.ends_with(".js") || path.ends_with(".css")) && !path.starts_with("vendor/");
    let make = || match is_own_code {
        true => lean(&String::from_utf8_lossy(&file.data)).into_bytes(),
        false => file.data.to_vec(),
    };
    let body = fixed::respond(&request, tag, file.metadata.mimetype(), make);
    Ok((headers, body).into_response())
}

/// Comments and indentation are a sixth of a first visit. Line numbers stay, for stack traces.
/// The client's tests hold what this gives against the source.
fn lean(source: &str) -> String {
    let mut in_comment = false;
    let lines = source.lines().map(|line| {
        let mut line = line.trim_start();
        if in_comment || line.starts_with("/*") {
            let rest = line.split_once("*/").map(|(_, rest)| rest.trim_start());
            in_comment = rest.is_none();
            line = rest.unwrap_or("");
        }
        if line.starts_with("//") { "" } else { line }
    });
    lines.flat_map(|line| [line, "\n"]).collect()
}
