//! Routes about the games and their rules.

use std::sync::Arc;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::Response;
use boardhall_protocol::RefereeQuery;
use serde::de::DeserializeOwned;

use super::costly::{Costly, JSON, json};
use super::extract::{RawBody, Visitor};
use super::{Handled, fixed};
use crate::base::errors::{self, Outcome};
use crate::base::secrets;
use crate::domain::{referee, wire};
use crate::runtime::hall::Hall;

pub async fn games(_: Visitor, State(hall): State<Arc<Hall>>, request: HeaderMap) -> Response {
    let has_engine = hall.settings.has_engine();
    let catalog = || json(&referee::catalog(has_engine));
    fixed::respond(&request, format!("games {has_engine}"), JSON, catalog)
}

pub async fn schema(_: Visitor, request: HeaderMap) -> Response {
    fixed::respond(&request, "schema".into(), JSON, || {
        json(&boardhall_protocol::schema())
    })
}

fn query<T: DeserializeOwned>(body: &[u8]) -> Outcome<T> {
    wire::from_json(if body.is_empty() { b"{}" } else { body })
}

pub async fn referee(costly: Costly, RawBody(body): RawBody) -> Handled<Response> {
    let answer = move || match query::<RefereeQuery>(&body)? {
        query if query.perft.is_some() => Err(errors::no_perft()),
        query => Ok(json(&referee::answer(&query)?)),
    };
    costly.respond(JSON, answer).await
}

pub async fn layout(costly: Costly, RawBody(body): RawBody) -> Handled<Response> {
    let answer = move || {
        Ok(json(&referee::layout(
            &query(&body)?,
            &mut secrets::entropy,
        )?))
    };
    costly.respond(JSON, answer).await
}
