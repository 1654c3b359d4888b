"""One game, from any set-up to its end, played an action at a time."""

import operator
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np

from boardhall_engine import Draft, Encoding, Game

from .._board import Board
from ..protocol import Seat

SEATS: tuple[Seat, Seat] = ("first", "second")
RENDER_MODES = ["ansi", "human"]


def check_options(encoding: Encoding, setup: bool, render_mode: str | None) -> None:
    if setup and not encoding.has_setup:
        raise ValueError(f"{encoding.game} has no set-up, and so no layouts")
    if render_mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode is ansi, human or None, not {render_mode!r}")


def show(text: str, render_mode: str | None) -> str | None:
    if render_mode != "human":
        return text
    print(text, end="\n\n")
    return None


class Episode:
    """Every finished move goes to the referee as text, as it would on a server."""

    def __init__(
        self,
        encoding: Encoding,
        rng: np.random.Generator,
        options: Mapping[str, Any] | None,
        arranging: tuple[Seat, ...],
    ) -> None:
        """The seats of `arranging` set up by actions, unless `options` settle their pieces."""
        position, layouts = (options or {}).get("position"), (options or {}).get("layouts")
        self._seed = int(rng.integers(2**63))
        seed = self._seed if position is None else None
        self.game = Game(encoding.game, encoding.variant, position, layouts=layouts, seed=seed)
        if self.game.result:
            raise ValueError(f"that position is already over ({self.game.result.reason})")
        self._layouts: dict[Seat, str | None] = dict(
            zip(SEATS, layouts or (None, None), strict=True)
        )
        self._arranging = [
            seat for seat in arranging if position is None and self._layouts[seat] is None
        ]
        # The actions, and not their `Draft`, so that an episode can be copied and pickled.
        self._actions: list[int] = []

    @property
    def turn(self) -> Seat:
        return self._arranging[0] if self._arranging else self.game.turn

    def reward(self, seat: Seat) -> float:
        winner = self.game.result.winner if self.game.result else None
        return 0.0 if winner is None else 1.0 if winner == seat else -1.0

    def draft(self, seat: Seat) -> Draft:
        """A seat is not shown the other's unfinished move."""
        if self._arranging:
            draft = Draft.for_layout(self.game.game, self.game.variant)
        else:
            draft = Draft(self.game, seat)
        for action in self._actions if seat == self.turn else ():
            draft.step(action)
        return draft

    def step(self, action: SupportsIndex) -> None:
        """Raises before it changes anything."""
        text = self.draft(self.turn).step(action)
        if text is None:
            self._actions.append(operator.index(action))
            return
        self._actions = []
        if self._arranging:
            self._layouts[self._arranging.pop(0)] = text
            layouts = list(self._layouts.values())
            self.game = Game(self.game.game, self.game.variant, layouts=layouts, seed=self._seed)
        else:
            self.game = self.game.after(text)

    def text(self, seat: Seat) -> str:
        """The board as a seat may know it, and what is awaited."""
        if self._arranging:
            return f"{self.turn} is setting up, and has placed {len(self._actions)}"
        status = f"{self.turn} to move"
        if result := self.game.result:
            status = f"{f'{result.winner} wins' if result.winner else 'drawn'} ({result.reason})"
        elif self._actions and seat == self.turn:
            names = Encoding(self.game.game, self.game.variant).actions
            status += f", after {' '.join(names[action] for action in self._actions)}"
        board = Board.of(self.game.view(seat))
        if board.in_hand:
            status += f"; in hand {board.in_hand.first} and {board.in_hand.second}"
        return f"{board}\n{status}"
