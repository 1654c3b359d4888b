"""A position as points and pieces, in one form for every game."""

import string
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from ._variants import Point, Variant, known
from .protocol import PerSeat, Seat


@dataclass(frozen=True, slots=True)
class Piece:
    seat: Seat
    """Its owner."""
    kind: str
    """`M` for a man and `K` for a king in draughts and morris. Otherwise the upper-case letter of
    the position text, with `X` for a piece that the receiver may not know.
    """


class Positioned(Protocol):
    @property
    def game(self) -> str: ...
    @property
    def variant(self) -> str: ...
    @property
    def position(self) -> str: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class Board:
    """The board as one receiver sees it. `print` draws it."""

    points: Mapping[str, Point]
    """Every point on which a piece can stand, from the highest rank down, each from file `a`."""
    pieces: Mapping[str, Piece]
    """By the name of their point."""
    in_hand: PerSeat[int] | None = None
    """Morris: the men that each seat has yet to place."""
    sides: PerSeat[str] | None = None
    """The colour of each seat's pieces, such as `white` or `red`."""

    @staticmethod
    def of(source: Positioned) -> "Board":
        """Reads the position of a `State`, or of the engine's `Game`."""
        try:
            variant = known()[source.game, source.variant]
            return _READERS[variant.position_format](variant, source.position)
        except (KeyError, ValueError):
            pass
        raise ValueError(
            f"this release cannot read the {source.variant} {source.game} position "
            f"{source.position[:200]!r}"
        )

    def __str__(self) -> str:
        """The first seat's pieces are in upper case."""
        width = 1 + max(point.file for point in self.points.values())
        rows = {point.rank: [" "] * width for point in self.points.values()}
        for name, point in self.points.items():
            piece = self.pieces.get(name)
            letter = piece.kind if piece else "."
            is_second = piece and piece.seat == "second"
            rows[point.rank][point.file] = letter.lower() if is_second else letter
        return "\n".join(" ".join(row).rstrip() for row in rows.values())


_LETTERS = {letter: Piece("first", letter) for letter in string.ascii_uppercase} | {
    letter.lower(): Piece("second", letter) for letter in string.ascii_uppercase
}
_CELLS = str.maketrans({"/": None} | {str(run): "." * run for run in range(1, 10)})


def _by_colour(variant: Variant, kind: str) -> dict[str, Piece]:
    """A piece of each side, by its colour's initial."""
    first, second = variant.sides.first[:1].upper(), variant.sides.second[:1].upper()
    return {first: _LETTERS[kind], second: _LETTERS[kind.lower()]}


def _read_rows(variant: Variant, position: str, letters: Mapping[str, Piece] = _LETTERS) -> Board:
    cells = zip(variant.points, position.partition(" ")[0].translate(_CELLS), strict=True)
    pieces = {name: letters[cell] for name, cell in cells if cell != "."}
    return Board(points=variant.points, pieces=pieces, sides=variant.sides)


def _read_colour_rows(variant: Variant, position: str) -> Board:
    _, _, first, second = position.split(" ")
    in_hand = PerSeat(first=int(first), second=int(second))
    return replace(_read_rows(variant, position, _by_colour(variant, "M")), in_hand=in_hand)


def _read_lists(variant: Variant, position: str) -> Board:
    men, kings, pieces = _by_colour(variant, "M"), _by_colour(variant, "K"), {}
    for side in position.split(":")[1:]:
        for entry in filter(None, side[1:].split(",")):
            name = variant.points[entry.removeprefix("K")].name
            pieces[name] = (kings if entry[0] == "K" else men)[side[:1]]
    return Board(points=variant.points, pieces=pieces, sides=variant.sides)


_READERS: dict[str, Callable[[Variant, str], Board]] = {
    "piece_lists": _read_lists,
    "piece_rows": _read_rows,
    "colour_rows": _read_colour_rows,
}
