"""Between the generated types and JSON."""

import contextlib
import dataclasses
import json
import keyword
import typing
from collections.abc import Callable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any

from ._errors import Unreadable
from .protocol import Message, PerSeat
from .protocol.request import Request

Reader = Callable[[Any], Any]

_MESSAGES = {kind.type: kind for kind in typing.get_args(Message)}


def read_message(frame: str | bytes) -> Message | None:
    """Skips unknown fields, and gives None for an unknown type. Raises `ValueError` for junk."""
    try:
        fields = json.loads(frame)
        kind = _MESSAGES.get(fields["type"])
        return None if kind is None else typing.cast(Message, _reader(kind)(fields))
    except (AttributeError, KeyError, RecursionError, TypeError) as cause:
        raise ValueError(f"not a message of protocol 1: {cause}") from cause


@dataclasses.dataclass(frozen=True)
class Junk:
    """As much as can be learnt from a frame that cannot be read."""

    fault: Unreadable
    re: int | None
    """The request that it answers."""


def read_frame(frame: str | bytes) -> Message | Junk | None:
    try:
        return read_message(frame)
    except ValueError as cause:
        kind, match, re = None, None, None
        with contextlib.suppress(AttributeError, RecursionError, ValueError):
            kind, match, re = map(json.loads(frame).get, ("type", "match", "re"))
        kind = kind if isinstance(kind, str) else None
        what = "a frame" if kind is None else f"a `{kind}` message"
        text = f"cannot read {what} from the server ({cause!s:.200}); a newer client may help"
        match = match if kind == "state" and isinstance(match, str) else None
        return Junk(Unreadable(text, match, kind), re if isinstance(re, int) else None)


def write_request(request: Request, request_id: int | None = None) -> str:
    frame = {"type": request.type, **_plain(request)}
    if request_id is not None:
        frame["id"] = request_id
    return json.dumps(frame, default=_plain, ensure_ascii=False, allow_nan=False)


def _plain(record: Any) -> dict[str, Any]:
    values = ((field.name, getattr(record, field.name)) for field in dataclasses.fields(record))
    return {_wire_name(name): value for name, value in values if value is not None}


def _wire_name(name: str) -> str:
    return name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name


def _as_it_is(value: Any) -> Any:
    return value


@cache
def _reader(hint: Any) -> Reader:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (UnionType, typing.Union):
        cases = [case for case in arguments if case is not NoneType]
        read = _reader(cases[0]) if len(cases) == 1 else _as_it_is
        return lambda value: None if value is None else read(value)
    if origin is tuple:
        read = _reader(arguments[0])
        as_list = _checked(list)
        return lambda values: tuple(map(read, as_list(values)))
    if origin is Mapping:
        read = _reader(arguments[1])
        return lambda values: {key: read(value) for key, value in values.items()}
    if origin is PerSeat:
        read = _reader(arguments[0])
        return lambda pair: PerSeat(first=read(pair["first"]), second=read(pair["second"]))
    if origin is typing.Literal:
        # A case from a later release arrives as its string.
        return _checked(str)
    if hint in (bool, int, str):
        return _checked(hint)
    return _record_reader(hint) if dataclasses.is_dataclass(hint) else _as_it_is


def _checked(kind: type) -> Reader:
    def read(value: Any) -> Any:
        if type(value) is not kind:
            raise TypeError(f"{value!r:.50} is no {kind.__name__}")
        return value

    return read


def _record_reader(kind: Any) -> Reader:
    hints = typing.get_type_hints(kind)
    names = [field.name for field in dataclasses.fields(kind)]
    plan = [(name, _wire_name(name), _reader(hints[name])) for name in names]
    return lambda sent: kind(**{name: read(sent[key]) for name, key, read in plan if key in sent})
