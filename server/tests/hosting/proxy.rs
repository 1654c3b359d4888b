//! The hall behind a proxy: a sub-path, and whose address counts.

use std::fs;
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::Command;

use crate::limits::assert_limited;
use crate::process::{Process, assert_mentions};
use crate::support::{Client, Duel, Reply, Server, Value, eventually, http, json, skip, text};

const SITE: &str = "https://example.org";
const ROOT: &str = "https://example.org/games";

/// The hosting guide's example. The hall cannot tell that the test leaves its TLS out.
struct Nginx {
    address: SocketAddr,
    _process: Process,
}

impl Nginx {
    fn before(server: &Server) -> Option<Self> {
        let runs = |program: &&str| Command::new(program).arg("-v").output().is_ok();
        let Some(program) = ["nginx", "/usr/sbin/nginx"].into_iter().find(runs) else {
            skip("nginx is not installed");
            return None;
        };
        let free = TcpListener::bind("127.0.0.1:0").unwrap().local_addr();
        let address = free.unwrap();
        let site = include_str!("../../../docker/nginx.conf")
            .replace("443 ssl", &address.to_string())
            .replace("ssl_certificate", "#")
            .replace("127.0.0.1:8080", &server.address.to_string());
        let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
        let folders = folders.map(|kind| format!("{kind}_temp_path {kind};"));
        let whole = format!(
            "daemon off; master_process off; pid nginx.pid; events {{}}
             http {{ access_log off; {}\n{site} }}",
            folders.concat()
        );
        fs::write(server.file("nginx.conf"), whole).unwrap();
        let mut command = Command::new(program);
        command.args(["-c", "nginx.conf", "-e", "stderr", "-p"]);
        let mut process = Process(command.arg(server.folder.path()).spawn().unwrap());
        eventually("nginx to start", || {
            assert_eq!(process.0.try_wait().unwrap(), None, "nginx has exited");
            TcpStream::connect(address).ok()
        });
        Some(Self {
            address,
            _process: process,
        })
    }

    /// Fetches a public address as its browser would.
    fn get(&self, url: &str, token: Option<&str>) -> Reply {
        let path = url.strip_prefix(SITE).expect("an address of the site");
        let bearer = token.map(|token| format!("Bearer {token}"));
        let headers = Vec::from_iter(bearer.as_deref().map(|value| ("authorization", value)));
        let url = format!("http://{}{path}", self.address);
        http("GET", &url, &headers, b"")
    }

    fn hello(&self, fields: Value) -> Client {
        let mut client = Client::open(self.address, "/games/ws", &[("origin", SITE)]).unwrap();
        let answer = client.hello(fields);
        assert_eq!(answer["type"], "welcome", "{answer}");
        client
    }
}

/// Every quoted value that follows `mark`.
fn quoted_after<'a>(html: &'a str, mark: &'a str) -> impl Iterator<Item = &'a str> {
    let rests = html.split(mark).skip(1);
    rests.map(|rest| rest.split('"').next().unwrap())
}

fn resolve(base: &str, reference: &str) -> String {
    assert!(!reference.starts_with('/'), "{reference} leaves the prefix");
    let folder = base.rsplit_once('/').unwrap().0;
    match reference.strip_prefix("../") {
        Some(rest) => resolve(folder, rest),
        None => format!("{folder}/{}", reference.trim_start_matches("./")),
    }
}

#[test]
fn every_page_finds_its_files_under_a_sub_path() {
    let server = Server::start(&["--private", "--public-url", ROOT]);
    let Some(nginx) = Nginx::before(&server) else {
        return;
    };
    let bare = nginx.get(ROOT, None);
    assert!(bare.header("location").ends_with("/games/"), "{bare:?}");
    for path in ["", "host", "invite", "m/1", "j/2", "l/main", "p/AC%2FDC"] {
        let url = format!("{ROOT}/{path}");
        let page = nginx.get(&url, None);
        assert_eq!(page.status, 200, "{url}");
        let mut links = quoted_after(&page.text, "href=\"");
        let base = resolve(&url, links.next().expect("a base"));
        assert_eq!(base, format!("{ROOT}/"));
        let files: Vec<_> = links.chain(quoted_after(&page.text, "src=\"")).collect();
        let has_script = files.iter().any(|file| file.ends_with("/main.js"));
        assert!(has_script, "{files:?}");
        for file in files {
            assert_eq!(nginx.get(&resolve(&base, file), None).status, 200, "{file}");
        }
    }
}

#[test]
fn a_private_match_is_played_under_a_sub_path() {
    let server = Server::start(&["--private", "--public-url", &format!("{ROOT}/")]);
    let Some(nginx) = Nginx::before(&server) else {
        return;
    };
    let secret = server.host_secret();
    assert_mentions(&server.stdout(), &[&format!("{ROOT}/host#{secret}")]);
    let mut host = nginx.hello(json!({"name": "Ola", "invite": secret}));
    let link = text(&host.ok(json!({"type": "create_invite"}))["invite"]["url"]);
    let (page, invite) = link.split_once('#').unwrap();
    assert_eq!(page, format!("{ROOT}/invite"));
    let friend = nginx.hello(json!({"name": "AC/DC 100%?", "invite": invite}));

    let mut duel = Duel::between([host, friend], json!({"game": "xiangqi"}));
    duel.play(&["b2e2", "a6a5", "e2e6", "a5a4", "h2h4", "i6i5", "h4e4"]);
    let token = Some(duel.seats[0].token());
    let record = format!("{ROOT}/api/matches/{}", duel.id);
    let result = &nginx.get(&record, token).ok()["result"];
    assert_eq!(*result, json!({"winner": "first", "reason": "checkmate"}));
    assert_eq!(nginx.get(&record, None).status, 401);
    let profile = format!("{ROOT}/api/players/AC%2FDC%20100%25%3F");
    let player = &nginx.get(&profile, token).ok()["player"];
    assert_eq!(player["id"], duel.seats[1].id());

    let elsewhere = [("origin", "https://example.com")];
    let refused = Client::open(nginx.address, "/games/ws", &elsewhere).err();
    assert_eq!(refused, Some(403));
}

fn guest_from(address: SocketAddr, path: &str, forwarded_for: &str) -> Value {
    let client = Client::open(address, path, &[("x-forwarded-for", forwarded_for)]);
    client.unwrap().hello(json!({}))
}

/// With one guest an hour, each welcome shows that its header counted as a new address.
#[track_caller]
fn assert_new_addresses(trusted: &[&str], cases: &[(&str, bool)]) {
    let server = Server::start(&[&["--guests-per-hour", "1"], trusted].concat());
    for &(header, is_new) in cases {
        let answer = guest_from(server.address, "/ws", header);
        assert_eq!(answer["type"] == "welcome", is_new, "{header}: {answer}");
        if !is_new {
            assert_limited(&answer, "guests_per_hour");
        }
    }
}

#[test]
fn behind_a_trusted_proxy_each_client_has_its_own_limits() {
    assert_new_addresses(
        &["--trusted-proxies", "127.0.0.1, 10.0.0.0/8"],
        &[
            ("192.0.2.1", true),
            ("192.0.2.2", true),
            ("192.0.2.1", false),
            ("::ffff:192.0.2.1", false),
            // Only what trusted proxies have added is believed.
            ("192.0.2.3, 192.0.2.1", false),
            ("192.0.2.1, 10.1.2.3", false),
            ("192.0.2.3, 10.1.2.3", true),
            // One IPv6 subscriber has a whole /64.
            ("2001:db8:0:1::1", true),
            ("2001:db8:0:1::2", false),
            ("2001:db8:0:2::1", true),
            // Some proxies add the port.
            ("192.0.2.1:50000", false),
            ("192.0.2.5:50000, 10.1.2.3:443", true),
            ("192.0.2.5:50001", false),
            ("[2001:db8:0:3::1]:50000", true),
            ("[2001:db8:0:3::2]", false),
            // What cannot be read counts as the proxy's own.
            ("unknown", true),
            ("192.0.2.4, unknown", false),
        ],
    );
}

#[test]
fn the_header_of_anyone_else_is_ignored() {
    for trusted in [&[][..], &["--trusted-proxies", "10.0.0.0/8"]] {
        assert_new_addresses(trusted, &[("192.0.2.1", true), ("192.0.2.2", false)]);
    }
}

#[test]
fn the_nginx_example_passes_no_clients_header_on() {
    let server = Server::start(&["--guests-per-hour=1", "--trusted-proxies=127.0.0.1"]);
    let Some(nginx) = Nginx::before(&server) else {
        return;
    };
    let guest = |claim| guest_from(nginx.address, "/games/ws", claim);
    assert_eq!(guest("192.0.2.1")["type"], "welcome");
    assert_limited(&guest("192.0.2.2"), "guests_per_hour");
}

#[test]
fn allowed_origins_let_another_sites_pages_connect() {
    let server = Server::start(&["--allowed-origins", "https://a.example,https://b.example/"]);
    let refusal = |origin| Client::open(server.address, "/ws", &[("origin", origin)]).err();
    assert_eq!(refusal("https://b.example"), None);
    assert_eq!(refusal("https://c.example"), Some(403));
}

#[test]
fn a_public_address_is_read_as_a_browser_reads_it() {
    let typed = [
        "--public-url",
        "https://Шашки.example:443/зал/",
        "--allowed-origins",
        "https://象棋.example",
    ];
    let server = Server::start(&typed);
    let site = "https://xn--80aqf8cb.example";
    server.host_secret();
    assert_mentions(
        &server.stdout(),
        &[&format!("{site}/%D0%B7%D0%B0%D0%BB/host#")],
    );
    for origin in [site, "https://xn--31v127e.example"] {
        assert!(
            Client::open(server.address, "/ws", &[("origin", origin)]).is_ok(),
            "{origin}"
        );
    }
}
