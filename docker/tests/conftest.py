import os
import tempfile
from pathlib import Path

import pytest
from network import Network
from players import WEBSOCKETS
from programs import run
from stack import Image, Stack


def pytest_configure():
    if not os.environ.get("CHECK_COMPOSE"):
        raise pytest.UsageError("run docker/check")


def pytest_terminal_summary(terminalreporter):
    for reports in terminalreporter.stats.values():
        for report in reports:
            if getattr(report, "when", None) == "call":
                for name, value in report.user_properties:
                    terminalreporter.write_line(f"{name}: {value}")


@pytest.fixture(scope="session")
def scratch():
    assert os.environ.get("CHECK_ISOLATED"), "this changes mounts and networks; run docker/check"
    # Unlike pytest's own folders, this one lets PostgreSQL's user through.
    folder = Path(tempfile.mkdtemp())
    run("mount", "-t", "tmpfs", "-o", "mode=755", "scratch", folder)
    yield folder
    run("umount", "--lazy", folder)
    folder.rmdir()


@pytest.fixture(scope="session")
def network(scratch):
    return Network(scratch)


@pytest.fixture(scope="session")
def image():
    image = Image(os.environ["CHECK_IMAGE"])
    yield image
    image.remove()


@pytest.fixture
def stack(scratch, network, image, request):
    stack = Stack(scratch / request.node.name, network, image)
    yield stack
    stack.kill()


@pytest.fixture(autouse=True)
def close_websockets():
    with WEBSOCKETS:
        yield
