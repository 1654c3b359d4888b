"""The compose files acted out without an engine, with the `.env` that the guide gives for each."""

import re
import signal
import subprocess

import pytest
from files import CLUSTER, DOCKER, HTTPS, configure
from network import HOMES
from players import OPENING, Match, Site, host_link
from programs import eventually, run

GUIDE = DOCKER.parent / "docs/hosting.md"


def through_caddy(stack):
    authority = stack.volume("proxy", "/data") / "caddy/pki/authorities/local/root.crt"
    address = stack.network.addresses["proxy"]
    site = eventually("the authority", lambda: Site("https://hall.localhost", address, authority))
    eventually("the certificate", lambda: site.get("/readyz").status == 200)
    return site


def test_plain_with_backup_and_restore(stack):
    stack.up("")
    url, secret = host_link(lambda: stack.log("hall"))
    assert url == "http://127.0.0.1:8080"
    site = Site(url, stack.network.addresses["hall"])
    match = Match(site, secret)
    match.play(OPENING)
    backup = stack.execute("hall", "boardhall", "backup", "-")
    match.finish()
    assert stack.stop("hall") == 0
    assert (
        match.seats[0].wait(lambda latest: "error" in latest)["error"]["reason"] == "shutting_down"
    )

    stack.execute("hall", "boardhall", "restore", "-", input=backup)
    stack.start("hall")
    match.reconnect(site)
    match.finish()
    _, secret = host_link(lambda: stack.execute("hall", "boardhall", "host-link").decode())
    assert site.hello(invite=secret).latest["welcome"]["admin"]


def half_a_plain_match(stack):
    stack.up("")
    url, secret = host_link(lambda: stack.log("hall"))
    match = Match(Site(url, stack.network.addresses["hall"]), secret)
    match.play(OPENING)
    assert stack.stop("hall") == 0
    return match


def test_a_plain_hall_moves_to_https(stack):
    match = half_a_plain_match(stack)
    stack.up(HTTPS + "BOARDHALL_GUESTS_PER_HOUR=1\n")
    site = through_caddy(stack)
    match.reconnect(site)
    match.finish()
    plain = Site("http://hall.localhost", site.address).get("/host")
    assert plain.headers["location"] == "https://hall.localhost/host"
    invite = match.seats[0].ok("create_invite")["invite"]
    assert invite["url"] == f"https://hall.localhost/invite#{invite['secret']}"

    def newcomer(home, headers=None):
        return site.hello(home, headers, invite=invite["secret"]).greeting.get("code", "welcome")

    assert newcomer(HOMES[0]) == "welcome"
    assert newcomer(HOMES[0], {"X-Forwarded-For": "192.0.2.1"}) == "rate_limited"
    assert newcomer(HOMES[1]) == "welcome"


def guides_example(language, mark):
    blocks = re.findall(f"```{language}\n(.*?)```", GUIDE.read_text(), re.DOTALL)
    return next(block for block in blocks if mark in block)


def nginx_example(folder):
    example = (DOCKER / "nginx.conf").read_text().replace("/etc/letsencrypt/live/example.org/", "")
    frame = "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;\n"
    (folder / "nginx.conf").write_text(frame + example + "}")
    return ["nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf"]


def caddy_example(folder):
    example = guides_example("caddyfile", "/games")
    (folder / "Caddyfile").write_text(example.replace("{", "{\n\ttls fullchain.pem privkey.pem", 1))
    return ["env", f"XDG_DATA_HOME={folder}", f"XDG_CONFIG_HOME={folder}", "caddy", "run"]


@pytest.mark.parametrize("example", [nginx_example, caddy_example])
def test_plain_behind_a_hosts_own_proxy(stack, example):
    stack.up(guides_example("sh", "HALL_ADDRESS"))
    assert stack.services["hall"]["ports"][0]["host_ip"] == "127.0.0.1"
    key, certificate = stack.folder / "privkey.pem", stack.folder / "fullchain.pem"
    subject = ["-subj", "/CN=example.org", "-addext", "subjectAltName=DNS:example.org"]
    run("openssl", "req", "-x509", "-nodes", *subject, "-keyout", key, "-out", certificate)
    command = stack.network.inside("hall") + example(stack.folder)
    with subprocess.Popen(command, cwd=stack.folder) as proxy:
        try:
            url, secret = host_link(lambda: stack.log("hall"))
            site = Site(url, stack.network.addresses["hall"], certificate)
            assert (
                eventually("the proxy", lambda: site.get(""))
                .headers["location"]
                .endswith("/games/")
            )
            for path in ["/", "/app/main.js", "/p/AC%2FDC"]:
                assert site.get(path).status == 200, path
            match = Match(site, secret)
            match.play(OPENING)
            match.finish()
        finally:
            proxy.terminate()


def test_a_cluster_outlives_each_node(stack):
    stack.up(CLUSTER)
    site, nodes = through_caddy(stack), ["node1", "node2"]
    url, secret = host_link(lambda: stack.execute("node1", "boardhall", "host-link").decode())
    assert url == "https://hall.localhost"
    one, other = (Site("http://localhost:8080", stack.network.addresses[node]) for node in nodes)
    match = Match(one, secret, other)
    match.play(OPENING[:2])

    assert stack.stop("node1") == 0
    match.reconnect(site)
    match.play(OPENING[2:])
    stack.start("node1")
    stack.stop("node2", signal.SIGKILL)

    def resumed():
        token = match.seats[0].latest["welcome"]["token"]
        return site.hello(token=token).greeting["type"] == "ok"

    eventually("the takeover", resumed)
    match.reconnect(site)
    match.finish()


def test_a_plain_hall_moves_to_a_cluster(stack):
    match = half_a_plain_match(stack)
    volume = stack.volume("hall", "/data")
    stack.services = configure(stack.folder, CLUSTER)["services"]
    stack.start("database")
    # As `docker compose run --volume boardhall_data:/data node1 move-to-postgres`.
    stack.services["mover"] = stack.services["node1"] | {
        "volumes": [{"source": volume, "target": "/data"}]
    }
    stack.execute("mover", "boardhall", "move-to-postgres")
    stack.up(CLUSTER)
    match.reconnect(through_caddy(stack))
    match.finish()
