"""A bot as a program that reads a state and writes its answer, a line each."""

import asyncio
import contextlib
import json
import sys

from ._call import call
from ._codec import read_message
from ._errors import BoardhallError
from ._plan import Plan
from ._report import Report, print_report
from ._turn import Turn
from .protocol import State


def answer_lines(plan: Plan) -> int:
    """Gives the exit status. A failure ends the program, so that its caller reports it."""
    answers = sys.stdout
    # What the function prints must not be taken for its answer.
    with contextlib.redirect_stdout(sys.stderr), asyncio.Runner() as loop:
        for number, line in enumerate(sys.stdin.buffer, 1):
            try:
                state = read_message(line) if line.strip() else None
            except ValueError as cause:
                raise BoardhallError(f"line {number} is no state: {cause}") from None
            if not isinstance(state, State) or not (state.legal or state.status == "setup"):
                continue
            decision = loop.run(call(plan.choose if state.legal else plan.layout, Turn(state)))
            if isinstance(decision, BaseException):
                text = f"failed at step {state.step} ({state.position})"
                print_report(Report(kind="failed", text=text, state=state, error=decision))
                return 1
            answer: dict[str, object] = {"resign": True}
            if decision.move is not None:
                field = "move" if state.legal else "layout"
                answer = {field: decision.move, "accept_draw": decision.accept_draw}
            print(json.dumps(answer), file=answers, flush=True)
    return 0
