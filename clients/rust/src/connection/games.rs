//! `GET /api/games`, the one thing that a connection asks over HTTP.

use boardhall_protocol::Games;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_tungstenite::tungstenite::http::Uri;
use tokio_tungstenite::{Connector, MaybeTlsStream};

const LARGEST_ANSWER_BYTES: u64 = 4 << 20;

pub async fn fetch(socket_url: &str, connector: &Connector, token: &str) -> Option<Games> {
    let uri: Uri = socket_url.parse().ok()?;
    let host = uri.host()?.trim_matches(['[', ']']);
    let connect = |usual_port| TcpStream::connect((host, uri.port_u16().unwrap_or(usual_port)));
    let mut stream = match connector {
        Connector::Rustls(config) => {
            let name = ServerName::try_from(host.to_owned()).ok()?;
            let tls = TlsConnector::from(config.clone());
            MaybeTlsStream::Rustls(tls.connect(name, connect(443).await.ok()?).await.ok()?)
        }
        _ => MaybeTlsStream::Plain(connect(80).await.ok()?),
    };
    // In HTTP/1.0 the body is never chunked, and ends with the connection.
    let (prefix, authority) = (uri.path().strip_suffix("/ws")?, uri.authority()?);
    let request = format!(
        "GET {prefix}/api/games HTTP/1.0\r\nHost: {authority}\r\nAuthorization: Bearer {token}\r\n\r\n"
    );
    stream.write_all(request.as_bytes()).await.ok()?;
    stream.flush().await.ok()?;
    let mut answer = Vec::new();
    // Some proxies close without ending TLS first, and a cut body is no JSON anyway.
    let _ = stream
        .take(LARGEST_ANSWER_BYTES)
        .read_to_end(&mut answer)
        .await;
    let (_head, body) = str::from_utf8(&answer).ok()?.split_once("\r\n\r\n")?;
    serde_json::from_str(body).ok()
}
