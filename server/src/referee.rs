//! Answers questions about the rules, with no match behind them.

use boardhall_engine::{Game, Viewer, games};
use boardhall_protocol::{
    ErrorCode, GameEntry, Games, LayoutAnswer, LayoutQuery, RefereeAnswer, RefereeQuery,
    VariantEntry, build,
};

use crate::{Outcome, errors, files, secrets, wire};

/// Longer than the rules let any game last.
const MOVES_PER_QUERY: usize = 10_000;
pub const DEEPEST_PERFT: u32 = 20;

pub fn answer(query: &RefereeQuery) -> Outcome<RefereeAnswer> {
    let variant = wire::variant(&query.game, query.variant.as_deref())?;
    let mut game = Game::new(variant, query.position.as_deref())
        .map_err(|cause| wire::refusal(ErrorCode::BadMessage, cause))?;
    let moves = query.moves.as_deref().unwrap_or_default();
    if moves.len() > MOVES_PER_QUERY {
        return Err(errors::too_long("list of moves", MOVES_PER_QUERY, "moves"));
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

pub fn layout(query: &LayoutQuery) -> Outcome<LayoutAnswer> {
    let setup = match &query.game {
        Some(game) => wire::variant(game, query.variant.as_deref())?.game().setup,
        None => games().iter().find_map(|game| game.setup),
    };
    let setup = setup.ok_or_else(errors::no_layouts)?;
    let layout = match query
        .layout
        .as_deref()
        .filter(|text| !asks_for_random(text))
    {
        Some(text) => setup
            .check(text)
            .map_err(|cause| wire::refusal(ErrorCode::BadSetup, cause))?,
        None => setup.random(&mut secrets::entropy),
    };
    Ok(build!(LayoutAnswer { layout }))
}

pub fn catalog() -> Games {
    let entry = |game: &boardhall_engine::GameInfo| {
        let variants = game.variants.iter().map(|&name| {
            let variant = wire::variant(game.name, Some(name)).ok();
            let start = variant.and_then(|variant| Game::new(variant, None).ok());
            let start = start.map(|start| start.position(Viewer::Spectator));
            build!(VariantEntry {
                name: name.to_owned(),
                start
            })
        });
        build!(GameEntry {
            game: game.name.to_owned(),
            variants: variants.collect(),
            hidden_pieces: game.hidden_pieces,
            setup: game.setup.is_some(),
            formats: files::formats(game),
        })
    };
    build!(Games {
        games: games().iter().map(|game| entry(game)).collect()
    })
}
