"""The listings and commands of the tutorial and the reference."""

import os
import re
import runpy
import shutil
import sys
from pathlib import Path

import pytest

from boardhall import Bot, Decision
from support import BINARY, EXAMPLES, PATIENCE, blocks, finish, require, run_python, started

COMMANDS = [
    line
    for block in blocks("docs/bot-tutorial.md", "sh")
    for line in block.splitlines()
    if line.startswith(("python ", "boardhall-client "))
]


def test_the_listings_are_the_examples_and_each_is_run():
    examples = list(EXAMPLES.glob("*.py"))
    listings = blocks("docs/bot-tutorial.md", "python")
    assert sorted(listings) == sorted(path.read_text() for path in examples)
    for path in examples:
        assert any(command.startswith(f"python {path.name} ") for command in COMMANDS)


def run_in_shell(server, command):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    path = os.pathsep.join([str(Path(sys.executable).parent), str(BINARY.parent), os.defpath])
    command = command.replace("127.0.0.1:8080", server.listen).replace("--games 20", "--games 2")
    settings = os.environ | {"PATH": path, "BOARDHALL_URL": server.url}
    with started("sh", "-ec", f"{command}; wait", env=settings) as process:
        return finish(process, PATIENCE * 1.8)


def test_the_teachers_contest_ends_with_downloaded_games(server):
    require("curl")
    serving, *steps = blocks("docs/tournaments.md", "sh")
    assert serving.startswith("boardhall ")
    output, _ = run_in_shell(server, "\n".join(steps).strip())
    assert len(re.findall(r"placed \d of 3", output)) == 3
    assert len(Path("standings.csv").read_text().splitlines()) == 4
    assert Path("games.pdn").read_text().count('[Event "Class contest"]') == 6


@pytest.mark.parametrize("command", COMMANDS)
def test_the_tutorials_commands_work(server, command):
    output, errors = run_in_shell(server, command)
    assert re.search(r'"reason"|^won \d, drew \d, lost \d$|Elo', output, re.MULTILINE)
    assert "fail" not in output + errors


def test_the_references_listings_work(server):
    printed = ["won ", r"-?\d+ [\[(]'[a-i]\d[a-i]\d'", r"\['Visitor'\]"]
    for listing, pattern in zip(blocks("docs/python-sdk.md", "python"), printed, strict=True):
        ran = run_python("-c", listing.replace("http://127.0.0.1:8080", server.url))
        assert re.match(pattern, ran.stdout), ran.stdout + ran.stderr


@pytest.mark.parametrize(
    ("position", "seat"),
    [
        (".../..B/..W/..W.BW/.../..B/... w 0 0", "first"),
        (".../..W/..B/..B.WB/.../..W/... b 0 0", "second"),
    ],
)
def test_the_search_finds_the_only_win_in_three(server, position, seat):
    choose, chosen = runpy.run_path(EXAMPLES / "search_bot.py")["choose"], []

    def with_all_the_time_it_needs(turn):
        turn.time_budget = lambda at_most: PATIENCE
        chosen.append(choose(turn).move)
        return Decision.resign()

    bot = Bot(with_all_the_time_it_needs).create("morris", house=1, position=position, seat=seat)
    bot.run(server.url)
    assert chosen == ["g4-c5"]


@pytest.mark.parametrize("index", [0, 1])
def test_the_junqi_examples_layouts_are_sound(server, index):
    layout = runpy.run_path(EXAMPLES / "junqi_bot.py")["LAYOUTS"][index]
    bot = Bot(lambda turn: Decision.resign(), layout=layout).create("junqi", house=1)
    assert bot.run(server.url).failed == 0
