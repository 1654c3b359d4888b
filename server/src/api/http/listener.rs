//! Accepts connections, and gives each only so long to say what it wants.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

use super::extract::TcpPeer;
use crate::runtime::hall::Hall;

const FIRST_REQUEST: Duration = Duration::from_secs(20);
/// A load balancer must be the one to close an idle connection, or it may send a request on one
/// that is just closing. Many keep theirs for 60 s, and some for 600 s.
const IDLE: Duration = Duration::from_secs(75);
const PROXY_IDLE: Duration = Duration::from_secs(620);
const HEADER_BYTES: usize = 32 * 1024;
/// A download that takes longer is cut. A WebSocket is past this once it is upgraded.
const CONNECTION_LIFETIME: Duration = Duration::from_secs(3600);
const LAST_ANSWERS: Duration = Duration::from_secs(2);

/// Returns when the hall stops.
pub async fn serve(listener: &TcpListener, hall: Arc<Hall>) {
    let routes = TowerToHyperService::new(super::router(Arc::clone(&hall)));
    let mut stopped = std::pin::pin!(hall.stopped());
    loop {
        let accepted = tokio::select! { accepted = listener.accept() => accepted, () = &mut stopped => return };
        let (stream, peer) = match accepted {
            Ok(accepted) => accepted,
            Err(cause) => {
                tracing::warn!(%cause, "cannot accept a connection");
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        // Behind a proxy all connections have one address, and the proxy has its own limits.
        let is_proxy = hall
            .settings
            .trusted_proxies
            .iter()
            .any(|proxy| proxy.contains(&peer.ip().to_canonical()));
        let Ok(counted) = (!is_proxy)
            .then(|| hall.throttle.stranger(peer.ip()))
            .transpose()
        else {
            continue;
        };
        let _ = stream.set_nodelay(true);
        let (routes, stopped) = (routes.clone(), hall.stopped());
        let idle = if is_proxy { PROXY_IDLE } else { IDLE };
        tokio::spawn(async move {
            let _counted = counted;
            converse(stream, peer.ip(), routes, idle, stopped).await;
        });
    }
}

async fn converse(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    peer: IpAddr,
    routes: TowerToHyperService<Router>,
    idle: Duration,
    stopped: impl Future<Output = ()>,
) {
    let has_asked = AtomicBool::new(false);
    let service = service_fn(|mut request: hyper::Request<hyper::body::Incoming>| {
        has_asked.store(true, Relaxed);
        request.extensions_mut().insert(TcpPeer(peer));
        routes.call(request)
    });
    let mut builder = http1::Builder::new();
    // This time begins when the last answer has gone, so it is the idle time too.
    builder
        .timer(TokioTimer::new())
        .header_read_timeout(idle)
        .max_buf_size(HEADER_BYTES);
    let connection = builder.serve_connection(TokioIo::new(stream), service);
    let mut connection = std::pin::pin!(connection.with_upgrades());
    let expiry = async {
        sleep(FIRST_REQUEST).await;
        if has_asked.load(Relaxed) {
            sleep(CONNECTION_LIFETIME - FIRST_REQUEST).await;
        }
    };
    tokio::select! {
        _ = &mut connection => return,
        () = stopped => {}
        () = expiry => {}
    }
    connection.as_mut().graceful_shutdown();
    let _ = timeout(LAST_ANSWERS, connection).await;
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    async fn seconds_until_closed(request: &str, idle: Duration) -> u64 {
        let (mut client, stream) = tokio::io::duplex(4096);
        let (routes, peer) = (
            TowerToHyperService::new(Router::new()),
            [127, 0, 0, 1].into(),
        );
        tokio::spawn(converse(stream, peer, routes, idle, std::future::pending()));
        let began = tokio::time::Instant::now();
        client.write_all(request.as_bytes()).await.unwrap();
        client.read_to_end(&mut Vec::new()).await.unwrap();
        began.elapsed().as_secs()
    }

    #[tokio::test(start_paused = true)]
    async fn an_idle_connection_outlasts_a_load_balancers_but_a_silent_one_does_not() {
        let request = "GET / HTTP/1.1\r\nHost: hall\r\n\r\n";
        assert_eq!(seconds_until_closed(request, IDLE).await, 75);
        assert_eq!(seconds_until_closed(request, PROXY_IDLE).await, 620);
        for unfinished in ["", "GET / HT"] {
            assert!((20..=22).contains(&seconds_until_closed(unfinished, PROXY_IDLE).await));
        }
    }
}
