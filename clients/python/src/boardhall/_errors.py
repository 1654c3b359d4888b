"""What can go wrong."""

from . import protocol


class BoardhallError(Exception):
    """A connection or a request failed."""


class Unreachable(BoardhallError):
    """No Boardhall server answered."""


class Interrupted(BoardhallError):
    """The connection broke or ended before the answer came."""


class Refused(BoardhallError):
    """The server said no."""

    def __init__(self, error: protocol.Error) -> None:
        super().__init__(error)
        self.error = error
        """The server's message, with its `code`, `reason` and `params`."""

    def __str__(self) -> str:
        return self.error.message
