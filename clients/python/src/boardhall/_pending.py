"""Requests that have not been answered yet."""

import asyncio
import itertools
import secrets
import time
from dataclasses import dataclass, replace

from ._codec import write_request
from ._dial import HELLO_ID
from ._errors import BoardhallError, Interrupted, Refused
from .protocol import Error, Ok, request

BACKLOG = 10_000
"""The most events that may lie unread, and the most requests that may be unanswered."""

_ALWAYS_SAFE_TO_REPEAT = (
    request.Abort,
    request.Accept,
    request.Account,
    request.Armies,
    request.Claim,
    request.Create,
    request.Decline,
    request.DeleteArmy,
    request.Enter,
    request.Join,
    request.Leave,
    request.Lobbies,
    request.Peek,
    request.Ping,
    request.Resign,
    request.Setup,
    request.Sync,
    request.Unseek,
    request.Unwatch,
    request.Watch,
    request.Withdraw,
    request.CreateTournament,
    request.JoinTournament,
    request.LeaveTournament,
    request.WatchTournament,
    request.UnwatchTournament,
    request.StartTournament,
    request.PauseTournament,
    request.ResumeTournament,
    request.CancelTournament,
)


@dataclass
class _Entry:
    frame: str
    is_safe_to_repeat: bool
    answer: asyncio.Future[Ok]
    due: float | None
    """When to send it. None while it is on its way."""


class Pending:
    def __init__(self, largest_bytes: int) -> None:
        self._largest_bytes = largest_bytes
        self._entries: dict[object, _Entry] = {}
        self._ids = itertools.count(HELLO_ID + 1)
        self._changed = asyncio.Event()

    def add(self, asked: request.Request) -> asyncio.Future[Ok]:
        if len(self._entries) >= BACKLOG:
            raise BoardhallError(f"{BACKLOG} requests are unanswered")
        if isinstance(asked, request.Create | request.CreateTournament) and asked.key is None:
            asked = replace(asked, key=secrets.token_hex(16))
        request_id = next(self._ids)
        frame = write_request(asked, request_id)
        # The server may close the socket over such a frame, and again each time it is resent.
        if (size := len(frame.encode())) > self._largest_bytes:
            raise ValueError(f"the request has {size} bytes, and the most is {self._largest_bytes}")
        has_step = isinstance(asked, request.Move | request.Offer) and asked.step is not None
        is_safe = has_step or isinstance(asked, _ALWAYS_SAFE_TO_REPEAT)
        answer: asyncio.Future[Ok] = asyncio.get_running_loop().create_future()
        answer.add_done_callback(lambda _: self._entries.pop(request_id, None))
        self._entries[request_id] = _Entry(frame, is_safe, answer, due=0)
        self._changed.set()
        return answer

    async def next_frame(self) -> str:
        """Waits for the oldest frame that is due."""
        while True:
            now = time.monotonic()
            dues = []
            for entry in self._open():
                if entry.due is not None and entry.due <= now:
                    entry.due = None
                    return entry.frame
                if entry.due is not None:
                    dues.append(entry.due)
            self._changed.clear()
            loop = asyncio.get_running_loop()
            timer = loop.call_later(min(dues) - now, self._changed.set) if dues else None
            try:
                await self._changed.wait()
            finally:
                if timer:
                    timer.cancel()

    def settle(self, answer: Ok | Error) -> None:
        """Puts the request off if it met a passing refusal, and otherwise ends it."""
        entry = self._entries.get(answer.re)
        if entry is None or entry.answer.done():
            return
        if isinstance(answer, Ok):
            entry.answer.set_result(answer)
        elif (wait := retry_after(answer)) is None:
            entry.answer.set_exception(Refused(answer))
        else:
            entry.due = time.monotonic() + wait
            self._changed.set()

    def fail(self, request_id: int, fault: BoardhallError) -> None:
        if (entry := self._entries.get(request_id)) and not entry.answer.done():
            entry.answer.set_exception(fault)

    def awaits_an_answer(self) -> bool:
        return any(entry.due is None for entry in self._open())

    def socket_broke(self) -> None:
        """Nobody knows whether the requests on their way took effect."""
        for entry in self._open():
            if entry.due is None and entry.is_safe_to_repeat:
                entry.due = 0
            elif entry.due is None:
                cause = Interrupted("the connection broke before the answer came")
                entry.answer.set_exception(cause)

    def end(self) -> None:
        for entry in self._open():
            entry.answer.set_exception(Interrupted("the connection has ended"))
            # Marks it as seen, or asyncio would warn of each request that nobody awaits.
            entry.answer.exception()

    def _open(self) -> list[_Entry]:
        return [entry for entry in self._entries.values() if not entry.answer.done()]


def retry_after(refusal: Error) -> float | None:
    """How many seconds to wait, if waiting can help."""
    if refusal.code not in ("rate_limited", "unavailable"):
        return None
    return min(max(refusal.retry_ms or 500, 10), 3_600_000) / 1000
