//! Opening a socket and saying `hello`.

use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::request::Hello;
use boardhall_protocol::{Message, Request, RequestId, Welcome};
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{Connector, MaybeTlsStream, WebSocketStream, tungstenite};

use super::frame::{self, Unreadable};
use super::games;
use crate::{Error, variants};

/// For connecting and being welcomed, and for each write.
const PATIENCE: Duration = Duration::from_secs(20);
/// Clocks run meanwhile, and a bot can play without the answer.
const PATIENCE_FOR_GAMES: Duration = Duration::from_secs(5);
const LARGEST_MESSAGE_BYTES: usize = 16 << 20;

/// Other requests count from 1.
pub const HELLO_ID: i64 = 0;

pub struct Socket(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    pub async fn send(&mut self, frame: String) -> Result<(), String> {
        match tokio::time::timeout(PATIENCE, self.0.send(frame.into())).await {
            Ok(sent) => sent.map_err(describe),
            Err(_) => Err("the server has stopped reading".into()),
        }
    }

    /// Safe to cancel. A ping or a pong comes as [`Message::Unknown`].
    pub async fn receive(&mut self) -> Result<Result<Message, Unreadable>, String> {
        match self.0.next().await.transpose().map_err(describe)? {
            Some(tungstenite::Message::Text(text)) => Ok(frame::read(text.as_bytes())),
            Some(tungstenite::Message::Binary(bytes)) => Ok(frame::read(&bytes)),
            None | Some(tungstenite::Message::Close(_)) => {
                Err("the server closed the connection".into())
            }
            Some(_) => Ok(Ok(Message::Unknown)),
        }
    }

    pub async fn close(mut self) {
        let _ = tokio::time::timeout(PATIENCE, self.0.close(None)).await;
    }
}

fn describe(cause: tungstenite::Error) -> String {
    match cause {
        tungstenite::Error::Io(cause) => cause.to_string(),
        tungstenite::Error::Http(response) => {
            format!(
                "it answered HTTP {} and opened no socket",
                response.status()
            )
        }
        cause => cause.to_string(),
    }
}

pub struct Greeted {
    pub socket: Socket,
    pub welcome: Welcome,
}

pub struct Dialer {
    url: String,
    hello: Hello,
    connector: Connector,
}

impl Dialer {
    pub fn new(url: String, hello: Hello) -> Result<Self, Error> {
        let connector = match url.starts_with("wss:").then(tls) {
            None => Connector::Plain,
            Some(Ok(connector)) => connector,
            Some(Err(cause)) => return Err(Error::Unreachable { url, cause }),
        };
        Ok(Self {
            url,
            hello,
            connector,
        })
    }

    pub fn set_token(&mut self, token: Option<String>) {
        self.hello.token = token;
    }

    pub async fn dial(&mut self) -> Result<Greeted, Error> {
        let timed_out = || Err(format!("no welcome came in {} s", PATIENCE.as_secs()));
        let greeting = tokio::time::timeout(PATIENCE, self.greet()).await;
        let greeted = greeting.unwrap_or_else(|_| timed_out()).map_err(|cause| {
            let url = self.url.clone();
            Error::Unreachable { url, cause }
        })??;
        // The token now stands for all of these, and an invite may have been good for one use.
        self.hello.token = Some(greeted.welcome.token.clone());
        (self.hello.login, self.hello.password, self.hello.invite) = (None, None, None);
        Ok(greeted)
    }

    pub async fn learn_variants(&self) {
        let token = self.hello.token.as_deref().unwrap_or_default();
        let fetching = games::fetch(&self.url, &self.connector, token);
        if let Ok(Some(games)) = tokio::time::timeout(PATIENCE_FOR_GAMES, fetching).await {
            variants::learn(games);
        }
    }

    async fn greet(&self) -> Result<Result<Greeted, Error>, String> {
        let config = WebSocketConfig::default()
            .read_buffer_size(16 << 10)
            .max_message_size(Some(LARGEST_MESSAGE_BYTES));
        let connector = Some(self.connector.clone());
        let connecting = tokio_tungstenite::connect_async_tls_with_config(
            &self.url,
            Some(config),
            true,
            connector,
        );
        let mut socket = Socket(connecting.await.map_err(describe)?.0);
        let hello = Request::Hello(self.hello.clone());
        socket
            .send(hello.to_frame(Some(&RequestId::Number(HELLO_ID))))
            .await?;
        loop {
            match socket.receive().await? {
                Ok(Message::Welcome(welcome)) => return Ok(Ok(Greeted { socket, welcome })),
                Ok(Message::Error(refusal)) => return Ok(Err(refusal.into())),
                Ok(_) => {}
                Err(frame) => return Ok(Err(Error::Unreadable(frame.cause))),
            }
        }
    }
}

/// Names its provider, since rustls panics for want of one in a program that links two.
fn tls() -> Result<Connector, String> {
    let mut roots = rustls::RootCertStore::empty();
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    if roots.is_empty() {
        return Err("this system trusts no certificates; install some or set SSL_CERT_FILE".into());
    }
    // The warning is about post-quantum key exchange, which would need a large C library.
    #[allow(deprecated)]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let config = rustls::ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(|cause| cause.to_string())?
        .with_root_certificates(roots)
        .with_no_client_auth();
    Ok(Connector::Rustls(Arc::new(config)))
}
