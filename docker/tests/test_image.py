"""The image by itself."""

import signal
import ssl
import subprocess

from network import GATEWAY
from players import OPENING, Match, Site, host_link
from programs import eventually, run, signal_innermost, succeeds
from stack import GRACE

BINARY = "usr/local/bin/boardhall"
CERTIFICATES = "etc/ssl/certs/ca-certificates.crt"


def test_it_is_one_program_under_25_mb(image, record_property):
    files = [path for path in image.root.rglob("*") if path.is_file()]
    size = sum(path.stat().st_size for path in files)
    record_property("image size", f"{size / 1e6:.1f} MB")
    assert size < 25e6
    assert [path for path in files if path.stat().st_mode & 0o111] == [image.root / BINARY]
    assert b"NEEDED" not in run("readelf", "--dynamic", image.root / BINARY)


def test_it_knows_the_public_authorities(image):
    assert len(ssl.create_default_context(cafile=image.root / CERTIFICATES).get_ca_certs()) > 100


def test_its_user_owns_the_volume_and_nothing_else(image):
    uid = int(image.config["User"].split(":")[0])
    assert uid != 0
    assert [path.name for path in image.root.rglob("*") if path.stat().st_uid == uid] == ["data"]
    assert list(image.config["Volumes"]) == ["/data"]


def test_a_match_goes_on_in_a_new_container_under_buildah(image, network, scratch):
    volume, log = image.new_volume(scratch / "volume"), scratch / "buildah.log"
    site = Site("http://localhost:8080", GATEWAY)
    kind, *health = image.config["Healthcheck"]["Test"]
    assert kind == "CMD"

    def in_a_new_container(act):
        container = run("buildah", "from", "--pull-never", image.name).decode().strip()
        # Otherwise buildah may put a volume of its own there.
        run("buildah", "config", "--volume", "/data-", container)
        inside = ["buildah", "run", "--volume", f"{volume}:/data", container, "--"]
        command = [*inside, *image.config["Entrypoint"], *image.config["Cmd"], "--private"]
        assert not succeeds(*inside, *health)
        with log.open("ab") as output:
            server = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output
            )
        try:
            eventually("the health check", lambda: succeeds(*inside, *health))
            outcome = act()
        finally:
            signal_innermost(server, signal.SIGTERM)
            status = server.wait(GRACE)
            run("buildah", "rm", container)
        assert status == 0, log.read_text()
        return outcome

    def begin():
        assert "Boardhall" in site.get("/").text
        assert site.get("/app/main.js").status == 200
        match = Match(site, host_link(log.read_text)[1])
        match.play(OPENING)
        return match

    def go_on():
        match.reconnect(site)
        match.finish()

    match = in_a_new_container(begin)
    in_a_new_container(go_on)
    assert (volume / "boardhall.db").stat().st_uid == int(image.config["User"].split(":")[0])
