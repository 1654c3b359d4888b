//! The HTTP routes, and the upgrade to a WebSocket.

mod analysis;
mod archive;
mod connection;
mod cookie;
mod costly;
mod extract;
mod files;
mod fixed;
mod listener;
mod monitoring;
mod players;
mod puzzles;
mod qr;
mod rules;
mod studies;
mod tournaments;
mod web;
mod websocket;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use boardhall_protocol::{Error, ErrorCode, Message};
pub use listener::serve;
pub use web::edition;

use crate::base::errors;
use crate::runtime::hall::Hall;

/// Of a query. A game file has its own limit.
const BODY_BYTES: usize = 256 * 1024;

fn router(hall: Arc<Hall>) -> Router {
    Router::new()
        .route("/api/games", get(rules::games))
        .route("/api/schema", get(rules::schema))
        .route("/api/referee", post(rules::referee))
        .route("/api/layout", post(rules::layout))
        .route("/api/qr", post(qr::draw))
        .route("/api/matches/{match}", get(files::record))
        .route("/api/import", post(files::import))
        .route("/api/export", post(studies::export))
        .route("/api/studies", get(studies::list).post(studies::save))
        .route(
            "/api/studies/{study}",
            get(studies::one).delete(studies::delete),
        )
        .route("/api/analyse", post(analysis::analyse))
        .route("/api/review", post(analysis::review_game))
        .route(
            "/api/matches/{match}/review",
            get(analysis::match_review).post(analysis::review_match),
        )
        .route("/api/puzzles/next", get(puzzles::next))
        .route("/api/puzzles/daily", get(puzzles::daily))
        .route(
            "/api/puzzles/{puzzle}",
            get(puzzles::one).post(puzzles::attempt),
        )
        .route("/api/players/{name}", get(players::profile))
        .route("/api/players/{name}/matches", get(archive::of_player))
        .route("/api/lobbies/{lobby}/matches", get(archive::of_lobby))
        .route("/api/tournaments", get(tournaments::list))
        .route("/api/tournaments/{id}", get(tournaments::one))
        .route("/api/leaderboard", get(players::leaderboard))
        .route("/api/account/export", get(players::export))
        .route(
            "/api/cookie",
            get(cookie::read).post(cookie::keep).delete(cookie::forget),
        )
        .route("/metrics", get(monitoring::metrics))
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(monitoring::readiness))
        .merge(web::routes())
        .fallback(web::unknown_page)
        .method_not_allowed_fallback(async || {
            Refused::with(
                StatusCode::METHOD_NOT_ALLOWED,
                errors::bad_request("this route takes another method"),
            )
        })
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(middleware::map_response(add_common_headers))
        .route("/ws", get(websocket::upgrade))
        .with_state(hall)
}

async fn add_common_headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    headers.insert(
        header::REFERRER_POLICY,
        HeaderValue::from_static("no-referrer"),
    );
    headers
        .entry(header::CACHE_CONTROL)
        .or_insert(HeaderValue::from_static("no-store"));
    response
}

type Handled<T> = Result<T, Refused>;

/// An error as HTTP sends it.
pub struct Refused(StatusCode, Box<Error>);

impl Refused {
    fn with(status: StatusCode, error: Error) -> Self {
        Self(status, Box::new(error))
    }
}

impl<Cause: Into<Error>> From<Cause> for Refused {
    fn from(cause: Cause) -> Self {
        let error = cause.into();
        let status = match error.code {
            ErrorCode::Unauthorized => StatusCode::UNAUTHORIZED,
            ErrorCode::Forbidden => StatusCode::FORBIDDEN,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        Self::with(status, error)
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let Self(status, error) = self;
        let retry_ms = error.retry_ms;
        let mut response = (status, Json(Message::Error(*error))).into_response();
        if let Some(wait) = retry_ms {
            response
                .headers_mut()
                .insert(header::RETRY_AFTER, wait.div_ceil(1000).into());
        }
        if status == StatusCode::UNAUTHORIZED {
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
