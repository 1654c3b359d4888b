"""The real server, a relay that can misbehave, and a scripted opponent."""

import asyncio
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time
import urllib.request
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import WebSocketException

from boardhall import Bot, Hall
from boardhall.protocol import Opponent, State, TimeControl, request

ROOT = Path(__file__).resolve().parents[3]
EXAMPLES = ROOT / "clients/examples"
BINARY = Path(os.environ.get("BOARDHALL_BIN", ROOT / "target/debug/boardhall"))
WHEELS = Path(os.environ.get("BOARDHALL_WHEELS", ROOT / "target/python/wheels"))
SKIPS = os.environ.get("BOARDHALL_SKIPS", os.devnull)
GAMES = ["draughts", "morris", "xiangqi", "junqi"]
LAYOUT = "DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL"
PATIENCE = 120


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"))


def dice(turn):
    return random.choice(turn.legal)


async def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        await asyncio.sleep(0.01)
    return value


def skip_for_lack_of(need):
    assert not os.environ.get("CI"), f"{need} is missing"
    with open(SKIPS, "a") as skips:
        print(f"a test of the Python SDK needs {need}", file=skips)
    pytest.skip(f"{need} is missing")


def require(program):
    if not shutil.which(program):
        skip_for_lack_of(program)


def run_python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)


@contextmanager
def started(*command, **options):
    """A process that ends with the block, and so do its children."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, process_group=0, **pipes, **options) as process:
        try:
            yield process
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)


def finish(process, patience=PATIENCE):
    output, errors = process.communicate(timeout=patience)
    assert process.returncode == 0, errors
    return output, errors


class Server:
    def __init__(self, folder, flags, program=BINARY):
        self.program = program
        self.folder, self.flags, self.listen = folder, flags, "127.0.0.1:0"
        self.start()

    def start(self):
        """Again on the same port, which another socket may hold for a moment."""
        deadline = time.monotonic() + 30
        while True:
            command = [self.program, "--listen", self.listen, "--data", self.folder, *self.flags]
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
            if line := self.process.stdout.readline():
                break
            self.kill()
            assert time.monotonic() < deadline, "the server did not start"
            time.sleep(0.2)
        self.url = line.split()[-1].rstrip("/")
        self.listen = self.url.removeprefix("http://")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def get(self, path):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self.url + path, timeout=PATIENCE) as response:
            return json.load(response)

    def record(self, match):
        return self.get(f"/api/matches/{match}")


class Relay:
    """Passes frames on. `up` and `down` may change one, or give None to lose it."""

    def __init__(self):
        self.up = self.down = self.http = lambda frame: frame
        self.sent = []
        self.sockets = []

    def cut(self):
        for socket in self.sockets:
            socket.transport.abort()

    def count(self, kind):
        return sum(frame["type"] == kind for frame in self.sent)


@asynccontextmanager
async def relayed(server, ssl=None):
    relay = Relay()

    async def carry(source, sink, way):
        with suppress(WebSocketException):
            async for text in source:
                frame = json.loads(text)
                if way == "up":
                    relay.sent.append(frame)
                if (frame := getattr(relay, way)(frame)) is not None:
                    await sink.send(json.dumps(frame))
        await sink.close()

    async def handle(client):
        relay.sockets.append(client)
        async with connect(f"ws://{server.listen}/ws", proxy=None, max_size=None) as upstream:
            await asyncio.gather(carry(client, upstream, "up"), carry(upstream, client, "down"))

    async def answer_http(client, asked):
        if asked.path.startswith("/api"):
            body = json.dumps(await asyncio.to_thread(server.get, asked.path))
            return client.respond(200, relay.http(body))
        return None

    async with serve(handle, "127.0.0.1", 0, ssl=ssl, process_request=answer_http) as listener:
        port = listener.sockets[0].getsockname()[1]
        relay.url = f"{'https' if ssl else 'http'}://127.0.0.1:{port}"
        yield relay


class Person:
    """Keeps every event of a connection, and the latest state of each match."""

    def __init__(self, connection):
        self.connection, self.ask = connection, connection.request
        self.events, self.states = [], {}

    async def listen(self):
        async for event in self.connection:
            self.events.append(event)
            if isinstance(event, State):
                self.states[event.match] = event

    async def sees(self, match, condition):
        await until(lambda: match in self.states and condition(self.states[match]))
        return self.states[match]

    async def challenge(self, name="Bot", game="morris", seat="first", **options):
        create = request.Create(game=game, seat=seat, opponent=Opponent(player=name), **options)
        return (await self.ask(create)).match

    async def move(self, match, count=1):
        for _ in range(count):
            state = await self.sees(match, lambda state: state.legal)
            await self.ask(request.Move(match=match, move=state.legal[0], step=state.step))

    async def result(self, match):
        return (await self.sees(match, lambda state: state.result)).result


@asynccontextmanager
async def person(url, name="Ola", **options):
    async with Hall(url, name=name, token_file=False, **options).connect() as connection:
        someone = Person(connection)
        listening = asyncio.create_task(someone.listen())
        try:
            yield someone
        finally:
            listening.cancel()


class Running:
    def __init__(self):
        self.reports = []

    def of(self, kind):
        return [report for report in self.reports if report.kind == kind]


@asynccontextmanager
async def running(url, choose=dice, plan=lambda bot: bot, name="Bot", heartbeat=15, **options):
    """A connected bot. Its `task` gives the score."""
    run = Running()
    bot = plan(Bot(choose, on_report=run.reports.append, **options))
    async with Hall(url, name=name, bot=True, heartbeat=heartbeat).connect() as run.connection:
        run.task = asyncio.create_task(bot.play(run.connection))
        try:
            await until(lambda: run.of("connected"))
            yield run
        finally:
            run.task.cancel()
            await asyncio.wait([run.task])


async def create_tournament(organiser, **options):
    """A round robin of morris. Gives its id and its link."""
    usual = {"name": "Cup", "format": "round_robin", "game": "morris", "open_to": "bots"}
    create = request.CreateTournament(clock=TimeControl(initial_ms=600_000), **usual | options)
    tournament = (await organiser.ask(create)).tournament
    return tournament, f"{organiser.connection.url}/t/{tournament}"
