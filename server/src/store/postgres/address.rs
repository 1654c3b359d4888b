//! Reads `--database-url` as libpq would. No error repeats it, since it may hold a password.

use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::tls::TlsOptions;

const EXAMPLE: &str = "write --database-url like postgres://USER:PASSWORD@HOST/DATABASE, \
                       with a password's special characters as %XX";

pub struct Address {
    config: Config,
    pub servers: Vec<Server>,
    pub tls: MakeRustlsConnect,
}

/// One of the URL's hosts.
#[derive(Clone)]
pub struct Server {
    pub host: Host,
    /// Spares looking the host up.
    pub ip: Option<IpAddr>,
    pub port: u16,
}

impl Address {
    /// Only this machine is spared TLS unasked.
    pub fn parse(url: &str) -> anyhow::Result<Self> {
        let (base, query) = split(url.trim()).context(EXAMPLE)?;
        let mut options = Options::default();
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            match options.add(pair) {
                // What looks like an option may be a piece of the password.
                Err(_) if query.contains('@') => bail!(EXAMPLE),
                added => added?,
            }
        }
        let config = format!("{base}?{}", options.for_driver.join("&")).parse::<Config>();
        let mut config = config.ok().context(EXAMPLE)?;
        let servers = servers(&config, &options.ports)?;
        let uses_tls = options.uses_tls.unwrap_or_else(|| {
            options.tls.names_a_file() || !servers.iter().all(Server::is_this_machine)
        });
        config.ssl_mode(match uses_tls {
            true => SslMode::Require,
            false => SslMode::Disable,
        });
        Ok(Self {
            tls: options.tls.connector(uses_tls)?,
            config,
            servers,
        })
    }

    /// For the whole of one attempt, from the name's lookup to the first answer.
    pub fn patience(&self) -> Duration {
        let given = self.config.get_connect_timeout().copied();
        given.map_or(super::PATIENCE, |given| given.max(Duration::from_secs(2)))
    }

    /// The driver would wait for ever on a frozen host, so it is given one at a time.
    pub fn config_for(&self, server: &Server) -> Config {
        let (all, mut one) = (&self.config, Config::new());
        all.get_user().map(|user| one.user(user));
        all.get_password().map(|password| one.password(password));
        all.get_dbname().map(|name| one.dbname(name));
        all.get_options().map(|options| one.options(options));
        server.ip.map(|ip| one.hostaddr(ip));
        match &server.host {
            Host::Tcp(name) => one.host(name).ssl_mode(all.get_ssl_mode()),
            #[cfg(unix)]
            Host::Unix(folder) => one.host_path(folder).ssl_mode(SslMode::Disable),
        };
        one.port(server.port)
            .ssl_negotiation(all.get_ssl_negotiation())
            .channel_binding(all.get_channel_binding())
            .application_name(all.get_application_name().unwrap_or("boardhall"))
            .tcp_user_timeout(Duration::from_secs(10))
            .keepalives_idle(Duration::from_secs(5))
            .keepalives_interval(Duration::from_secs(2));
        one
    }
}

/// The part before the options, and the options. A password may hold a `?`.
fn split(url: &str) -> Option<(&str, &str)> {
    let (scheme, rest) = url.split_once("://")?;
    let hosts = url.len() - rest.len() + rest.split('/').next()?.find('@').unwrap_or(0);
    let end = url[hosts..].find('?').map_or(url.len(), |at| hosts + at);
    matches!(scheme, "postgres" | "postgresql")
        .then(|| (&url[..end], url.get(end + 1..).unwrap_or("")))
}

#[derive(Default)]
struct Options {
    uses_tls: Option<bool>,
    tls: TlsOptions,
    ports: Vec<u16>,
    for_driver: Vec<String>,
}

impl Options {
    fn add(&mut self, pair: &str) -> anyhow::Result<()> {
        let (name, written) = pair.split_once('=').context(EXAMPLE)?;
        let value = percent_decode_str(written).decode_utf8_lossy();
        let bad_value = || format!("`{name}` in --database-url cannot have that value");
        match (name, &*value) {
            ("sslmode", "disable") => self.uses_tls = Some(false),
            ("sslmode", "require" | "verify-ca" | "verify-full") | ("ssl", "true") => {
                (self.uses_tls, self.tls.takes_any_name) = (Some(true), value == "verify-ca");
            }
            ("sslmode", _) => bail!(
                "`sslmode` must be `verify-full`, `verify-ca`, `require` or `disable`; \
                 `prefer` and `allow` may fall back to plain text"
            ),
            ("sslrootcert", "system") => self.uses_tls = self.uses_tls.or(Some(true)),
            ("sslrootcert", path) => self.tls.authorities = Some(path.into()),
            ("sslcert", path) => self.tls.certificate = Some(path.into()),
            ("sslkey", path) => self.tls.key = Some(path.into()),
            ("port", list) => {
                let ports: Result<_, _> = list.split(',').map(str::parse).collect();
                self.ports = ports.ok().with_context(bad_value)?;
            }
            ("host", _) => {
                let hosts = written.split(',').map(|host| format!("host={host}"));
                self.for_driver.extend(hosts);
            }
            (
                "user" | "password" | "dbname" | "hostaddr" | "options" | "application_name"
                | "connect_timeout" | "channel_binding" | "sslnegotiation",
                _,
            ) => {
                let alone = format!("postgres://?{name}={}", written.replace('@', "%40"));
                alone.parse::<Config>().ok().with_context(bad_value)?;
                self.for_driver.push(alone["postgres://?".len()..].into());
            }
            // These ask for what is done anyway.
            ("target_session_attrs", "any" | "read-write" | "primary")
            | ("client_encoding", "UTF8" | "utf8" | "UTF-8" | "utf-8" | "auto")
            | ("gssencmode", "disable" | "prefer")
            | ("ssl_min_protocol_version", "TLSv1" | "TLSv1.1" | "TLSv1.2")
            | ("ssl_max_protocol_version", "TLSv1.3")
            | ("sslsni", "1") => {}
            // The hall watches its connections itself, and there is only one primary to choose.
            (
                "keepalives"
                | "keepalives_idle"
                | "keepalives_interval"
                | "keepalives_count"
                | "keepalives_retries"
                | "tcp_user_timeout"
                | "load_balance_hosts"
                | "fallback_application_name"
                | "sslcompression",
                _,
            ) => {}
            ("target_session_attrs", _) => {
                bail!("`target_session_attrs` must allow the primary, since a hall writes")
            }
            _ => bail!("Boardhall does not support this `{name}` in --database-url; leave it out"),
        }
        Ok(())
    }
}

fn servers(config: &Config, ports: &[u16]) -> anyhow::Result<Vec<Server>> {
    let (hosts, ips) = (config.get_hosts(), config.get_hostaddrs());
    let ports = if ports.is_empty() {
        config.get_ports()
    } else {
        ports
    };
    let count = hosts.len().max(ips.len());
    ensure!(count > 0, "--database-url names no host; {EXAMPLE}");
    ensure!(
        [hosts.len(), ips.len()]
            .iter()
            .all(|given| [0, count].contains(given))
            && [0, 1, count].contains(&ports.len()),
        "the lists of `host`, `hostaddr` and `port` in --database-url differ in length"
    );
    let server = |index: usize| Server {
        host: (hosts.get(index).cloned()).unwrap_or_else(|| Host::Tcp(ips[index].to_string())),
        ip: ips.get(index).copied(),
        port: *ports.get(index).or(ports.first()).unwrap_or(&5432),
    };
    Ok((0..count).map(server).collect())
}

impl Server {
    fn is_this_machine(&self) -> bool {
        match (&self.host, self.ip) {
            (_, Some(ip)) => ip.is_loopback(),
            (Host::Tcp(name), _) => {
                name == "localhost" || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
            }
            #[cfg(unix)]
            (Host::Unix(_), _) => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first(url: &str) -> Config {
        let address = Address::parse(url).unwrap();
        address.config_for(&address.servers[0])
    }

    #[test]
    fn another_machine_gets_tls_unless_the_host_declines() {
        for (url, mode) in [
            ("postgres://u:p@db.example/hall", SslMode::Require),
            (
                "postgres://u:p@db.example/hall?sslmode=disable",
                SslMode::Disable,
            ),
            (" postgres://u@127.0.0.1:5432/hall\n", SslMode::Disable),
            (
                "postgres://u@localhost/hall?sslmode=verify-full",
                SslMode::Require,
            ),
            ("postgres://u@/hall?hostaddr=192.0.2.1", SslMode::Require),
            (
                "postgres://u@localhost/hall?hostaddr=192.0.2.1",
                SslMode::Require,
            ),
        ] {
            assert_eq!(first(url).get_ssl_mode(), mode, "{url}");
        }
    }

    #[test]
    fn libpqs_ways_of_writing_are_read() {
        let config =
            first("postgresql://u:a?b@db/hall?port=6432&keepalives_count=3&gssencmode=disable");
        assert_eq!(config.get_password(), Some(&b"a?b"[..]));
        assert_eq!(config.get_ports(), [6432]);
        let address = Address::parse("postgres:///hall?host=a,b&port=1,2&user=me@there").unwrap();
        let second = address.config_for(&address.servers[1]);
        assert_eq!(second.get_hosts(), [Host::Tcp("b".into())]);
        assert_eq!(
            (second.get_ports(), second.get_user()),
            (&[2][..], Some("me@there"))
        );
    }

    #[test]
    fn a_refusal_names_its_cause_and_never_the_password() {
        for (url, cause) in [
            ("postgres://u:hunter2@db/hall?sslmode=prefer", "`sslmode`"),
            ("mysql://u:hunter2@db", "like postgres://"),
            ("postgres://u:hunter2@db:port/x", "like postgres://"),
            ("postgres://u:a/b?hunter2=c@db/x", "%XX"),
            ("postgres://u:hunter2@/x", "no host"),
            ("postgres://u:hunter2@db/x?sslcrl=list.pem", "`sslcrl`"),
            ("postgres://u@db/x?sslpassword=hunter2", "`sslpassword`"),
            (
                "postgres://u:hunter2@db/x?connect_timeout=soon",
                "`connect_timeout`",
            ),
            (
                "postgres://u:hunter2@db/x?target_session_attrs=standby",
                "primary",
            ),
            ("postgres://u:hunter2@db/x?sslcert=me.crt", "`sslkey`"),
            (
                "postgres://u:hunter2@db/x?sslrootcert=missing.crt",
                "missing.crt",
            ),
        ] {
            let said = format!("{:#}", Address::parse(url).err().unwrap());
            assert!(said.contains(cause) && !said.contains("hunter2"), "{said}");
        }
    }
}
