//! Answers questions about the rules, with no match behind them.

use boardhall_engine::{Game, Setup, Variant, Viewer, games};
use boardhall_protocol::{
    ErrorCode, GameEntry, Games, HandicapEntry, LayoutAnswer, LayoutQuery, PointEntry,
    RefereeAnswer, RefereeQuery, Seat, SeatView, VariantEntry, build,
};

use super::matches::custom_position;
use super::puzzles::starter;
use super::{files, wire};
use crate::base::errors::{self, Outcome};
use crate::base::limits::LONGEST_GAME;

pub const DEEPEST_PERFT: u32 = 20;

pub fn start(variant: Variant, position: Option<&str>) -> Outcome<Game> {
    Game::new(variant, position).map_err(|cause| wire::refusal(ErrorCode::BadMessage, cause))
}

fn require_short(moves: &[String]) -> Outcome {
    (moves.len() <= LONGEST_GAME)
        .then_some(())
        .ok_or_else(|| errors::too_long("list of moves", LONGEST_GAME, "moves"))
}

/// The game after moves that may go on past a draw.
pub fn play_on(mut game: Game, moves: &[String]) -> Outcome<Game> {
    require_short(moves)?;
    for (index, text) in moves.iter().enumerate() {
        (game.play_on(text)).map_err(|cause| wire::illegal(cause, index))?;
    }
    Ok(game)
}

fn seat_view(game: &Game, seat: Seat) -> SeatView {
    let view = game.view(Viewer::Player(wire::engine_seat(seat)));
    build!(SeatView {
        position: view.position,
        hints: wire::hints(view.hints)
    })
}

pub fn answer(query: &RefereeQuery) -> Outcome<RefereeAnswer> {
    let variant = wire::variant(&query.game, query.variant.as_deref())?;
    let mut game = start(variant, query.position.as_deref())?;
    let moves = query.moves.as_deref().unwrap_or_default();
    require_short(moves)?;
    if query.perft.is_some_and(|depth| depth > DEEPEST_PERFT) {
        return Err(errors::bad_field(
            "perft",
            &format!("is at most {DEEPEST_PERFT}"),
        ));
    }
    if query.seen_by.is_some() && !variant.game().hidden_pieces {
        return Err(errors::bad_field(
            "seen_by",
            "is for games with hidden pieces",
        ));
    }
    let plays_on = query.play_on == Some(true);
    let play = if plays_on { Game::play_on } else { Game::play };
    let seen = |game: &Game| query.seen_by.map(|seat| seat_view(game, seat));
    let (mut last, mut views) = (None, Vec::from_iter(seen(&game)));
    for (index, text) in moves.iter().enumerate() {
        let before = (index + 1 == moves.len()).then(|| game.clone());
        play(&mut game, text).map_err(|cause| wire::illegal(cause, index))?;
        views.extend(seen(&game));
        if let Some(mut before) = before {
            last = wire::play_for_history(&mut before, text, Viewer::Referee).ok();
        }
    }
    let mut view = game.view(Viewer::Referee);
    if plays_on && view.legal.is_empty() {
        view.legal = game.legal_on();
    }
    Ok(build!(RefereeAnswer {
        position: view.position,
        turn: wire::seat(game.turn()),
        legal: view.legal,
        result: game
            .outcome()
            .map(|end| wire::result(end.winner, end.reason)),
        announces: last
            .as_ref()
            .map(|ply| ply.announces.clone())
            .unwrap_or_default(),
        last,
        hints: wire::hints(view.hints),
        views: query.seen_by.map(|_| views),
        perft: query
            .perft
            .map(|deepest| (1..=deepest).map(|depth| game.perft(depth)).collect()),
    }))
}

pub fn asks_for_random(layout: &str) -> bool {
    layout.trim().eq_ignore_ascii_case("random")
}

/// With no game named, that of the first game that has one.
pub fn setup_of(game: Option<&str>, variant: Option<&str>) -> Outcome<&'static Setup> {
    let setup = match game {
        Some(game) => wire::variant(game, variant)?.game().setup,
        None => games().iter().find_map(|game| game.setup),
    };
    setup.ok_or_else(errors::no_layouts)
}

pub fn layout(query: &LayoutQuery, entropy: &mut dyn FnMut() -> u64) -> Outcome<LayoutAnswer> {
    let setup = setup_of(query.game.as_deref(), query.variant.as_deref())?;
    let layout = match query
        .layout
        .as_deref()
        .filter(|text| !asks_for_random(text))
    {
        Some(text) => setup
            .check(text)
            .map_err(|cause| wire::refusal(ErrorCode::BadSetup, cause))?,
        None => setup.random(entropy),
    };
    Ok(build!(LayoutAnswer { layout }))
}

pub fn catalog(has_engine: bool) -> Games {
    let entry = |game: &boardhall_engine::GameInfo| {
        let variants = Variant::all().filter(|variant| variant.game().name == game.name);
        build!(GameEntry {
            game: game.name.to_owned(),
            variants: variants.map(variant_entry).collect(),
            hidden_pieces: game.hidden_pieces,
            setup: game.setup.is_some(),
            formats: files::formats(game),
            analysis: has_engine && game.can_be_analysed(),
        })
    };
    build!(Games {
        games: games().iter().map(|game| entry(game)).collect()
    })
}

fn variant_entry(variant: Variant) -> VariantEntry {
    let (info, start) = (variant.info(), Game::new(variant, None).ok());
    let points = info.points.into_iter().map(|point| {
        build!(PointEntry {
            name: point.name,
            file: point.file,
            rank: point.rank
        })
    });
    let handicaps = variant
        .game()
        .handicaps
        .iter()
        .filter_map(|&(name, start)| {
            Some(build!(HandicapEntry {
                name: name.to_owned(),
                position: custom_position(variant, start).ok()?
            }))
        });
    build!(VariantEntry {
        handicaps: handicaps.collect(),
        puzzles: starter::has(variant),
        name: variant.name().to_owned(),
        start: start.map(|start| start.position(Viewer::Spectator)),
        sides: Some(info.sides.map(str::to_owned).into()),
        points: points.collect(),
        position_format: Some(info.position_format.name().to_owned()),
        notations: info
            .notations
            .iter()
            .map(|&system| system.to_owned())
            .collect(),
    })
}
