# Generated from protocol/schema.json by clients/python/tools/generate.py. Do not edit.
"""What messages are made of."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from ._per_seat import PerSeat

EntrantState: TypeAlias = Literal[
    "active",
    "absent",
    "resting",
    "withdrawn",
    "removed",
]
"""Whether an entrant is paired."""

ErrorCode: TypeAlias = Literal[
    "bad_message",
    "unsupported_protocol",
    "unauthorized",
    "forbidden",
    "not_found",
    "match_full",
    "wrong_status",
    "not_your_turn",
    "illegal_move",
    "stale",
    "bad_setup",
    "rate_limited",
    "unavailable",
]
"""The kind of a refusal."""

OfferKind: TypeAlias = Literal[
    "draw",
    "takeback",
    "rematch",
    "challenge",
]
"""What is offered, accepted, declined or withdrawn."""

OpenTo: TypeAlias = Literal[
    "all",
    "people",
    "bots",
]
"""Who may enter a tournament."""

PushKind: TypeAlias = Literal[
    "turn",
    "challenge",
    "begun",
    "result",
    "time_low",
]
"""What a push tells of."""

RequestId: TypeAlias = int | str
"""A client's own name for a request, which comes back as `re`."""

Sanction: TypeAlias = Literal[
    "mute",
    "unmute",
    "kick",
    "ban",
    "unban",
    "admit",
]
"""What a moderator does about a player."""

Seat: TypeAlias = Literal[
    "first",
    "second",
]
"""A side of the board."""

SeatChoice: TypeAlias = Literal[
    "random",
    "first",
    "second",
]
"""The seat that a match's creator asks for."""

Status: TypeAlias = Literal[
    "waiting",
    "setup",
    "playing",
    "finished",
]
"""How far a match has come."""

TournamentFormat: TypeAlias = Literal[
    "swiss",
    "round_robin",
    "knockout",
    "arena",
]
"""How a tournament's entrants are paired."""

TournamentStatus: TypeAlias = Literal[
    "open",
    "running",
    "finished",
]
"""How far a tournament has come."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Account:
    """What a player may know of themselves."""

    player: Player
    """Their public face."""
    registered: bool
    """Whether they have a password. If not, they are a guest."""
    admin: bool
    """Whether they run the hall."""
    muted: bool
    """Whether the host has barred them from chat."""
    blocked: tuple[Player, ...]
    """Whom they have blocked."""
    bots: tuple[Player, ...]
    """Their bots that have a token."""
    only_admin: bool = False
    """Whether they are the hall's one admin."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ChatLine:
    """One line of chat in a match or a lobby."""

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
class Clock:
    """The time left when the message was sent."""

    first: int
    """The first seat's time."""
    second: int
    """The second seat's time."""
    running: Seat | None
    """Whose time is passing."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Deadline:
    """A running limit other than the clock."""

    kind: str
    """`join`, `setup`, `first_move`, `idle`, `claim` (the wait until an absent player's opponent
    may claim) or `resume` (after a restart, the mover's clock is held until they are back).
    """
    in_ms: int
    """The time left."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Hints:
    """Facts drawn from the receiver's own view, so that no client needs the rules."""

    check: str | None = None
    """Xiangqi: the point of the general in check."""
    draw_in: int | None = None
    """The plies until a limit of moves draws the game, once there are 20 or fewer."""
    lapses: tuple[str, ...] = ()
    """Draughts: the legal moves that skip or cut short a capture."""
    losses: str = ""
    """Junqi: the ranks that the receiver has lost, in the order they fell."""
    mills: tuple[tuple[str, ...], ...] = ()
    """Morris: the three points of each closed mill."""
    must_capture: tuple[str, ...] = ()
    """Draughts: the points of the receiver's pieces that have a capture due."""
    must_vary: tuple[Seat, ...] = ()
    """Xiangqi: the seats that lose if the position comes again."""
    possible_ranks: Mapping[str, str] = field(default_factory=dict)
    """Junqi: by point, the upper-case ranks that an unknown piece can still have."""
    routes: Mapping[str, str] = field(default_factory=dict)
    """Draughts: up to 200 other routes of the legal captures, each with its entry of `legal`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Invite:
    """A revocable link that stands in for a password."""

    id: str
    """Names it in `revoke_invite`."""
    label: str
    """A note for the moderator."""
    used: int
    """How many came in by it."""
    uses: int | None
    """How many may. Null for any number."""
    created_at: int
    """When it was made."""
    opens_hall: bool = False
    """Whether it also lets a newcomer into a closed hall."""
    secret: str | None = field(default=None, repr=False)
    """For `hello` and `redeem`. Given once, when it is made."""
    url: str | None = None
    """The link to send. Given once, and only if the server knows its public URL."""


@dataclass(frozen=True, slots=True, kw_only=True)
class LobbyInfo:
    """A lobby from outside."""

    lobby: str
    """Its id."""
    name: str
    """Its name."""
    owner: Player | None
    """Who moderates it. Null for `main`."""
    locked: bool
    """Whether it is for members only."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Login:
    """An account's credentials."""

    name: str
    """In any case."""
    password: str = field(repr=False)
    """The account's own."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchResult:
    """How a match ended."""

    winner: Seat | None
    """Null for a draw or an aborted match."""
    reason: str
    """An ending of the rules, or `resigned`, `timeout`, `agreement`, `abandoned`, `aborted` or, in
    a tournament, `forfeit`.
    """


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchState:
    """The whole of a match as its receiver may know it. A full state has `options`, `start` and
    `history`.
    """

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
class Member:
    """A player as a moderator sees them."""

    player: Player
    """Who it is."""
    registered: bool
    """Whether they have a password."""
    admin: bool
    """Whether they run the hall."""
    muted: bool
    """Whether they are barred from chat here."""
    banned: bool
    """Whether they are barred from coming in."""
    expelled: bool = False
    """Whether they were kicked or put out, and need to be let in again."""
    invite: str | None = field(default=None, repr=False)
    """The id of the invite that let them in."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Offers:
    """The seat that made each standing offer."""

    draw: Seat | None = None
    """Who offers a draw."""
    rematch: Seat | None = None
    """Who offers another match."""
    takeback: Seat | None = None
    """Who asks to take a turn back."""


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenSeek:
    """A player who waits to be paired."""

    player: Player
    """Who seeks."""
    game: str
    """The game's name."""
    variant: str
    """The variant's name."""
    clock: TimeControl | None
    """Null if untimed."""
    rated: bool
    """Whether the match would be rated."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Opponent:
    """Either `house` or `player`."""

    house: int | None = None
    """A built-in bot's level: 1 to 5, or 6, which lies between 4 and 5."""
    player: str | None = None
    """The name or id of the player to challenge."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """The fields of `create`, with defaults filled in."""

    game: str
    """The game's name."""
    variant: str
    """The variant's name."""
    seat: SeatChoice
    """The seat that the creator asked for."""
    clock: TimeControl | None
    """Null if untimed. With `clocks`, it is that of the player who did not create the match."""
    lobby: str | None
    """The lobby to which the match belongs."""
    opponent: Opponent | None
    """For whom the free seat is kept."""
    position: str | None
    """A custom start."""
    rated: bool
    """Whether the result changes ratings."""
    spectators: bool
    """Whether others may watch."""
    clocks: PerSeat[TimeControl] | None = None
    """Each seat's clock, if they differ."""
    handicap: str | None = None
    """The name of the handicap that the first seat gives, whose start is `position`."""
    listed: bool | None = None
    """Present only when false: the lobby does not list the match, and only its code gives the seat.
    """
    move_limit_ms: int | None = None
    """The longest that one move may take, on top of the clock."""
    tournament: str | None = None
    """The id of the tournament that made the match."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Overview:
    """The hall or one lobby, for its moderator."""

    private: bool
    """Whether it takes an invite or the password to come in."""
    has_password: bool
    """Whether a password lets people in."""
    fixed: bool
    """Whether the server's flags set these two, so that `set_access` can only expel."""
    members: tuple[Member, ...]
    """Those present, then those muted, banned or expelled, then the newest."""
    tables: tuple[Table, ...]
    """The newest unfinished matches."""
    invites: tuple[Invite, ...]
    """The invites that are not revoked."""
    hall_closed: bool = False
    """Whether the hall itself is closed."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pairing:
    """One game of a tournament, or a bye."""

    number: int
    """From 1, through the whole tournament."""
    first: str
    """The id of the player in the first seat."""
    second: str | None
    """The id of the other player. Null for a bye."""
    match: str | None
    """Null until it begins, and for ever if it is not played."""
    points: tuple[int, ...] | None
    """Those of `first` and `second`. Null until it ends."""
    corrected: bool = False
    """Whether the organiser has changed its points."""
    forfeit: bool = False
    """Whether it was scored without being played."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    """A player in public."""

    id: str
    """Never changes."""
    name: str
    """Unique in the hall, whatever its case or Unicode form."""
    bot: bool = False
    """Whether a program plays under this name."""
    online: bool | None = None
    """Whether they have a socket open. Given in states, by `peek` and to moderators."""
    rating: int | None = None
    """Their rating in this variant before a rated match."""
    rating_change: int | None = None
    """What a finished rated match did to it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Ply:
    """One entry of `legal` that was played."""

    move: str
    """Its canonical spelling."""
    announces: tuple[str, ...] = ()
    """What is called out, such as `check` or `coupled_mills`."""
    captured: tuple[str, ...] = ()
    """The points from which it removed an enemy piece."""
    notation: Mapping[str, str] | None = None
    """In a history: its other spellings, by system."""
    outcome: str | None = None
    """Junqi: `moved`, `won`, `lost` or `both`, from the mover's side."""
    position: str | None = None
    """In a history: the position after it."""
    seat: Seat | None = None
    """In a history: who played it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PushKeys:
    """A subscription's keys, in base64url."""

    p256dh: str
    """The browser's public key."""
    auth: str
    """Its secret of 16 bytes."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SavedArmy:
    """A Junqi layout that a player keeps."""

    name: str
    """The player's own name for it."""
    layout: str
    """As `setup` takes it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    """One row of the standings."""

    rank: int
    """From 1. Those who are level in everything share one."""
    player: Player
    """With their `rating` when they entered."""
    points: int
    """Two for a win or a bye, and one for a draw."""
    tiebreaks: Mapping[str, int]
    """By format: `buchholz`, `buchholz_cut`, `sonneborn_berger`, `direct` and `wins`."""
    seed: int
    """From 1, by rating and then by order of entry."""
    state: EntrantState
    """Whether they are paired."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """A listed match."""

    match: str
    """The match's id."""
    status: Status
    """`waiting` if it can be joined."""
    players: PerSeat[Player | None]
    """Null for a free seat."""
    options: Options
    """How it was created."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TimeControl:
    """Either `initial_ms` with `increment_ms`, or `per_move_ms`."""

    increment_ms: int | None = None
    """Added after each move."""
    initial_ms: int | None = None
    """Each player's time at the start."""
    per_move_ms: int | None = None
    """The time for every move. An hour or more makes it correspondence."""


@dataclass(frozen=True, slots=True, kw_only=True)
class TournamentInfo:
    """A tournament in a list."""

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


@dataclass(frozen=True, slots=True, kw_only=True)
class TournamentOptions:
    """The fields of `create_tournament`, with defaults filled in."""

    name: str
    """Plain text."""
    format: TournamentFormat
    """How it is paired."""
    game: str
    """The game's name."""
    variant: str
    """The variant's name."""
    clock: TimeControl
    """The clock of each match."""
    rated: bool
    """Whether its results change ratings."""
    lobby: str
    """The lobby whose rules of sight apply."""
    games: int
    """How many games each pair plays, with sides swapped."""
    open_to: OpenTo
    """Who may enter."""
    pause_ms: int
    """The rest before each round or game."""
    minutes: int | None = None
    """Arena: how long it pairs."""
    rounds: int | None = None
    """Swiss: how many rounds."""
    starts_at: int | None = None
    """When it starts by itself."""
    twice: bool = False
    """Round robin: whether it goes round twice."""
