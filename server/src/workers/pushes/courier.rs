//! Takes one request to a push service. It follows no redirect, which could lead past
//! `--push-hosts`, and reads no body.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::Context;
use axum::body::Body;
use axum::http::response::Parts;
use axum::http::{Request, StatusCode, header};
use futures_util::future::select_ok;
use hyper::client::conn::http1;
use hyper_util::rt::TokioIo;
use rustls::pki_types::ServerName;
use rustls::{ClientConfig, RootCertStore};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::sync::{OnceCell, Semaphore};
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsConnector;
use url::Url;

const PATIENCE: Duration = Duration::from_secs(8);
const HEAD_START: Duration = Duration::from_millis(250);
const LOOKUPS_AT_ONCE: usize = 64;
const HEAD_BYTES: usize = 16 << 10;

pub enum Answer {
    Taken,
    /// The subscription has ended.
    Gone,
    /// Sending it again would not help.
    Refused(StatusCode),
    /// `wait` is what the service has asked for.
    Later {
        cause: String,
        wait: Option<Duration>,
    },
}

pub async fn send(url: &Url, request: Request<Body>) -> Answer {
    let answered = timeout(PATIENCE, connect_and_ask(url, request)).await;
    let head = match answered.context("no answer came in time").flatten() {
        Ok(head) => head,
        Err(cause) => {
            return Answer::Later {
                cause: format!("{cause:#}"),
                wait: None,
            };
        }
    };
    match head.status.as_u16() {
        200..300 => Answer::Taken,
        404 | 410 => Answer::Gone,
        408 | 429 | 500.. => Answer::Later {
            cause: head.status.to_string(),
            wait: retry_after(&head),
        },
        _ => Answer::Refused(head.status),
    }
}

/// It is given in seconds or as a date.
fn retry_after(head: &Parts) -> Option<Duration> {
    let text = head.headers.get(header::RETRY_AFTER)?.to_str().ok()?.trim();
    let until_date = || {
        httpdate::parse_http_date(text)
            .ok()?
            .duration_since(SystemTime::now())
            .ok()
    };
    text.parse()
        .ok()
        .map(Duration::from_secs)
        .or_else(until_date)
}

async fn connect_and_ask(url: &Url, request: Request<Body>) -> anyhow::Result<Parts> {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let stream = connect(url).await?;
    stream.set_nodelay(true)?;
    if url.scheme() == "http" {
        return ask(stream, request).await;
    }
    let name = ServerName::try_from(host.to_owned())?;
    ask(connector().await?.connect(name, stream).await?, request).await
}

/// Tries the next address without waiting out the last, since a host's IPv6 may lead nowhere.
async fn connect(url: &Url) -> anyhow::Result<TcpStream> {
    // A look-up that hangs keeps its thread, and SQLite's reads need the same ones.
    static LOOKUPS: Semaphore = Semaphore::const_new(LOOKUPS_AT_ONCE);
    let (turn, url) = (LOOKUPS.acquire().await?, url.clone());
    let look_up = move || {
        let _held = turn;
        url.socket_addrs(|| None)
    };
    let addresses = tokio::task::spawn_blocking(look_up).await??;
    anyhow::ensure!(!addresses.is_empty(), "its name has no address");
    let attempts = (0..).zip(addresses).map(|(place, address)| {
        Box::pin(async move {
            sleep(HEAD_START * place).await;
            TcpStream::connect(address).await
        })
    });
    Ok(select_ok(attempts).await?.0)
}

async fn ask(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    request: Request<Body>,
) -> anyhow::Result<Parts> {
    let handshake = http1::Builder::new()
        .max_buf_size(HEAD_BYTES)
        .handshake(TokioIo::new(stream));
    let (mut sender, connection) = handshake.await?;
    let answer = sender.send_request(request);
    // A connection that ends has handed over its answer or its failure first.
    let drive = async {
        let _ = connection.await;
        std::future::pending().await
    };
    tokio::select! {
        answer = answer => Ok(answer?.into_parts().0),
        never = drive => never,
    }
}

/// The system's authorities are read from disk, so that waits for the first push.
async fn connector() -> anyhow::Result<&'static TlsConnector> {
    static CONNECTOR: OnceCell<TlsConnector> = OnceCell::const_new();
    let make = || {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        anyhow::ensure!(
            !roots.is_empty(),
            "the system lists no certificate authority; install ca-certificates"
        );
        #[allow(
            deprecated,
            reason = "post-quantum key exchange would need a large C library"
        )]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let builder =
            ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
        Ok(Arc::new(builder.with_root_certificates(roots).with_no_client_auth()).into())
    };
    CONNECTOR
        .get_or_try_init(async || tokio::task::spawn_blocking(make).await?)
        .await
}
