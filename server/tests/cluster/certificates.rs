//! The certificates of PostgreSQL's manual, with `psql` as the judge.

use std::process::Command;

use tempfile::TempDir;

use crate::connections::failure;
use crate::services::{Service, database_url, program};
use crate::support::run;

struct Bench {
    folder: TempDir,
    database: Service,
}

impl Bench {
    fn new() -> Option<Self> {
        program("openssl")?;
        let bench = Self {
            folder: tempfile::tempdir().unwrap(),
            database: Service::postgres(None)?,
        };
        bench.database.sql("ALTER SYSTEM SET ssl = on");
        std::fs::write(bench.file("version3"), "basicConstraints=CA:FALSE").unwrap();
        std::fs::write(bench.file("elsewhere"), "subjectAltName=DNS:db.example").unwrap();
        bench.self_signed("root", "root");
        // It has the same name, and another key.
        bench.self_signed("forger", "root");
        Some(bench)
    }

    fn file(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    fn openssl(&self, arguments: &str) {
        let mut openssl = Command::new(program("openssl").unwrap());
        let made = openssl
            .current_dir(&self.folder)
            .args(arguments.split_whitespace())
            .output()
            .unwrap();
        assert!(made.status.success(), "{made:?}");
    }

    fn request(&self, name: &str, subject: &str, more: &str) {
        let key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
        self.openssl(&format!(
            "req -new -text {key} -keyout {name}.key -subj /CN={subject} {more}"
        ));
    }

    fn self_signed(&self, name: &str, subject: &str) {
        self.request(name, subject, &format!("-x509 -out {name}.crt"));
    }

    /// Without extensions, OpenSSL before 3.2 makes a certificate of version 1.
    fn signed(&self, name: &str, subject: &str, more: &str) {
        self.request(name, subject, &format!("-out {name}.csr"));
        self.openssl(&format!(
            "x509 -req -in {name}.csr -CA root.crt -CAkey root.key -out {name}.crt {more}"
        ));
    }

    fn serve_with(&mut self, name: &str) {
        for kind in ["crt", "key"] {
            let contents = std::fs::read(self.file(&format!("{name}.{kind}"))).unwrap();
            self.database.install(&format!("server.{kind}"), &contents);
        }
        self.database.restart();
    }

    /// `psql` and the hall must both connect, or both refuse and the hall give this advice.
    #[track_caller]
    fn check(&self, host: &str, options: &str, advice: Option<&str>) {
        let base = database_url(self.database.port).replace("127.0.0.1", host);
        let url = format!("{base}?{}", options.replace("FILE:", &self.file("")));
        let psql = Command::new(program("psql").unwrap())
            .args(["-Xc", "", &url])
            .output()
            .unwrap();
        assert_eq!(
            psql.status.success(),
            advice.is_none(),
            "{options}: {psql:?}"
        );
        let command = ["host-link", "--database-url", &url];
        if let Some(advice) = advice {
            let said = failure(&command);
            assert!(
                said.contains(advice) && !said.contains("sslmode=disable"),
                "{said}"
            );
        } else {
            let output = run(&command, b"");
            assert!(output.status.success(), "{options}: {output:?}");
        }
    }
}

#[test]
fn the_hall_takes_the_certificates_that_psql_takes() {
    let Some(mut bench) = Bench::new() else {
        return;
    };
    bench.self_signed("own", "localhost");
    bench.signed("plain", "localhost", "");
    bench.signed("extended", "localhost", "-extfile version3");
    for (name, signer) in [("own", "own"), ("plain", "root"), ("extended", "root")] {
        bench.serve_with(name);
        let [full, ca] = ["full", "ca"]
            .map(|mode| format!("sslmode=verify-{mode}&sslrootcert=FILE:{signer}.crt"));
        bench.check("localhost", &full, None);
        bench.check("127.0.0.1", &ca, None);
        bench.check("127.0.0.1", &full, Some("verify-ca"));
        bench.check(
            "localhost",
            "sslmode=verify-ca&sslrootcert=FILE:forger.crt",
            Some("sslrootcert"),
        );
        bench.check("localhost", "sslmode=verify-full", Some("sslrootcert"));
    }

    let full = "sslmode=verify-full&sslrootcert=FILE:root.crt";
    bench.signed("misnamed", "localhost", "-extfile elsewhere");
    bench.signed("expired", "localhost", "-days -1");
    for (name, advice) in [("misnamed", "not valid for name"), ("expired", "renew")] {
        bench.serve_with(name);
        bench.check("localhost", full, Some(advice));
    }
    bench
        .database
        .sql("ALTER SYSTEM SET ssl_max_protocol_version = 'TLSv1.2'");
    bench.serve_with("plain");
    bench.check("localhost", full, None);
}

#[test]
fn the_hall_shows_a_certificate_of_its_own() {
    let Some(mut bench) = Bench::new() else {
        return;
    };
    bench.signed("server", "localhost", "");
    bench.signed("client", "hall", "");
    bench
        .database
        .sql("ALTER SYSTEM SET ssl_ca_file = 'root.crt'");
    bench
        .database
        .install("root.crt", &std::fs::read(bench.file("root.crt")).unwrap());
    let rules = "hostssl template1 all all cert\nhost postgres all all password\n";
    bench.database.install("pg_hba.conf", rules.as_bytes());
    bench.serve_with("server");
    let options = "dbname=template1&sslmode=verify-full&sslrootcert=FILE:root.crt";
    bench.check("localhost", options, Some("`sslcert`"));
    let options = format!("{options}&sslcert=FILE:client.crt&sslkey=FILE:client.key");
    bench.check("localhost", &options, None);
}
