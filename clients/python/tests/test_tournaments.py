"""A bot enters a tournament, plays it, and learns its placing."""

import asyncio
import subprocess
import sys

import pytest

from boardhall import BoardhallError, Bot, Decision, Refused
from boardhall.protocol import request
from support import (
    BINARY,
    EXAMPLES,
    create_tournament,
    dice,
    finish,
    person,
    relayed,
    run_python,
    running,
    started,
    until,
)

CLIENT = f"{BINARY}-client"


def entering(link, **options):
    return lambda bot: bot.tournament(link, **options)


def resigning_at(plies):
    return lambda turn: dice(turn) if turn.state.ply < plies else Decision.resign()


async def test_bots_wait_between_rounds_play_through_a_kill_and_learn_their_placings(server):
    async def kills_and_resigns(turn):
        server.kill()
        await asyncio.to_thread(server.start)
        return Decision.resign()

    async with person(server.url) as teacher:
        cup, link = await create_tournament(teacher)
        async with (
            running(link, resigning_at(8), entering(link, game=" Morris"), "Best") as best,
            running(link, resigning_at(4), entering(cup), "Next") as second,
            running(link, kills_and_resigns, entering(link), "Last") as last,
        ):
            runs = [best, second, last]
            await until(lambda: all(run.of("entered") for run in runs))
            await teacher.ask(request.StartTournament(tournament=cup))
            scores = [await run.task for run in runs]
    assert list(map(str, scores)) == [
        "won 2, drew 0, lost 0; placed 1 of 3 with 4 points",
        "won 1, drew 0, lost 1; placed 2 of 3 with 2 points",
        "won 0, drew 0, lost 2; placed 3 of 3 with 0 points",
    ]
    assert all(len(run.of("entered")) == len(run.of("placed")) == 1 for run in runs)


async def test_a_bot_that_was_cut_off_at_the_end_still_learns_its_placing(server):
    async with person(server.url) as teacher, relayed(server) as relay:
        cup, link = await create_tournament(teacher)
        async with (
            running(relay.url, dice, entering(cup), "Far") as far,
            running(link, resigning_at(0), entering(cup), "Near") as near,
        ):
            await until(lambda: far.of("entered") and near.of("entered"))
            relay.down = lambda frame: None if frame["type"] == "tournament_entry" else frame
            await teacher.ask(request.StartTournament(tournament=cup))
            await near.task
            relay.down = lambda frame: frame
            relay.cut()
            assert (await far.task).placing.standing.rank == 1


async def test_a_waiting_bot_declines_challenges_and_stops_when_it_has_no_more_to_wait_for(server):
    async with person(server.url) as teacher:
        cup, link = await create_tournament(teacher)
        async with (
            running(link, plan=entering(link)) as removed,
            running(link, plan=entering(link), name="Other") as other,
        ):
            await until(lambda: removed.of("entered") and other.of("entered"))
            assert (await teacher.result(await teacher.challenge())).reason == "aborted"
            await teacher.ask(request.RemoveEntrant(tournament=cup, player="Bot"))
            with pytest.raises(BoardhallError, match="removed"):
                await removed.task
            await teacher.ask(request.CancelTournament(tournament=cup))
            with pytest.raises(BoardhallError, match="cancelled"):
                await other.task
    with pytest.raises(Refused) as late:
        await asyncio.to_thread(Bot(dice).tournament(link).run, link)
    assert late.value.error.reason == "tournament_over"


async def test_the_command_says_why_a_bot_cannot_take_part(server):
    async with person(server.url) as teacher:
        _, link = await create_tournament(teacher, open_to="people")
    for flags, cause in [
        ([server.url], "a link with /t/ in it"),
        ([f"{link}x"], "no such tournament"),
        ([link], "not for bots"),
        ([link, "--game", "junqi"], "is in morris, and this bot plays junqi"),
        ([link, "--house", "1"], "--tournament takes no --house"),
    ]:
        ran = run_python(EXAMPLES / "dice_bot.py", "--tournament", *flags)
        assert ran.returncode != 0
        assert cause in ran.stderr.splitlines()[-1]


async def test_the_link_lets_bots_into_a_private_hall(start_server):
    server = start_server("--private")
    command = [BINARY, "host-link", "--data", server.folder]
    secret = (await asyncio.to_thread(subprocess.check_output, command, text=True)).split("#")[1]
    async with person(server.url, invite=secret.split()[0]) as host:
        as_host = ["--url", server.url, "--token", host.connection.welcome.token]
    flags = ["Cup", "--game", "draughts", "--format", "round_robin", "--invite"]
    with started(CLIENT, "tournament", "create", *flags, *as_host) as create:
        link = finish(create)[0].strip()
    bot = [EXAMPLES / "dice_bot.py", "--tournament"]
    assert "invite" in run_python(*bot, link.partition("#")[0]).stderr
    with (
        started(CLIENT, "tournament", "start", link, "--entrants", "2", *as_host) as start,
        started(sys.executable, *bot, link) as one,
        started(CLIENT, "bot", "random", "--tournament", link) as other,
    ):
        finish(start)
        assert all(" of 2 with " in finish(process)[0] for process in [one, other])
