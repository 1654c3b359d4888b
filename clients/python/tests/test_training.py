"""A policy on a real server, and the tutorial that trains one."""

import os
import random
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from boardhall import Decision, Turn, learning
from learning_support import any_action, each_variant, same
from support import (
    BINARY,
    EXAMPLES,
    WHEELS,
    blocks,
    finish,
    run_python,
    running,
    started,
)


@each_variant
async def test_a_live_match_shows_a_policy_just_what_the_environment_does(server, game, variant):
    shown, turns = {"first": [], "second": []}, []

    def choose(turn):
        log, rng = shown[turn.seat], random.Random(f"{turn.seat} {turn.state.ply}")
        turns.append(turn)
        before = len(log)

        def policy(observation):
            log.append((observation, any_action(observation, rng)))
            return log[-1][1]

        text = learning.play(turn, policy)
        assert same(learning.observe(turn), log[before][0])
        return text if turn.state.ply < 200 else Decision.resign()

    def seek(bot):
        return bot.seek(game, variant)

    options = {"layout": choose, "matches": 1}
    async with (
        running(server.url, choose, seek, "One", **options) as one,
        running(server.url, choose, seek, "Other", **options) as other,
    ):
        assert [(await run.task).failed for run in [one, other]] == [0, 0]

    env = learning.env(game, variant, setup=game == "junqi")
    env.reset()
    while any(shown.values()):
        observation, action = shown[env.agent_selection].pop(0)
        assert same(env.last()[0], observation)
        env.step(action)
    assert env.game.result or turns[-1].state.ply == 200
    with pytest.raises(ValueError, match="asks for no move"):
        learning.observe(Turn(replace(turns[-1].state, legal=())))


def test_the_tutorial_trains_an_agent_and_enters_it_in_a_tournament(server):
    """All but the installing. Training stops at the first check that is won in 85%."""
    shutil.copy(EXAMPLES / "learning/agent.py", ".")
    _, _, *steps = blocks("docs/training.md", "sh")
    script = "\n".join(steps[:3]).replace("train morris", "train morris --goal 0.85")
    path = os.pathsep.join([str(Path(sys.executable).parent), str(BINARY.parent), os.defpath])
    settings = {"PATH": path, "BOARDHALL_URL": server.url, "OPENBLAS_NUM_THREADS": "1"}
    with started("sh", "-ec", script, env=os.environ | settings) as process:
        output, errors = finish(process, 200)
    shares = [int(share) for share in re.findall(r"beats random play in (\d+)%", output)]
    assert shares[0] < 85
    assert shares[-1] >= 85
    assert re.search(r"^won \d, drew \d, lost \d$", output, re.MULTILINE)
    assert len(re.findall(r"placed \d of 3", output)) == 3
    assert "fail" not in output + errors


@pytest.mark.parametrize(
    ("listing", "printed"),
    list(
        zip(
            blocks("docs/environments.md", "python"),
            [r"wins|drawn", r"^-?[01]\.0 \w+$", r"^[1-9]\d* games$", r"^won \d, drew \d, lost \d$"],
            strict=True,
        )
    ),
)
def test_the_references_listings_work(server, listing, printed):
    ran = run_python("-c", listing.replace("http://127.0.0.1:8080", server.url))
    assert re.search(printed, ran.stdout), ran.stderr


def test_the_extras_bring_what_training_needs_and_the_rest_does_without(tmp_path):
    assert run_python("-m", "venv", "--without-pip", "clean").returncode == 0
    python = tmp_path / "clean/bin/python"

    def install(*names):
        pip = ["-m", "pip", "--python", python, "install", "--no-index", "--no-compile"]
        assert (installed := run_python(*pip, "-f", WHEELS, *names)).returncode == 0, installed

    def last_line(code):
        with started(python, "-c", code) as process:
            return "".join(process.communicate()).splitlines()[-1]

    install("boardhall", "boardhall-engine")
    imports = "import boardhall, pickle; from boardhall_engine import *; "
    dealt = "print(pickle.loads(pickle.dumps(Game('junqi', seed=1))).view('first').position[:5])"
    assert last_line(imports + dealt) == "xxxxx"
    for code in ["Batch('morris')", "Draft(Game('morris')).mask"]:
        assert last_line(imports + code).endswith("arrays need NumPy: pip install numpy")
    named = "from boardhall import learning; print(learning.env('junqi').metadata['name'])"
    assert 'pip install "./clients/python[learning]"' in last_line(named)
    install("boardhall[learning]")
    assert last_line(named) == "boardhall_junqi_classic_v1"
