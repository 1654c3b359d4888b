//! Reads `--database-url`. No error repeats it, since it may hold a password.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::base::text::percent_decoded;

const EXAMPLE: &str = "write --database-url like postgres://USER:PASSWORD@HOST/DATABASE, \
                       with a password's special characters as %XX";

#[derive(Clone)]
pub struct Address {
    pub config: Config,
    pub tls: MakeRustlsConnect,
}

impl Address {
    /// TLS always verifies the certificate and the name. Only this machine is spared it unasked.
    pub fn parse(url: &str) -> anyhow::Result<Self> {
        let url = url.trim();
        if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
            bail!(EXAMPLE);
        }
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let (mut mode, mut authority, mut others) = (None, None, Vec::new());
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            match pair.split_once('=') {
                Some(("sslmode", value)) => mode = Some(value),
                Some(("sslrootcert", path)) => authority = Some(percent_decoded(path)),
                _ => others.push(pair),
            }
        }
        let Ok(mut config) = format!("{base}?{}", others.join("&")).parse::<Config>() else {
            bail!(EXAMPLE);
        };
        let uses_tls = match mode {
            Some("disable") => false,
            Some("require" | "verify-ca" | "verify-full") => true,
            Some(_) => bail!(
                "`sslmode` must be `verify-full` or `disable`; the modes between may fall back to plain text"
            ),
            None => authority.is_some() || !config.get_hosts().iter().all(is_this_machine),
        };
        config
            .ssl_mode(if uses_tls {
                SslMode::Require
            } else {
                SslMode::Disable
            })
            .application_name("boardhall")
            .connect_timeout(Duration::from_secs(2))
            .tcp_user_timeout(Duration::from_secs(10))
            .keepalives_idle(Duration::from_secs(5))
            .keepalives_interval(Duration::from_secs(2));
        let roots = match uses_tls {
            true => roots(authority.as_deref().filter(|&path| path != "system"))?,
            false => RootCertStore::empty(),
        };
        // The warning is about post-quantum key exchange, which would need a large C library.
        #[allow(deprecated)]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_root_certificates(roots)
            .with_no_client_auth();
        Ok(Self {
            config,
            tls: MakeRustlsConnect::new(tls),
        })
    }
}

fn is_this_machine(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => {
            name == "localhost" || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    }
}

fn roots(file: Option<&str>) -> anyhow::Result<RootCertStore> {
    let certificates = match file {
        Some(path) => CertificateDer::pem_file_iter(path)
            .and_then(Iterator::collect)
            .with_context(|| format!("cannot read the `sslrootcert` {path}"))?,
        None => rustls_native_certs::load_native_certs().certs,
    };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates);
    Ok(roots)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_machine_gets_tls_unless_the_host_declines() {
        let mode = |url| Address::parse(url).map(|address| address.config.get_ssl_mode());
        assert_eq!(
            mode("postgres://u:p@db.example/hall").unwrap(),
            SslMode::Require
        );
        assert_eq!(
            mode("postgres://u:p@db.example/hall?sslmode=disable").unwrap(),
            SslMode::Disable
        );
        assert_eq!(
            mode(" postgres://u@127.0.0.1:5432/hall\n").unwrap(),
            SslMode::Disable
        );
        assert_eq!(
            mode("postgres://u@localhost/hall?sslmode=verify-full").unwrap(),
            SslMode::Require
        );
        for bad in [
            "postgres://u:hunter2@db/hall?sslmode=prefer",
            "mysql://u:hunter2@db",
            "postgres://u:hunter2@db:port/x",
        ] {
            assert!(!format!("{:#}", mode(bad).unwrap_err()).contains("hunter2"));
        }
    }
}
