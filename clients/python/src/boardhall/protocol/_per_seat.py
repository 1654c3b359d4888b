"""The schema spells this pair out wherever it is used."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

Value_co = TypeVar("Value_co", covariant=True)


@dataclass(frozen=True, kw_only=True)
class PerSeat(Generic[Value_co]):
    """One value for each seat: `players.first`, or `players[seat]`."""

    first: Value_co
    second: Value_co

    def __getitem__(self, seat: Literal["first", "second"]) -> Value_co:
        return {"first": self.first, "second": self.second}[seat]
