"""What a bot was told to do."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from ._report import Report
from ._turn import Function
from .protocol import Challenge, request


@dataclass(frozen=True)
class Entry:
    tournament: str
    game: str | None
    """The only one that the bot can play."""


@dataclass(kw_only=True)
class Plan:
    choose: Function
    layout: Function
    accept_challenges: Callable[[Challenge], bool] | None
    at_once: int
    matches: int | None
    on_report: Callable[[Report], object]
    seeks: list[request.Seek] = field(default_factory=list)
    errands: list[request.Create | request.Join] = field(default_factory=list)
    entry: Entry | None = None

    def settled_in(self, lobby: str) -> Self:
        """With the seeks and tables that name no lobby put into this one."""
        seeks = [replace(seek, lobby=seek.lobby or lobby) for seek in self.seeks]
        errands = [
            replace(each, lobby=each.lobby or lobby) if isinstance(each, request.Create) else each
            for each in self.errands
        ]
        return replace(self, seeks=seeks, errands=errands)

    def is_open_ended(self) -> bool:
        """Whether matches can keep coming, as challenges, rematches or pairings."""
        return bool(self.accept_challenges or self.seeks or not (self.errands or self.entry))

    def describe(self) -> str:
        """Why the bot may sit there with nothing to report."""
        if self.seeks:
            return f"; seeking {', '.join(dict.fromkeys(seek.game for seek in self.seeks))}"
        return "; open to challenges" if self.is_open_ended() else ""

    def accepts(self, challenge: Challenge) -> bool:
        if self.accept_challenges:
            return self.accept_challenges(challenge)
        sought = {(_key(seek.game), _key(seek.variant or "classic")) for seek in self.seeks}
        offered = (challenge.options.game, challenge.options.variant)
        return offered in sought if sought else not (self.errands or self.entry)


def _key(name: str) -> str:
    return name.strip().lower()
