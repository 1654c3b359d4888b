"""A bot at the board."""

import asyncio
import sys
import threading

import pytest

from boardhall import Bot, Decision
from boardhall.protocol import request
from support import GAMES, LAYOUT, dice, person, relayed, running, until


@pytest.mark.parametrize("game", GAMES)
def test_a_match_is_played_with_one_call_for_each_step_and_a_whole_history(server, game):
    turns = []

    def choose(turn):
        turns.append(turn)
        return dice(turn)

    score = Bot(choose).create(game, house=1).run(server.url)
    assert (score.won + score.drawn + score.lost, score.failed) == (1, 0)

    record = server.record(turns[0].state.match)
    own = [index for index, ply in enumerate(record["history"]) if ply["seat"] == turns[0].seat]
    assert [turn.state.ply for turn in turns] == own
    assert record["players"][turns[0].seat]["bot"]
    last = turns[-1]
    recorded = [(ply["move"], ply["seat"]) for ply in record["history"][: last.state.ply]]
    assert [(ply.move, ply.seat) for ply in last.history] == recorded
    assert last.history[-1].position == last.state.position
    for turn in turns:
        assert turn.guess().legal == turn.legal


async def test_a_draw_offer_does_not_make_the_bot_move_twice(server):
    steps, go = [], threading.Event()

    def choose(turn):
        steps.append(turn.state.step)
        go.wait()
        return dice(turn)

    async with relayed(server) as relay, running(relay.url, choose), person(server.url) as ola:
        match = await ola.challenge()
        await ola.move(match)
        await until(lambda: steps)
        shown = []
        relay.down = lambda frame: shown.append(frame.get("offers")) or frame
        await ola.ask(request.Offer(match=match, what="draw"))
        await until(lambda: {"draw": "first"} in shown)
        go.set()
        await ola.move(match, 2)
        await ola.sees(match, lambda state: state.ply == 6)
        assert steps == [1, 3, 5]
        assert relay.count("move") == 3


@pytest.mark.parametrize("what", ["draw", "takeback"])
async def test_offers_are_declined(server, what):
    async with running(server.url), person(server.url) as ola:
        match = await ola.challenge()
        await ola.move(match)
        before = await ola.sees(match, lambda state: state.ply == 2)
        await ola.ask(request.Offer(match=match, what=what))
        after = await ola.sees(match, lambda state: state.rev == before.rev + 2)
        assert (after.status, after.ply, getattr(after.offers, what)) == ("playing", 2, None)


@pytest.mark.parametrize("while_thinking", [False, True])
async def test_a_decision_can_accept_a_draw(server, while_thinking):
    async def choose(turn):
        if while_thinking and turn.state.ply == 3:
            await until(lambda: any(frame.get("offers") for frame in shown))
            await run.connection.request(request.Ping())
        return Decision(dice(turn), accept_draw=True)

    shown = []
    async with relayed(server) as relay, running(relay.url, choose) as run:
        relay.down = lambda frame: shown.append(frame) or frame
        async with person(server.url) as ola:
            match = await ola.challenge()
            await ola.move(match, 2)
            await ola.sees(match, lambda state: state.ply == (3 if while_thinking else 4))
            await ola.ask(request.Offer(match=match, what="draw"))
            assert (await ola.result(match)).reason == "agreement"


def test_a_decision_can_resign(server):
    def choose(turn):
        return Decision.resign() if turn.state.ply >= 2 else dice(turn)

    assert str(Bot(choose).create("morris", house=1).run(server.url)) == "won 0, drew 0, lost 1"


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (lambda: sys.exit(3), "SystemExit"),
        (lambda: next(iter([])), "StopIteration"),
        (lambda: None, "returned None, where a string was expected"),
        (lambda: "z9", "the server refused 'z9'"),
        (lambda: "a" * 500_000, "the answer has 500000 characters"),
        (lambda: "\ud800", "surrogates not allowed"),
    ],
)
async def test_a_failure_is_reported_and_stops_no_other_match(server, fault, named):
    def choose(turn):
        return fault() if turn.state.game == "morris" and turn.state.ply == 3 else dice(turn)

    async with running(server.url, choose, matches=2) as run, person(server.url) as ola:
        doomed, sound = await ola.challenge(), await ola.challenge(game="xiangqi")
        await ola.move(sound)
        await ola.move(doomed, 2)
        result = await ola.result(doomed)
        assert (result.winner, result.reason) == ("first", "resigned")
        await ola.move(sound)
        await ola.sees(sound, lambda state: state.ply == 4)
        await ola.ask(request.Resign(match=sound))
        score = await run.task

    assert (score.won, score.lost, score.failed) == (1, 1, 1)
    [report] = run.of("failed")
    assert report.state.match == doomed
    assert named in str(report)
    assert report.state.position in str(report)


async def test_heartbeats_and_other_matches_go_on_while_the_function_computes(server):
    began, called_off = threading.Event(), threading.Event()

    def choose(turn):
        if turn.state.game == "morris":
            began.set()
            while not turn.is_over():
                pass
            called_off.set()
        return dice(turn)

    async with relayed(server) as relay, running(relay.url, choose, heartbeat=0.3) as run:
        async with person(server.url) as ola:
            stuck = await ola.challenge(seat="second")
            await until(began.is_set)
            pings = relay.count("ping")
            other = await ola.challenge(game="xiangqi")
            await ola.move(other, 2)
            await until(lambda: relay.count("ping") >= pings + 3)
            assert not called_off.is_set()
            await ola.ask(request.Abort(match=stuck))
            await until(called_off.is_set)
        assert not run.of("failed")


async def test_the_clock_is_given_in_seconds(server):
    turns = []

    def choose(turn):
        turns.append(turn)
        return Decision.resign() if turn.state.ply >= 2 else dice(turn)

    def plan(bot):
        return bot.create("morris", house=1, clock="20+4", seat="first")

    async with running(server.url, choose, plan) as run:
        await run.task
    turn = turns[-1]
    assert 1100 < turn.time_left() < 1200
    assert 29 < turn.time_budget(at_most=100) < 32
    assert turn.time_budget() == 1


@pytest.mark.parametrize(
    ("limit", "left", "budget"), [(None, 400, 11), ("100s", 100, 11), (20, 20, 5)]
)
def test_the_budget_goes_by_the_bots_own_clock_and_the_limit_for_a_move(
    server, limit, left, budget
):
    seen = []

    def choose(turn):
        seen.append((turn.time_left(), turn.time_budget(at_most=100), turn.state.options.handicap))
        return Decision.resign()

    odds = {"clock": "15+60", "own_clock": "400s+2", "move_limit": limit, "handicap": "horse"}
    Bot(choose).create("xiangqi", house=1, **odds).run(server.url)
    assert seen == [(left, budget, "horse")]


@pytest.mark.parametrize("layout", [LAYOUT, lambda turn: LAYOUT.lower().replace("/", "\r\n")])
def test_the_junqi_layout_is_the_authors(server, layout):
    seen = []

    def choose(turn):
        seen.append(turn.state.position)
        return Decision.resign()

    Bot(choose, layout=layout).create("junqi", house=1, seat="first").run(server.url)
    assert seen[0].endswith(f"/{LAYOUT} r")


def test_a_bad_layout_is_reported_with_the_rule_that_it_breaks(server):
    reports = []
    bot = Bot(dice, layout=LAYOUT.replace("NFN", "FNN"), on_report=reports.append)
    assert bot.create("junqi", house=1).run(server.url).failed == 1
    assert any("headquarters" in str(report) for report in reports)


async def test_an_async_function_is_cancelled_when_its_match_ends(server):
    began, cancelled = asyncio.Event(), asyncio.Event()

    async def choose(turn):
        began.set()
        try:
            await asyncio.Future()
        finally:
            cancelled.set()

    async with running(server.url, choose) as run, person(server.url) as ola:
        match = await ola.challenge(seat="second")
        await began.wait()
        await ola.ask(request.Abort(match=match))
        await cancelled.wait()
        assert not run.of("failed")
