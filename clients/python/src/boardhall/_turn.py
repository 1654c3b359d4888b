"""What a bot's function is given, and what it gives back."""

import random
import time
from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, TypeAlias

from ._board import Board
from ._junqi import guess_position
from .protocol import Player, Ply, Seat, State

if TYPE_CHECKING:
    from boardhall_engine import Game

LONGEST_ANSWER_CHARS = 1000


class Turn:
    """A match in which the bot has to act. Make one from a full `State` to test a function."""

    def __init__(self, state: State) -> None:
        self.state = state
        """The whole state, with `options`, `start` and `history`."""
        self.legal = list(state.legal)
        """All that the bot may play. Empty only when it is asked for a layout."""
        self.seat: Seat = state.you or "first"
        """The bot's side."""
        self.history: tuple[Ply, ...] = state.history or ()
        """Every move so far, each with the position after it."""
        self._received = time.monotonic()
        self._is_over = False

    def board(self) -> Board:
        """The points and pieces."""
        return Board.of(self.state)

    def game(self) -> "Game":
        """The game so far, to look ahead from. It knows of repetitions and pending huffs.

        It needs the package `boardhall-engine`. For Junqi, see `guess`.
        """
        if self.state.game == "junqi":
            raise ValueError("junqi has hidden pieces, so it cannot be replayed; use turn.guess()")
        game = _start(self.state, self.state.start)
        for ply in self.history:
            game = game.after(ply.move)
        return game

    def guess(self, rng: random.Random | None = None) -> "Game":
        """Like `game`, but unknown pieces get ranks that they can have, anew at each call."""
        if self.state.game != "junqi":
            return self.game()
        return _start(self.state, guess_position(self.state, rng))

    def time_left(self) -> float | None:
        """The seconds until the bot's flag falls, by its clock or the limit for a move.

        None in an untimed match.
        """
        clock = self.state.clock
        if clock is None:
            return None
        return self._left_of(clock.first if self.seat == "first" else clock.second)

    def time_budget(self, at_most: float = 1.0) -> float:
        """The seconds that can be spent on every move without losing on time, up to `at_most`."""
        left, options, game_clock = self.time_left(), self.state.options, self.state.game_clock
        if left is None or options is None or options.clock is None:
            return at_most
        control = options.clocks[self.seat] if options.clocks else options.clock
        if control.per_move_ms:
            return min(left / 3, at_most)
        whole = self._left_of(game_clock[self.seat]) if game_clock else left
        return min(whole / 40 + (control.increment_ms or 0) / 2000, left / 4, at_most)

    def _left_of(self, millis: int) -> float:
        """The seconds that remain now of a time that the state gave the bot."""
        is_running = self.state.clock and self.state.clock.running == self.seat
        spent = time.monotonic() - self._received if is_running else 0
        return max(millis / 1000 - spent, 0.0)

    def is_over(self) -> bool:
        """Whether the answer is no longer wanted, as after the end of the match.

        A long search should ask now and then.
        """
        return self._is_over


@dataclass(frozen=True)
class Decision:
    """What a bot does on its turn, where a move's text alone cannot say it."""

    move: str | None
    """None resigns."""
    _: KW_ONLY
    accept_draw: bool = False
    """Whether to accept a draw that is on offer now, or is offered before the bot's next turn."""

    @staticmethod
    def resign() -> "Decision":
        """Gives the match up."""
        return Decision(None)


Function: TypeAlias = Callable[[Turn], str | Decision | Awaitable[str | Decision]]


def to_decision(answer: object) -> Decision:
    """Checks what a function returned."""
    text = answer.move if isinstance(answer, Decision) else answer
    if isinstance(answer, Decision) and text is None:
        return answer
    if not isinstance(text, str):
        raise TypeError(f"the function returned {text!r:.100}, where a string was expected")
    if (length := len(text)) > LONGEST_ANSWER_CHARS:
        raise ValueError(f"the answer has {length} characters; the most is {LONGEST_ANSWER_CHARS}")
    # A lone surrogate fails here, where it costs only this match.
    text.encode()
    return answer if isinstance(answer, Decision) else Decision(text)


def opponent(state: State) -> Player | None:
    return state.players["second" if state.you == "first" else "first"]


def _start(state: State, position: str | None) -> "Game":
    try:
        from boardhall_engine import Game
    except ModuleNotFoundError as cause:
        raise ModuleNotFoundError(
            "looking ahead needs the package boardhall-engine: in a checkout of Boardhall, "
            "run pip install ./clients/python/native"
        ) from cause
    return Game(state.game, state.variant, position)
