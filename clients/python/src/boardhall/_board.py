"""A position as points and pieces, in one form for every game."""

import string
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Protocol

from .protocol import PerSeat, Seat


@dataclass(frozen=True, slots=True)
class Piece:
    seat: Seat
    """Its owner."""
    kind: str
    """`M` for a man and `K` for a king in draughts and morris. Otherwise the upper-case letter of
    the position text, with `X` for a piece that the receiver may not know.
    """


@dataclass(frozen=True, slots=True)
class Point:
    name: str
    """As moves write it, such as `d2` or `32`."""
    file: int
    """The column, from 0 at file `a`."""
    rank: int
    """The row, from 0 at the lowest rank."""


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

    @staticmethod
    def of(source: Positioned) -> "Board":
        """Reads the position of a `State`, or of the engine's `Game`."""
        read = _READERS.get(source.game)
        try:
            if read:
                return read(source.variant, source.position)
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
_MORRIS_MEN = {"W": _LETTERS["M"], "B": _LETTERS["m"]}
_CELLS = str.maketrans({"/": None} | {str(run): "." * run for run in range(1, 10)})
# The board's size, whether squares are numbered, and the colour of the first seat.
_DRAUGHTS = {
    "classic": (8, False, "W"),
    "brazilian": (8, False, "W"),
    "russian": (8, False, "W"),
    "pool": (8, False, "B"),
    "english": (8, True, "B"),
    "international": (10, True, "W"),
}


@cache
def _grid(files: int, ranks: int, lowest_rank: int = 1) -> dict[str, Point]:
    places = ((file, rank) for rank in reversed(range(ranks)) for file in range(files))
    named = (Point(f"{chr(ord('a') + x)}{y + lowest_rank}", x, y) for x, y in places)
    return {point.name: point for point in named}


@cache
def _dark_squares(size: int, numbered: bool) -> dict[str, Point]:
    dark = [point for point in _grid(size, size).values() if (point.file + point.rank) % 2 == 0]
    if numbered:
        dark = [Point(str(number), at.file, at.rank) for number, at in enumerate(dark, 1)]
    return {point.name: point for point in dark}


@cache
def _morris_points() -> dict[str, Point]:
    def is_on_a_square(point: Point) -> bool:
        across, up = abs(point.file - 3), abs(point.rank - 3)
        return (across == up) != (across * up == 0)

    return {name: point for name, point in _grid(7, 7).items() if is_on_a_square(point)}


def _read_rows(
    points: Mapping[str, Point], position: str, letters: Mapping[str, Piece] = _LETTERS
) -> dict[str, Piece]:
    cells = zip(points, position.partition(" ")[0].translate(_CELLS), strict=True)
    return {name: letters[cell] for name, cell in cells if cell != "."}


def _read_draughts(variant: str, position: str) -> Board:
    size, numbered, first_colour = _DRAUGHTS[variant]
    points, pieces = _dark_squares(size, numbered), {}
    for side in position.split(":")[1:]:
        man, king = (_LETTERS[kind] for kind in ("MK" if side[:1] == first_colour else "mk"))
        for entry in filter(None, side[1:].split(",")):
            pieces[points[entry.removeprefix("K")].name] = king if entry[0] == "K" else man
    return Board(points=points, pieces=pieces)


def _read_morris(_variant: str, position: str) -> Board:
    _, _, first, second = position.split(" ")
    points = _morris_points()
    in_hand = PerSeat(first=int(first), second=int(second))
    return Board(points=points, pieces=_read_rows(points, position, _MORRIS_MEN), in_hand=in_hand)


def _read_grid(points: Mapping[str, Point]) -> Callable[[str, str], Board]:
    return lambda _variant, position: Board(points=points, pieces=_read_rows(points, position))


_READERS: dict[str, Callable[[str, str], Board]] = {
    "draughts": _read_draughts,
    "morris": _read_morris,
    "xiangqi": _read_grid(_grid(9, 10, lowest_rank=0)),
    "junqi": _read_grid(_grid(5, 12)),
}
