//! Accepts connections, and gives each only so long to say what it wants.

use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use super::extract::TcpPeer;
use crate::runtime::hall::Hall;

const HEADER_TIMEOUT: Duration = Duration::from_secs(20);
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
                tokio::time::sleep(Duration::from_millis(100)).await;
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
        let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
            request.extensions_mut().insert(TcpPeer(peer.ip()));
            routes.call(request)
        });
        tokio::spawn(async move {
            let _counted = counted;
            let mut builder = http1::Builder::new();
            builder
                .timer(TokioTimer::new())
                .header_read_timeout(HEADER_TIMEOUT)
                .max_buf_size(HEADER_BYTES);
            let mut connection = std::pin::pin!(
                builder
                    .serve_connection(TokioIo::new(stream), service)
                    .with_upgrades()
            );
            tokio::select! {
                _ = &mut connection => return,
                () = stopped => {}
                () = tokio::time::sleep(CONNECTION_LIFETIME) => {}
            }
            connection.as_mut().graceful_shutdown();
            let _ = tokio::time::timeout(LAST_ANSWERS, connection).await;
        });
    }
}
