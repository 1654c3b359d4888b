"""The loop that joins a connection, the matchmaker and the tables."""

import asyncio
from collections.abc import Callable
from functools import partial

from ._call import call
from ._connection import Connected, Connection, Disconnected, Event
from ._entrant import Entrant
from ._errors import BoardhallError, Interrupted, Refused, Unreadable
from ._matchmaker import Matchmaker
from ._plan import Plan
from ._report import Report, Score, count_result, print_report
from ._table import Table
from ._turn import Decision, opponent
from .protocol import Challenge, Error, Ok, State, TournamentEntry, request

_OWN_FAULTS = ("bad_message", "bad_setup", "illegal_move")
_MOVED_ON = ("not_found", "not_your_turn", "stale", "wrong_status")
"""The connection tells how."""


class Runner:
    def __init__(self, plan: Plan, connection: Connection, score: Score) -> None:
        self._plan = plan = plan.settled_in(connection.lobby) if connection.lobby else plan
        self._connection = connection
        self._score = score
        self._matchmaker = Matchmaker(plan, self._send, self._report)
        self._entrant = Entrant(plan.entry, self._send, self._report) if plan.entry else None
        self._tables: dict[str, Table] = {}
        self._calls: dict[str, asyncio.Task[Decision | BaseException]] = {}
        self._jobs: asyncio.Queue[Callable[[], None]] = asyncio.Queue()
        self._is_connected = False
        self._has_been_connected = False
        self._leftovers: set[str] = set()

    async def run(self) -> None:
        # An answer cannot overtake the states before it: they wake the listener first.
        listener = asyncio.create_task(self._listen())
        try:
            while not (self._is_connected and self._is_done()):
                if self._is_connected:
                    self._matchmaker.look_for_matches()
                (await self._jobs.get())()
        finally:
            self._matchmaker.forget_seeks()
            for match in list(self._tables):
                self._leave(match)
            listener.cancel()
            await asyncio.wait([listener])
        if self._matchmaker.refusal:
            raise self._matchmaker.refusal
        outcome = self._entrant.outcome if self._entrant else None
        if isinstance(outcome, BoardhallError):
            raise outcome
        self._score.placing = outcome

    def _is_done(self) -> bool:
        if self._entrant:
            if self._entrant.outcome is None:
                return False
            self._matchmaker.most_matches = 0
        return self._matchmaker.is_done()

    async def _listen(self) -> None:
        def end(cause: Exception) -> None:
            raise cause

        try:
            async for event in self._connection:
                self._jobs.put_nowait(partial(self._on_event, event))
            raise Interrupted("the connection has ended")
        except Exception as cause:
            self._jobs.put_nowait(partial(end, cause))

    def _send(
        self, asked: request.Request, then: Callable[[BoardhallError | None], None] | None = None
    ) -> asyncio.Future[Ok]:
        def answered(answer: asyncio.Future[Ok]) -> None:
            fault = None if answer.cancelled() else answer.exception()
            if then:
                lasting = fault if isinstance(fault, Refused | Unreadable) else None
                self._jobs.put_nowait(partial(then, lasting))

        try:
            answer = self._connection.request(asked)
        except Interrupted:
            # The listener is about to say why the connection has ended.
            return asyncio.get_running_loop().create_future()
        answer.add_done_callback(answered)
        return answer

    def _report(self, report: Report) -> None:
        try:
            self._plan.on_report(report)
        except Exception as error:
            if self._plan.on_report is not print_report:
                print_report(Report(kind="failed", text="on_report raised", error=error))

    def _on_event(self, event: Event) -> None:
        match event:
            case Connected():
                self._is_connected = self._has_been_connected = True
                name, url = self._connection.welcome.player.name, self._connection.url
                text = f"connected to {url} as {name}{self._plan.describe()}"
                self._report(Report(kind="connected", text=text))
                if self._entrant:
                    self._entrant.enter()
            case Disconnected(cause=cause, retry_in=retry_in):
                self._is_connected = False
                self._matchmaker.forget_seeks()
                text = f"{cause}; trying again in {retry_in:.1f} s"
                self._report(Report(kind="disconnected", text=text))
            case State(you=None):
                pass
            case State(status="finished"):
                self._on_finished(event)
            case State():
                self._on_running(event)
            case Challenge():
                self._matchmaker.challenged(event)
            case TournamentEntry() if self._entrant:
                self._entrant.hear(event)
            case Error(code="not_found", match=str(match)) if match in self._tables:
                # The server has lost it, as after a return to a backup.
                self._on_finished(self._tables[match].state)
            case Error(match=str(match)) if match in self._tables:
                self._give_up_on(match, Refused(event))
            case Unreadable():
                self._report(Report(kind="unreadable", text=str(event)))
                if event.match:
                    self._give_up_on(event.match, event)
                elif self._entrant and event.kind == TournamentEntry.type:
                    self._entrant.fail(event)

    def _give_up_on(self, match: str, cause: BoardhallError) -> None:
        """It does not resign, since a newer program can take the match up."""
        self._matchmaker.refusal = self._matchmaker.refusal or cause
        if table := self._tables.get(match):
            self._leave(match)
            text = "cannot follow it, and leaves it unfinished"
            self._report(Report(kind="left", text=text, state=table.state))

    def _on_finished(self, state: State) -> None:
        if state.match in self._tables:
            self._leave(state.match)
            self._matchmaker.finished += 1
            text = count_result(self._score, state)
            self._report(Report(kind="finished", text=text, state=state))
        if state.rematch is None and state.offers.rematch not in (None, state.you):
            self._matchmaker.offered_rematch(state)

    def _leave(self, match: str) -> None:
        self._tables.pop(match).call_off()
        self._matchmaker.running = len(self._tables)
        if thinking := self._calls.pop(match, None):
            thinking.cancel()

    def _on_running(self, state: State) -> None:
        table, is_waiting = self._tables.get(state.match), state.status == "waiting"
        if table is None and is_waiting and not self._is_own_table(state):
            return
        if table is None or (table.state.status == "waiting") != is_waiting:
            self._report(self._announce(state))
        if table is None:
            table = self._tables[state.match] = Table(state)
            self._matchmaker.running = len(self._tables)
            # The server does not say which seek a new match has used up, so all are made afresh.
            self._matchmaker.withdraw_seeks()
        table.update(state)
        if answer := table.answer_offer():
            self._send(answer)
        self._think(table)

    def _is_own_table(self, state: State) -> bool:
        """A table from an earlier run is played if someone joins, but nothing waits for that."""
        if not self._has_been_connected:
            self._leftovers.add(state.match)
        return state.match not in self._leftovers

    def _announce(self, state: State) -> Report:
        url = self._connection.url
        if player := opponent(state):
            text = f"playing {state.you} against {player.name}; watch at {url}/m/{state.match}"
            return Report(kind="started", text=text, state=state)
        if state.options and state.options.opponent:
            text = "waiting for the challenge to be answered"
        else:
            text = f"waiting for an opponent; the invite is {url}/j/{state.code}"
        return Report(kind="waiting", text=text, state=state)

    def _think(self, table: Table) -> None:
        turn = table.begin_call()
        if turn is None:
            return

        def thought(task: asyncio.Task[Decision | BaseException]) -> None:
            if not task.cancelled():
                self._jobs.put_nowait(lambda: self._on_thought(table, turn.state, task.result()))

        function = self._plan.choose if turn.legal else self._plan.layout
        task = self._calls[turn.state.match] = asyncio.create_task(call(function, turn))
        task.add_done_callback(thought)

    def _on_thought(self, table: Table, state: State, outcome: Decision | BaseException) -> None:
        def played(fault: BoardhallError | None) -> None:
            code = fault.error.code if isinstance(fault, Refused) else None
            if code in _OWN_FAULTS:
                self._fail(table, state, BoardhallError(f"the server refused {text!r}: {fault}"))
            elif fault and code not in _MOVED_ON and table.state.step == state.step:
                self._give_up_on(state.match, fault)

        if self._tables.get(state.match) is not table:
            return
        if not table.end_call():
            self._think(table)
        elif isinstance(outcome, BaseException):
            self._fail(table, state, outcome)
        else:
            text = outcome.move
            for asked in table.carry_out(outcome):
                self._send(asked, played)

    def _fail(self, table: Table, state: State, error: BaseException) -> None:
        table.has_failed = True
        self._score.failed += 1
        self._send(request.Resign(match=state.match))
        text = f"resigning at step {state.step} ({state.position})"
        self._report(Report(kind="failed", text=text, state=state, error=error))
