"""The sides and points of each variant, as `/api/games` publishes them.

`variants.json` has those of this release, for use with an older server or with none.
"""

import asyncio
import contextlib
import http.client
import json
import urllib.request
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any

from ._address import Address
from .protocol import PerSeat

MOST_VARIANTS = 1000
LARGEST_ANSWER_BYTES = 4 << 20
PATIENCE_SECONDS = 5
"""Clocks run meanwhile, and a bot can play without the answer."""


@dataclass(frozen=True, slots=True)
class Point:
    name: str
    """As moves write it, such as `d2` or `32`."""
    file: int
    """The column, from 0 at file `a`."""
    rank: int
    """The row, from 0 at the lowest rank."""


@dataclass(frozen=True, slots=True)
class Variant:
    sides: PerSeat[str]
    points: Mapping[str, Point]
    position_format: str


@cache
def known() -> dict[tuple[str, str], Variant]:
    """By game and variant. It is shared, so that a state can be read without its connection."""
    return _read(json.loads((resources.files("boardhall") / "variants.json").read_bytes()))


async def learn(address: Address, token: str) -> None:
    """Adds what is new. A server cannot change the rest, and so misdraw another's matches."""
    faults = (
        OSError,
        http.client.HTTPException,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
    )
    with contextlib.suppress(*faults):
        async with asyncio.timeout(PATIENCE_SECONDS):
            published = _read(await asyncio.to_thread(_fetch, address, token))
        for key, variant in published.items():
            if len(known()) < MOST_VARIANTS:
                known().setdefault(key, variant)


def _fetch(address: Address, token: str) -> Any:
    asked = urllib.request.Request(f"{address.root}/api/games")
    asked.add_unredirected_header("Authorization", f"Bearer {token}")
    proxies = urllib.request.ProxyHandler({} if address.is_loopback else None)
    with urllib.request.build_opener(proxies).open(asked, timeout=PATIENCE_SECONDS) as answer:
        return json.loads(answer.read(LARGEST_ANSWER_BYTES))


def _read(published: Any) -> dict[tuple[str, str], Variant]:
    return {
        (game["game"], variant["name"]): Variant(
            PerSeat(first=variant["sides"]["first"], second=variant["sides"]["second"]),
            {at["name"]: Point(at["name"], at["file"], at["rank"]) for at in variant["points"]},
            variant["position_format"],
        )
        for game in published["games"]
        for variant in game["variants"]
        if {"sides", "points", "position_format"} <= set(variant)
    }
