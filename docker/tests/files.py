"""The compose files, with a host's settings."""

import json
import os
import shutil
from pathlib import Path

from programs import run

DOCKER = Path(__file__).resolve().parent.parent
# Caddy signs this name with its own authority, and asks no other.
HTTPS = "COMPOSE_FILE=compose.https.yaml\nHALL_DOMAIN=hall.localhost\n"
CLUSTER = (
    HTTPS.replace("https", "cluster") + "HALL_DATABASE_PASSWORD=one1\nHALL_BUS_PASSWORD=2two\n"
)


def copy_files(folder, settings):
    """A copy of `docker/` with a host's `.env`, and how to run a program in it."""
    copy = folder / "docker"
    shutil.copytree(DOCKER, copy, ignore=shutil.ignore_patterns(".env", "*.db"), dirs_exist_ok=True)
    if settings:
        (copy / ".env").write_bytes(settings.encode())
    theirs = ("BOARDHALL_", "COMPOSE_", "HALL_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(theirs)}
    return {"cwd": copy, "env": kept}


def configure(folder, settings):
    command = [*os.environ["CHECK_COMPOSE"].split(), "config", "--format", "json"]
    return json.loads(run(*command, **copy_files(folder, settings)))
