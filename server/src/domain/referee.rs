//! Answers questions about the rules, with no match behind them.

use boardhall_engine::{Game, Setup, Variant, Viewer, games};
use boardhall_protocol::{
    ErrorCode, GameEntry, Games, HandicapEntry, LayoutAnswer, LayoutQuery, PointEntry,
    RefereeAnswer, RefereeQuery, VariantEntry, build,
};

use super::matches::custom_position;
use super::{files, wire};
use crate::base::errors::{self, Outcome};
use crate::base::limits::LONGEST_GAME;

pub const DEEPEST_PERFT: u32 = 20;

pub fn answer(query: &RefereeQuery) -> Outcome<RefereeAnswer> {
    let variant = wire::variant(&query.game, query.variant.as_deref())?;
    let mut game = Game::new(variant, query.position.as_deref())
        .map_err(|cause| wire::refusal(ErrorCode::BadMessage, cause))?;
    let moves = query.moves.as_deref().unwrap_or_default();
    if moves.len() > LONGEST_GAME {
        return Err(errors::too_long("list of moves", LONGEST_GAME, "moves"));
    }
    if query.perft.is_some_and(|depth| depth > DEEPEST_PERFT) {
        return Err(errors::bad_field(
            "perft",
            &format!("is at most {DEEPEST_PERFT}"),
        ));
    }
    let mut last = None;
    for (index, text) in moves.iter().enumerate() {
        let refused = |cause| {
            let mut error = wire::refusal(ErrorCode::IllegalMove, cause);
            error.index = Some(index as u64);
            error
        };
        let before = (index + 1 == moves.len()).then(|| game.clone());
        game.play(text).map_err(refused)?;
        if let Some(mut before) = before {
            last = wire::play_for_history(&mut before, text, Viewer::Referee).ok();
        }
    }
    let view = game.view(Viewer::Referee);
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

pub fn catalog() -> Games {
    let entry = |game: &boardhall_engine::GameInfo| {
        let variants = Variant::all().filter(|variant| variant.game().name == game.name);
        build!(GameEntry {
            game: game.name.to_owned(),
            variants: variants.map(variant_entry).collect(),
            hidden_pieces: game.hidden_pieces,
            setup: game.setup.is_some(),
            formats: files::formats(game),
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
