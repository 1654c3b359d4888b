//! A game worked out beforehand, with what each receiver must be shown of it.

use anyhow::{Context, Result};
use boardhall_engine::{Game, Seat, Variant, Viewer};
use fastrand::Rng;

/// The two seats come first, by their index.
const VIEWERS: [Viewer; 4] = [
    Viewer::Player(Seat::First),
    Viewer::Player(Seat::Second),
    Viewer::Spectator,
    Viewer::Referee,
];
pub const SPECTATOR: usize = 2;
pub const REFEREE: usize = 3;
const TRIES_PER_PLY: usize = 20;
const FRESH_STARTS: usize = 10;

pub struct Script {
    /// If the game has a set-up.
    pub layouts: Option<[String; 2]>,
    pub moves: Vec<String>,
    /// One more than there are moves.
    pub scenes: Vec<Scene>,
    /// None if the rules would let the game go on.
    pub ending: Option<&'static str>,
}

pub struct Scene {
    pub turn: usize,
    /// How many moves are legal.
    pub choices: usize,
    /// By viewer.
    pub positions: [String; 4],
}

impl Script {
    /// Random play: to the game's own end, or steered to last `plies`.
    pub fn new(variant: Variant, plies: Option<u16>, random: &mut Rng) -> Result<Self> {
        let setup = variant.game().setup;
        let layouts = setup.map(|setup| Seat::BOTH.map(|_| setup.random(&mut || random.u64(..))));
        let start = setup.zip(layouts.as_ref()).map(|(setup, [first, second])| {
            setup.position([Some(first), Some(second)], Viewer::Referee)
        });
        let mut game = Game::new(variant, start.transpose()?.as_deref())?;
        let moves = match plies {
            None => to_the_end(game.clone(), random)?,
            Some(plies) => (0..FRESH_STARTS)
                .find_map(|_| lasting(&game, plies.into(), random))
                .with_context(|| {
                    format!(
                        "found no {} game of {plies} plies; lower --plies",
                        variant.game().name
                    )
                })?,
        };
        let mut scenes = vec![Scene::of(&game)];
        for text in &moves {
            game.play(text)?;
            scenes.push(Scene::of(&game));
        }
        Ok(Self {
            layouts,
            moves,
            scenes,
            ending: game.outcome().map(|outcome| outcome.reason),
        })
    }
}

impl Scene {
    fn of(game: &Game) -> Self {
        Self {
            turn: game.turn().index(),
            choices: game.legal().len(),
            positions: VIEWERS.map(|viewer| game.position(viewer)),
        }
    }
}

fn to_the_end(mut game: Game, random: &mut Rng) -> Result<Vec<String>> {
    let mut moves = Vec::new();
    while let Some(text) = random.choice(game.legal()) {
        game.play(&text)?;
        moves.push(text);
    }
    Ok(moves)
}

/// Spares the pieces. Where every move would end the game, it goes back and looks for a capture.
fn lasting(start: &Game, plies: usize, random: &mut Rng) -> Option<Vec<String>> {
    let mut line: Vec<(String, Game)> = Vec::new();
    let (mut needs_capture, mut furthest, mut setbacks) = (false, 0, 0);
    for _ in 0..plies * TRIES_PER_PLY {
        let game = line.last().map_or(start, |(_, game)| game);
        match continuation(game, needs_capture, random) {
            Some((text, after, captures)) => {
                needs_capture &= !captures;
                line.push((text, after));
            }
            None => {
                setbacks = if line.len() > furthest {
                    1
                } else {
                    setbacks + 1
                };
                furthest = furthest.max(line.len());
                line.truncate(line.len().saturating_sub(8 * setbacks));
                needs_capture = true;
            }
        }
        if line.len() == plies {
            return Some(line.into_iter().map(|(text, _)| text).collect());
        }
    }
    None
}

/// A move that leaves the game running and, if it can, captures or not as wished.
fn continuation(
    game: &Game,
    should_capture: bool,
    random: &mut Rng,
) -> Option<(String, Game, bool)> {
    let (mut legal, mut second_best) = (game.legal(), None);
    random.shuffle(&mut legal);
    for text in legal {
        let mut after = game.clone();
        let captures = !after.play(&text).ok()?.effects.captured.is_empty();
        match after.outcome() {
            Some(_) => {}
            None if captures == should_capture => return Some((text, after, captures)),
            None => second_best = Some((text, after, captures)),
        }
    }
    second_best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_end_by_the_rules_or_last_as_long_as_asked() {
        let random = &mut Rng::with_seed(1);
        for game in boardhall_engine::games() {
            let variant = Variant::find(game.name, "classic").unwrap();
            assert!(Script::new(variant, None, random).unwrap().ending.is_some());
            let long = Script::new(variant, Some(300), random).unwrap();
            assert_eq!(
                (long.moves.len(), long.scenes.len(), long.ending),
                (300, 301, None)
            );
        }
    }
}
