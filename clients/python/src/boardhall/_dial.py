"""Opening a socket and saying `hello`."""

import asyncio
import os
import ssl
from dataclasses import replace
from typing import TypeAlias

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from ._address import Address
from ._codec import Junk, read_frame, write_request
from ._errors import Refused, Unreachable
from .protocol import Error, Welcome, request

HELLO_ID = 0
PATIENCE_SECONDS = 20
LARGEST_MESSAGE_BYTES = 16 << 20
SOCKET_FAULTS = (OSError, WebSocketException)

Greeted: TypeAlias = tuple[ClientConnection, Welcome]


class Dialer:
    def __init__(self, address: Address, hello: request.Hello) -> None:
        self.address = address
        self.hello = hello

    async def dial(self) -> Greeted:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                socket, welcome = await self._greet()
        except SOCKET_FAULTS as cause:
            raise Unreachable(f"cannot reach {self.address.root}: {describe(cause)}") from None
        # The token now stands for all of these, and an invite may have been good for one use.
        spent = replace(self.hello, login=None, password=None, invite=None)
        self.hello = replace(spent, token=welcome.token)
        return socket, welcome

    async def _greet(self) -> Greeted:
        socket = await connect(
            self.address.socket,
            proxy=None if self.address.is_loopback else True,
            compression=None,
            open_timeout=None,
            ping_interval=None,
            close_timeout=2,
            max_size=LARGEST_MESSAGE_BYTES,
        )
        try:
            await socket.send(write_request(self.hello, HELLO_ID))
            while not isinstance(message := read_frame(await socket.recv()), Welcome):
                if isinstance(message, Error):
                    raise Refused(message)
                if isinstance(message, Junk):
                    raise message.fault
        except BaseException:
            socket.transport.abort()
            raise
        return socket, message


def describe(cause: BaseException) -> str:
    match cause:
        case InvalidStatus():
            return f"it answered HTTP {cause.response.status_code} and opened no socket"
        case ConnectionClosed():
            return "the connection was closed"
        case TimeoutError():
            return "the server has gone silent"
        case OSError(errno=int(number)) if number > 0 and not isinstance(cause, ssl.SSLError):
            # In place of asyncio's "Connect call failed", which names no cause.
            return os.strerror(number)
    return str(cause) or type(cause).__name__
