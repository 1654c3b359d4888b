"""The bot's part in a tournament, apart from its matches."""

from collections.abc import Callable

from ._errors import BoardhallError, Refused
from ._matchmaker import Send
from ._plan import Entry
from ._report import Report, describe_placing
from .protocol import Ok, TournamentEntry, TournamentOptions, request


class Entrant:
    def __init__(self, wish: Entry, send: Send, report: Callable[[Report], None]) -> None:
        self.outcome: TournamentEntry | BoardhallError | None = None
        """The placing, or why there is none."""
        self._wish = wish
        self._watch = request.WatchTournament(tournament=wish.tournament, own_only=True)
        self._send = send
        self._report = report
        self._options: TournamentOptions | None = None
        self._entry: TournamentEntry | None = None
        self._is_following = False
        """Until then, an entry may be from before the bot joined."""
        self._has_reported = False

    def enter(self) -> None:
        """For each new socket. It learns what is played before the bot commits itself."""

        def looked(refusal: BoardhallError | None) -> None:
            if not answer.exception():
                self._consider(answer.result())
            elif refusal:
                self.fail(refusal)

        if self.outcome is None:
            self._is_following = False
            answer = self._send(self._watch, looked)

    def hear(self, entry: TournamentEntry) -> None:
        if entry.tournament == self._wish.tournament:
            self._entry = entry
            self._judge()

    def fail(self, cause: BoardhallError) -> None:
        self.outcome = self.outcome or cause

    def _consider(self, answer: Ok) -> None:
        game = self._wish.game
        self._options = answer.about.options if answer.about else None
        if self._options and game not in (None, self._options.game):
            cause = f"the tournament is in {self._options.game}, and this bot plays {game}"
            self.fail(BoardhallError(cause))
        else:
            # It also brings the bot back, if it has forfeited while it was cut off.
            self._send(request.JoinTournament(tournament=self._wish.tournament), self._joined)

    def _joined(self, refusal: BoardhallError | None) -> None:
        is_over = isinstance(refusal, Refused) and refusal.error.reason == "tournament_over"
        has_ended_meanwhile = is_over and self._entry and self._entry.standing
        if refusal and not has_ended_meanwhile:
            self.fail(refusal)
        else:
            self._send(self._watch, self._followed)

    def _followed(self, refusal: BoardhallError | None) -> None:
        if refusal:
            self.fail(refusal)
        self._is_following = True
        self._judge()

    def _judge(self) -> None:
        entry, options = self._entry, self._options
        if self.outcome or not (self._is_following and entry and options):
            return
        if entry.cancelled:
            self.fail(BoardhallError("the tournament was cancelled"))
        elif entry.standing and entry.status == "finished":
            self.outcome = entry
            self._report(Report(kind="placed", text=describe_placing(entry)))
        elif not entry.standing or entry.standing.state in ("withdrawn", "removed"):
            self.fail(BoardhallError("the bot was withdrawn or removed from the tournament"))
        elif not self._has_reported:
            self._has_reported = True
            text = (
                f"entered {options.name} ({options.game} {options.variant}); waiting to be paired"
            )
            self._report(Report(kind="entered", text=text))
