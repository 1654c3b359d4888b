//! A match in words.

use std::time::Duration;

use boardhall_protocol::request::OfferKind;
use boardhall_protocol::{ChatLine, Ply, Seat, State, Status};
use boardhall_sdk::variant_of;

use super::commands::is_arranging;
use super::drawing::chinese_sign;

pub const SEATS: [Seat; 2] = [Seat::First, Seat::Second];

/// The colour of a seat's pieces, with a capital.
pub fn side(state: &State, seat: Seat) -> String {
    let sides = variant_of(state).and_then(|variant| variant.sides.clone());
    let sides = sides.unwrap_or_else(|| ["first", "second"].map(String::from).into());
    let mut colour = crate::printable(sides.get(seat));
    if let Some(initial) = colour.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    colour
}

pub fn sentence(text: &str) -> String {
    let mut sentence = format!("{}.", text.trim_end_matches('.'));
    let begins_with_point = text
        .chars()
        .nth(1)
        .is_some_and(|second| second.is_ascii_digit());
    if let Some(first) = sentence.get_mut(..1).filter(|_| !begins_with_point) {
        first.make_ascii_uppercase();
    }
    sentence
}

/// What the letters on the board stand for.
pub fn legend(game: &str) -> &'static str {
    match game {
        "draughts" => "w and b are men; WK and BK are kings.",
        "xiangqi" => {
            "K general, A advisor, B elephant, N horse, R chariot, C cannon, P soldier. Red has the capitals."
        }
        "junqi" => {
            "From the strongest: M field marshal, G general, D major general, R brigadier, C colonel, J major, P captain, L lieutenant, E engineer. B bomb, N mine, F flag, X unknown. ( ) is a camp, [ ] a headquarters, and a double line a railway."
        }
        "morris" => "W and B are men.",
        _ => "A letter is a piece.",
    }
}

/// Junqi ranks, as the board draws them.
pub fn ranks(letters: &str, chinese: bool) -> String {
    let sign = |letter| match chinese_sign("junqi", Seat::First, letter) {
        Some(sign) if chinese => sign.to_owned(),
        _ => letter.to_string(),
    };
    let signs: Vec<_> = letters.chars().map(sign).collect();
    crate::printable(&signs.join(if chinese { " " } else { "" }))
}

pub fn chat(line: &ChatLine) -> String {
    format!("<{}> {}", line.from.name, line.text)
}

/// A seat's colour, player, clock and men in hand, `since` the state came.
pub fn player(state: &State, seat: Seat, since: Duration) -> String {
    let mut text = format!("{:5} ", side(state, seat));
    if let Some(clock) = &state.clock {
        let left = Duration::from_millis(if seat == Seat::First {
            clock.first
        } else {
            clock.second
        });
        let spent = if clock.running == Some(seat) {
            since
        } else {
            Duration::ZERO
        };
        text += &format!("{} ", time(left.saturating_sub(spent)));
    }
    let Some(player) = state.players.get(seat) else {
        return text + "(free seat)";
    };
    text += &crate::printable(&player.name);
    if state.you == Some(seat) {
        text += " (you)";
    } else if player.online == Some(false) {
        text += " (away)";
    }
    match boardhall_sdk::Board::of(state).and_then(|board| board.in_hand) {
        Some(hands) if *hands.get(seat) > 0 => format!("{text}, {} in hand", hands.get(seat)),
        _ => text,
    }
}

fn time(left: Duration) -> String {
    match left.as_secs() {
        seconds @ 86_400.. => format!("{}d {}h", seconds / 86_400, seconds / 3600 % 24),
        seconds @ 3600.. => format!(
            "{}:{:02}:{:02}",
            seconds / 3600,
            seconds / 60 % 60,
            seconds % 60
        ),
        seconds @ 10.. => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("0:0{seconds}.{}", left.subsec_millis() / 100),
    }
}

pub fn prompt(state: &State, address: &str) -> String {
    let hints = state.hints.clone().unwrap_or_default();
    let can = |start: &str| {
        state
            .legal
            .iter()
            .filter(|text| text.starts_with(start))
            .cloned()
            .collect::<Vec<_>>()
    };
    match state.status {
        Status::Waiting => match (
            &state.code,
            state
                .options
                .as_ref()
                .and_then(|options| options.opponent.as_ref()),
        ) {
            (Some(code), None) => format!("Send this link to your opponent: {address}/j/{code}"),
            _ => "Waiting for the opponent to join.".into(),
        },
        Status::Setup if is_arranging(state) => {
            "Arrange your army: swap a1 b2, shuffle, or paste a layout. Then type ready.".into()
        }
        Status::Setup => "Waiting for the armies to be arranged.".into(),
        Status::Finished => result(state),
        _ if state.legal.is_empty() => {
            format!("{} to move.", side(state, state.turn.unwrap_or_default()))
        }
        _ if !can("demand").is_empty() => {
            format!(
                "Your move. A capture was skipped: play on, or type {}.",
                [can("huff"), can("demand")].concat().join(" or ")
            )
        }
        _ if state.you.is_some_and(|you| hints.must_vary.contains(&you)) => {
            "Your move. Vary it: one more repetition loses.".into()
        }
        _ if !hints.must_capture.is_empty() => format!(
            "Your move. A capture is due from {}.",
            hints.must_capture.join(", ")
        ),
        _ if hints.check.is_some() => "Your move. You are in check.".into(),
        _ => format!("Your move, such as {}.", state.legal[0]),
    }
}

fn result(state: &State) -> String {
    let result = state.result.clone().unwrap_or_default();
    let reason = result.reason.replace('_', " ");
    match result.winner {
        None if reason == "aborted" => "The match was aborted.".into(),
        None => format!("Drawn: {reason}."),
        winner if winner == state.you => format!("You won: {reason}."),
        Some(_) if state.you.is_some() => format!("You lost: {reason}."),
        Some(winner) => format!("{} won: {reason}.", side(state, winner)),
    }
}

pub fn offers(state: &State) -> impl Iterator<Item = (OfferKind, Seat)> + use<> {
    let offers = &state.offers;
    let all = [
        (OfferKind::Draw, offers.draw),
        (OfferKind::Takeback, offers.takeback),
        (OfferKind::Rematch, offers.rematch),
    ];
    all.into_iter()
        .filter_map(|(what, seat)| Some((what, seat?)))
}

/// A move, with how its fight went and what it called out.
pub fn ply(ply: &Ply) -> String {
    let fight = ply.outcome.iter().filter(|outcome| *outcome != "moved");
    let remarks: Vec<_> = fight
        .chain(&ply.announces)
        .map(|remark| remark.replace("both", "both fell").replace('_', " "))
        .collect();
    crate::printable(&match remarks.is_empty() {
        true => ply.text.clone(),
        false => format!("{} ({})", ply.text, remarks.join(", ")),
    })
}

/// What has happened to offers between two states.
pub fn news(before: &State, now: &State) -> Vec<String> {
    let name = |what| match what {
        OfferKind::Draw => "a draw",
        OfferKind::Takeback => "a takeback",
        _ => "a rematch",
    };
    let mut news = Vec::new();
    for (what, seat) in offers(now).filter(|offer| !offers(before).any(|old| old == *offer)) {
        news.push(match now.you {
            Some(you) if you == seat => format!("You propose {}.", name(what)),
            Some(_) => format!(
                "{} proposes {}: accept or decline.",
                side(now, seat),
                name(what)
            ),
            None => format!("{} proposes {}.", side(now, seat), name(what)),
        });
    }
    if (now.step, now.status, &now.rematch) == (before.step, before.status, &before.rematch) {
        let gone = offers(before).filter(|offer| !offers(now).any(|new| new == *offer));
        news.extend(gone.map(|(what, _)| sentence(&format!("{} was declined", name(what)))));
    }
    if now.ply < before.ply {
        news.push("The turn was taken back.".into());
    }
    news
}
