"""Bots as the processes that their authors start."""

import json
import re
import signal
import sys
import time
from pathlib import Path

import pytest

from boardhall.protocol import request
from support import (
    EXAMPLES,
    GAMES,
    PATIENCE,
    WHEELS,
    finish,
    person,
    require,
    run_python,
    started,
    until,
)

DICE = EXAMPLES / "dice_bot.py"

# Holds each match at its fourth ply until the test lets it go on.
HELD_BOT = """
import pathlib, random, time
from boardhall import Bot

def choose(turn):
    with open("calls", "a") as calls:
        print(turn.state.match, turn.state.step, turn.state.ply, file=calls)
    while turn.state.ply >= 4 and not pathlib.Path("go").exists():
        time.sleep(0.02)
    return random.choice(turn.legal)

bot = Bot(choose)
for game in ["draughts", "morris", "xiangqi", "junqi"]:
    bot.create(game, house=1, clock="30+5")
bot.main()
"""


def read_until(process, words):
    return next(line for line in process.stderr if words in line)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "bot",
    [
        [sys.executable, EXAMPLES / "tiny_bot.py"],
        ["node", "--experimental-websocket", EXAMPLES / "tiny_bot.mjs"],
    ],
    ids=["python", "javascript"],
)
def test_two_tiny_bots_play_to_the_end(server, bot, game):
    require(bot[0])
    command = [*bot, f"ws://{server.listen}/ws", game]
    with started(*command) as one, started(*command) as other:
        lines = sorted(finish(process)[0].split(" ", 2) for process in (one, other))
    (match, first, result), (same_match, second, same_result) = lines
    assert (same_match, first, second, same_result) == (match, "first", "second", result)
    record = server.record(match)
    assert (record["game"], record["result"]) == (game, json.loads(result))
    assert record["result"]["reason"] not in ["aborted", "resigned", "timeout", "abandoned"]


def test_the_javascript_bot_names_a_refusal(server):
    require("node")
    command = ["node", "--experimental-websocket", EXAMPLES / "tiny_bot.mjs"]
    with started(*command, f"ws://{server.listen}/ws", "chess") as bot:
        assert "chess" in bot.communicate(timeout=PATIENCE)[1]
        assert bot.returncode == 1


def test_a_bot_from_the_wheel_finishes_its_matches_through_a_kill(server, tmp_path):
    assert run_python("-m", "venv", "--without-pip", "clean").returncode == 0
    python = tmp_path / "clean/bin/python"
    [wheel] = WHEELS.glob("boardhall-*-py3-none-any.whl")
    pip = ["-m", "pip", "--python", python, "install", "--no-index", "--no-compile", "-f", WHEELS]
    assert (installed := run_python(*pip, wheel)).returncode == 0, installed.stderr
    assert list(tmp_path.glob("clean/**/boardhall/py.typed"))
    assert not list(tmp_path.glob("clean/**/boardhall_engine*"))

    Path("bot.py").write_text(HELD_BOT)
    Path("calls").touch()

    def calls():
        return re.findall(r"(\S+) (\d+) (\d+)\n", Path("calls").read_text())

    with started(python, "bot.py", "--url", server.url) as bot:
        deadline = time.monotonic() + PATIENCE
        while len(held := {match for match, _, ply in calls() if int(ply) >= 4}) < 4:
            assert bot.poll() is None, bot.stderr.read()
            assert time.monotonic() < deadline
            time.sleep(0.05)
        before = {match: server.record(match)["history"] for match in held}
        server.kill()
        Path("go").touch()
        read_until(bot, "Connection refused")
        server.start()
        output, _ = finish(bot)

    assert sum(map(int, re.fullmatch(r"won (.), drew (.), lost (.)\n", output).groups())) == 4
    assert len(set(calls())) == len(calls())
    for match, history in before.items():
        record = server.record(match)
        moves = [ply["move"] for ply in record["history"]]
        assert moves[: len(history)] == [ply["move"] for ply in history]
        assert len(moves) > len(history)
        assert record["result"]["reason"] not in ["aborted", "resigned", "timeout", "abandoned"]


def test_two_copies_of_one_script_meet_under_two_names(server):
    command = [sys.executable, DICE, "--url", server.url, "--game", "morris", "--matches", "1"]
    with started(*command) as one:
        read_until(one, "as dice_bot; seeking morris")
        with started(*command, "--name", "Twin") as other:
            assert "against dice_bot;" in finish(other)[1]
        finish(one)


async def test_two_runs_under_one_name_share_a_match_in_a_locked_lobby(server):
    async with person(server.url) as ola:
        lobby = (await ola.ask(request.CreateLobby(name="Club", password="sesame"))).lobby
        link = f"{server.url}/l/{lobby}"
        flags = [DICE, "--name", "Dice", "--game", "junqi", "--matches", "1"]
        assert "a password in --lobby-password" in run_python(*flags, "--url", link).stderr
        command = [sys.executable, *flags, "--lobby-password", "sesame"]
        with (
            started(*command, "--url", link) as one,
            started(*command, "--url", server.url, "--lobby", link) as other,
        ):
            for run in (one, other):
                assert "as Dice;" in read_until(run, "connected")
            await ola.ask(request.Seek(game="junqi", lobby=lobby))
            [match] = await until(lambda: ola.states)
            await ola.ask(request.Setup(match=match, layout="random"))
            await ola.move(match, 3)
            await ola.ask(request.Resign(match=match))
            assert [finish(run)[0] for run in (one, other)] == ["won 1, drew 0, lost 0\n"] * 2


async def test_an_invite_link_names_its_server_and_opens_a_closed_hall(start_server):
    server = start_server("--password", "sesame")
    async with person(server.url, password="sesame") as ola:
        table = await ola.ask(request.Create(game="morris", seat="first"))
        with started(sys.executable, DICE, "--join", f"{server.url}/j/{table.code}") as bot:
            await ola.move(table.match, 2)
            await ola.ask(request.Resign(match=table.match))
            await until(lambda: bot.poll() is not None)
            assert finish(bot)[0] == "won 1, drew 0, lost 0\n"


def test_ctrl_c_ends_a_bot_whose_function_hangs(server):
    Path("bot.py").write_text(
        "import signal, sys, threading, boardhall\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "def choose(turn):\n"
        "    print('thinking', file=sys.stderr, flush=True)\n"
        "    threading.Event().wait()\n"
        "boardhall.Bot(choose).create('morris', house=1).main()\n"
    )
    with started(sys.executable, "bot.py", "--url", server.url) as bot:
        read_until(bot, "thinking")
        bot.send_signal(signal.SIGINT)
        assert finish(bot)[1] == "stopped; the next run takes up any unfinished match\n"


def test_a_failure_shows_the_authors_line_and_sets_the_status(server):
    Path("bot.py").write_text("import boardhall\nboardhall.Bot(lambda turn: turn.legl[0]).main()")
    ran = run_python("bot.py", "--url", server.url, "--game", "morris", "--house", "1")
    assert (ran.returncode, ran.stdout) == (1, "won 0, drew 0, lost 0, aborted 1, failed in 1\n")
    assert re.findall(r'File ".*/(.*)", line (\d+)', ran.stderr) == [("bot.py", "2")]


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--house 1", "--house needs --game"),
        ("--game morris --clock 5", "write a clock as minutes"),
        ("--game morris --matches 0", "write a number from 1"),
        ("--game chess", 'there is no game "chess"'),
        ("--url ftp://hall", "is not a server's address"),
    ],
)
def test_a_bad_flag_is_named(server, flags, named):
    ran = run_python(DICE, "--url", server.url, *flags.split())
    assert ran.returncode != 0
    assert named in ran.stderr
    assert "Traceback" not in ran.stderr


@pytest.mark.parametrize(("flags", "variable"), [(["--stdio"], ""), ([], "1")])
def test_with_stdio_only_answers_reach_standard_output(flags, variable, server, monkeypatch):
    monkeypatch.setenv("BOARDHALL_STDIO", variable)
    Path("bot.py").write_text(
        "import boardhall\nboardhall.Bot(lambda turn: print('hm') or turn.legal[-1]).main()"
    )
    state = dict.fromkeys(["you", "turn", "last", "clock", "result"]) | {"offers": {}}
    state |= {"type": "state", "match": "m", "game": "morris", "variant": "classic"}
    state |= {"status": "playing", "rev": 1, "step": 0, "ply": 0, "position": ""}
    state |= {"players": {"first": None, "second": None}, "legal": ["a1", "d2"]}
    lines = f"{json.dumps(state)}\r\n\r\nnonsense\n"
    ran = run_python("bot.py", "--url", server.url, *flags, input=lines)
    assert json.loads(ran.stdout) == {"move": "d2", "accept_draw": False}
    assert ran.returncode == 1
    assert ran.stderr.startswith("hm\nerror: line 3 is no state")
