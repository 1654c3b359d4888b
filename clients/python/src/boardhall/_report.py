"""What a running bot tells its owner."""

import sys
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from .protocol import State, TournamentEntry


@dataclass(frozen=True, kw_only=True)
class Report:
    """Something that a bot's owner may want to know. It prints as text for a log."""

    kind: Literal[
        "connected",
        "disconnected",
        "waiting",
        "started",
        "failed",
        "finished",
        "unreadable",
        "left",
        "entered",
        "placed",
    ]
    """Later releases may add kinds."""
    text: str
    state: State | None = None
    """The match concerned."""
    error: BaseException | None = None
    """For `failed`: what the function raised, or why its answer was no good."""

    def __str__(self) -> str:
        line = f"{self.state.game} {self.state.match}: {self.text}" if self.state else self.text
        line = "".join(each if each.isprintable() else "\ufffd" for each in line)
        if self.error is None:
            return line
        # The author's own frames are the ones that matter.
        frames = self.error.__traceback__
        while frames and Path(frames.tb_frame.f_code.co_filename).parent == Path(__file__).parent:
            frames = frames.tb_next
        trace = traceback.format_exception(type(self.error), self.error, frames)
        return f"{line}\n{''.join(trace).rstrip()}"


@dataclass(kw_only=True)
class Score:
    """How the matches of one run ended."""

    won: int = 0
    drawn: int = 0
    lost: int = 0
    aborted: int = 0
    failed: int = 0
    """How many of all these the bot gave up because its function failed."""
    placing: TournamentEntry | None = None
    """After a tournament: the bot's `standing`, with `rank` and `points`, among `entrants`."""

    def __str__(self) -> str:
        rare = {"aborted": self.aborted, "failed in": self.failed}
        line = f"won {self.won}, drew {self.drawn}, lost {self.lost}"
        line += "".join(f", {name} {count}" for name, count in rare.items() if count)
        return f"{line}; {describe_placing(self.placing)}" if self.placing else line


def describe_placing(entry: TournamentEntry) -> str:
    if entry.standing is None:
        return "not placed"
    rank, points = entry.standing.rank, entry.standing.points
    return f"placed {rank} of {entry.entrants} with {points} point{'s' * (points != 1)}"


def count_result(score: Score, state: State) -> str:
    """Adds a finished match to the score, and says how it went."""
    if state.result is None or state.result.reason == "aborted":
        score.aborted += 1
        return "aborted"
    if state.result.winner is None:
        score.drawn += 1
        return f"drew ({state.result.reason})"
    if state.result.winner == state.you:
        score.won += 1
        return f"won ({state.result.reason})"
    score.lost += 1
    return f"lost ({state.result.reason})"


def print_report(report: Report) -> None:
    print(report, file=sys.stderr, flush=True)
