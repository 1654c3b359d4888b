"""Finding matches: seeks, errands, challenges and rematches."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Literal, TypeAlias

from ._errors import BoardhallError
from ._plan import Plan
from ._report import Report
from ._turn import opponent
from .protocol import Challenge, Ok, State, request

Send: TypeAlias = Callable[
    [request.Request, Callable[[BoardhallError | None], None] | None], asyncio.Future[Ok]
]
"""Sends a request, and later calls back with the refusal, if any."""


class Matchmaker:
    def __init__(self, plan: Plan, send: Send, report: Callable[[Report], None]) -> None:
        self.running = 0
        self.finished = 0
        self.refusal: BoardhallError | None = None
        """Of a seek or an errand, or why a match was left. The bot then asks for nothing more."""
        self.most_matches = plan.matches
        self._plan = plan
        self._send = send
        self._report = report
        self._errands = deque(plan.errands)
        self._errand_is_on_its_way = False
        self._seeks: list[asyncio.Future[Ok]] = []
        # A match's challenge may still be unanswered when its rematch is offered.
        self._accepting: set[tuple[str, str]] = set()
        self._invitations: deque[tuple[Challenge, Literal["challenge", "rematch"]]] = deque()

    def is_done(self) -> bool:
        has_source = self._plan.is_open_ended() or bool(self._errands)
        return self._busy() == 0 and not (has_source and self._wants_more())

    def look_for_matches(self) -> None:
        # A match whose state has come before its answer counts twice, so wait before declining.
        while self._invitations and (self._has_room() or self._busy() == self.running):
            self._consider(*self._invitations.popleft())
        if self._errands and self._has_room() and not self._errand_is_on_its_way:
            self._errand_is_on_its_way = True
            self._send(self._errands.popleft(), self._errand_answered)
        if not self._has_room():
            self.withdraw_seeks()
        elif not self._seeks:
            self._seeks = [self._send(seek, self._note) for seek in self._plan.seeks]

    def forget_seeks(self) -> None:
        """Also stops any that a rate limit has put off."""
        while self._seeks:
            self._seeks.pop().cancel()

    def withdraw_seeks(self) -> None:
        if self._seeks:
            self.forget_seeks()
            self._send(request.Unseek(), None)

    def challenged(self, challenge: Challenge) -> None:
        self._invitations.append((challenge, "challenge"))

    def offered_rematch(self, state: State) -> None:
        if (player := opponent(state)) and state.options:
            challenge = Challenge(match=state.match, from_=player, options=state.options)
            self._invitations.append((challenge, "rematch"))

    def _consider(self, challenge: Challenge, what: Literal["challenge", "rematch"]) -> None:
        match = challenge.match
        if (match, what) in self._accepting:
            return
        if self._has_room() and self._accepts(challenge):
            self._accepting.add((match, what))
            rematch = request.Accept(match=match, what="rematch")
            yes = rematch if what == "rematch" else request.Join(match=match)
            # A refusal only means that it was withdrawn.
            self._send(yes, lambda _: self._accepting.discard((match, what)))
        else:
            self._send(request.Decline(match=match, what=what), None)

    def _accepts(self, challenge: Challenge) -> bool:
        try:
            return self._plan.accepts(challenge)
        except Exception as error:
            text = f"declining the challenge of {challenge.from_.name}"
            self._report(Report(kind="failed", text=text, error=error))
            return False

    def _errand_answered(self, refusal: BoardhallError | None) -> None:
        self._errand_is_on_its_way = False
        self._note(refusal)

    def _note(self, refusal: BoardhallError | None) -> None:
        self.refusal = self.refusal or refusal

    def _busy(self) -> int:
        return self.running + len(self._accepting) + self._errand_is_on_its_way

    def _wants_more(self) -> bool:
        most = self.most_matches
        return self.refusal is None and (most is None or self.finished + self._busy() < most)

    def _has_room(self) -> bool:
        return self._wants_more() and self._busy() < self._plan.at_once
