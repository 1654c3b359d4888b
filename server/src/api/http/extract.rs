//! Who is behind a request, and what it carries. Every refusal has the protocol's shape.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use serde::de::DeserializeOwned;

use super::{Handled, Refused};
use crate::base::digest::digest;
use crate::base::errors::{self, Outcome};
use crate::base::ids::{Payer, PlayerId};
use crate::domain::people::Person;
use crate::runtime::hall::Hall;
use crate::services::access;

const BODY_TIMEOUT: Duration = Duration::from_secs(60);

/// The other end of the TCP connection.
#[derive(Clone, Copy)]
pub struct TcpPeer(pub IpAddr);

/// The client's address: the nearest one that is not a trusted proxy.
pub struct Address(pub IpAddr);

impl FromRequestParts<Arc<Hall>> for Address {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall>) -> Handled<Self> {
        let mut address = parts
            .extensions
            .get::<TcpPeer>()
            .ok_or_else(errors::unavailable)?
            .0
            .to_canonical();
        let lines = parts.headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines
            .flat_map(|line| line.to_str().unwrap_or_default().rsplit(','))
            .map(forwarded_address);
        while hall
            .settings
            .trusted_proxies
            .iter()
            .any(|proxy| proxy.contains(&address))
            && let Some(Some(hop)) = hops.next()
        {
            address = hop.to_canonical();
        }
        Ok(Self(address))
    }
}

/// Some proxies add the client's port, or brackets around an IPv6 address.
fn forwarded_address(hop: &str) -> Option<IpAddr> {
    let with_port = hop.trim().parse().map(|hop: SocketAddr| hop.ip());
    with_port
        .or_else(|_| hop.trim().trim_matches(['[', ']']).parse())
        .ok()
}

pub fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers
        .get(header::AUTHORIZATION)?
        .to_str()
        .ok()?
        .split_once(' ')?;
    // A proxy in front may use another scheme for a gate of its own.
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}

/// Someone who is within their rate, and whose token, if they sent one, is known.
pub struct Sender {
    pub person: Option<Person>,
    pub address: IpAddr,
}

impl Sender {
    pub fn player(&self) -> Option<PlayerId> {
        self.person.as_ref().map(|person| person.id)
    }

    pub fn require_person(&self) -> Outcome<&Person> {
        self.person.as_ref().ok_or_else(errors::token_needed)
    }

    pub fn payer(&self) -> Payer {
        self.player().map_or(self.address.into(), Payer::from)
    }
}

impl FromRequestParts<Arc<Hall>> for Sender {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall>) -> Handled<Self> {
        let Address(address) = Address::from_request_parts(parts, hall).await?;
        let token = bearer_token(&parts.headers);
        let person = match token {
            Some(token) => hall.store.token_holder(&digest(token)).await?,
            None => None,
        };
        let sender = Self { person, address };
        hall.throttle.requests.take(sender.payer())?;
        match token.is_some() && sender.person.is_none() {
            true => Err(errors::unknown_token().into()),
            false => Ok(sender),
        }
    }
}

/// A sender who may be in the hall.
pub struct Visitor(pub Sender);

impl FromRequestParts<Arc<Hall>> for Visitor {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall>) -> Handled<Self> {
        let sender = Sender::from_request_parts(parts, hall).await?;
        access::require_hall(hall, sender.person.as_ref()).await?;
        Ok(Self(sender))
    }
}

/// The route's one variable part.
pub struct Segment(pub String);

impl<State: Send + Sync> FromRequestParts<State> for Segment {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, state: &State) -> Handled<Self> {
        let Path(text) = Path::from_request_parts(parts, state)
            .await
            .map_err(|cause| errors::bad_request(cause.body_text()))?;
        Ok(Self(text))
    }
}

pub struct Params<T>(pub T);

impl<T: DeserializeOwned, State: Send + Sync> FromRequestParts<State> for Params<T> {
    type Rejection = Refused;

    async fn from_request_parts(parts: &mut Parts, _: &State) -> Handled<Self> {
        let Query(params) = Query::try_from_uri(&parts.uri)
            .map_err(|cause| errors::bad_request(cause.body_text()))?;
        Ok(Self(params))
    }
}

/// A body within the route's limit, whatever media type it claims.
pub struct RawBody(pub Bytes);

impl<State: Send + Sync> FromRequest<State> for RawBody {
    type Rejection = Refused;

    async fn from_request(request: Request, state: &State) -> Handled<Self> {
        match tokio::time::timeout(BODY_TIMEOUT, Bytes::from_request(request, state)).await {
            Ok(Ok(bytes)) => Ok(Self(bytes)),
            Ok(Err(cause)) if cause.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                let limit = format!("a body may have {} KiB", super::BODY_BYTES >> 10);
                Err(Refused::with(cause.status(), errors::bad_request(limit)))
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
