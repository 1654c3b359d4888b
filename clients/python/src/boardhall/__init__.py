"""Write a Boardhall bot as one function from a turn to a move.

`Hall` says where to connect and as whom. `Bot` plays over the resulting `Connection`, which other
kinds of client can use by itself.
"""

from . import protocol
from ._board import Board, Piece
from ._bot import Bot
from ._connection import Connected, Connection, Disconnected
from ._errors import BoardhallError, Interrupted, Refused, Unreachable, Unreadable
from ._hall import Hall
from ._report import Report, Score
from ._turn import Decision, Turn
from ._variants import Point

__all__ = [
    "Board",
    "BoardhallError",
    "Bot",
    "Connected",
    "Connection",
    "Decision",
    "Disconnected",
    "Hall",
    "Interrupted",
    "Piece",
    "Point",
    "Refused",
    "Report",
    "Score",
    "Turn",
    "Unreachable",
    "Unreadable",
    "protocol",
]
