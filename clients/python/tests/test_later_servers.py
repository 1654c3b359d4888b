"""Servers that send more than this release knows, or what it cannot read."""

import asyncio
import json
import sys

import pytest

from boardhall import Decision, Hall, Piece, Refused, Unreadable
from boardhall.protocol import request
from support import EXAMPLES, GAMES, PATIENCE, ROOT, person, relayed, running, started, until

MAPS = {"limits", "matches", "notation", "possible_ranks"}


def with_new_fields(value):
    if isinstance(value, dict):
        fields = {
            key: each if key in MAPS else with_new_fields(each) for key, each in value.items()
        }
        return {"aura": [1], **fields}
    return list(map(with_new_fields, value)) if isinstance(value, list) else value


def from_a_later_server(frame):
    frame = json.loads(json.dumps(with_new_fields(frame)).replace("morris", "merels"))
    if "options" in frame:
        frame["options"]["seat"] = "loser"
    return frame | {"status": "overtime"} if frame.get("ply") == 2 else frame


def with_unreadable_xiangqi(frame):
    is_due = frame.get("game") == "xiangqi" and frame["ply"] >= 2
    return frame | {"legal": {"grouped": frame["legal"]}} if is_due else frame


def against_house(*games):
    def plan(bot):
        for game in games:
            bot.create(game, house=1, seat="first", clock="10m")
        return bot

    return plan


async def test_new_fields_cases_and_games_are_played_through(server):
    boards = {}

    def choose(turn):
        boards[turn.state.game, turn.state.ply] = turn.board()
        return turn.legal[0] if turn.state.ply < 4 else Decision.resign()

    async with relayed(server) as relay:
        relay.down = from_a_later_server
        relay.http = lambda body: body.replace("morris", "merels").replace("white", "wheat")
        async with running(relay.url, choose, against_house(*GAMES)) as run:
            score = await run.task
    assert (score.lost, score.failed, run.of("unreadable")) == (4, 0, [])
    board = boards["merels", 2]
    assert (board.sides.first, len(board.points), board.in_hand.first) == ("wheat", 24, 8)
    assert board.pieces["a1"] == Piece("first", "M")


async def test_a_new_type_is_passed_over_and_junk_is_reported(server):
    async with relayed(server) as relay, running(relay.url, matches=1) as run:
        for frame in ['{"type":"fanfare"}', '{"type":"state"}', "[]", "not JSON", b"\xff"]:
            await relay.sockets[0].send(frame)
        await until(lambda: len(run.of("unreadable")) == 4)
        async with person(server.url) as ola:
            match = await ola.challenge()
            await ola.move(match, 2)
            await ola.ask(request.Resign(match=match))
        assert (await run.task).won == 1
        assert (len(run.of("unreadable")), run.of("disconnected")) == (4, [])


async def test_an_unreadable_state_fails_the_run_once_the_other_matches_have_ended(server):
    async def choose(turn):
        if turn.state.game == "morris" and turn.state.ply >= 2:
            await until(lambda: run.of("left"))
            return Decision.resign()
        return turn.legal[0]

    async with relayed(server) as relay:
        relay.down = with_unreadable_xiangqi
        async with running(relay.url, choose, against_house("morris", "xiangqi")) as run:
            with pytest.raises(Unreadable, match="cannot read a `state`"):
                await run.task
    ends = [(report.kind, report.state.game) for report in run.of("left") + run.of("finished")]
    assert ends == [("left", "xiangqi"), ("finished", "morris")]
    assert relay.count("resign") == 1


async def test_a_bot_that_cannot_read_its_match_exits_with_1(server):
    async with relayed(server) as relay:
        relay.down = with_unreadable_xiangqi
        flags = ["--url", relay.url, "--game", "xiangqi", "--house", "1"]
        with started(sys.executable, EXAMPLES / "dice_bot.py", *flags) as bot:
            _, errors = await asyncio.to_thread(bot.communicate, timeout=PATIENCE)
    assert bot.returncode == 1
    assert "error: cannot read a `state` message" in errors


async def test_a_move_that_is_refused_in_a_new_way_fails_the_run(server):
    async with relayed(server) as relay:
        relay.down = lambda frame: frame | {"code": "adjourned"} if "reason" in frame else frame
        async with running(relay.url, lambda turn: "z9", against_house("morris")) as run:
            with pytest.raises(Refused):
                await run.task


async def test_an_unreadable_answer_or_welcome_is_an_error(server):
    async with relayed(server) as relay, person(relay.url) as ola:
        await ola.ask(request.Ping())
        relay.down = lambda frame: frame | {"account": 1, "token": 1}
        with pytest.raises(Unreadable, match="`ok`"):
            await ola.ask(request.Account())
        with pytest.raises(Unreadable, match="`welcome`"):
            async with Hall(relay.url).connect():
                pass


def test_the_variants_that_the_sdk_carries_are_the_servers(server):
    carried = json.loads((ROOT / "clients/python/src/boardhall/variants.json").read_text())
    assert carried == server.get("/api/games"), "save the answer of /api/games as variants.json"
