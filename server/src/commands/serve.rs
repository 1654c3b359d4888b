//! `boardhall serve`, and the same server inside another program.

use std::fs::File;
use std::io::{ErrorKind, IsTerminal, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use tokio::net::{TcpListener, TcpSocket};
use tokio::task::JoinHandle;
use tracing_subscriber::EnvFilter;

use crate::hall::Hall;
use crate::http;
use crate::settings::{LogFormat, Settings};
use crate::store::Store;
use crate::store::sqlite::{self, Sqlite};

/// How long a stop waits for sockets to hear of it.
const FAREWELL: Duration = Duration::from_secs(4);
const BACKLOG: u32 = 4096;

/// A running hall.
pub struct Server {
    hall: Arc<Hall>,
    address: SocketAddr,
    listening: JoinHandle<()>,
    _folder: File,
}

impl Server {
    /// Returns once the hall is ready.
    pub async fn start(settings: Settings) -> anyhow::Result<Self> {
        let folder = sqlite::claim_folder(&settings.storage.data)?;
        let listener = listen(settings.listen)?;
        let database = Arc::new(Sqlite::open(&settings.storage.data)?);
        let hall = Hall::open(settings, database).await?;
        let address = listener.local_addr()?;
        let listening = tokio::spawn(http::serve(listener, Arc::clone(&hall)));
        Ok(Self {
            hall,
            address,
            listening,
            _folder: folder,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Tells every client, and frees the port and the data folder.
    pub async fn stop(self) {
        let farewell = async {
            self.hall.stop().await;
            let _ = self.listening.await;
            while Arc::strong_count(&self.hall) > 1 {
                tokio::time::sleep(Duration::from_millis(10)).await;
            }
        };
        let _ = tokio::time::timeout(FAREWELL, farewell).await;
    }
}

fn listen(address: SocketAddr) -> anyhow::Result<TcpListener> {
    let bind = || {
        let socket = if address.is_ipv4() {
            TcpSocket::new_v4()
        } else {
            TcpSocket::new_v6()
        }?;
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    bind().map_err(|cause| {
        let remedy = match cause.kind() {
            ErrorKind::AddrInUse => {
                "stop the program that uses the port, or choose another with --listen"
            }
            ErrorKind::PermissionDenied => "choose a port above 1023 with --listen",
            _ => "choose an address of this machine with --listen, such as 0.0.0.0:8080",
        };
        anyhow!("cannot listen on {address}: {cause}; {remedy}")
    })
}

/// The address at which this machine finds a server that listens on `address`.
pub fn reachable(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    address
}

fn root_url(settings: &Settings, address: SocketAddr) -> String {
    settings
        .public_url()
        .map_or_else(|| format!("http://{}", reachable(address)), str::to_owned)
}

async fn host_link(store: &Store, root: &str) -> anyhow::Result<String> {
    let secret = store.new_host_link().await?;
    Ok(format!(
        "For the host alone, to become admin (works once): {root}/host#{secret}"
    ))
}

pub fn print_new_host_link(settings: &Settings) -> anyhow::Result<()> {
    sqlite::existing_file(&settings.storage.data)?;
    let database = Arc::new(Sqlite::open(&settings.storage.data)?);
    tokio::runtime::Runtime::new()?.block_on(async {
        let store = Store::open(database, Default::default()).await?;
        Ok(writeln!(
            std::io::stdout(),
            "{}",
            host_link(&store, &root_url(settings, settings.listen)).await?
        )?)
    })
}

pub fn run(settings: Settings) -> anyhow::Result<()> {
    start_logs(settings.log_format);
    allow_many_sockets();
    // One core is left to the store's thread.
    let workers = std::thread::available_parallelism()
        .map_or(1, usize::from)
        .saturating_sub(1)
        .max(1);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(workers)
        .enable_all()
        .build()?;
    let served = runtime.block_on(async {
        let asked_to_stop = stop_signal()?;
        let server = Server::start(settings).await?;
        let root = root_url(&server.hall.settings, server.address);
        let mut greeting = format!("Boardhall is open at {root}/\n");
        if !server.hall.store.has_admin().await? {
            // A full disk must not keep the hall from starting, and showing its matches.
            greeting += &host_link(&server.hall.store, &root)
                .await
                .map_or_else(|_| String::new(), |link| link + "\n");
        }
        let _ = std::io::stdout().write_all(greeting.as_bytes());
        tracing::info!(version = env!("CARGO_PKG_VERSION"), listen = %server.address, "ready");
        asked_to_stop.await;
        tracing::info!("stopping");
        server.stop().await;
        Ok(())
    });
    runtime.shutdown_timeout(Duration::from_secs(1));
    served
}

fn start_logs(format: LogFormat) {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new("info"));
    // The WebSocket library's own traces would hold tokens and hidden pieces.
    let filter = ["tungstenite=off", "tokio_tungstenite=off"]
        .iter()
        .filter_map(|rule| rule.parse().ok())
        .fold(filter, EnvFilter::add_directive);
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(std::io::stderr)
        .log_internal_errors(false);
    match format {
        LogFormat::Text => logs.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().flatten_event(true).init(),
    }
}

fn allow_many_sockets() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, getrlimit, setrlimit};
        let mut limit = getrlimit(Resource::Nofile);
        limit.current = limit.maximum;
        let _ = setrlimit(Resource::Nofile, limit);
    }
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
    );
    // A write past a file size limit must fail like one to a full disk, not kill the process.
    drop(signal(SignalKind::from_raw(
        rustix::process::Signal::XFSZ.as_raw(),
    ))?);
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
