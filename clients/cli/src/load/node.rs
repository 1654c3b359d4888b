//! A server's address, which can only be one of this machine's loopback.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::tungstenite::http::Uri;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::run::{Fault, Outcome};

/// Every read clears the whole buffer first.
const READ_BUFFER_BYTES: usize = 2048;
const LARGEST_BODY_BYTES: u64 = 64 << 20;

#[derive(Clone)]
pub struct Node {
    address: SocketAddr,
    /// The path under which a proxy serves it.
    prefix: String,
}

impl Node {
    /// Looks no name up, so that none can lead elsewhere.
    pub fn read(typed: &str) -> Result<Self, &'static str> {
        const UNREADABLE: &str = "write an address such as http://127.0.0.1:8080";
        let typed = typed.trim().split(['#', '?']).next().unwrap_or_default();
        let (scheme, rest) = typed.split_once("://").unwrap_or(("http", typed));
        let uri: Uri = format!("http://{rest}").parse().map_err(|_| UNREADABLE)?;
        let host = uri.host().ok_or(UNREADABLE)?;
        let ip = match host.eq_ignore_ascii_case("localhost") {
            true => Some(Ipv4Addr::LOCALHOST.into()),
            false => host.trim_matches(['[', ']']).parse::<IpAddr>().ok(),
        };
        let ip = ip
            .filter(IpAddr::is_loopback)
            .ok_or("load goes only to this machine: localhost, 127.0.0.1 or [::1]")?;
        if !["http", "ws"].contains(&scheme.to_ascii_lowercase().as_str()) {
            return Err("load speaks plain http or ws; name the server's own port");
        }
        let has_no_port = uri.authority().is_some_and(|authority| authority == host);
        let port = uri
            .port_u16()
            .or(has_no_port.then_some(80))
            .ok_or(UNREADABLE)?;
        let path = uri.path().trim_end_matches('/');
        Ok(Self {
            address: (ip, port).into(),
            prefix: path.strip_suffix("/ws").unwrap_or(path).to_owned(),
        })
    }

    fn unreachable(&self, cause: impl fmt::Display) -> Fault {
        Fault::Lost(format!("cannot reach {}: {cause}", self.address))
    }

    async fn dial(&self) -> std::io::Result<TcpStream> {
        let stream = TcpStream::connect(self.address).await?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }

    pub async fn socket(&self, path: &str) -> Outcome<WebSocketStream<TcpStream>> {
        let stream = self.dial().await.map_err(|cause| self.unreachable(cause))?;
        let url = format!("ws://{}{}{path}", self.address, self.prefix);
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
        match Box::pin(client_async_with_config(url, stream, Some(config))).await {
            Ok((socket, _)) => Ok(socket),
            Err(Error::Http(response)) => {
                let body = String::from_utf8_lossy(response.body().as_deref().unwrap_or_default());
                Err(self.unreachable(format_args!("{} {body:.300}", response.status())))
            }
            Err(cause) => Err(self.unreachable(cause)),
        }
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &str, token: &str) -> Outcome<T> {
        self.ask("GET", path, &format!("Authorization: Bearer {token}"), "")
            .await
    }

    pub async fn post<T: DeserializeOwned>(&self, path: &str, body: &Value) -> Outcome<T> {
        self.ask(
            "POST",
            path,
            "Content-Type: application/json",
            &body.to_string(),
        )
        .await
    }

    /// In HTTP/1.0 the answer's body is simply all that follows its head.
    async fn ask<T: DeserializeOwned>(
        &self,
        method: &str,
        path: &str,
        header: &str,
        body: &str,
    ) -> Outcome<T> {
        let (Self { address, prefix }, length) = (self, body.len());
        let request = format!(
            "{method} {prefix}{path} HTTP/1.0\r\nHost: {address}\r\n{header}\r\nContent-Length: {length}\r\n\r\n{body}"
        );
        let mut answer = String::new();
        let exchange = async {
            let mut stream = self.dial().await?;
            stream.write_all(request.as_bytes()).await?;
            stream
                .take(LARGEST_BODY_BYTES)
                .read_to_string(&mut answer)
                .await
        };
        exchange.await.map_err(|cause| self.unreachable(cause))?;
        let (head, body) = answer
            .split_once("\r\n\r\n")
            .ok_or_else(|| self.unreachable("the answer broke off"))?;
        let failure =
            |cause: &dyn fmt::Display| format!("{method} {path} gave {cause}: {body:.300}");
        match head.split(' ').nth(1).unwrap_or_default() {
            "200" => serde_json::from_str(body).map_err(|cause| Fault::Wrong(failure(&cause))),
            status @ ("429" | "503") => Err(Fault::Unavailable(failure(&status))),
            status => Err(Fault::Wrong(failure(&status))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Node;

    #[test]
    fn only_loopback_addresses_are_read() {
        for (typed, read) in [
            (" http://127.0.0.1:8080/\n", "127.0.0.1:8080"),
            ("LocalHost:81", "127.0.0.1:81"),
            ("ws://[::1]:82/games/ws", "[::1]:82/games"),
            ("http://127.0.0.2/#secret", "127.0.0.2:80"),
        ] {
            let node = Node::read(typed).unwrap();
            assert_eq!(format!("{}{}", node.address, node.prefix), read);
        }
        for typed in [
            "example.org",
            "http://192.0.2.1:80",
            "localhost.example.org",
            "127.0.0.1@example.org",
            "0.0.0.0:80",
        ] {
            assert!(
                Node::read(typed).is_err_and(|cause| cause.contains("only to this machine")),
                "{typed}"
            );
        }
        for typed in ["", "https://localhost", "localhost:99999", "a b"] {
            assert!(Node::read(typed).is_err(), "{typed}");
        }
    }
}
