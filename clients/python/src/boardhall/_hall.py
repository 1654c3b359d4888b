"""Where to connect, and as whom."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import KW_ONLY, dataclass, field, replace
from pathlib import Path

from ._address import USUAL_URL, Address, lobby_link
from ._connection import Connection
from ._dial import Dialer, Greeted
from ._errors import BoardhallError, Refused
from ._lobby import find_lobby
from ._token import locked, read_token, save_token, usual_file
from .protocol import Login
from .protocol.request import Hello


@dataclass(frozen=True)
class Hall:
    """A server, and who to be there.

    The first connection makes a guest, whose token is saved in the user's data folder under the
    server's address and the name. Every other run is that player too, with the same matches.
    """

    url: str = field(default=USUAL_URL, repr=False)
    """The address that a browser would open, or the socket's. It may be the host's link, or that
    of an invite, a tournament or a lobby."""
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
    lobby: str | None = field(default=None, repr=False)
    """Where a `Bot` seeks and lists its tables: a lobby's name, id, link or invite link.
    Connecting makes the player a member."""
    lobby_password: str | None = field(default=None, repr=False)
    """The password of that lobby, which a player needs once."""
    token_file: str | os.PathLike[str] | bool = True
    """Where to keep the token. With False, each run is a new guest."""
    heartbeat: float = 15.0
    """Seconds between pings. A socket that stays silent through two of them is replaced."""

    def __post_init__(self) -> None:
        Address.read(self.url)
        lobby_link(self.lobby or "")
        if not 0.01 <= self.heartbeat <= 3600:
            raise ValueError("the heartbeat must be from 0.01 to 3600 seconds")

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Connection]:
        """Connects, or fails at once with the cause. From then on the connection mends itself."""
        address = Address.read(self.url)
        dialer = Dialer(address, self._hello(address))
        file = self._file(address)
        socket, welcome = await (_dial_as_guest(dialer, file) if file else dialer.dial())
        connection = Connection(dialer, socket, welcome, self.heartbeat)
        try:
            if lobby := self.lobby or (address.lobby and self.url):
                connection.lobby = await find_lobby(connection, lobby, self.lobby_password)
            yield connection
        finally:
            await connection._close()

    def _file(self, address: Address) -> Path | None:
        if self.token or self.login or self.token_file is False:
            return None
        if self.token_file is True:
            return usual_file(address.socket, self.name or "")
        return Path(self.token_file).expanduser()

    def _hello(self, address: Address) -> Hello:
        return Hello(
            protocol=1,
            name=self.name,
            bot=self.bot or None,
            token=self.token or None,
            login=Login(name=self.login[0], password=self.login[1]) if self.login else None,
            password=self.password,
            invite=self.invite or address.invite,
        )


async def _dial_as_guest(dialer: Dialer, file: Path) -> Greeted:
    """Only a new guest needs the lock, so a token that works may lie in a read-only folder."""
    saved = read_token(file)
    if saved and (greeted := await _dial_if_known(dialer, file, saved)):
        return greeted
    async with locked(file):
        # Another run may have made the guest meanwhile.
        latest = read_token(file)
        if latest and latest != saved and (greeted := await _dial_if_known(dialer, file, latest)):
            return greeted
        return await _dial_and_save(dialer, file, None)


async def _dial_if_known(dialer: Dialer, file: Path, token: str) -> Greeted | None:
    try:
        return await _dial_and_save(dialer, file, token)
    except Refused as refused:
        if refused.error.reason != "unknown_token":
            raise
        return None


async def _dial_and_save(dialer: Dialer, file: Path, token: str | None) -> Greeted:
    dialer.hello = replace(dialer.hello, token=token)
    socket, welcome = await dialer.dial()
    try:
        if welcome.token != token:
            save_token(file, welcome.token)
    except BoardhallError:
        await socket.close()
        raise
    return socket, welcome
