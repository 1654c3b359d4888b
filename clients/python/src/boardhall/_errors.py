"""What can go wrong."""

from . import protocol


class BoardhallError(Exception):
    """A connection or a request failed."""


class Unreachable(BoardhallError):
    """No Boardhall server answered."""


class Interrupted(BoardhallError):
    """The connection broke or ended before the answer came."""


class Unreadable(BoardhallError):
    """A frame that this release cannot read. New fields, cases and types are not such frames.

    A connection gives it as an event, and raises it where an answer was needed.
    """

    def __init__(self, cause: str, match: str | None = None, kind: str | None = None) -> None:
        super().__init__(cause)
        self.match = match
        """The match whose state it was, and of which the latest is therefore unknown."""
        self.kind = kind
        """The frame's `type`, if it has one."""


class Refused(BoardhallError):
    """The server said no."""

    def __init__(self, error: protocol.Error) -> None:
        super().__init__(error)
        self.error = error
        """The server's message, with its `code`, `reason` and `params`."""

    def __str__(self) -> str:
        return self.error.message
