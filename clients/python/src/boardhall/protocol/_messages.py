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
    Pairing,
    Player,
    Ply,
    RequestId,
    SavedArmy,
    Seat,
    Standing,
    Status,
    Table,
    TournamentInfo,
    TournamentOptions,
    TournamentStatus,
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
    round: int | None = None
    """Its round there, from 1. Not in an arena."""
    salts: PerSeat[str] | None = None
    """Full state, once hidden pieces are shown: the commitments' salts."""
    start: str | None = None
    """Full state: the first position."""
    tournament: str | None = None
    """The id of the tournament that it is a game of."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Ok:
    """A request with an `id` has taken effect."""

    type: ClassVar[str] = "ok"
    about: TournamentInfo | None = None
    """A tournament that is watched."""
    account: Account | None = None
    """The sender's account."""
    armies: tuple[SavedArmy, ...] | None = None
    """All the sender's saved armies, by name."""
    chat: tuple[ChatLine, ...] | None = None
    """Its latest lines of chat, oldest first."""
    code: str | None = None
    """A match's invite code."""
    creator: Player | None = None
    """Who created a match."""
    hall_closed: bool = False
    """Whether a newcomer would need an invite or the hall's password to come to it."""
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
    tournament: str | None = None
    """A new tournament's id."""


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
    tournament: str | None = None
    """The tournament in which it was said."""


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
    tournament: str | None = None
    """The tournament in which it was said."""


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


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    """A tournament that the socket watches, sent after changes."""

    type: ClassVar[str] = "tournament"
    tournament: str
    """Its id."""
    status: TournamentStatus
    """How far it has come."""
    options: TournamentOptions
    """How it was created."""
    organiser: Player
    """Who created it."""
    created_at: int
    """When it was created."""
    entrants: int
    """How many are on its list."""
    most_entrants: int
    """How many may be."""
    round: int
    """The latest round, from 1. An arena has one."""
    standings: tuple[Standing, ...]
    """The best first."""
    rounds: tuple[tuple[Pairing, ...], ...]
    """The games of each round. A knock-out's are in the order of its bracket."""
    cancelled: bool = False
    """Whether it was called off."""
    entry_open: bool = False
    """Whether a newcomer could join."""
    in_ms: int | None = None
    """The time until its start, its next round or an arena's end."""
    partial: bool = False
    """Whether only the top of the standings and some games of the latest round are given, as in the
    messages of a large tournament.
    """
    paused: bool = False
    """Whether the organiser holds back new games."""
    players: tuple[Player, ...] = ()
    """If partial: the players of those games who are not in the standings."""
    total_rounds: int | None = None
    """How many rounds there will be with these entrants. Not in an arena."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TournamentEntry:
    """The receiver's own place in a tournament that the socket watches."""

    type: ClassVar[str] = "tournament_entry"
    tournament: str
    """The tournament's id."""
    status: TournamentStatus
    """How far it has come."""
    round: int
    """The latest round, from 1."""
    entrants: int
    """How many are on its list."""
    standing: Standing | None
    """Null once the receiver is off the list."""
    cancelled: bool = False
    """Whether it was called off."""
    total_rounds: int | None = None
    """How many rounds there will be. Not in an arena."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TournamentListed:
    """A tournament of an entered lobby was created, has started or has ended."""

    type: ClassVar[str] = "tournament_listed"
    tournament: str
    """Its id."""
    status: TournamentStatus
    """How far it has come."""
    options: TournamentOptions
    """How it was created."""
    organiser: Player
    """Who created it."""
    entrants: int
    """How many are on its list."""
    cancelled: bool = False
    """Whether it was called off."""
    entered: bool = False
    """Whether the caller is on its list."""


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
    | Tournament
    | TournamentEntry
    | TournamentListed
)
