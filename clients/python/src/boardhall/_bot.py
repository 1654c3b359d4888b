"""A bot: one function, and a plan for finding matches."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NoReturn, Self

from ._address import split_invite, split_tournament
from ._clock import limit_ms, time_control
from ._command import run_command
from ._connection import Connection
from ._hall import Hall
from ._plan import Entry, Plan
from ._report import Report, Score, print_report
from ._runner import Runner
from ._turn import Function
from .protocol import Challenge, Opponent, SeatChoice, TimeControl, request


class Bot:
    """Plays matches by calling a function for each move.

    The function runs on a thread of its own, so it may block; an `async def` runs on the event
    loop. It is called once for each `step` at which the bot is to move: for several matches at
    once, but never twice at once for one. If it raises, the bot resigns that match alone.
    """

    def __init__(
        self,
        choose: Function,
        *,
        layout: str | Function = "random",
        accept_challenges: Callable[[Challenge], bool] | None = None,
        at_once: int = 4,
        matches: int | None = None,
        on_report: Callable[[Report], object] = print_report,
    ) -> None:
        """
        Args:
            choose: Returns one of `turn.legal`, or a `Decision`.
            layout: The Junqi army, or a function that arranges one.
            accept_challenges: Decides on challenges and rematches. By default a bot accepts the
                variants that it seeks, or all if it has nothing to seek, create or join.
            at_once: The bot asks for no further match while this many are running.
            matches: It stops after this many, counting those that go on from an earlier run.
            on_report: Takes the reports that would go to standard error. It should not block.
        """
        if not callable(choose):
            raise TypeError("a bot needs a function from a turn to a move")
        if at_once < 1 or (matches is not None and matches < 1):
            raise ValueError("at_once and matches must be 1 or more")
        self._plan = Plan(
            choose=choose,
            layout=layout if callable(layout) else lambda _: layout,
            accept_challenges=accept_challenges,
            at_once=at_once,
            matches=matches,
            on_report=on_report,
        )

    def seek(
        self,
        game: str,
        variant: str = "classic",
        *,
        clock: str | TimeControl | None = None,
        rated: bool = False,
        lobby: str | None = None,
    ) -> Self:
        """Seeks this kind of match whenever the bot has room. A clock is like `5+3` or `30s`."""
        control = time_control(clock)
        seek = request.Seek(game=game, variant=variant, clock=control, rated=rated, lobby=lobby)
        self._plan.seeks.append(seek)
        return self

    def create(
        self,
        game: str,
        variant: str = "classic",
        *,
        house: int | None = None,
        challenge: str | None = None,
        clock: str | TimeControl | None = None,
        rated: bool = False,
        lobby: str | None = None,
        seat: SeatChoice | None = None,
        position: str | None = None,
        spectators: bool = True,
        own_clock: str | TimeControl | None = None,
        move_limit: str | float | None = None,
        handicap: str | None = None,
    ) -> Self:
        """Creates one match: against a house level, as a challenge to a player, or as a table.

        With `own_clock`, `clock` is the opponent's. `move_limit` is the longest that a move may
        take. The first seat gives the `handicap`, and is then the bot's by default.
        """
        has_opponent = house is not None or challenge is not None
        create = request.Create(
            game=game,
            variant=variant,
            opponent=Opponent(house=house, player=challenge) if has_opponent else None,
            clock=time_control(clock),
            rated=rated,
            lobby=lobby,
            seat=seat,
            position=position,
            spectators=spectators,
            creator_clock=time_control(own_clock),
            move_limit_ms=limit_ms(move_limit),
            handicap=handicap,
        )
        self._plan.errands.append(create)
        return self

    def join(self, invite: str) -> Self:
        """Takes the seat of an invite, given as its code or its link."""
        self._plan.errands.append(request.Join(code=split_invite(invite)[1]))
        return self

    def tournament(self, link: str, *, game: str | None = None) -> Self:
        """Enters the tournament of this link or id, and plays until it ends. `run` takes the same
        link, and its score has the `placing`.

        The run raises a `BoardhallError` if the tournament is not in `game`, if the bot cannot
        enter or is removed, or if the tournament is cancelled.
        """
        self._plan.entry = Entry(split_tournament(link)[1], game.strip().lower() if game else None)
        return self

    def run(self, hall: Hall | str) -> Score:
        """Connects as a bot, and blocks while it plays."""

        async def connect_and_play() -> Score:
            place = Hall(hall) if isinstance(hall, str) else hall
            async with replace(place, bot=True).connect() as connection:
                return await self.play(connection)

        try:
            asyncio.get_running_loop()
        except RuntimeError:
            pass
        else:
            raise RuntimeError("an event loop is running; use `await bot.play(connection)` in it")
        return asyncio.run(connect_and_play())

    async def play(self, connection: Connection) -> Score:
        """Plays the player's unfinished matches and all that the plan brings, until none is left.

        It raises `Refused` if a seek, `create` or `join` is refused, once the running matches have
        ended, or if the server will not have the player back. Cancelling it leaves the matches to
        the next run.
        """
        score = Score()
        await Runner(self._plan, connection, score).run()
        return score

    def main(self, arguments: Sequence[str] | None = None, *, name: str | None = None) -> NoReturn:
        """Runs the bot as a command whose flags say where and what to play, and exits.

        The bot's name is `--name`, or else `name`, or else that of the script.
        """
        raise SystemExit(run_command(self, arguments, name))
