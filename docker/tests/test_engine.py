"""The guide's commands on a Docker engine."""

import json
import os
import secrets
import socket

import pytest
from files import HTTPS, copy_files
from players import OPENING, Match, Site, host_link
from programs import eventually, run

HERE = "127.0.0.1"


def free_port():
    with socket.create_server((HERE, 0)) as listener:
        return listener.getsockname()[1]


class Project:
    """It has its own name, port and network, so a real hall on the same engine is safe."""

    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.name = f"boardhall-check-{secrets.token_hex(4)}"
        self.choose("")

    def choose(self, settings):
        own = f"HALL_ADDRESS={HERE}\nHALL_PORT={self.port}\n"
        self.place = copy_files(self.folder, settings + own)
        subnet = f"fd{secrets.token_hex(1)}:{secrets.token_hex(2)}:{secrets.token_hex(2)}:"
        for file, changes in {
            "services.https.yaml": {
                '"80:80", "443:443", "443:443/udp"': f'"{HERE}:{self.port}:443"'
            },
            "compose.https.yaml": {"fdb0:a2d4:a110:": subnet},
            "services.yaml": {"    build:": f"    image: {os.environ['CHECK_IMAGE']}\n    build:"},
        }.items():
            path = self.place["cwd"] / file
            for old, new in changes.items():
                assert old in path.read_text(), file
                path.write_text(path.read_text().replace(old, new))

    def compose(self, *arguments, **options):
        command = ["docker", "compose", "--project-name", self.name, *arguments]
        return run(*command, **self.place, **options)

    def up(self):
        """Returns once the image's health check has passed."""
        self.compose("up", "--detach", "--wait", "--no-build")

    def state(self):
        container = self.compose("ps", "--all", "--quiet", "hall").decode().strip()
        return json.loads(run("docker", "inspect", container))[0]["State"]

    def half_a_match(self):
        self.up()
        url, secret = host_link(lambda: self.compose("logs", "hall").decode())
        assert url == f"http://{HERE}:{self.port}"
        site = Site(url, HERE)
        match = Match(site, secret)
        match.play(OPENING)
        return site, match


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    yield project
    print(project.compose("logs", "--tail", "30").decode())
    project.compose("down", "--volumes", "--remove-orphans")


def test_a_backup_outlives_the_volume(project):
    site, match = project.half_a_match()
    backup = project.compose("exec", "-T", "hall", "boardhall", "backup", "-")
    project.compose("stop")
    assert project.state()["ExitCode"] == 0
    project.compose("down", "--volumes")

    project.compose("run", "--rm", "-T", "hall", "restore", "-", input=backup)
    project.up()
    match.reconnect(site)
    match.finish()
    link = project.compose("exec", "-T", "hall", "boardhall", "host-link").decode()
    assert site.hello(invite=host_link(lambda: link)[1]).latest["welcome"]["admin"]


def test_a_plain_hall_moves_to_https(project):
    _, match = project.half_a_match()
    project.choose(HTTPS)
    project.up()
    authority = project.folder / "root.crt"

    def through_caddy():
        try:
            project.compose("cp", "proxy:/data/caddy/pki/authorities/local/root.crt", authority)
        except AssertionError:
            return None
        site = Site("https://hall.localhost", HERE, authority, project.port)
        return site if site.get("/readyz").status == 200 else None

    match.reconnect(eventually("the certificate", through_caddy))
    match.finish()
