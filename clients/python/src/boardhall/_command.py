"""A bot's command line, with the flags of `boardhall-client bot`."""

import argparse
import asyncio
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ._address import USUAL_URL, Address, lobby_link, split_invite, split_tournament
from ._errors import BoardhallError, Refused, Unreachable
from ._hall import Hall
from ._report import Score
from ._runner import Runner
from ._stdio import answer_lines

if TYPE_CHECKING:
    from ._bot import Bot

MOST_MATCHES = 100_000
_MATCH_OPTIONS = ("house", "challenge", "seat", "position", "own_clock", "move_limit", "handicap")
_TABLE_FLAGS = (*_MATCH_OPTIONS, "invite")
_GAME_FLAGS = ("variant", "clock", "rated", "lobby", "seek", *_TABLE_FLAGS)


def run_command(bot: "Bot", arguments: Sequence[str] | None, name: str | None) -> int:
    """Gives the exit status."""
    parser = _parser()
    flags = parser.parse_args(arguments)
    score = Score()
    try:
        if flags.stdio or os.environ.get("BOARDHALL_STDIO"):
            return answer_lines(bot._plan)
        try:
            _extend_plan(bot, flags)
            hall = _hall(flags, name or Path(parser.prog).stem)
        except ValueError as cause:
            parser.error(str(cause))
        asyncio.run(_play(bot, hall, flags.join, score))
    except KeyboardInterrupt:
        print("stopped; the next run takes up any unfinished match", file=sys.stderr)
    except BoardhallError as cause:
        advice = "; is the server running? --url names another" * isinstance(cause, Unreachable)
        if isinstance(cause, Refused) and cause.error.reason == "hall_closed":
            advice = "; an invite link goes in --url, and a password in --password"
        if isinstance(cause, Refused) and cause.error.reason == "lobby_locked":
            advice = "; an invite link goes in --lobby, and a password in --lobby-password"
        print(f"error: {cause}{advice}", file=sys.stderr)
        return 1
    print(score)
    return 1 if score.failed else 0


async def _play(bot: "Bot", hall: Hall, invite: str | None, score: Score) -> None:
    try:
        async with hall.connect() as connection:
            await Runner(bot._plan, connection, score).run()
    except Refused as refused:
        # A match's code is shown at the door only if the hall is closed.
        if invite is None or refused.error.reason != "hall_closed":
            raise
        await _play(bot, replace(hall, invite=split_invite(invite)[1]), None, score)


def _extend_plan(bot: "Bot", flags: argparse.Namespace) -> None:
    given = [name for name in _GAME_FLAGS if getattr(flags, name)]
    needs_table = any(name in _TABLE_FLAGS for name in given)
    spelt = [f"--{name.replace('_', '-')}" for name in given]
    if flags.tournament and (given or flags.join or flags.matches):
        other = spelt[0] if given else "--join" if flags.join else "--matches"
        raise ValueError(f"--tournament takes no {other}")
    if given and not flags.game:
        raise ValueError(f"{spelt[0]} needs --game")
    if flags.seek and needs_table:
        raise ValueError(f"--seek takes no {spelt[-1]}")
    if flags.game or flags.join or flags.tournament:
        bot._plan.seeks, bot._plan.errands, bot._plan.entry = [], [], None
    if needs_table or flags.join or flags.tournament:
        # Otherwise the bot would stay on for challenges.
        bot._plan.accept_challenges = None
    bot._plan.matches = flags.matches or bot._plan.matches
    bot._plan.at_once = flags.at_once or bot._plan.at_once

    kind = {"variant": flags.variant or "classic", "clock": flags.clock, "rated": flags.rated}
    if flags.tournament:
        bot.tournament(flags.tournament, game=flags.game)
    elif flags.join:
        bot.join(flags.join)
    elif needs_table:
        kind |= {name: getattr(flags, name) for name in _MATCH_OPTIONS}
        for _ in range(flags.matches or 1):
            bot.create(flags.game, **kind)
    elif flags.game:
        bot.seek(flags.game, **kind)


def _hall(flags: argparse.Namespace, usual_name: str) -> Hall:
    def setting(name: str) -> str | None:
        # Compose files pass an unset variable on as an empty one.
        return getattr(flags, name) or os.environ.get(f"BOARDHALL_{name.upper()}") or None

    url, name = setting("url") or USUAL_URL, setting("name") or usual_name
    linked = split_invite(flags.join)[0] if flags.join else None
    invite = None
    if flags.tournament:
        linked = split_tournament(flags.tournament)[0]
        invite = flags.tournament.partition("#")[2].strip() or None
    if lobby := lobby_link(flags.lobby or ""):
        linked = lobby.root
    hall = partial(
        Hall,
        name=name,
        bot=True,
        invite=invite,
        lobby=flags.lobby,
        lobby_password=setting("lobby_password"),
    )
    token, account_password = setting("token"), setting("account_password")
    if linked and Address.read(linked).root != Address.read(url).root:
        # Secrets that are meant for one server do not follow a link to another.
        if token or account_password or setting("password") or flags.token_file:
            note = "tokens and passwords go only to the server of --url, and the link names another"
            print(f"note: {note}", file=sys.stderr)
        return hall(linked)
    return hall(
        url,
        token=token,
        login=(name, account_password) if account_password and not token else None,
        password=setting("password"),
        token_file=flags.token_file or True,
    )


def _count(text: str) -> int:
    if not (text.strip().isdecimal() and 1 <= int(text) <= MOST_MATCHES):
        raise argparse.ArgumentTypeError(f"write a number from 1 to {MOST_MATCHES}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        usage="%(prog)s [--url URL] [--game GAME [--house LEVEL]] [OPTIONS]",
        description="A Boardhall bot. With --game alone it seeks; with none it takes challenges.",
        epilog="The server's flags, --token-file aside, are also variables such as BOARDHALL_URL.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--matches", type=_count, metavar="N", help="stop after this many matches")
    add("--at-once", type=_count, metavar="N", help="ask for no more while this many are running")
    add("--stdio", action="store_true", help="answer JSON Lines, for boardhall-client arena")

    group = parser.add_argument_group("match")
    add = group.add_mutually_exclusive_group().add_argument
    add("--game", help="draughts, morris, xiangqi or junqi")
    add("--join", metavar="LINK", help="take the seat of this invite link or code")
    add = group.add_mutually_exclusive_group().add_argument
    levels = "play this level: 1 to 5, or 6, which lies between 4 and 5"
    add("--house", type=int, choices=range(1, 7), metavar="LEVEL", help=levels)
    add("--challenge", metavar="NAME", help="challenge this player")
    add("--seek", action="store_true", help="be paired with anyone who seeks the same")
    add("--invite", action="store_true", help="make an invite for a friend")
    add = group.add_argument
    add("--tournament", metavar="LINK", help="enter this tournament, if it is in any --game given")
    add("--variant", help="one of the game's variants (default: classic)")
    add("--clock", help="minutes and increment, as in 5+3, or a time for each move, as in 30s")
    add("--own-clock", metavar="CLOCK", help="the bot's clock, if it differs from --clock")
    add("--move-limit", metavar="TIME", help="the longest that a move may take, as in 30s")
    add("--handicap", metavar="NAME", help="what the first seat gives up in xiangqi, such as horse")
    add("--seat", type=str.lower, choices=["first", "second", "random"], help="the bot's seat")
    add("--position", help="start from this position")
    add("--rated", action="store_true", help="let the result change ratings")
    add("--lobby", help="seek in this lobby, or list the table there: its name, id or link")

    add = parser.add_argument_group("server").add_argument
    add("--url", help=f"its address, a lobby's, or an invite link (default: {USUAL_URL})")
    add("--name", help="who to be; each name is a guest whose token is saved for the next run")
    add("--token", help="play as the owner of this token instead")
    add("--token-file", metavar="FILE", help="keep the guest's token in this file")
    add("--account-password", metavar="PASSWORD", help="sign in to the account of --name")
    add("--password", help="the password of a closed hall")
    add("--lobby-password", metavar="PASSWORD", help="the password of a locked lobby")
    return parser
