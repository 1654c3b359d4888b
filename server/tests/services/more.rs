//! What stands beside a database or a bus in a larger installation.

use std::net::TcpStream;

use super::{
    PASSWORD, Service, database_url, free_port, give, postgres_command, private_folder, program,
    unprivileged,
};

impl Service {
    /// A standby for which this server's commits wait.
    pub fn synchronous_standby(&self) -> Option<Self> {
        let (folder, port) = (private_folder(), free_port());
        let flags = "-D data --no-sync --checkpoint=fast --write-recovery-conf -d";
        let mut copy = unprivileged(program("pg_basebackup")?, folder.path());
        let copied = copy
            .args(flags.split(' '))
            .arg(database_url(self.port))
            .output()
            .unwrap();
        assert!(copied.status.success(), "{copied:?}");
        let command = postgres_command(folder.path(), port)?;
        let standby = Self::start(command, folder, port, Self::answers_sql);
        self.sql("ALTER SYSTEM SET synchronous_standby_names = '*'");
        self.sql("SELECT pg_reload_conf()");
        while self.sql("SELECT sync_state FROM pg_stat_replication") != "sync" {
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        Some(standby)
    }

    /// PgBouncer in front of this server.
    pub fn pooler(&self, mode: &str) -> Option<Self> {
        let (folder, port) = (private_folder(), free_port());
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
             listen_port = {port}\nunix_socket_dir =\nauth_type = plain\nauth_file = users\npool_mode = {mode}\n",
            self.port
        );
        std::fs::write(folder.path().join("pooler.ini"), settings).unwrap();
        std::fs::write(
            folder.path().join("users"),
            format!("\"hall\" \"{PASSWORD}\"\n"),
        )
        .unwrap();
        let mut command = unprivileged(program("pgbouncer")?, folder.path());
        command.arg("pooler.ini");
        Some(Self::start(command, folder, port, Self::answers_sql))
    }

    /// Puts a file into PostgreSQL's folder, for its next start.
    pub fn install(&self, name: &str, contents: &[u8]) {
        let path = self.folder.path().join("data").join(name);
        std::fs::write(&path, contents).unwrap();
        std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o600))
            .unwrap();
        give(&path);
    }

    /// One server of a NATS cluster, and the port at which the others reach it.
    pub fn nats_in_cluster(route: Option<u16>) -> Option<(Self, u16)> {
        let (port, own_route) = (free_port(), free_port());
        let mut command = super::nats_command(port)?;
        command.args(["--cluster_name", "bus", "--cluster"]);
        command.arg(format!("nats://127.0.0.1:{own_route}"));
        command.args(route.map(|port| format!("--routes=nats://127.0.0.1:{port}")));
        let folder = tempfile::tempdir().unwrap();
        Some((Self::start(command, folder, port, Self::accepts), own_route))
    }

    pub(super) fn answers_sql(&self) -> bool {
        self.try_sql("SELECT 1").is_some()
    }

    pub(super) fn accepts(&self) -> bool {
        TcpStream::connect(("127.0.0.1", self.port)).is_ok()
    }
}
