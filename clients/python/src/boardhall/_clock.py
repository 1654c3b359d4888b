"""Clocks as players write them."""

import re

from .protocol import TimeControl

_UNIT_MS = {"ms": 1, "s": 1000, "m": 60_000, "min": 60_000, "h": 3_600_000, "d": 86_400_000}
_CLOCK_ADVICE = (
    "write a clock as minutes and seconds of increment, as in 5+3, "
    "or as a time for each move, as in 30s"
)


def time_control(clock: str | TimeControl | None) -> TimeControl | None:
    if clock is None or isinstance(clock, TimeControl):
        return clock
    initial, plus, increment = str(clock).partition("+")
    if plus:
        return TimeControl(initial_ms=_millis(initial, "m"), increment_ms=_millis(increment, "s"))
    # A bare number could mean either kind of clock.
    return TimeControl(per_move_ms=_millis(initial, ""))


def limit_ms(limit: str | float | None) -> int | None:
    """Of a time like `30s`, or a number of seconds."""
    return None if limit is None else _millis(str(limit), "s", "write a limit as a time, as in 30s")


def _millis(text: str, usual_unit: str, advice: str = _CLOCK_ADVICE) -> int:
    found = re.fullmatch(r"(\d{0,9}[.,]?\d{1,9})\s*([a-z]*)", text.strip().lower())
    if found is None or (unit := found[2] or usual_unit) not in _UNIT_MS:
        raise ValueError(advice)
    return round(float(found[1].replace(",", ".")) * _UNIT_MS[unit])
