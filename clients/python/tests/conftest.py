import asyncio
import inspect
import os

import pytest

from support import PATIENCE, Server


def pytest_pyfunc_call(pyfuncitem):
    """Runs `async def` tests, and fails them on whatever asyncio would only log."""
    if not inspect.iscoroutinefunction(test := pyfuncitem.obj):
        return None
    logged = []

    async def run():
        asyncio.get_running_loop().set_exception_handler(lambda _, context: logged.append(context))
        async with asyncio.timeout(PATIENCE * 1.5):
            await test(
                **{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
            )

    asyncio.run(run())
    assert not logged
    return True


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("BOARDHALL_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home/data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def start_server(tmp_path):
    started = []

    def start(*flags, **options):
        started.append(Server(tmp_path / f"hall-{len(started)}", flags, **options))
        return started[-1]

    yield start
    for each in started:
        each.kill()


@pytest.fixture
def server(start_server):
    return start_server()
