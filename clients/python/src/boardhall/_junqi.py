"""Guessing the ranks of the enemy's Junqi pieces."""

import random
import re
from collections.abc import Iterable

from ._board import Board
from .protocol import State

ARMY = "MGDDRRCCJJPPPLLLEEEBBNNNF"


def guess_position(state: State, rng: random.Random | None) -> str:
    """Gives each unknown piece one of its `possible_ranks`, and no more of a rank than exist."""
    shuffle = (rng or random).shuffle
    board = Board.of(state)
    possible = state.hints.possible_ranks if state.hints else {}
    unknown = [name for name, piece in board.pieces.items() if piece.kind == "X"]
    spare = list(ARMY)
    for piece in board.pieces.values():
        if piece.seat != state.you and piece.kind != "X":
            spare.remove(piece.kind)
    shuffle(spare)
    shuffle(unknown)
    # The game goes on, so the flag stands. In `chinese`, so does the marshal of a hidden flag.
    standing = "" if "F" not in spare else "FM" if state.variant == "chinese" else "F"
    spare.sort(key=lambda rank: rank not in standing)

    # A bipartite matching by augmenting paths, which never unseat a rank once it is dealt.
    dealt: dict[str, str] = {}

    def deal(rank: str, tried: set[str]) -> bool:
        fitting = [name for name in unknown if rank in possible.get(name, ARMY)]
        for name in sorted(fitting, key=lambda name: name in dealt):
            if name not in tried:
                tried.add(name)
                if name not in dealt or deal(dealt[name], tried):
                    dealt[name] = rank
                    return True
        return False

    for rank in spare:
        deal(rank, set())
    if len(dealt) < len(unknown):
        raise ValueError("no army fits the possible ranks of the unknown pieces")
    return _fill(state.position, (dealt[name] for name in board.pieces if name in dealt))


def _fill(position: str, ranks: Iterable[str]) -> str:
    letters = iter(ranks)
    return re.sub(
        "[Xx]", lambda cell: next(letters) if cell[0] == "X" else next(letters).lower(), position
    )
