//! The HTTP routes, and the upgrade to a WebSocket.

mod api;
mod caller;
mod files;
mod line;
mod listener;
mod players;
mod qr;
mod web;
mod websocket;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use boardhall_protocol::{Error, ErrorCode, Message};
use caller::Caller;
pub use listener::serve;
use tower_http::compression::CompressionLayer;

use crate::errors;
use crate::hall::Hall;

/// Of a query. A game file has its own limit.
const BODY_BYTES: usize = 256 * 1024;

fn router(hall: Arc<Hall>) -> Router {
    Router::new()
        .route("/api/games", get(api::games))
        .route("/api/schema", get(api::schema))
        .route("/api/referee", post(api::referee))
        .route("/api/layout", post(api::layout))
        .route("/api/qr", post(qr::draw))
        .route("/api/matches/{match}", get(files::record))
        .route(
            "/api/import",
            post(files::import).layer(DefaultBodyLimit::max(files::FILE_BYTES)),
        )
        .route("/api/players/{name}", get(players::profile))
        .route("/api/players/{name}/matches", get(players::matches))
        .route("/api/leaderboard", get(players::leaderboard))
        .route("/api/account/export", get(players::export))
        .route("/metrics", get(metrics))
        .route("/healthz", get(async || "ok\n"))
        .route("/readyz", get(readiness))
        .merge(web::routes())
        .fallback(async || Refused::from(errors::unknown_route()))
        .method_not_allowed_fallback(async || {
            Refused::with(
                StatusCode::METHOD_NOT_ALLOWED,
                errors::bad_request("this route takes another method"),
            )
        })
        .layer(DefaultBodyLimit::max(BODY_BYTES))
        .layer(CompressionLayer::new())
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

async fn readiness(State(hall): State<Arc<Hall>>) -> Answer<&'static str> {
    match () {
        () if hall.is_stopping() => Err(errors::shutting_down().into()),
        () if !hall.store.is_healthy() => Err(errors::unavailable().into()),
        () => Ok(hall.require_service().map(|()| "ok\n")?),
    }
}

async fn metrics(State(hall): State<Arc<Hall>>, _: Caller) -> impl IntoResponse {
    (
        [(
            header::CONTENT_TYPE,
            "text/plain; version=0.0.4; charset=utf-8",
        )],
        hall.metrics.render(),
    )
}

type Answer<T> = Result<T, Refused>;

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
