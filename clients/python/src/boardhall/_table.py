"""The bot's part in one match."""

import time
from typing import Literal

from ._turn import Decision, Turn
from .protocol import OfferKind, State, request

Question = int | Literal["layout"] | None
"""The step at which a move is wanted, a layout, or nothing."""


def question_of(state: State) -> Question:
    if state.status == "setup" and state.ready and state.you and not state.ready[state.you]:
        return "layout"
    return state.step if state.legal else None


class Table:
    def __init__(self, state: State) -> None:
        self.state = state
        self.has_failed = False
        self._received = time.monotonic()
        self._asked: Question = None
        self._running: Turn | None = None
        self._accepts_draw = False
        self._answered_offer: tuple[OfferKind, int] | None = None

    def update(self, state: State) -> None:
        self.state, self._received = state, time.monotonic()
        if question_of(state) != self._asked:
            # A server that is restored from a backup may ask the same again.
            self._asked = None
            self.call_off()

    def call_off(self) -> None:
        if self._running:
            self._running._is_over = True

    def begin_call(self) -> Turn | None:
        """Gives a turn if the match asks something new, and no earlier call is running."""
        question = question_of(self.state)
        if self._running or self.has_failed or question in (None, self._asked):
            return None
        self._asked, self._running = question, Turn(self.state)
        self._running._received = self._received
        return self._running

    def end_call(self) -> bool:
        """Notes that the call has returned, and says whether its answer is still wanted."""
        self._running = None
        return self._asked is not None

    def carry_out(self, decision: Decision) -> list[request.Request]:
        match, self._accepts_draw = self.state.match, decision.accept_draw
        if decision.move is None:
            return [request.Resign(match=match)]
        if self._asked == "layout":
            return [request.Setup(match=match, layout=decision.move)]
        move = request.Move(match=match, move=decision.move, step=self.state.step)
        if self._accepts_draw and self._offer() == "draw":
            # The move follows, so that the bot does not stall if the offer is gone.
            return [request.Accept(match=match, what="draw", step=self.state.step), move]
        return [move]

    def answer_offer(self) -> request.Request | None:
        """On the bot's own turn an offer waits for the function, whose move makes it lapse."""
        state, what = self.state, self._offer()
        if what is None or state.legal or self._answered_offer == (what, state.rev):
            return None
        self._answered_offer = (what, state.rev)
        answer = request.Accept if what == "draw" and self._accepts_draw else request.Decline
        return answer(match=state.match, what=what, step=state.step)

    def _offer(self) -> OfferKind | None:
        offers, not_an_opponent = self.state.offers, (None, self.state.you)
        if offers.draw not in not_an_opponent:
            return "draw"
        return "takeback" if offers.takeback not in not_an_opponent else None
