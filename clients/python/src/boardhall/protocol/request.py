# Generated from protocol/schema.json by clients/python/tools/generate.py. Do not edit.
"""What a client sends. The connection adds each `id`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import ClassVar, TypeAlias

from ._parts import (
    Login,
    OfferKind,
    OpenTo,
    Opponent,
    PushKeys,
    PushKind,
    Sanction,
    SeatChoice,
    TimeControl,
    TournamentFormat,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Hello:
    """Must come first. Without a token or login it makes a guest."""

    type: ClassVar[str] = "hello"
    protocol: int
    """Always 1."""
    bot: bool | None = None
    """Labels the player as a bot, for good."""
    exact_name: bool | None = None
    """Refuses a new guest whose `name` is taken, instead of adding a suffix."""
    invite: str | None = field(default=None, repr=False)
    """An invite's secret, or a waiting match's code, in place of that password."""
    login: Login | None = None
    """An account's name and password, in place of a token."""
    matches: tuple[str, ...] | None = None
    """More matches to get a state of, as with `watch`."""
    name: str | None = None
    """A new guest's name. A taken one gets a suffix."""
    password: str | None = field(default=None, repr=False)
    """The server's password."""
    token: str | None = field(default=None, repr=False)
    """From an earlier `welcome`, or a bot token."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Create:
    """Makes a waiting match. `ok` carries `match` and `code`."""

    type: ClassVar[str] = "create"
    game: str
    """`draughts`, `morris`, `xiangqi` or `junqi`."""
    clock: TimeControl | None = None
    """Untimed by default."""
    creator_clock: TimeControl | None = None
    """The creator's own clock, of the same kind as `clock`, which is then the opponent's. Never
    rated.
    """
    handicap: str | None = None
    """One of the variant's `handicaps`, which the first seat gives. Never rated."""
    key: str | None = None
    """Repeating a key gives the same match again."""
    listed: bool | None = None
    """With false, the match belongs to its `lobby` but is not in its list. True by default."""
    lobby: str | None = None
    """Lists the match there. Without it, only the code gives the seat."""
    move_limit_ms: int | None = None
    """The longest that one move may take, on top of a clock with `initial_ms`."""
    opponent: Opponent | None = None
    """A house bot, or a player to challenge."""
    position: str | None = None
    """A custom start. Never rated, and not for hidden pieces."""
    rated: bool | None = None
    """False by default."""
    seat: SeatChoice | None = None
    """`random` by default."""
    spectators: bool | None = None
    """True by default."""
    variant: str | None = None
    """`classic` by default."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Peek:
    """Looks at an invite. `ok` carries `match`, `creator`, `status` and `options`."""

    type: ClassVar[str] = "peek"
    code: str
    """Its code."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Join:
    """Takes the free seat. `ok` carries `match`."""

    type: ClassVar[str] = "join"
    code: str | None = None
    """An invite code."""
    match: str | None = None
    """A listed match or a challenge."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Seek:
    """Waits to be paired with a like seek, until the socket closes."""

    type: ClassVar[str] = "seek"
    game: str
    """The game's name."""
    clock: TimeControl | None = None
    """Untimed by default."""
    lobby: str | None = None
    """`main` by default."""
    rated: bool | None = None
    """False by default."""
    variant: str | None = None
    """`classic` by default."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Unseek:
    """Withdraws this socket's like seek, or without `game` all its seeks."""

    type: ClassVar[str] = "unseek"
    clock: TimeControl | None = None
    """Any by default."""
    game: str | None = None
    """The game's name."""
    lobby: str | None = None
    """Any by default."""
    rated: bool | None = None
    """Either by default."""
    variant: str | None = None
    """Any by default."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Watch:
    """Follows a match as a spectator, or from the sender's own seat."""

    type: ClassVar[str] = "watch"
    match: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Unwatch:
    """Stops spectating."""

    type: ClassVar[str] = "unwatch"
    match: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Sync:
    """Asks for a full state."""

    type: ClassVar[str] = "sync"
    match: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    """Sends a secret layout, which is final."""

    type: ClassVar[str] = "setup"
    match: str
    """The match's id."""
    layout: str
    """`random`, or the owner's six ranks, front rank first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Move:
    """Plays one of `legal`."""

    type: ClassVar[str] = "move"
    match: str
    """The match's id."""
    move: str
    """An entry of `legal`, or another unambiguous spelling of one."""
    step: int | None = None
    """The `step` that it answers. With it, resending is always safe."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Resign:
    """Gives the match up."""

    type: ClassVar[str] = "resign"
    match: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Abort:
    """Calls a match off before both have moved."""

    type: ClassVar[str] = "abort"
    match: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim:
    """Wins against an opponent who has stayed away."""

    type: ClassVar[str] = "claim"
    match: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Offer:
    """Offers a draw, takeback or rematch."""

    type: ClassVar[str] = "offer"
    match: str
    """The match's id."""
    what: OfferKind
    """Which offer."""
    step: int | None = None
    """The `step` that it is meant for."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Accept:
    """Accepts the opponent's offer."""

    type: ClassVar[str] = "accept"
    match: str
    """The match's id."""
    what: OfferKind
    """Which offer."""
    step: int | None = None
    """The `step` that it is meant for."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Decline:
    """Declines the opponent's offer, or a challenge."""

    type: ClassVar[str] = "decline"
    match: str
    """The match's id."""
    what: OfferKind
    """Which offer."""
    step: int | None = None
    """The `step` that it is meant for."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Chat:
    """Says something in a match or a lobby."""

    type: ClassVar[str] = "chat"
    text: str
    """Plain text."""
    lobby: str | None = None
    """A lobby that the sender has entered."""
    match: str | None = None
    """A match that the sender plays or watches."""
    tournament: str | None = None
    """A tournament that the sender watches."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Enter:
    """Asks for a `lobby` and its changes."""

    type: ClassVar[str] = "enter"
    lobby: str
    """Its id."""
    boards: bool | None = None
    """Also asks for `lobby_boards`. False by default."""
    password: str | None = field(default=None, repr=False)
    """Needed once, if it has one."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Leave:
    """Stops them."""

    type: ClassVar[str] = "leave"
    lobby: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CreateLobby:
    """Makes a lobby that the sender moderates. `ok` carries `lobby`."""

    type: ClassVar[str] = "create_lobby"
    name: str
    """Its name."""
    password: str | None = field(default=None, repr=False)
    """Makes it a lobby for members only."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Lobbies:
    """`ok` carries `lobbies`."""

    type: ClassVar[str] = "lobbies"


@dataclass(frozen=True, slots=True, kw_only=True)
class Ping:
    """Asks for a `pong`."""

    type: ClassVar[str] = "ping"


@dataclass(frozen=True, slots=True, kw_only=True)
class Account:
    """`ok` carries the sender's `account`."""

    type: ClassVar[str] = "account"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rename:
    """Changes the sender's name. `ok` carries `account`."""

    type: ClassVar[str] = "rename"
    name: str
    """In any script."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Register:
    """Turns the sending guest into an account. `ok` carries `account`."""

    type: ClassVar[str] = "register"
    password: str = field(repr=False)
    """At least 8 characters."""
    name: str | None = None
    """The guest's present name by default."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ChangePassword:
    """Changes the password, and signs every other device out."""

    type: ClassVar[str] = "change_password"
    password: str = field(repr=False)
    """The present one."""
    new_password: str = field(repr=False)
    """At least 8 characters."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SignOut:
    """Revokes this socket's token, or all the player's tokens, and closes their sockets."""

    type: ClassVar[str] = "sign_out"
    everywhere: bool | None = None
    """On every device. False by default."""


@dataclass(frozen=True, slots=True, kw_only=True)
class DeleteAccount:
    """Resigns the sender's matches and erases their data and bots."""

    type: ClassVar[str] = "delete_account"
    password: str | None = field(default=None, repr=False)
    """Needed unless the sender is a guest."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CreateBotToken:
    """Makes a bot of the sender's, or a new token for one. `ok` carries `player` and `token`."""

    type: ClassVar[str] = "create_bot_token"
    name: str
    """In any script."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RevokeBotToken:
    """Revokes the token of one of the sender's bots."""

    type: ClassVar[str] = "revoke_bot_token"
    player: str
    """Their name or id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Block:
    """Stops a player's chat, challenges and pairings from reaching the sender."""

    type: ClassVar[str] = "block"
    player: str
    """Their name or id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Unblock:
    """Lifts a block."""

    type: ClassVar[str] = "unblock"
    player: str
    """Their name or id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Redeem:
    """Uses a lobby's invite or the host's link. `ok` carries `account`, and any `lobby`."""

    type: ClassVar[str] = "redeem"
    invite: str = field(repr=False)
    """Its secret."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Overview:
    """For a moderator. `ok` carries `overview`."""

    type: ClassVar[str] = "overview"
    lobby: str | None = None
    """The whole hall by default."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CreateInvite:
    """For a moderator. `ok` carries `invite`."""

    type: ClassVar[str] = "create_invite"
    label: str | None = None
    """A note for the moderator."""
    lobby: str | None = None
    """The lobby that it leads into, through the hall's door too if an admin makes it."""
    uses: int | None = None
    """How many may come in by it. Any number by default."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RevokeInvite:
    """For a moderator: makes an invite useless."""

    type: ClassVar[str] = "revoke_invite"
    invite: str = field(repr=False)
    """Its `id`."""
    expel: bool | None = None
    """Also puts out those who came in by it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SetAccess:
    """For a moderator: opens or closes the hall or a lobby."""

    type: ClassVar[str] = "set_access"
    expel: bool | None = None
    """Also puts out everyone let in before, moderators aside."""
    lobby: str | None = None
    """The whole hall by default."""
    password: str | None = field(default=None, repr=False)
    """A new password, which makes it private. Empty drops the password."""
    private: bool | None = None
    """Whether it takes an invite or the password. False also drops the password."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Moderate:
    """For a moderator: mutes, kicks or bans a player."""

    type: ClassVar[str] = "moderate"
    action: Sanction
    """What to do."""
    player: str
    """Their name or id."""
    lobby: str | None = None
    """The whole hall by default."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RemoveChat:
    """For a moderator: removes a line of chat."""

    type: ClassVar[str] = "remove_chat"
    line: int
    """Its number."""
    lobby: str | None = None
    """The lobby in which it was said."""
    match: str | None = None
    """The match in which it was said."""
    tournament: str | None = None
    """The tournament in which it was said."""


@dataclass(frozen=True, slots=True, kw_only=True)
class AbortMatch:
    """For a moderator: calls a match off at any stage."""

    type: ClassVar[str] = "abort_match"
    match: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ResetPassword:
    """For an admin: signs a player out everywhere. `ok` carries their new `password`."""

    type: ClassVar[str] = "reset_password"
    player: str
    """Their name or id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Withdraw:
    """Takes back the sender's own standing offer."""

    type: ClassVar[str] = "withdraw"
    match: str
    """The match's id."""
    what: OfferKind
    """Which offer."""
    step: int | None = None
    """The `step` that it is meant for."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RenameLobby:
    """For a moderator: gives a lobby another name."""

    type: ClassVar[str] = "rename_lobby"
    lobby: str
    """Its id."""
    name: str
    """In any script."""


@dataclass(frozen=True, slots=True, kw_only=True)
class DeleteLobby:
    """For a moderator: aborts a lobby's waiting matches, puts everyone out and ends it."""

    type: ClassVar[str] = "delete_lobby"
    lobby: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class QuitLobby:
    """Gives up the sender's membership of a lobby."""

    type: ClassVar[str] = "quit_lobby"
    lobby: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Armies:
    """`ok` carries the sender's saved `armies`."""

    type: ClassVar[str] = "armies"


@dataclass(frozen=True, slots=True, kw_only=True)
class SaveArmy:
    """Keeps a Junqi layout under a name. `ok` carries `armies`."""

    type: ClassVar[str] = "save_army"
    name: str
    """The sender's own name for it."""
    layout: str
    """The owner's six ranks, front rank first."""
    replace: bool | None = None
    """Overwrites another layout of that name. False by default."""


@dataclass(frozen=True, slots=True, kw_only=True)
class DeleteArmy:
    """Forgets a saved army. `ok` carries `armies`."""

    type: ClassVar[str] = "delete_army"
    name: str
    """In any script."""


@dataclass(frozen=True, slots=True, kw_only=True)
class GiveTime:
    """Adds to the opponent's time."""

    type: ClassVar[str] = "give_time"
    match: str
    """The match's id."""
    ms: int | None = None
    """15 seconds by default."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SubscribePush:
    """Has a device told of what its player does not see, while this socket's token lasts."""

    type: ClassVar[str] = "subscribe_push"
    endpoint: str
    """Where its push service takes pushes for it."""
    keys: PushKeys
    """What they are encrypted with."""
    expirationTime: float | None = None
    """Ignored: the push service says when a subscription has ended."""
    kinds: tuple[PushKind, ...] | None = None
    """What this device wants to be told. All by default."""


@dataclass(frozen=True, slots=True, kw_only=True)
class UnsubscribePush:
    """Stops that."""

    type: ClassVar[str] = "unsubscribe_push"
    endpoint: str
    """As it was subscribed."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Look:
    """Says what this socket's page shows, and so what needs no push."""

    type: ClassVar[str] = "look"
    hidden: bool | None = None
    """True while nobody sees the page."""
    match: str | None = None
    """The match in sight, if any."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CreateTournament:
    """Makes a tournament that the sender organises. `ok` carries `tournament`."""

    type: ClassVar[str] = "create_tournament"
    name: str
    """Plain text."""
    format: TournamentFormat
    """How it is paired."""
    game: str
    """The game's name."""
    clock: TimeControl | None = None
    """Required. An arena needs a live one."""
    games: int | None = None
    """How many games each pair plays, with sides swapped: 1 to 10, and 1 by default."""
    key: str | None = None
    """Repeating a key gives the same tournament again."""
    lobby: str | None = None
    """`main` by default."""
    minutes: int | None = None
    """Arena: 1 to 1,440, and 30 by default."""
    open_to: OpenTo | None = None
    """`all` by default."""
    pause_ms: int | None = None
    """The rest before each round or game: 15 s by default, or none in an arena or among bots."""
    rated: bool | None = None
    """False by default."""
    rounds: int | None = None
    """Swiss: 1 to 50, and 5 by default."""
    starts_at: int | None = None
    """A date at which it starts by itself, up to a year ahead."""
    twice: bool | None = None
    """Round robin: whether it goes round twice. False by default."""
    variant: str | None = None
    """`classic` by default."""


@dataclass(frozen=True, slots=True, kw_only=True)
class JoinTournament:
    """Enters a tournament, or comes back to it."""

    type: ClassVar[str] = "join_tournament"
    tournament: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class LeaveTournament:
    """Withdraws from a tournament, or sits out its next round."""

    type: ClassVar[str] = "leave_tournament"
    tournament: str
    """Its id."""
    one_round: bool | None = None
    """Swiss: with true, the sender only sits out the next round."""


@dataclass(frozen=True, slots=True, kw_only=True)
class WatchTournament:
    """Asks for a `tournament` and an entrant's `tournament_entry` at each change. `ok` carries
    `about` and `chat`.
    """

    type: ClassVar[str] = "watch_tournament"
    tournament: str
    """Its id."""
    own_only: bool | None = None
    """With true, only `tournament_entry` comes."""


@dataclass(frozen=True, slots=True, kw_only=True)
class UnwatchTournament:
    """Stops them."""

    type: ClassVar[str] = "unwatch_tournament"
    tournament: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class StartTournament:
    """For the organiser: starts it now."""

    type: ClassVar[str] = "start_tournament"
    tournament: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PauseTournament:
    """For the organiser: lets no new game begin."""

    type: ClassVar[str] = "pause_tournament"
    tournament: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ResumeTournament:
    """For the organiser: ends a pause."""

    type: ClassVar[str] = "resume_tournament"
    tournament: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CancelTournament:
    """For the organiser: ends it, and aborts its running matches."""

    type: ClassVar[str] = "cancel_tournament"
    tournament: str
    """Its id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RemoveEntrant:
    """For the organiser: puts an entrant out for good."""

    type: ClassVar[str] = "remove_entrant"
    tournament: str
    """The tournament's id."""
    player: str
    """Their name or id."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CorrectResult:
    """For the organiser: changes the points of a game."""

    type: ClassVar[str] = "correct_result"
    tournament: str
    """The tournament's id."""
    pairing: int
    """The pairing's `number`."""
    points: tuple[int, ...]
    """`[2,0]`, `[1,1]`, `[0,2]` or `[0,0]`."""


Request: TypeAlias = (
    Hello
    | Create
    | Peek
    | Join
    | Seek
    | Unseek
    | Watch
    | Unwatch
    | Sync
    | Setup
    | Move
    | Resign
    | Abort
    | Claim
    | Offer
    | Accept
    | Decline
    | Chat
    | Enter
    | Leave
    | CreateLobby
    | Lobbies
    | Ping
    | Account
    | Rename
    | Register
    | ChangePassword
    | SignOut
    | DeleteAccount
    | CreateBotToken
    | RevokeBotToken
    | Block
    | Unblock
    | Redeem
    | Overview
    | CreateInvite
    | RevokeInvite
    | SetAccess
    | Moderate
    | RemoveChat
    | AbortMatch
    | ResetPassword
    | Withdraw
    | RenameLobby
    | DeleteLobby
    | QuitLobby
    | Armies
    | SaveArmy
    | DeleteArmy
    | GiveTime
    | SubscribePush
    | UnsubscribePush
    | Look
    | CreateTournament
    | JoinTournament
    | LeaveTournament
    | WatchTournament
    | UnwatchTournament
    | StartTournament
    | PauseTournament
    | ResumeTournament
    | CancelTournament
    | RemoveEntrant
    | CorrectResult
)
