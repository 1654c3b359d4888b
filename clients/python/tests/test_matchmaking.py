"""How a bot comes by its matches."""

import json

import pytest

from boardhall import Bot, Refused
from boardhall.protocol import request
from support import dice, person, relayed, running, until


async def is_accepted(ola, **options):
    match = await ola.challenge(**options)
    state = await ola.sees(match, lambda state: state.status != "waiting")
    return state.status != "finished"


async def test_two_seeking_bots_play_the_matches_asked_for(server):
    def plan(bot):
        return bot.seek("Morris", "lasker", clock="10+5")

    options = {"plan": plan, "matches": 3, "at_once": 1}
    async with (
        running(server.url, **options) as one,
        running(server.url, name="Other", **options) as other,
    ):
        first, second = await one.task, await other.task
    assert first.won + first.drawn + first.lost == 3
    assert (first.won, first.drawn) == (second.lost, second.drawn)
    assert {report.state.variant for report in one.of("finished")} == {"lasker"}


async def test_a_seeking_bot_accepts_only_what_it_seeks_and_has_room_for(server):
    def plan(bot):
        return bot.seek("morris")

    async with running(server.url, plan=plan, at_once=2), person(server.url) as ola:
        assert not await is_accepted(ola, game="xiangqi")
        assert not await is_accepted(ola, variant="twelve")
        assert [await is_accepted(ola) for _ in range(3)] == [True, True, False]


async def test_a_match_does_not_count_twice_while_its_answer_is_on_its_way(server):
    held = []

    def hold_answers(frame):
        return held.append(frame) if frame["type"] == "ok" else frame

    async with relayed(server) as relay, running(relay.url, at_once=2), person(server.url) as ola:
        relay.down = hold_answers
        assert await is_accepted(ola)
        await until(lambda: held)
        passed = []
        relay.down = lambda frame: passed.append(frame["type"]) or frame
        second = await ola.challenge()
        await until(lambda: "challenge" in passed)
        await relay.sockets[0].send(json.dumps(held[0]))
        state = await ola.sees(second, lambda state: state.status != "waiting")
        assert state.status == "playing"


async def test_a_filter_decides_and_its_exception_declines(server):
    def accepts(challenge):
        return {"morris": challenge.from_.name == "Ola", "junqi": False}[challenge.options.game]

    async with running(server.url, accept_challenges=accepts) as run, person(server.url) as ola:
        assert not await is_accepted(ola, game="junqi")
        assert not await is_accepted(ola, game="xiangqi")
        assert await is_accepted(ola)
        assert [type(report.error) for report in run.of("failed")] == [KeyError]


async def test_a_rematch_is_accepted(server):
    async with running(server.url), person(server.url) as ola:
        match = await ola.challenge()
        await ola.move(match, 2)
        await ola.ask(request.Resign(match=match))
        await ola.ask(request.Offer(match=match, what="rematch"))
        rematch = (await ola.sees(match, lambda state: state.rematch)).rematch
        assert (await ola.sees(rematch, lambda state: state.ply == 1)).you == "second"


async def test_a_rematch_is_accepted_while_the_join_is_still_unanswered(server):
    def without_the_answer_to_join(frame):
        joins = [sent["id"] for sent in relay.sent if sent["type"] == "join"]
        return None if frame.get("re") in joins else frame

    async with relayed(server) as relay:
        relay.down = without_the_answer_to_join
        async with running(relay.url, at_once=2), person(server.url) as ola:
            match = await ola.challenge()
            await ola.move(match)
            await ola.sees(match, lambda state: state.ply == 2)
            await ola.ask(request.Resign(match=match))
            await ola.ask(request.Offer(match=match, what="rematch"))
            assert (await ola.sees(match, lambda state: state.rematch)).rematch != match


async def test_one_bot_joins_the_invite_of_another(server):
    async with running(server.url, plan=lambda bot: bot.create("morris")) as host:
        [waiting] = await until(lambda: host.of("waiting"))
        link = waiting.text.split()[-1]
        assert link == f"{server.url}/j/{waiting.state.code}"
        async with running(server.url, name="Other", plan=lambda bot: bot.join(link)) as guest:
            assert (await host.task).won == (await guest.task).lost


async def test_the_next_run_takes_up_a_match_but_waits_for_no_old_table(server):
    async with person(server.url) as ola:

        def plan(bot):
            return bot.create("morris").create("xiangqi", challenge="Ola", seat="second")

        async with running(server.url, plan=plan) as run:
            await until(lambda: len(run.of("waiting")) == 2)
            match = run.of("waiting")[1].state.match
            await ola.ask(request.Join(match=match))
        await ola.move(match)
        async with running(server.url, matches=1) as run:
            await ola.move(match)
            await ola.ask(request.Resign(match=match))
            assert (await run.task).won == 1


@pytest.mark.parametrize(
    ("plan", "named"),
    [
        (lambda bot: bot.seek("chess"), "choose from draughts, morris"),
        (lambda bot: bot.create("morris", house=9), "level"),
        (lambda bot: bot.create("morris", challenge="Nobody"), "player"),
        (lambda bot: bot.join("0000"), "code|invite"),
    ],
)
def test_a_refused_plan_raises_the_servers_words(server, plan, named):
    with pytest.raises(Refused, match=named):
        plan(Bot(dice)).run(server.url)
