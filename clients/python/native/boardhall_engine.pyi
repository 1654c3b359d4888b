"""The rules of draughts, morris, xiangqi and Junqi, as a Boardhall server referees them."""

from collections.abc import Sequence
from typing import Literal, Self, SupportsIndex, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = [
    "Analysis",
    "Batch",
    "Draft",
    "Encoding",
    "Game",
    "House",
    "Line",
    "Played",
    "Refusal",
    "Result",
    "View",
    "analyse",
]

class Refusal(ValueError):
    """A game, position, move or action that the rules do not allow. It prints the cause."""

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
class View:
    """A game as one player or a spectator may know it."""

    @property
    def game(self) -> str:
        """The game's name."""
    @property
    def variant(self) -> str:
        """The variant's name."""
    @property
    def position(self) -> str:
        """The position text, with `X` and `x` for unknown pieces."""
    @property
    def legal(self) -> list[str]:
        """Empty unless the viewer is to move."""
    @property
    def possible_ranks(self) -> dict[str, str]:
        """Junqi: by point, the upper-case ranks that an unknown piece can still have."""
    @property
    def losses(self) -> str:
        """Junqi: the ranks that the viewer has lost, in the order they fell."""

@final
class Game:
    """A position and the moves that led to it. It never changes, and can be pickled."""

    def __new__(
        cls,
        game: str,
        variant: str = "classic",
        position: str | None = None,
        moves: Sequence[str] | None = None,
        *,
        layouts: Sequence[str | None] | None = None,
        seed: int | None = None,
    ) -> Self:
        """Starts from the usual position, or from the one given, and plays any `moves`.

        Junqi needs a position, both seats' `layouts`, or a `seed`, which draws those not given.
        """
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
    def view(self, seat: Literal["first", "second"] | None) -> View:
        """What a seat may know, or with `None` a spectator."""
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

@final
class House:
    """A house bot, as a server has them."""

    def __new__(cls, level: int) -> Self:
        """Raises `Refusal` if there is no such level."""
    def choose(self, game: Game, seed: int | None = None) -> str:
        """A move for the seat to move, from what it may know. Other threads run meanwhile."""
    def __getnewargs__(self) -> tuple[int]: ...

@final
class Encoding:
    """A variant's numbering of actions, and its planes."""

    def __new__(cls, game: str, variant: str = "classic") -> Self: ...
    @property
    def game(self) -> str:
        """The game's name."""
    @property
    def variant(self) -> str:
        """The variant's name."""
    @property
    def version(self) -> int:
        """It changes if any action or plane does. Save it with a policy."""
    @property
    def has_setup(self) -> bool:
        """Whether the players can arrange their pieces before play."""
    @property
    def shape(self) -> tuple[int, int, int]:
        """The planes, rows and columns of an observation."""
    @property
    def planes(self) -> list[str]:
        """The name of each plane."""
    @property
    def highs(self) -> list[int]:
        """The greatest value of each plane."""
    @property
    def actions(self) -> list[str]:
        """A new list of what each action does, with the points named from the mover's side."""
    def __getnewargs__(self) -> tuple[str, str]: ...

@final
class Draft:
    """One seat's next move, put together from actions. Its arrays need NumPy."""

    def __new__(cls, game: Game, seat: Literal["first", "second"] | None = None) -> Self:
        """For the seat to move by default. Another seat observes, and has no actions."""
    @staticmethod
    def for_layout(game: str, variant: str = "classic") -> Draft:
        """Begins a layout instead of a move."""
    @staticmethod
    def from_view(
        variant: str,
        position: str,
        possible_ranks: dict[str, str],
        legal: Sequence[str],
        quiet_moves: int,
    ) -> Draft:
        """For the Junqi player on move, from their view and the moves since the last attack."""
    @property
    def observation(self) -> NDArray[np.uint8]:
        """A new array of what the seat may know."""
    @property
    def mask(self) -> NDArray[np.bool_]:
        """A new array of the actions that may be taken now."""
    def step(self, action: SupportsIndex) -> str | None:
        """Takes an action, and gives the move or layout once it is whole.

        An action outside the mask raises `Refusal`, and changes nothing.
        """
    def __copy__(self) -> Self: ...

@final
class Batch:
    """Many games of one variant, with a row for each in every array. It needs NumPy."""

    def __new__(
        cls,
        game: str,
        variant: str = "classic",
        size: int = 1024,
        seed: int | None = None,
        *,
        setup: bool = False,
    ) -> Self:
        """With `setup`, Junqi's players arrange their armies. Otherwise the seed draws them."""
    @property
    def encoding(self) -> Encoding:
        """What the actions and planes mean."""
    @property
    def observations(self) -> NDArray[np.uint8]:
        """What the seat to move may know. A step makes new arrays, so these can be kept."""
    @property
    def masks(self) -> NDArray[np.bool_]:
        """Its legal actions. There is always one."""
    @property
    def turns(self) -> NDArray[np.int8]:
        """The seat to move: 0 for `first`, 1 for `second`."""
    def random_actions(self) -> NDArray[np.int64]:
        """A legal action for each game, drawn from the seed."""
    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Takes an action in each game, and starts those that end anew. Gives `rewards, done`.

        A reward is for the seat that acted: 1 if it has won, -1 if it has lost, and else 0.
        If any action is wrong, it raises and no game changes. Other threads run meanwhile.
        """
    def __len__(self) -> int: ...
