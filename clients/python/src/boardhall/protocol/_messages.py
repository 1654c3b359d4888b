# Generated from protocol/schema.json by clients/python/tools/generate.py. Do not edit.
"""What the server sends."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeAlias

from ._parts import (
    Account,
    ChatLine,
    Clock,
    Deadline,
    ErrorCode,
    Hints,
    Invite,
    LobbyInfo,
    MatchResult,
    MatchState,
    Offers,
    OpenSeek,
    Options,
    Overview,
    Player,
    Ply,
    RequestId,
    SavedArmy,
    Seat,
    Status,
    Table,
)
from ._per_seat import PerSeat


@dataclass(frozen=True, slots=True, kw_only=True)
class Welcome:
    """Answers `hello`."""

    type: ClassVar[str] = "welcome"
    player: Player
    """The player."""
    token: str = field(repr=False)
    """Send it in the next `hello`, and keep it secret."""
    version: str
    """The server's release."""
    limits: Mapping[str, int]
    """The server's limits by name."""
    registered: bool
    """Whether the player has a password."""
    admin: bool
    """Whether the player runs the hall."""
    edition: str | None = None
    """Names the build of the browser client that this server has."""
    push_key: str | None = None
    """The key that a push subscription needs, in base64url. Absent if the server sends no pushes.
    """


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    """A match as the receiver may know it, sent on every change."""

    type: ClassVar[str] = "state"
    match: str
    """The match's id."""
    game: str
    """The game's name."""
    variant: str
    """The variant's name."""
    status: Status
    """How far it has come."""
    you: Seat | None
    """Null for a spectator."""
    players: PerSeat[Player | None]
    """Null for a free seat."""
    rev: int
    """Grows with every stored change."""
    step: int
    """Grows whenever the position changes, even by a takeback."""
    ply: int
    """The length of the history."""
    turn: Seat | None
    """Who is to move. Null unless playing."""
    position: str
    """The board, with `X` and `x` for unknown pieces."""
    last: Ply | None
    """The latest move."""
    legal: tuple[str, ...]
    """All that the receiver may play. Empty unless it is their turn."""
    clock: Clock | None
    """Null if untimed."""
    offers: Offers
    """The standing offers."""
    result: MatchResult | None
    """Null until finished."""
    abort_cause: str | None = None
    """Why it was aborted: `first` or `second` for the seat that called it off, `deadline`,
    `declined` for a challenge, or `moderator`.
    """
    abortable: bool = False
    """Whether `abort` is possible. If not, an unfinished match can be resigned or drawn."""
    code: str | None = None
    """Full state, for the creator of a waiting match: its invite code."""
    commitments: PerSeat[str] | None = None
    """Full state, hidden pieces: the hex SHA-256 of `salt:layout`."""
    deadline: Deadline | None = None
    """A running limit other than the clock."""
    game_clock: PerSeat[int] | None = None
    """Under a limit for each move: the time left for the whole game. `clock` has the lesser of the
    two.
    """
    hints: Hints | None = None
    """Absent where there are none."""
    history: tuple[Ply, ...] | None = None
    """Full state: every move so far."""
    layouts: PerSeat[str] | None = None
    """Full state, once hidden pieces are shown: the layouts."""
    options: Options | None = None
    """Full state: how the match was created."""
    ready: PerSeat[bool] | None = None
    """During set-up: who has sent a layout."""
    rematch: str | None = None
    """The id of the match that follows this one."""
    salts: PerSeat[str] | None = None
    """Full state, once hidden pieces are shown: the commitments' salts."""
    start: str | None = None
    """Full state: the first position."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Ok:
    """A request with an `id` has taken effect."""

    type: ClassVar[str] = "ok"
    account: Account | None = None
    """The sender's account."""
    armies: tuple[SavedArmy, ...] | None = None
    """All the sender's saved armies, by name."""
    code: str | None = None
    """A match's invite code."""
    creator: Player | None = None
    """Who created a match."""
    invite: Invite | None = field(default=None, repr=False)
    """A new invite."""
    lobbies: tuple[LobbyInfo, ...] | None = None
    """The lobbies that the sender may enter without a password."""
    lobby: str | None = None
    """A lobby's id."""
    match: str | None = None
    """A match's id."""
    options: Options | None = None
    """How a match was created."""
    overview: Overview | None = None
    """The hall or a lobby, for its moderator."""
    password: str | None = field(default=None, repr=False)
    """A player's new password."""
    player: Player | None = None
    """A new bot."""
    re: RequestId | None = None
    """The request's `id`."""
    status: Status | None = None
    """How far a match has come."""
    token: str | None = field(default=None, repr=False)
    """A new bot's token."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Error:
    """A request was refused."""

    type: ClassVar[str] = "error"
    code: ErrorCode
    """The kind of refusal."""
    reason: str
    """The exact cause, stable for programs and translations."""
    params: Mapping[str, Any]
    """The values that the message mentions."""
    message: str
    """The cause in a player's words, in English."""
    index: int | None = None
    """Referee queries and game files: the move at fault, from 0."""
    match: str | None = None
    """The match concerned."""
    re: RequestId | None = None
    """The request's `id`."""
    retry_ms: int | None = None
    """How long to wait before sending it again."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Challenge:
    """Someone keeps a seat for the receiver."""

    type: ClassVar[str] = "challenge"
    match: str
    """The waiting match."""
    from_: Player
    """Who challenges."""
    options: Options
    """How the match was created."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ChallengeEnded:
    """A challenge was taken, declined, withdrawn or has expired."""

    type: ClassVar[str] = "challenge_ended"
    match: str
    """Its match."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Chat:
    """A line of chat."""

    type: ClassVar[str] = "chat"
    line: int
    """Its number in that match or lobby, for `remove_chat`."""
    from_: Player
    """Who said it."""
    text: str
    """Plain text, never markup."""
    at: int
    """When it was said."""
    lobby: str | None = None
    """The lobby in which it was said."""
    match: str | None = None
    """The match in which it was said."""
    spectator: bool = False
    """Whether a spectator said it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ChatHistory:
    """The earlier chat of a match. It follows a socket's first state, if there is any."""

    type: ClassVar[str] = "chat_history"
    match: str
    """The match."""
    lines: tuple[ChatLine, ...]
    """The oldest first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ChatRemoved:
    """A moderator has removed a line of chat."""

    type: ClassVar[str] = "chat_removed"
    line: int
    """Its number."""
    lobby: str | None = None
    """The lobby in which it was said."""
    match: str | None = None
    """The match in which it was said."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Lobby:
    """Answers `enter`."""

    type: ClassVar[str] = "lobby"
    lobby: str
    """Its id."""
    name: str
    """Its name."""
    owner: Player | None
    """Who moderates it. Null for `main`."""
    locked: bool
    """Whether it is for members only."""
    people: tuple[Player, ...]
    """Who is here, up to the limit `lobby_rows`."""
    people_count: int
    """How many are here in all."""
    tables: tuple[Table, ...]
    """Open tables and matches to watch, each up to `lobby_rows`."""
    seeks: tuple[OpenSeek, ...]
    """Who waits to be paired, up to `lobby_rows`."""
    chat: tuple[ChatLine, ...]
    """The latest lines, oldest first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class LobbyChanges:
    """What has changed in a lobby."""

    type: ClassVar[str] = "lobby_changes"
    lobby: str
    """Its id."""
    people: tuple[Player, ...]
    """New or changed, by `id`."""
    people_gone: tuple[str, ...]
    """The ids to drop."""
    people_count: int
    """How many are here in all."""
    tables: tuple[Table, ...]
    """New or changed, by `match`."""
    tables_gone: tuple[str, ...]
    """The matches to drop."""
    name: str | None = None
    """Its name, if that has changed."""
    seeks: tuple[OpenSeek, ...] | None = None
    """The whole list, if it has changed."""


@dataclass(frozen=True, slots=True, kw_only=True)
class LobbyLeft:
    """A moderator has put the receiver out of a lobby."""

    type: ClassVar[str] = "lobby_left"
    lobby: str
    """Its id."""
    deleted: bool = False
    """Whether it was deleted."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pong:
    """Answers `ping`."""

    type: ClassVar[str] = "pong"
    matches: Mapping[str, int]
    """The `rev` of each match on this socket. If one is higher than yours, `sync`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class LobbiesChanged:
    """The receiver's own list of `lobbies` has changed."""

    type: ClassVar[str] = "lobbies_changed"


@dataclass(frozen=True, slots=True, kw_only=True)
class AccountChanged:
    """The receiver's account was changed on another socket."""

    type: ClassVar[str] = "account_changed"
    account: Account
    """The account as it stands."""


@dataclass(frozen=True, slots=True, kw_only=True)
class LobbyBoards:
    """A few of a lobby's matches in play, for those who entered it with `boards`."""

    type: ClassVar[str] = "lobby_boards"
    lobby: str
    """Its id."""
    boards: tuple[MatchState, ...]
    """The whole list, each as a spectator sees it, but without `hints`."""


Message: TypeAlias = (
    Welcome
    | State
    | Ok
    | Error
    | Challenge
    | ChallengeEnded
    | Chat
    | ChatHistory
    | ChatRemoved
    | Lobby
    | LobbyChanges
    | LobbyLeft
    | Pong
    | LobbiesChanged
    | AccountChanged
    | LobbyBoards
)
