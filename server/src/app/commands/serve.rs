//! `boardhall serve`, and the same server inside another program.

use std::fs::File;
use std::io::{ErrorKind, IsTerminal, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Weak};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tracing_subscriber::EnvFilter;

use crate::api::http;
use crate::app::open_hall;
use crate::base::settings::{LogFormat, Settings};
use crate::base::time::HEARTBEAT;
use crate::runtime::hall::Hall;
use crate::store::postgres::{Postgres, Tenancy};
use crate::store::sqlite::{self, Sqlite};
use crate::store::{Database, Store};

/// How long a stop waits for sockets to hear of it.
const FAREWELL: Duration = Duration::from_secs(4);
const BACKLOG: u32 = 4096;

/// A running hall.
pub struct Server {
    address: SocketAddr,
    /// The first one. A node that is declared dead opens another.
    hall: Weak<Hall>,
    stop: oneshot::Sender<()>,
    serving: JoinHandle<()>,
    _folder: Option<File>,
}

impl Server {
    /// Returns once the hall is ready.
    pub async fn start(settings: Settings) -> anyhow::Result<Self> {
        let (url, data) = (settings.storage.database_url(), &settings.storage.data);
        let tenancy = settings.nats_url().map_or(Tenancy::Alone, |_| {
            Tenancy::Shared(crate::cluster::MESSAGE_VERSION)
        });
        ensure!(
            url.is_some() || tenancy == Tenancy::Alone,
            "--nats-url needs --database-url, since several nodes share PostgreSQL"
        );
        let folder = url
            .is_none()
            .then(|| sqlite::claim_folder(data))
            .transpose()?;
        let listener = listen(settings.listen)?;
        let database: Arc<dyn Database> = match url {
            Some(url) => Arc::new(Postgres::open(url, tenancy).await?),
            None => Arc::new(Sqlite::open(data)?),
        };
        let hall = open_hall(settings, Arc::clone(&database)).await?;
        let (stop, asked_to_stop) = oneshot::channel();
        Ok(Self {
            address: listener.local_addr()?,
            hall: Arc::downgrade(&hall),
            stop,
            serving: tokio::spawn(serve(listener, hall, database, asked_to_stop)),
            _folder: folder,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Tells every client, and frees the port and the data folder.
    pub async fn stop(self) {
        drop(self.stop);
        let _ = timeout(FAREWELL, self.serving).await;
    }
}

async fn serve(
    listener: TcpListener,
    mut hall: Arc<Hall>,
    database: Arc<dyn Database>,
    asked_to_stop: oneshot::Receiver<()>,
) {
    let serving = async {
        loop {
            // It returns only if the node was declared dead, and then nothing in memory can be trusted.
            http::serve(&listener, Arc::clone(&hall)).await;
            hall = loop {
                match open_hall(hall.settings.clone(), Arc::clone(&database)).await {
                    Ok(fresh) => break fresh,
                    Err(cause) => tracing::error!("cannot join the cluster again: {cause:#}"),
                }
                sleep(HEARTBEAT).await;
            };
        }
    };
    tokio::select! { () = serving => {}, _ = asked_to_stop => {} }
    drop((listener, database));
    hall.stop().await;
    while Arc::strong_count(&hall) > 1 {
        sleep(Duration::from_millis(10)).await;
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

pub async fn print_new_host_link(settings: &Settings) -> anyhow::Result<()> {
    let database: Arc<dyn Database> = match settings.storage.database_url() {
        Some(url) => Arc::new(Postgres::open(url, Tenancy::Visiting).await?),
        None => Arc::new(Sqlite::visit(&settings.storage.data)?),
    };
    let store = Store::open(database, Default::default()).await?;
    let link = host_link(&store, &root_url(settings, settings.listen)).await?;
    Ok(writeln!(std::io::stdout(), "{link}")?)
}

async fn greeting(server: &Server) -> anyhow::Result<String> {
    let hall = server.hall.upgrade().context("the hall has closed")?;
    let root = root_url(&hall.settings, server.address);
    let mut greeting = format!("Boardhall is open at {root}/\n");
    // A full disk must not keep the hall from starting, and showing its matches.
    if hall.store.count_admins().await? == 0
        && let Ok(link) = host_link(&hall.store, &root).await
    {
        greeting += &format!("{link}\n");
    }
    Ok(greeting)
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
        let _ = std::io::stdout().write_all(greeting(&server).await?.as_bytes());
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
    // These libraries' own traces would hold tokens, passwords and hidden pieces.
    let filter = [
        "tungstenite=off",
        "tokio_tungstenite=off",
        "tokio_postgres=off",
        "async_nats=off",
    ]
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
