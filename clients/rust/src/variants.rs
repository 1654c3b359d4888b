//! The sides and points of each variant: the engine's own, and those that a server has published.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use boardhall_engine::Variant;
use boardhall_protocol::{Games, PointEntry, State, VariantEntry, build};

const MOST_VARIANTS: usize = 1000;

/// By game and variant. It is shared, so that a state can be read without its connection.
type Known = HashMap<(String, String), Arc<VariantEntry>>;

static KNOWN: LazyLock<RwLock<Known>> = LazyLock::new(|| {
    let keyed = |variant: Variant| {
        let key = (variant.game().name.into(), variant.name().into());
        (key, Arc::new(declared(variant)))
    };
    RwLock::new(Variant::all().map(keyed).collect())
});

/// The sides, points and notations of a state's variant.
///
/// A connection asks its server about a variant that is newer than this SDK, before it gives the
/// first such state. None if the server did not tell.
pub fn variant_of(state: &State) -> Option<Arc<VariantEntry>> {
    let known = KNOWN.read().unwrap_or_else(PoisonError::into_inner);
    let key = (state.game.clone(), state.variant.clone());
    known.get(&key).cloned()
}

/// One server cannot change what is known already, and so misdraw another's matches.
pub(crate) fn learn(published: Games) {
    let mut known = KNOWN.write().unwrap_or_else(PoisonError::into_inner);
    for game in published.games {
        for variant in game.variants {
            if variant.sides.is_some() && known.len() < MOST_VARIANTS {
                let key = (game.game.clone(), variant.name.clone());
                known.entry(key).or_insert_with(|| Arc::new(variant));
            }
        }
    }
}

fn declared(variant: Variant) -> VariantEntry {
    let (info, start) = (
        variant.info(),
        boardhall_engine::Game::new(variant, None).ok(),
    );
    let points = info.points.into_iter().map(|point| {
        build!(PointEntry {
            name: point.name,
            file: point.file,
            rank: point.rank
        })
    });
    build!(VariantEntry {
        name: variant.name().into(),
        start: start.map(|game| game.position(boardhall_engine::Viewer::Spectator)),
        sides: Some(info.sides.map(String::from).into()),
        points: points.collect(),
        position_format: Some(info.position_format.name().into()),
        notations: info.notations.iter().map(|&system| system.into()).collect(),
    })
}
