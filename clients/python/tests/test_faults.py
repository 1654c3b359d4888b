"""Lost frames, dead sockets, restarts and limits."""

import asyncio
import shutil

import pytest

from boardhall import Connected, Disconnected, Hall, Interrupted, Refused
from boardhall.protocol import Opponent, request
from support import dice, person, relayed, running, until


def once(relay, is_meant, cut):
    """A filter that loses the first frame that is meant."""
    lost = []

    def lose(frame):
        if lost or not is_meant(frame):
            return frame
        lost.append(frame)
        if cut:
            relay.cut()
        return None

    return lose


@pytest.mark.parametrize("way", ["up", "down"])
async def test_a_move_in_doubt_is_resent_and_played_once(server, way):
    steps = []

    def choose(turn):
        steps.append(turn.state.step)
        return dice(turn)

    async with relayed(server) as relay, running(relay.url, choose) as run:
        is_meant = {"up": lambda sent: "move" in sent, "down": lambda sent: sent.get("ply") == 2}
        setattr(relay, way, once(relay, is_meant[way], cut=True))
        async with person(server.url) as ola:
            match = await ola.challenge()
            await ola.move(match, 2)
            await ola.sees(match, lambda state: state.ply == 4)
        assert steps == [1, 3]
        assert [frame["step"] for frame in relay.sent if "move" in frame] == [1, 1, 3]
        assert not run.of("failed")


async def test_a_create_in_doubt_makes_one_match_and_a_chat_is_not_repeated(server):
    async with relayed(server) as relay, person(relay.url) as ola:
        relay.down = once(relay, lambda frame: frame["type"] == "state", cut=True)
        match = (await ola.ask(request.Create(game="morris", opponent=Opponent(house=1)))).match
        assert relay.count("create") == 2
        await until(lambda: ola.states)
        assert list(ola.states) == [match]

        relay.up = once(relay, lambda frame: frame["type"] == "chat", cut=True)
        with pytest.raises(Interrupted):
            await ola.ask(request.Chat(match=match, text="hello"))
        await ola.ask(request.Ping())
        assert relay.count("chat") == 1


@pytest.mark.parametrize("lost_ply", [2, 3])
async def test_a_missed_state_is_fetched(server, lost_ply):
    """The gap shows in the next state, or else in a pong."""
    turns = []

    def choose(turn):
        turns.append(turn)
        return dice(turn)

    async with relayed(server) as relay, running(relay.url, choose, heartbeat=0.5):
        relay.down = once(relay, lambda frame: frame.get("ply") == lost_ply, cut=False)
        async with person(server.url) as ola:
            match = await ola.challenge()
            await ola.move(match, 2)
            state = await ola.sees(match, lambda state: state.ply == 4)
    assert [ply.move for ply in turns[-1].history] == [ply.move for ply in state.history[:3]]


async def test_a_silent_socket_is_replaced(server):
    async with relayed(server) as relay, running(relay.url, heartbeat=0.2) as run:
        relay.down = lambda frame: frame if run.of("disconnected") else None
        await until(lambda: len(run.of("connected")) >= 2)
        assert "gone silent" in run.of("disconnected")[0].text


async def test_a_match_that_ended_out_of_sight_is_counted(server):
    async with relayed(server) as relay, running(relay.url, matches=1) as run:
        relay.down = once(relay, lambda frame: frame.get("status") == "finished", cut=True)
        async with person(server.url) as ola:
            match = await ola.challenge()
            await ola.move(match, 2)
            await ola.ask(request.Resign(match=match))
        assert (await run.task).won == 1


async def test_reconnecting_backs_off(server):
    async with person(server.url) as ola:
        await until(lambda: ola.events)
        server.kill()
        await until(lambda: len(ola.events) >= 5)
        server.start()
        await until(lambda: isinstance(ola.events[-1], Connected))
    waits = [event.retry_in for event in ola.events if isinstance(event, Disconnected)]
    for wait, longest in zip(waits, [0.2, 0.4, 0.8, 1.6], strict=False):
        assert longest / 2 <= wait <= longest


@pytest.mark.parametrize("stop", ["kill", "terminate"])
async def test_a_bot_is_not_deaf_after_a_restart(server, stop):
    def plan(bot):
        return bot.seek("draughts")

    async with running(server.url, plan=plan) as run, person(server.url) as ola:
        match = await ola.challenge(game="draughts")
        await ola.move(match)
        getattr(server.process, stop)()
        await until(lambda: server.process.poll() is not None)
        server.kill()
        server.start()
        await ola.move(match)
        await ola.sees(match, lambda state: state.ply >= 4)
        await ola.ask(request.Seek(game="draughts"))
        await until(lambda: len(run.of("started")) == 2)


async def test_a_match_that_the_server_has_lost_holds_nothing_up(server):
    async with running(server.url, matches=1) as run, person(server.url) as ola:
        server.kill()
        shutil.copytree(server.folder, "backup")
        server.start()
        await ola.move(await ola.challenge())
        await until(lambda: run.of("started"))
        server.kill()
        server.folder = "backup"
        server.start()
        assert (await run.task).aborted == 1


async def test_limits_are_published_and_waited_out(start_server):
    server = start_server("--requests-per-second", "10")
    async with relayed(server) as relay, person(relay.url) as ola:
        assert ola.connection.welcome.limits["requests_per_second"] == 10
        refusals = []
        relay.down = lambda frame: refusals.append(frame.get("code")) or frame
        while "rate_limited" not in refusals:
            answers = await asyncio.gather(*(ola.ask(request.Account()) for _ in range(30)))
            assert {answer.account.player.name for answer in answers} == {"Ola"}
        with pytest.raises(ValueError, match="the most is 16384"):
            ola.ask(request.Chat(lobby="main", text="a" * 200_000))


async def test_a_bot_that_is_signed_out_stops_with_the_cause(server):
    async with running(server.url) as run:
        hall = Hall(server.url, token=run.connection.welcome.token)
        async with hall.connect() as other:
            await other.request(request.SignOut(everywhere=True))
        with pytest.raises(Refused, match="signed out"):
            await run.task
