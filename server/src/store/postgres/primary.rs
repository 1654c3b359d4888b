//! Finds the primary among the URL's hosts, and says at once if a hall could not live there.

use std::error::Error;

use anyhow::{anyhow, bail, ensure};
use futures_util::StreamExt;
use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;
use rustls::CertificateError;
use tokio::task::JoinHandle;
use tokio::time::{Duration, Instant, timeout, timeout_at};
use tokio_postgres::config::Host;
use tokio_postgres::{Client, Config, SimpleQueryMessage};

use super::Address;
use super::address::Server;
use crate::store::{StoreError, StoreResult};

/// Once one primary has answered, the other hosts get this long to show that they replaced it.
const RIVALS_PATIENCE: Duration = Duration::from_secs(1);

pub struct Connection {
    pub client: Client,
    /// Leads to this very server.
    pub(super) config: Config,
    /// Ends when the connection breaks.
    pub(super) driver: JoinHandle<()>,
}

impl Drop for Connection {
    /// Otherwise it would stay open for as long as a frozen server owes an answer.
    fn drop(&mut self) {
        self.driver.abort();
    }
}

impl Connection {
    /// Checks what would otherwise fail only later, in the middle of a match.
    pub async fn open(address: &Address) -> anyhow::Result<Self> {
        let connection = Self::to_primary(address).await?;
        let checks = async {
            connection.require_own_session(address).await?;
            connection.require_unicode().await
        };
        let checked = timeout(2 * address.patience(), checks).await;
        checked.map_err(|_| super::no_answer())??;
        Ok(connection)
    }

    /// Asks all hosts at once, so that a frozen one delays nothing.
    pub(super) async fn to_primary(address: &Address) -> anyhow::Result<Self> {
        let found = address
            .servers
            .iter()
            .map(|server| look_up(address, server));
        let servers: Vec<_> = join_all(found).await.into_iter().flatten().collect();
        let has_rivals = address.servers.len() > 1;
        let attempt = async |(place, server)| {
            let answer = timeout(
                address.patience(),
                Self::try_one(address, server, has_rivals),
            );
            (
                place,
                answer
                    .await
                    .unwrap_or_else(|_| Err(super::no_answer().into())),
            )
        };
        let mut attempts = FuturesUnordered::new();
        for numbered in servers.into_iter().enumerate() {
            attempts.push(attempt(numbered));
        }
        let (mut primaries, mut failures) = (Vec::new(), Vec::new());
        let mut deadline = Instant::now() + 2 * address.patience();
        while let Ok(Some((place, answer))) = timeout_at(deadline, attempts.next()).await {
            match answer {
                Ok((connection, _)) if !has_rivals => return Ok(connection),
                Ok((connection, timeline)) => {
                    deadline = deadline.min(Instant::now() + RIVALS_PATIENCE);
                    primaries.push(((timeline, usize::MAX - place), connection));
                }
                Err(cause) => failures.push((place, format!("{cause:#}"))),
            }
        }
        // A replaced primary that wakes still takes itself for one, but on an earlier timeline.
        if let Some((_, latest)) = primaries.into_iter().max_by_key(|(rank, _)| *rank) {
            return Ok(latest);
        }
        failures.sort();
        let mut causes: Vec<_> = failures.into_iter().map(|(_, cause)| cause).collect();
        causes.dedup();
        bail!(
            "cannot connect to PostgreSQL: {}",
            causes.join(". The next address: ")
        )
    }

    /// Also gives the server's timeline, which each promotion raises.
    async fn try_one(
        address: &Address,
        server: Server,
        has_rivals: bool,
    ) -> anyhow::Result<(Self, u32)> {
        let connection = Self::dial(address, address.config_for(&server)).await?;
        ensure!(
            connection.ask("SHOW transaction_read_only").await? == "off",
            "it is a standby, or read-only; name the primary too, as in HOST1,HOST2"
        );
        let mut timeline = None;
        if has_rivals {
            // Some hosted services lack these functions.
            let name = connection.ask("SELECT left(pg_walfile_name(pg_current_wal_lsn()), 8)");
            timeline = u32::from_str_radix(&name.await.unwrap_or_default(), 16).ok();
        }
        Ok((connection, timeline.unwrap_or(0)))
    }

    async fn dial(address: &Address, config: Config) -> anyhow::Result<Self> {
        let (client, driver) = config.connect(address.tls.clone()).await.map_err(explain)?;
        Ok(Self {
            client,
            config,
            driver: tokio::spawn(async move { drop(driver.await) }),
        })
    }

    /// The first value of the answer. It prepares nothing, so it works through any pooler.
    pub(super) async fn ask(&self, query: &str) -> StoreResult<String> {
        let answer = self.client.simple_query(query).await?;
        let value = answer.iter().find_map(|message| match message {
            SimpleQueryMessage::Row(row) => row.get(0),
            _ => None,
        });
        Ok(value.unwrap_or_default().to_owned())
    }

    /// A pooler in transaction mode lends one process to two clients, or two to one.
    async fn require_own_session(&self, address: &Address) -> anyhow::Result<()> {
        let other = Self::dial(address, self.config.clone()).await?;
        let mut processes = Vec::new();
        for connection in [self, self, &other, self] {
            processes.push(connection.ask("SELECT pg_backend_pid()").await?);
        }
        let others = processes.remove(2);
        ensure!(
            processes
                .iter()
                .all(|own| *own == processes[0] && *own != others),
            "--database-url leads to a pooler in transaction mode, which loses locks and \
             prepared statements; connect to PostgreSQL itself, or use session mode"
        );
        Ok(())
    }

    async fn require_unicode(&self) -> anyhow::Result<()> {
        let encoding = self.ask("SHOW server_encoding").await?;
        // The second stores whatever bytes it is given.
        if encoding == "UTF8" || encoding == "SQL_ASCII" {
            return Ok(());
        }
        let fault = format!(
            "the database's encoding is {encoding}, which cannot hold every name; make one with \
             `createdb --encoding UTF8 --template template0`, and move any data with `pg_dump`"
        );
        // A hall that lives there already must still open.
        let hall = self.ask("SELECT to_regclass('storage_format')").await?;
        ensure!(!hall.is_empty(), fault);
        tracing::warn!("{fault}");
        Ok(())
    }
}

/// Each address of a name is tried by itself. A name that has none fails when it is dialled.
async fn look_up(address: &Address, server: &Server) -> Vec<Server> {
    if let (Host::Tcp(name), None) = (&server.host, server.ip)
        && let lookup = tokio::net::lookup_host((name.as_str(), server.port))
        && let Ok(Ok(found)) = timeout(address.patience(), lookup).await
    {
        let at = |found: std::net::SocketAddr| Server {
            ip: Some(found.ip()),
            ..server.clone()
        };
        return found.map(at).collect();
    }
    vec![server.clone()]
}

/// Adds the advice that fits the cause.
fn explain(cause: tokio_postgres::Error) -> anyhow::Error {
    let io = cause
        .source()
        .and_then(|source| source.downcast_ref::<std::io::Error>());
    let tls = io
        .and_then(|io| io.get_ref()?.downcast_ref::<rustls::Error>())
        .cloned();
    let (is_unreachable, said) = (io.is_some(), StoreError::from(cause).to_string());
    let advice = match tls {
        Some(rustls::Error::InvalidCertificate(fault)) => match fault {
            CertificateError::NotValidForNameContext { .. } => {
                "connect by a name that the certificate has, or use `sslmode=verify-ca` with `sslrootcert`"
            }
            CertificateError::Expired | CertificateError::ExpiredContext { .. } => "renew it",
            CertificateError::NotValidYet | CertificateError::NotValidYetContext { .. } => {
                "check this machine's date"
            }
            _ => {
                "name the certificate's signer, or a self-signed certificate itself, with `?sslrootcert=FILE`"
            }
        },
        Some(rustls::Error::AlertReceived(_)) => "PostgreSQL's log says why; check any `sslcert`",
        _ if said.contains("does not support TLS") => {
            "turn its `ssl` on, or on a network that you trust add `?sslmode=disable`"
        }
        _ if said.contains("client certificate") => "name one with `sslcert` and `sslkey`",
        None if is_unreachable => "check that it runs, and the host and port in --database-url",
        _ => return anyhow!(said),
    };
    anyhow!("{said}; {advice}")
}
