"""Calling the author's function so that nothing it does can stop the bot."""

import asyncio
import contextlib
import contextvars
import inspect
import threading

from ._turn import Decision, Function, Turn, to_decision


async def call(function: Function, turn: Turn) -> Decision | BaseException:
    """Gives the function's answer, or what it raised."""
    try:
        is_async = inspect.iscoroutinefunction(function)
        answer = function(turn) if is_async else await _on_a_thread(function, turn)
        if isinstance(answer, _Raised):
            return answer.error
        return to_decision(await answer if inspect.isawaitable(answer) else answer)
    except asyncio.CancelledError as error:
        task = asyncio.current_task()
        if task and task.cancelling():
            raise
        return error
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return error


class _Raised:
    """A future cannot carry `StopIteration` or `SystemExit` as its exception."""

    def __init__(self, error: BaseException) -> None:
        self.error = error


def _on_a_thread(function: Function, turn: Turn) -> asyncio.Future[object]:
    loop = asyncio.get_running_loop()
    outcome: asyncio.Future[object] = loop.create_future()

    def deliver(answer: object) -> None:
        if not outcome.done():
            outcome.set_result(answer)

    def think() -> None:
        try:
            answer: object = function(turn)
        except BaseException as error:
            answer = _Raised(error)
        # The loop may have closed meanwhile.
        with contextlib.suppress(RuntimeError):
            loop.call_soon_threadsafe(deliver, answer)

    # Not an executor, which would keep the program alive for a call that hangs.
    threading.Thread(target=contextvars.copy_context().run, args=[think], daemon=True).start()
    return outcome
