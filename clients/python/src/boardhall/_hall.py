"""Where to connect, and as whom."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path

from ._address import USUAL_URL, Address
from ._connection import Connection
from ._dial import Dialer
from ._errors import Refused
from ._token import read_token, save_token, usual_file
from .protocol import Login
from .protocol.request import Hello


@dataclass(frozen=True)
class Hall:
    """A server, and who to be there.

    The first connection makes a guest, whose token is saved in the user's data folder under the
    server's address and the name. Later runs come back as that player, to the same matches.
    """

    url: str = field(default=USUAL_URL, repr=False)
    """The address that a browser would open, the socket's, or an invite's or tournament's link."""
    _: KW_ONLY
    name: str | None = None
    """The name of a new guest."""
    bot: bool = False
    """Labels the player as a bot, for good. `Bot.run` sets it."""
    token: str | None = field(default=None, repr=False)
    """Plays as the owner of this token, and uses no token file."""
    login: tuple[str, str] | None = field(default=None, repr=False)
    """An account's name and password. It uses no token file."""
    password: str | None = field(default=None, repr=False)
    """The password of a closed hall."""
    invite: str | None = field(default=None, repr=False)
    """An invite's secret, or a waiting match's code, in place of that password."""
    token_file: str | os.PathLike[str] | bool = True
    """Where to keep the token. With False, each run is a new guest."""
    heartbeat: float = 15.0
    """Seconds between pings. A socket that stays silent through two of them is replaced."""

    def __post_init__(self) -> None:
        Address.read(self.url)
        if not 0.01 <= self.heartbeat <= 3600:
            raise ValueError("the heartbeat must be from 0.01 to 3600 seconds")

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Connection]:
        """Connects, or fails at once with the cause. From then on the connection mends itself."""
        address = Address.read(self.url)
        async with AsyncExitStack() as stack:
            file = None
            if self.token_file is True and not (self.token or self.login):
                file = stack.enter_context(usual_file(address.socket, self.name or ""))
            elif not isinstance(self.token_file, bool) and not (self.token or self.login):
                file = Path(self.token_file).expanduser()  # noqa: ASYNC240
            saved = read_token(file) if file else None

            dialer = Dialer(address, self._hello(address, saved))
            try:
                socket, welcome = await dialer.dial()
            except Refused as refused:
                if not saved or refused.error.reason != "unknown_token":
                    raise
                dialer.hello = replace(dialer.hello, token=None)
                socket, welcome = await dialer.dial()
            connection = Connection(dialer, socket, welcome, self.heartbeat)
            stack.push_async_callback(connection._close)
            if file and welcome.token != saved:
                save_token(file, welcome.token)
            yield connection

    def _hello(self, address: Address, saved_token: str | None) -> Hello:
        return Hello(
            protocol=1,
            name=self.name,
            bot=self.bot or None,
            token=self.token or saved_token,
            login=Login(name=self.login[0], password=self.login[1]) if self.login else None,
            password=self.password,
            invite=self.invite or address.invite,
        )
