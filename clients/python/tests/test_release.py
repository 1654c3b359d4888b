"""The release's own programs against today's server, and its flags in today's programs."""

import asyncio
import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from boardhall import Bot, Decision
from boardhall.protocol import request
from support import (
    BINARY,
    EXAMPLES,
    GAMES,
    PATIENCE,
    ROOT,
    create_tournament,
    finish,
    person,
    skip_for_lack_of,
    started,
    until,
)

# Each test has a home of its own, but the release is built once for all.
CALLERS_SETTINGS = dict(os.environ)
NO_HISTORY = 3

pytestmark = pytest.mark.timeout(3600)


@cache
def released(part):
    command = ["bash", ROOT / ".ci/released", part]
    asked = subprocess.run(command, stdout=subprocess.PIPE, text=True, env=CALLERS_SETTINGS)
    if asked.returncode == NO_HISTORY:
        skip_for_lack_of("the release, from git's history")
    assert asked.returncode == 0
    return Path(asked.stdout.strip())


def with_released_sdk():
    return os.environ | {"PYTHONPATH": str(released("source") / "clients/python/src")}


def example(name):
    return [sys.executable, released("source") / "clients/examples" / name]


def test_the_released_sdk_is_the_one_that_is_imported():
    command = [sys.executable, "-c", "import boardhall; print(boardhall.__file__)"]
    with started(*command, env=with_released_sdk()) as python:
        assert finish(python)[0].startswith(str(released("source")))


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("dice_bot.py", "draughts"),
        ("greedy_bot.py", "xiangqi"),
        ("search_bot.py", "morris"),
        ("junqi_bot.py", "junqi"),
    ],
)
def test_a_released_bot_plays_to_the_end(server, name, game):
    flags = ["--url", server.url, "--game", game, "--house", "1", "--clock", "2+1"]
    with started(*example(name), *flags, env=with_released_sdk()) as bot:
        _, log = finish(bot, PATIENCE * 4)
    assert_played_out(server, log)


def test_the_released_bot_with_no_sdk_plays_to_the_end(server):
    command = [*example("tiny_bot.py"), f"ws://{server.listen}/ws", "morris"]
    with started(*command) as one, started(*command) as other:
        assert_played_out(server, finish(one)[0] + finish(other)[0])


@pytest.mark.parametrize("game", ["morris", "junqi"])
def test_the_released_terminal_client_and_its_rust_sdk_play_to_the_end(server, game):
    flags = ["--url", server.url, "--game", game, "--house", "1", "--clock", "10+1"]
    with started(f"{released('server')}-client", "bot", "random", *flags) as bot:
        assert_played_out(server, finish(bot, PATIENCE * 4)[0])


def test_released_bots_play_a_tournament_that_their_players_have_entered(server):
    async def enter():
        async with person(server.url) as teacher:
            cup, _ = await create_tournament(teacher, game="draughts", games=2)
            tokens = [teacher.connection.welcome.token]
        for name in ["Python", "Rust"]:
            async with person(server.url, name, bot=True) as bot:
                await bot.ask(request.JoinTournament(tournament=cup))
                tokens.append(bot.connection.welcome.token)
        return cup, [["--url", server.url, "--token", token] for token in tokens]

    cup, (teacher, python, rust) = asyncio.run(enter())
    with (
        started(*example("dice_bot.py"), "--matches", "2", *python, env=with_released_sdk()) as one,
        started(f"{released('server')}-client", "bot", "random", "--matches", "2", *rust) as other,
        started(f"{BINARY}-client", "tournament", "start", cup, *teacher) as start,
    ):
        for process in [start, one, other]:
            finish(process)
    shown = f"/api/tournaments/{cup}"
    asyncio.run(until(lambda: server.get(shown)["status"] == "finished"))
    games = [game for games in server.get(shown)["rounds"] for game in games]
    assert len(games) == 2
    for game in games:
        assert_played_out(server, game["match"])


def assert_played_out(server, log):
    record = server.record(re.search(r"[0-9a-f]{8}-[0-9a-f-]{27}", log)[0])
    assert record["result"]["reason"] not in [
        "aborted",
        "resigned",
        "timeout",
        "abandoned",
        "forfeit",
    ]


def test_todays_sdk_reads_the_boards_of_the_released_server(start_server):
    sizes = {}

    def choose(turn):
        sizes[turn.state.game] = len(turn.board().points)
        return Decision.resign()

    bot = Bot(choose)
    for game in GAMES:
        bot.create(game, house=1)
    bot.run(start_server(program=released("server")).url)
    assert sizes == {"draughts": 32, "morris": 24, "xiangqi": 90, "junqi": 60}


def help_of(*command, **options):
    with started(*command, "--help", **options) as process:
        return finish(process)[0]


def promises(program, *command):
    """Each command, flag, variable, default and choice that the help names, and what it demands."""
    text = help_of(program, *command)
    usage = re.search(r"Usage: \S+(.*)", text)[1].replace("[OPTIONS]", "")
    found = {(*command, "usage", *usage.split())}
    for entry in re.split(r"\n +(?=(?:-\w, )?--\w)", text)[1:]:
        names, takes_value = re.match(r"((?:-\w, )?--[\w-]+)( <)?", entry).groups()
        choices = "".join(re.findall(r"\[possible values: (.*?)]", entry)).split(", ")
        details = re.findall(r"env: \w+|default: \S+(?=])", entry) + choices
        found |= {(*command, names, bool(takes_value), detail) for detail in ["", *details]}
    listed = text.partition("Commands:\n")[2].partition("\n\n")[0]
    for name in set(re.findall(r"(?m)^  (\S+)", listed)) - {"help"}:
        found |= promises(program, *command, name)
    return found


@pytest.mark.parametrize(
    ("suffix", "sample"),
    [
        ("", ("backup", "--data", True, "env: BOARDHALL_DATA")),
        ("-client", ("load", "--matches", True, "default: 100")),
    ],
)
def test_every_released_command_flag_and_variable_is_kept(suffix, sample):
    promised = promises(f"{released('server')}{suffix}")
    assert sample in promised
    assert promised - promises(f"{BINARY}{suffix}") == set()


def test_every_released_flag_and_name_of_the_python_sdk_is_kept():
    def flags(*command, **options):
        return set(re.findall(r"--[a-z-]+", help_of(*command, **options)))

    promised = flags(*example("dice_bot.py"), env=with_released_sdk())
    assert "--house" in promised
    assert promised <= flags(sys.executable, EXAMPLES / "dice_bot.py")

    def names(**options):
        with started(sys.executable, "-c", PUBLIC_NAMES, **options) as python:
            return set(finish(python)[0].split())

    promised = names(env=with_released_sdk())
    assert {"boardhall.Turn.board", "boardhall.protocol.request.Seek.lobby"} <= promised
    assert promised - names() == set()


PUBLIC_NAMES = """
import boardhall
from boardhall import protocol

for module in boardhall, protocol, protocol.request:
    for name in getattr(module, "__all__", dir(module)):
        member = getattr(module, name)
        if isinstance(member, type) and member.__module__.startswith("boardhall"):
            print(*(f"{module.__name__}.{name}.{each}" for each in dir(member) if each[0] != "_"))
            print(f"{module.__name__}.{name}")
"""
