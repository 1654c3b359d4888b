//! What a player can type.

use boardhall_protocol::request::{Chat, Join, Move, OfferKind, OnMatch, OnOffer, Setup};
use boardhall_protocol::{Request, State, Status, build};

use super::army::Army;
use super::picking::points_of;
use super::session::Session;
use super::words;

const HELP: [&str; 4] = [
    "Type a move; `moves` lists them, and `pieces` explains the board.",
    "resign, abort, claim; draw, takeback, rematch; accept, decline",
    "say TEXT, flip, next (another match), quit",
    "Junqi: swap a1 b2, shuffle or a whole layout, then ready; ranks a7",
];

#[derive(PartialEq)]
pub enum Flow {
    Continue,
    Quit,
}

/// Whether a line from a script has to wait for the match to get that far.
pub fn must_wait(session: &Session, line: &str) -> bool {
    let (word, _) = split(line);
    let is_about_match = ![
        "help", "?", "quit", "exit", "next", "abort", "accept", "decline",
    ]
    .contains(&word.as_str());
    let is_due = |state: &State| {
        !state.legal.is_empty() || is_arranging(state) || state.status == Status::Finished
    };
    session.is_busy() || is_about_match && !session.state().is_some_and(|state| is_due(&state))
}

pub fn is_arranging(state: &State) -> bool {
    state
        .ready
        .zip(state.you)
        .is_some_and(|(ready, you)| !ready.get(you))
}

fn split(line: &str) -> (String, &str) {
    let line = line
        .trim_start_matches('\u{feff}')
        .trim()
        .trim_start_matches('/');
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_lowercase(), rest.trim())
}

pub fn obey(session: &mut Session, line: &str) -> Flow {
    let (word, rest) = split(line);
    session.fresh_notes = 0;
    match (word.as_str(), session.state()) {
        ("", _) => {}
        ("quit" | "exit", _) => return Flow::Quit,
        ("help" | "?", _) => HELP.iter().for_each(|line| session.note(line)),
        ("flip", _) => session.flipped ^= true,
        ("next", _) => {
            if !session.show_next() {
                session.note("You have no other unfinished match.");
            }
        }
        ("accept" | "decline", state) => answer(session, state.as_deref(), word == "accept"),
        (_, None) => session.note("There is no match yet."),
        (_, Some(state)) => {
            if let Err(cause) = act(session, &state, &word, rest) {
                session.note(words::sentence(&cause));
            }
        }
    }
    Flow::Continue
}

fn offer(state: &State, what: OfferKind) -> OnOffer {
    build!(OnOffer {
        match_id: state.match_id.clone(),
        what,
        step: Some(state.step)
    })
}

fn answer(session: &mut Session, state: Option<&State>, accepts: bool) {
    let standing = state.and_then(|state| {
        let is_theirs = |&(_, seat): &(OfferKind, _)| Some(seat) != state.you;
        words::offers(state)
            .find(is_theirs)
            .map(|(what, _)| offer(state, what))
    });
    let request = match standing {
        Some(offer) if accepts => Request::Accept(offer),
        Some(offer) => Request::Decline(offer),
        None => match session.challenges.pop().map(|challenge| challenge.match_id) {
            Some(match_id) if accepts => Request::Join(build!(Join {
                match_id: Some(match_id)
            })),
            Some(match_id) => Request::Decline(build!(OnOffer {
                match_id,
                what: OfferKind::Challenge
            })),
            None => return session.note("Nothing is on offer."),
        },
    };
    session.send(request);
}

fn act(session: &mut Session, state: &State, word: &str, rest: &str) -> Result<(), String> {
    let match_id = state.match_id.clone();
    let typed = format!("{word} {rest}").trim_end().to_owned();
    let request = match word {
        "resign" => Request::Resign(build!(OnMatch { match_id })),
        "abort" => Request::Abort(build!(OnMatch { match_id })),
        "claim" => Request::Claim(build!(OnMatch { match_id })),
        "draw" => Request::Offer(offer(state, OfferKind::Draw)),
        "takeback" => Request::Offer(offer(state, OfferKind::Takeback)),
        "rematch" => Request::Offer(offer(state, OfferKind::Rematch)),
        "say" => Request::Chat(build!(Chat {
            match_id: Some(match_id),
            text: rest.to_owned()
        })),
        "moves" if state.legal.is_empty() => return Err("it is not your turn".into()),
        "moves" => {
            session.note(state.legal.join(" "));
            return Ok(());
        }
        "ranks" => {
            let ranks = state
                .hints
                .as_ref()
                .and_then(|hints| hints.possible_ranks.get(&rest.to_lowercase()));
            let ranks = ranks.ok_or("name the point of an unknown piece, as in ranks a7")?;
            let ranks = words::ranks(ranks, session.chinese);
            session.note(format!("{rest} can be any of {ranks}."));
            return Ok(());
        }
        "pieces" => {
            session.note(words::legend(&state.game));
            return Ok(());
        }
        "ready" if is_arranging(state) => Request::Setup(build!(Setup {
            match_id,
            layout: session.army.layout().to_owned()
        })),
        _ if is_arranging(state) => {
            session.army = match word {
                "shuffle" | "random" => Army::drawn(),
                _ if typed.contains('/') => Army::written(&typed)?,
                _ => session.army.swapped(state, &points_of(&typed))?,
            };
            return Ok(());
        }
        _ => {
            warn_of_lapse(session, state, &typed)?;
            Request::Move(build!(Move {
                match_id,
                text: typed,
                step: Some(state.step)
            }))
        }
    };
    session.send(request);
    Ok(())
}

/// Where skipping a capture is legal, it is seldom meant.
fn warn_of_lapse(session: &mut Session, state: &State, typed: &str) -> Result<(), String> {
    let hints = state.hints.clone().unwrap_or_default();
    let lapse = hints
        .lapses
        .into_iter()
        .find(|lapse| points_of(lapse) == points_of(typed));
    if lapse.is_none() || std::mem::replace(&mut session.warned_lapse, lapse.clone()) == lapse {
        return Ok(());
    }
    let points = hints.must_capture.join(", ");
    Err(format!(
        "a capture is due from {points}; repeat the move to skip it and risk a huff"
    ))
}
