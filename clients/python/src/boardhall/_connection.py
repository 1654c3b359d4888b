"""A socket that mends itself."""

import asyncio
import random
import time
from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from websockets.asyncio.client import ClientConnection

from . import _variants
from ._codec import Junk, read_frame, write_request
from ._dial import HELLO_ID, SOCKET_FAULTS, Dialer, describe
from ._errors import BoardhallError, Interrupted, Refused, Unreachable, Unreadable
from ._history import complete
from ._pending import BACKLOG, Pending, retry_after
from .protocol import Error, Message, Ok, Pong, State, Welcome
from .protocol.request import Ping, Request, Sync, Unwatch, Watch

SHORTEST_WAIT_SECONDS = 0.2
LONGEST_WAIT_SECONDS = 5.0
"""A socket that lasts this long also resets the back-off."""
UNANSWERED_PINGS = 2
_DISMISSALS = ("banned", "kicked", "shutting_down", "signed_out")

# Apart from the shared generator, which a bot may have seeded.
_jitter = random.SystemRandom()


@dataclass(frozen=True, kw_only=True)
class Connected:
    """A socket is open, and the states of the player's unfinished matches have come.

    Seeks and lobbies end with a socket, so ask for them now.
    """


@dataclass(frozen=True, kw_only=True)
class Disconnected:
    """The socket broke, or a new one could not be opened."""

    cause: str
    retry_in: float
    """The seconds until the next try."""


Event: TypeAlias = Connected | Disconnected | Unreadable | Message


class Connection:
    """A player's link to a server, made by `Hall.connect`. Read its events with `async for`.

    A task of its own pings, reconnects with back-off, resends what was not answered, and fetches
    what was missed. Every `State` that it gives has `options`, `start` and `history`.
    """

    def __init__(
        self, dialer: Dialer, socket: ClientConnection, welcome: Welcome, heartbeat: float
    ) -> None:
        self.url = dialer.address.root
        """The address that a browser would open."""
        self.welcome = welcome
        """The player, their token and the server's limits."""
        self.lobby: str | None = None
        """The id of the lobby that the `Hall` named, if it named one."""
        self._dialer = dialer
        self._socket = socket
        self._heartbeat = heartbeat
        self._pending = Pending(welcome.limits.get("message_bytes", 16 << 10))
        self._events: asyncio.Queue[Event | None] = asyncio.Queue()
        self._unfinished: dict[str, State] = {}
        self._fetching: set[str] = set()
        self._unanswered_pings = 0
        self._may_have_missed_a_match = False
        self._task = asyncio.create_task(self._stay_connected())
        self._task.add_done_callback(self._ended)

    def request(self, request: Request) -> asyncio.Future[Ok]:
        """Sends a request, whether or not the answer is awaited. That may raise `Refused`.

        After `rate_limited` or `unavailable` it is sent again when the server says. If the socket
        breaks first, it is sent again where that is safe: a `Create` is given a `key` for this,
        and a `Move` needs its `step`. Others, such as `Chat`, then raise `Interrupted`.
        """
        if self._task.done():
            raise Interrupted("the connection has ended")
        if isinstance(request, Unwatch):
            known = self._unfinished.get(request.match)
            if known and known.you is None:
                del self._unfinished[request.match]
        return self._pending.add(request)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Event:
        event = await self._events.get()
        if event is not None:
            return event
        self._events.put_nowait(None)
        raise (None if self._task.cancelled() else self._task.exception()) or StopAsyncIteration

    async def _close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        await self._socket.close()

    def _ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            # The reader of the events gets it, and asyncio need not warn of it.
            task.exception()
        self._pending.end()
        self._events.put_nowait(None)

    async def _stay_connected(self) -> None:
        wait, has_socket = SHORTEST_WAIT_SECONDS, True
        while True:
            began, least = time.monotonic(), 0.0
            try:
                if not has_socket:
                    self._socket, self.welcome = await self._dialer.dial()
                await self._converse(self._socket)
            except (Unreachable, *SOCKET_FAULTS) as fault:
                cause = describe(fault)
            except Refused as refused:
                asked_for = retry_after(refused.error)
                if asked_for is None and refused.error.reason != "hello_timeout":
                    raise
                cause, least = str(refused), asked_for or 0.0
            has_socket = False
            self._socket.transport.abort()
            self._pending.socket_broke()
            if time.monotonic() - began >= LONGEST_WAIT_SECONDS:
                wait = SHORTEST_WAIT_SECONDS
            # At random, so that a restarted server is not met by everyone at once.
            retry_in = least + wait * _jitter.uniform(0.5, 1)
            wait = min(wait * 2, LONGEST_WAIT_SECONDS)
            self._emit(Disconnected(cause=cause, retry_in=retry_in))
            await asyncio.sleep(retry_in)

    async def _converse(self, socket: ClientConnection) -> None:
        """Raises what ends the socket."""
        resumed = asyncio.Event()
        self._unanswered_pings = 0
        jobs = (self._read(socket, resumed), self._write(socket, resumed), self._beat(socket))
        tasks = reading, *_ = [asyncio.create_task(job) for job in jobs]
        try:
            ended, _running = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if reading not in ended:
                # The server's last words, which say why, may still lie unread.
                socket.transport.abort()
                await asyncio.wait([reading])
                if isinstance(reading.exception(), SOCKET_FAULTS):
                    ended.pop().result()
            reading.result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _write(self, socket: ClientConnection, resumed: asyncio.Event) -> None:
        await resumed.wait()
        while True:
            await socket.send(await self._pending.next_frame())

    async def _beat(self, socket: ClientConnection) -> None:
        # Pings are counted, not timed, so that a pause of this process is not the server's fault.
        while True:
            await asyncio.sleep(self._heartbeat)
            self._unanswered_pings += 1
            if self._unanswered_pings > UNANSWERED_PINGS:
                raise TimeoutError
            async with asyncio.timeout(self._heartbeat * UNANSWERED_PINGS):
                await socket.send(write_request(Ping()))

    async def _read(self, socket: ClientConnection, resumed: asyncio.Event) -> None:
        # A new socket is told neither of watched matches nor of those that ended meanwhile.
        untold = set(self._unfinished)
        has_asked_for_variants = False
        while True:
            message = read_frame(await socket.recv())
            self._unanswered_pings = 0
            match message:
                case State():
                    is_new = (message.game, message.variant) not in _variants.known()
                    if is_new and not has_asked_for_variants:
                        has_asked_for_variants = True
                        await _variants.learn(self._dialer.address, self.welcome.token)
                        self._unanswered_pings = 0
                    untold.discard(message.match)
                    self._take_state(message)
                case Ok() if message.re == HELLO_ID:
                    for match in untold & self._unfinished.keys():
                        self._fetch(match)
                    resumed.set()
                    self._emit(Connected())
                case Error() if message.re == HELLO_ID:
                    raise Refused(message)
                case Error(re=None) if message.reason in _DISMISSALS:
                    raise Refused(message)
                case Ok() | Error() if message.re is not None:
                    self._pending.settle(message)
                case Pong():
                    self._catch_up(message)
                case Junk():
                    self._make_up_for(message, is_greeting=not resumed.is_set())
                case _ if message is not None:
                    self._emit(message)

    def _catch_up(self, pong: Pong) -> None:
        for match, rev in pong.matches.items():
            known = self._unfinished.get(match)
            if rev > known.rev if known else self._may_have_missed_a_match:
                self._fetch(match)
        self._may_have_missed_a_match = False

    def _make_up_for(self, junk: Junk, is_greeting: bool) -> None:
        """Reports the frame, and sees to it that nobody waits for ever for what it said."""
        self._unfinished.pop(junk.fault.match or "", None)
        self._emit(junk.fault)
        if junk.re == HELLO_ID:
            raise junk.fault
        if junk.re is not None:
            self._pending.fail(junk.re, junk.fault)
        elif junk.fault.kind is None:
            # It may have been an answer, which only a new socket brings again, or else a state.
            if is_greeting or self._pending.awaits_an_answer():
                raise ConnectionError(str(junk.fault))
            self._may_have_missed_a_match = True

    def _take_state(self, sent: State) -> None:
        state = complete(sent, self._unfinished.get(sent.match))
        if state is None:
            self._fetch(sent.match)
            return
        self._unfinished[state.match] = state
        if state.status == "finished":
            del self._unfinished[state.match]
        self._emit(state)

    def _fetch(self, match: str) -> None:
        def fetched(answer: asyncio.Future[Ok]) -> None:
            self._fetching.discard(match)
            if isinstance(fault := answer.exception(), Refused):
                self._unfinished.pop(match, None)
                self._events.put_nowait(replace(fault.error, re=None, match=match))

        if match not in self._fetching:
            self._fetching.add(match)
            known = self._unfinished.get(match)
            asked = Watch(match=match) if known and known.you is None else Sync(match=match)
            self._pending.add(asked).add_done_callback(fetched)

    def _emit(self, event: Event) -> None:
        """Never waits: the reader may itself be waiting for an answer behind the event."""
        if self._events.qsize() >= BACKLOG:
            raise BoardhallError(f"{BACKLOG} events were left unread")
        self._events.put_nowait(event)
