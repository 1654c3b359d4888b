//! Keeps a browser's token in a cookie too, since Safari wipes a site's other storage after a week.
//!
//! Only these routes read it, and no other site can read their answer, so it forges nothing.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use boardhall_protocol::{KeptToken, build};

use super::Handled;
use super::extract::{Sender, bearer_token};
use crate::base::errors;
use crate::runtime::hall::Hall;

/// The longest that browsers allow.
const LIFE_SECONDS: u32 = 400 * 86_400;

fn text<'a>(headers: &'a HeaderMap, name: &str) -> &'a str {
    headers
        .get(name)
        .and_then(|value| value.to_str().ok())
        .unwrap_or_default()
}

/// Cookies ignore ports, and one machine may serve several halls.
fn name(headers: &HeaderMap) -> String {
    let port = text(headers, "host")
        .rsplit_once(':')
        .and_then(|(_, port)| port.parse::<u16>().ok());
    port.map_or("boardhall".into(), |port| format!("boardhall-{port}"))
}

/// With no `Path`, the browser takes this route's folder, under whatever prefix a proxy adds.
fn set(hall: &Hall, headers: &HeaderMap, token: &str, seconds: u32) -> impl IntoResponse + use<> {
    let is_https = text(headers, "x-forwarded-proto") == "https"
        || hall
            .settings
            .public_url()
            .is_some_and(|url| url.starts_with("https:") && url.contains(text(headers, "host")));
    let (name, secure) = (name(headers), if is_https { "; Secure" } else { "" });
    let cookie = format!("{name}={token}; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}");
    (StatusCode::NO_CONTENT, [(header::SET_COOKIE, cookie)])
}

pub async fn keep(
    State(hall): State<Arc<Hall>>,
    _: Sender,
    headers: HeaderMap,
) -> Handled<impl IntoResponse> {
    let token = bearer_token(&headers).ok_or_else(errors::token_needed)?;
    Ok(set(&hall, &headers, token, LIFE_SECONDS))
}

pub async fn forget(State(hall): State<Arc<Hall>>, headers: HeaderMap) -> impl IntoResponse {
    set(&hall, &headers, "", 0)
}

pub async fn read(headers: HeaderMap) -> Json<KeptToken> {
    let lines = headers
        .get_all(header::COOKIE)
        .iter()
        .filter_map(|line| line.to_str().ok());
    let mut cookies = lines
        .flat_map(|line| line.split(';'))
        .filter_map(|cookie| cookie.trim().split_once('='));
    let own = name(&headers);
    let token = cookies.find(|&(name, token)| name == own && !token.is_empty());
    Json(build!(KeptToken {
        token: token.map(|(_, token)| token.to_owned())
    }))
}
