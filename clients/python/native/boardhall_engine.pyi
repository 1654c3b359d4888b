"""The rules of draughts, morris, xiangqi and Junqi, as a Boardhall server referees them."""

from typing import Literal, Self, final

__all__ = ["Analysis", "Game", "Line", "Played", "Refusal", "Result", "analyse"]

class Refusal(ValueError):
    """A game, position or move that the rules do not allow. It prints the cause."""

    reason: str
    """The cause as a stable name, such as `must_capture`."""

@final
class Result:
    """An ending by the rules."""

    @property
    def winner(self) -> Literal["first", "second"] | None:
        """None for a draw."""
    @property
    def reason(self) -> str:
        """Such as `checkmate` or `repetition`."""

@final
class Played:
    """A move that was played."""

    @property
    def move(self) -> str:
        """Its canonical spelling."""
    @property
    def seat(self) -> Literal["first", "second"]:
        """Who played it."""
    @property
    def captured(self) -> list[str]:
        """The points from which it removed an enemy piece."""
    @property
    def outcome(self) -> str | None:
        """Junqi: `moved`, `won`, `lost` or `both`, from the mover's side."""
    @property
    def announces(self) -> list[str]:
        """What is called out, such as `check`."""

@final
class Game:
    """A position, with as much of its past as the rules need. It never changes."""

    def __new__(cls, game: str, variant: str = "classic", position: str | None = None) -> Self:
        """Starts from the usual position, or from the one given. Junqi needs one."""
    @property
    def game(self) -> str:
        """The game's name."""
    @property
    def variant(self) -> str:
        """The variant's name."""
    @property
    def position(self) -> str:
        """The position text, with nothing hidden."""
    @property
    def turn(self) -> Literal["first", "second"]:
        """The seat that acts next. After a huff it is the same seat again."""
    @property
    def legal(self) -> list[str]:
        """A new, sorted list of all that the seat to move may do. Empty once the game has ended."""
    @property
    def result(self) -> Result | None:
        """None while the game goes on."""
    @property
    def last(self) -> Played | None:
        """The move that led here."""
    def after(self, move: str) -> Game:
        """The game after a move in any unambiguous spelling. Raises `Refusal` if it is illegal."""
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

@final
class Line:
    """A move and the best play after it."""

    @property
    def moves(self) -> list[str]:
        """At least one. A huff or a demand is a move too."""
    @property
    def score(self) -> int:
        """For the side to move, in hundredths of a man. In xiangqi a cannon is about 400."""
    @property
    def wins_in(self) -> int | None:
        """For a forced result, the plies until the end: negative if the side to move loses."""

@final
class Analysis:
    """What `analyse` found."""

    @property
    def depth(self) -> int:
        """The plies that it looked ahead, forced moves and exchanges aside."""
    @property
    def lines(self) -> list[Line]:
        """Best first. Empty if the game is over."""

def analyse(
    game: Game, *, think_ms: int | None = None, depth: int | None = None, lines: int = 1
) -> Analysis:
    """Searches until either limit is reached, or for 200 ms if none is given.

    Other threads run meanwhile. Junqi raises `Refusal`.
    """
