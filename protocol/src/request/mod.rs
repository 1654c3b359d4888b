//! What a client sends.

mod account;
mod matches;
mod moderation;
mod push;
mod strict;
mod tournaments;

pub use account::*;
pub use matches::*;
pub use moderation::*;
pub use push::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;
pub use tournaments::*;

use crate::schema::tagged;
use crate::{Error, ErrorCode};

tagged! {
    /// A frame from a client.
    pub enum Request {
        /// Must come first. Without a token or login it makes a guest.
        "hello" => Hello(Hello),
        /// Makes a waiting match. `ok` carries `match` and `code`.
        "create" => Create(Create),
        /// Looks at an invite. `ok` carries `match`, `creator`, `status` and `options`.
        "peek" => Peek(Peek),
        /// Takes the free seat. `ok` carries `match`.
        "join" => Join(Join),
        /// Waits to be paired with a like seek, until the socket closes.
        "seek" => Seek(Seek),
        /// Withdraws this socket's like seek, or without `game` all its seeks.
        "unseek" => Unseek(Unseek),
        /// Follows a match as a spectator, or from the sender's own seat.
        "watch" => Watch(OnMatch),
        /// Stops spectating.
        "unwatch" => Unwatch(OnMatch),
        /// Asks for a full state.
        "sync" => Sync(OnMatch),
        /// Sends a secret layout, which is final.
        "setup" => Setup(Setup),
        /// Plays one of `legal`.
        "move" => Move(Move),
        /// Gives the match up.
        "resign" => Resign(OnMatch),
        /// Calls a match off before both have moved.
        "abort" => Abort(OnMatch),
        /// Wins against an opponent who has stayed away.
        "claim" => Claim(OnMatch),
        /// Offers a draw, takeback or rematch.
        "offer" => Offer(OnOffer),
        /// Accepts the opponent's offer.
        "accept" => Accept(OnOffer),
        /// Declines the opponent's offer, or a challenge.
        "decline" => Decline(OnOffer),
        /// Says something in a match or a lobby.
        "chat" => Chat(Chat),
        /// Asks for a `lobby` and its changes.
        "enter" => Enter(Enter),
        /// Stops them.
        "leave" => Leave(Leave),
        /// Makes a lobby that the sender moderates. `ok` carries `lobby`.
        "create_lobby" => CreateLobby(CreateLobby),
        /// `ok` carries `lobbies`.
        "lobbies" => Lobbies(Empty),
        /// Asks for a `pong`.
        "ping" => Ping(Empty),
        /// `ok` carries the sender's `account`.
        "account" => Account(Empty),
        /// Changes the sender's name. `ok` carries `account`.
        "rename" => Rename(Named),
        /// Turns the sending guest into an account. `ok` carries `account`.
        "register" => Register(Register),
        /// Changes the password, and signs every other device out.
        "change_password" => ChangePassword(ChangePassword),
        /// Revokes this socket's token, or all the player's tokens, and closes their sockets.
        "sign_out" => SignOut(SignOut),
        /// Resigns the sender's matches and erases their data and bots.
        "delete_account" => DeleteAccount(DeleteAccount),
        /// Makes a bot of the sender's, or a new token for one. `ok` carries `player` and `token`.
        "create_bot_token" => CreateBotToken(Named),
        /// Revokes the token of one of the sender's bots.
        "revoke_bot_token" => RevokeBotToken(OnPlayer),
        /// Stops a player's chat, challenges and pairings from reaching the sender.
        "block" => Block(OnPlayer),
        /// Lifts a block.
        "unblock" => Unblock(OnPlayer),
        /// Uses a lobby's invite or the host's link. `ok` carries `account`, and any `lobby`.
        "redeem" => Redeem(Redeem),
        /// For a moderator. `ok` carries `overview`.
        "overview" => Overview(OnPlace),
        /// For a moderator. `ok` carries `invite`.
        "create_invite" => CreateInvite(CreateInvite),
        /// For a moderator: makes an invite useless.
        "revoke_invite" => RevokeInvite(RevokeInvite),
        /// For a moderator: opens or closes the hall or a lobby.
        "set_access" => SetAccess(SetAccess),
        /// For a moderator: mutes, kicks or bans a player.
        "moderate" => Moderate(Moderate),
        /// For a moderator: removes a line of chat.
        "remove_chat" => RemoveChat(RemoveChat),
        /// For a moderator: calls a match off at any stage.
        "abort_match" => AbortMatch(OnMatch),
        /// For an admin: signs a player out everywhere. `ok` carries their new `password`.
        "reset_password" => ResetPassword(OnPlayer),
        /// Takes back the sender's own standing offer.
        "withdraw" => Withdraw(OnOffer),
        /// For a moderator: gives a lobby another name.
        "rename_lobby" => RenameLobby(RenameLobby),
        /// For a moderator: aborts a lobby's waiting matches, puts everyone out and ends it.
        "delete_lobby" => DeleteLobby(OnLobby),
        /// Gives up the sender's membership of a lobby.
        "quit_lobby" => QuitLobby(OnLobby),
        /// `ok` carries the sender's saved `armies`.
        "armies" => Armies(Empty),
        /// Keeps a Junqi layout under a name. `ok` carries `armies`.
        "save_army" => SaveArmy(SaveArmy),
        /// Forgets a saved army. `ok` carries `armies`.
        "delete_army" => DeleteArmy(Named),
        /// Adds to the opponent's time.
        "give_time" => GiveTime(GiveTime),
        /// Has a device told of what its player does not see, while this socket's token lasts.
        "subscribe_push" => SubscribePush(SubscribePush),
        /// Stops that.
        "unsubscribe_push" => UnsubscribePush(UnsubscribePush),
        /// Says what this socket's page shows, and so what needs no push.
        "look" => Look(Look),
        /// Makes a tournament that the sender organises. `ok` carries `tournament`.
        "create_tournament" => CreateTournament(CreateTournament),
        /// Enters a tournament, or comes back to it.
        "join_tournament" => JoinTournament(OnTournament),
        /// Withdraws from a tournament, or sits out its next round.
        "leave_tournament" => LeaveTournament(LeaveTournament),
        /// Asks for a `tournament` and an entrant's `tournament_entry` at each change. `ok` carries `about` and `chat`.
        "watch_tournament" => WatchTournament(WatchTournament),
        /// Stops them.
        "unwatch_tournament" => UnwatchTournament(OnTournament),
        /// For the organiser: starts it now.
        "start_tournament" => StartTournament(OnTournament),
        /// For the organiser: lets no new game begin.
        "pause_tournament" => PauseTournament(OnTournament),
        /// For the organiser: ends a pause.
        "resume_tournament" => ResumeTournament(OnTournament),
        /// For the organiser: ends it, and aborts its running matches.
        "cancel_tournament" => CancelTournament(OnTournament),
        /// For the organiser: puts an entrant out for good.
        "remove_entrant" => RemoveEntrant(RemoveEntrant),
        /// For the organiser: changes the points of a game.
        "correct_result" => CorrectResult(CorrectResult),
        ;
    }
}

/// A client's own name for a request, which comes back as `re`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum RequestId {
    /// An integer.
    Number(i64),
    /// A string.
    Text(String),
}

impl Request {
    /// The text frame that carries this request.
    pub fn to_frame(&self, id: Option<&RequestId>) -> String {
        #[skip_serializing_none]
        #[derive(Serialize)]
        struct Frame<'a> {
            #[serde(flatten)]
            request: &'a Request,
            id: Option<&'a RequestId>,
        }
        serde_json::to_string(&Frame { request: self, id }).expect("requests have string keys")
    }

    /// Reads a text frame. The `id` is given even if the rest is refused, for the answer.
    pub fn from_frame(frame: &str) -> (Option<RequestId>, Result<Self, Error>) {
        match plain_move(frame) {
            Some((id, request)) => (id, Ok(Self::Move(request))),
            None => Self::from_any_frame(frame),
        }
    }

    fn from_any_frame(frame: &str) -> (Option<RequestId>, Result<Self, Error>) {
        let mut fields: Map<String, Value> = match serde_json::from_str(frame) {
            Ok(fields) => fields,
            Err(cause) => {
                return (
                    None,
                    Err(bad("bad_json", format!("not a JSON object: {cause}"))),
                );
            }
        };
        let id = fields.remove("id").unwrap_or_default();
        let Ok(id) = serde_json::from_value(id) else {
            let error = bad("bad_field", "`id` must be a string or an integer".into());
            return (None, Err(error.with("field", "id")));
        };
        let request = match fields.remove("type") {
            Some(Value::String(tag)) => Self::from_fields(&tag, Value::Object(fields))
                .ok_or_else(|| bad("unknown_type", format!("there is no request `{tag}`")))
                .and_then(|parsed| parsed.map_err(bad_field)),
            _ => Err(bad("bad_field", "`type` must be a string".into()).with("field", "type")),
        };
        (id, request)
    }
}

/// Most frames are sound moves, which this reads without building a map first.
fn plain_move(frame: &str) -> Option<(Option<RequestId>, Move)> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Fields<'a> {
        r#type: &'a str,
        id: Option<RequestId>,
        r#match: String,
        r#move: String,
        step: Option<u64>,
    }
    // Serde would take an array for a struct too.
    let fields: Fields = serde_json::from_str(frame.starts_with('{').then_some(frame)?).ok()?;
    let request = Move {
        match_id: fields.r#match,
        text: fields.r#move,
        step: fields.step,
    };
    (fields.r#type == "move").then_some((fields.id, request))
}

fn bad_field(cause: serde_path_to_error::Error<serde_json::Error>) -> Error {
    let (field, cause) = (cause.path().to_string(), cause.into_inner());
    match field.as_str() {
        "." => bad("bad_field", cause.to_string()),
        _ => bad("bad_field", format!("`{field}`: {cause}")).with("field", field),
    }
}

/// Parser messages quote their input, which may be long.
fn bad(reason: &str, mut message: String) -> Error {
    message.truncate(message.floor_char_boundary(300));
    Error::new(ErrorCode::BadMessage, reason, message)
}

/// No fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Empty {}

/// Who is connecting.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Hello {
    /// Always 1.
    pub protocol: u32,
    /// From an earlier `welcome`, or a bot token.
    pub token: Option<String>,
    /// An account's name and password, in place of a token.
    pub login: Option<Login>,
    /// A new guest's name. A taken one gets a suffix.
    pub name: Option<String>,
    /// The server's password.
    pub password: Option<String>,
    /// An invite's secret, or a waiting match's code, in place of that password.
    pub invite: Option<String>,
    /// Labels the player as a bot, for good.
    pub bot: Option<bool>,
    /// More matches to get a state of, as with `watch`.
    pub matches: Option<Vec<String>>,
    /// Refuses a new guest whose `name` is taken, instead of adding a suffix.
    pub exact_name: Option<bool>,
}

/// An account's credentials.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Login {
    /// In any case.
    pub name: String,
    /// The account's own.
    pub password: String,
}

/// A line of chat, with either `match` or `lobby`.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Chat {
    /// A match that the sender plays or watches.
    #[serde(rename = "match")]
    pub match_id: Option<String>,
    /// A lobby that the sender has entered.
    pub lobby: Option<String>,
    /// Plain text.
    pub text: String,
    /// A tournament that the sender watches.
    pub tournament: Option<String>,
}

/// A lobby to enter.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Enter {
    /// Its id.
    pub lobby: String,
    /// Needed once, if it has one.
    pub password: Option<String>,
    /// Also asks for `lobby_boards`. False by default.
    pub boards: Option<bool>,
}

/// A lobby to leave.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Leave {
    /// Its id.
    pub lobby: String,
}

/// A new lobby.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CreateLobby {
    /// Its name.
    pub name: String,
    /// Makes it a lobby for members only.
    pub password: Option<String>,
}
