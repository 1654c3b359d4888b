//! Who is behind a request, and what it carries. Every refusal has the protocol's shape.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use serde::de::DeserializeOwned;

use super::{Answer, Refused};
use crate::hall::Hall;
use crate::store::players::Person;
use crate::{errors, secrets};

const BODY_TIMEOUT: Duration = Duration::from_secs(60);

/// The other end of the TCP connection.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

/// The client's address: the nearest one that is not a trusted proxy.
pub struct Address(pub IpAddr);

impl FromRequestParts<Arc<Hall>> for Address {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall>) -> Answer<Self> {
        let mut address = parts
            .extensions
            .get::<Peer>()
            .ok_or_else(errors::unavailable)?
            .0
            .to_canonical();
        let lines = parts.headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines
            .flat_map(|line| line.to_str().unwrap_or_default().rsplit(','))
            .map(|hop| hop.trim().parse::<IpAddr>());
        while hall
            .settings
            .trusted_proxies
            .iter()
            .any(|proxy| proxy.contains(&address))
            && let Some(Ok(hop)) = hops.next()
        {
            address = hop.to_canonical();
        }
        Ok(Self(address))
    }
}

/// Someone who may be in the hall and is within their rate. None if they sent no token.
pub struct Caller(pub Option<Person>);

impl FromRequestParts<Arc<Hall>> for Caller {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall>) -> Answer<Self> {
        let Address(address) = Address::from_request_parts(parts, hall).await?;
        let credentials = parts
            .headers
            .get(header::AUTHORIZATION)
            .and_then(|value| value.to_str().ok()?.split_once(' '));
        // A proxy in front may use another scheme for a gate of its own.
        let token = credentials
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .map(|(_, token)| token.trim());
        let person = match token {
            Some(token) => hall.store.token_holder(&secrets::digest(token)).await?,
            None => None,
        };
        match &person {
            Some(person) => hall.throttle.requests.take(person.id)?,
            None => hall.throttle.requests.take(address)?,
        }
        if token.is_some() && person.is_none() {
            return Err(errors::unknown_token().into());
        }
        hall.require_hall(person.as_ref()).await?;
        Ok(Self(person))
    }
}

/// The route's one variable part.
pub struct Segment(pub String);

impl<State: Send + Sync> FromRequestParts<State> for Segment {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, state: &State) -> Answer<Self> {
        let Path(text) = Path::from_request_parts(parts, state)
            .await
            .map_err(|cause| errors::bad_request(cause.body_text()))?;
        Ok(Self(text))
    }
}

pub struct Params<T>(pub T);

impl<T: DeserializeOwned, State: Send + Sync> FromRequestParts<State> for Params<T> {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, _: &State) -> Answer<Self> {
        let Query(params) = Query::try_from_uri(&parts.uri)
            .map_err(|cause| errors::bad_request(cause.body_text()))?;
        Ok(Self(params))
    }
}

/// A body within the route's limit, whatever media type it claims.
pub struct RawBody(pub Bytes);

impl<State: Send + Sync> FromRequest<State> for RawBody {
    type Rejection = Refused;

    async fn from_request(request: Request, state: &State) -> Answer<Self> {
        match tokio::time::timeout(BODY_TIMEOUT, Bytes::from_request(request, state)).await {
            Ok(Ok(bytes)) => Ok(Self(bytes)),
            Ok(Err(cause)) if cause.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                let (body, file) = (super::BODY_BYTES >> 10, super::files::FILE_BYTES >> 10);
                let limits = format!("a body may have {body} KiB, and a game file {file} KiB");
                Err(Refused::with(cause.status(), errors::bad_request(limits)))
            }
            Ok(Err(cause)) => Err(Refused::with(
                cause.status(),
                errors::bad_request(cause.body_text()),
            )),
            Err(_) => Err(Refused::with(
                StatusCode::REQUEST_TIMEOUT,
                errors::bad_request("the body took over 60 s"),
            )),
        }
    }
}

pub struct JsonBody<T>(pub T);

impl<T: DeserializeOwned, State: Send + Sync> FromRequest<State> for JsonBody<T> {
    type Rejection = Refused;

    async fn from_request(request: Request, state: &State) -> Answer<Self> {
        let RawBody(bytes) = RawBody::from_request(request, state).await?;
        Ok(Self(crate::wire::from_json(if bytes.is_empty() {
            b"{}"
        } else {
            &bytes
        })?))
    }
}
