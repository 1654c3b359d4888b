//! Numbered actions against the referee, and a batch against single games.

use std::collections::BTreeSet;

use boardhall_engine::learning::{Batch, Draft, Encoding, deal};
use boardhall_engine::{Game, Seat, Variant, Viewer};
use fastrand::Rng;

use crate::vectors::{lines, own_file, start};

fn allowed(mask: &[bool]) -> Vec<i64> {
    let numbered = (0..).zip(mask);
    numbered.filter_map(|(at, &on)| on.then_some(at)).collect()
}

/// The moves that the masks lead to, by whatever actions. None may lead nowhere.
fn reachable(draft: &Draft, moves: &mut BTreeSet<String>) {
    for action in allowed(&draft.mask()) {
        let mut next = draft.clone();
        match next.step(action).unwrap() {
            Some(text) => drop(moves.insert(text)),
            None => {
                assert!(next.mask().contains(&true));
                reachable(&next, moves);
            }
        }
    }
}

fn check_masks(game: &Game) {
    let mut moves = BTreeSet::new();
    reachable(&Draft::new(game, game.turn()).unwrap(), &mut moves);
    assert_eq!(Vec::from_iter(moves), game.legal(), "{game:?}");
    let waiting = Draft::new(game, game.turn().other()).unwrap();
    assert!(!waiting.mask().contains(&true));
}

fn opening(variant: Variant, layouts: [Option<&str>; 2], seed: u64) -> Game {
    Game::new(variant, deal(variant, layouts, seed).ok().as_deref()).unwrap()
}

#[test]
fn the_masks_lead_to_exactly_the_legal_moves_of_random_games() {
    let mut random = Rng::with_seed(19);
    for variant in Variant::all() {
        let mut positions = 0;
        while positions < 2000 {
            let mut game = opening(variant, [None, None], random.u64(..));
            while let Some(text) = random.choice(game.legal()) {
                game.play(&text).unwrap();
                check_masks(&game);
                positions += 1;
            }
        }
    }
}

#[test]
fn the_masks_lead_to_exactly_the_legal_moves_of_composed_positions() {
    for game in ["draughts", "morris", "xiangqi", "junqi"] {
        let cases = lines(&own_file(&format!("{game}.jsonl")));
        let playable: Vec<_> = (cases.iter().filter(|case| case["legal"].is_array())).collect();
        assert!(playable.len() > 100);
        for case in playable {
            check_masks(&start(game, case));
        }
    }
}

/// One game of a batch, played again through the referee's texts.
struct Shadow {
    variant: Variant,
    layouts: Vec<String>,
    game: Option<Game>,
    draft: Draft,
}

impl Shadow {
    fn new(variant: Variant) -> Self {
        let game = Game::new(variant, None).ok();
        let draft = match &game {
            Some(game) => Draft::new(game, game.turn()),
            None => Draft::for_layout(variant),
        };
        Self {
            variant,
            layouts: Vec::new(),
            game,
            draft: draft.unwrap(),
        }
    }

    fn turn(&self) -> Seat {
        (self.game.as_ref()).map_or_else(|| Seat::BOTH[self.layouts.len()], Game::turn)
    }

    /// Gives the actor's reward if the game ends.
    fn step(&mut self, action: i64) -> Option<f32> {
        let (actor, text) = (self.turn(), self.draft.step(action).unwrap()?);
        match &mut self.game {
            Some(game) => drop(game.play(&text).unwrap()),
            None => self.layouts.push(text),
        }
        if let (None, [first, second]) = (&self.game, &self.layouts[..]) {
            self.game = Some(opening(self.variant, [Some(first), Some(second)], 0));
        }
        let Some(game) = &self.game else {
            self.draft = Draft::for_layout(self.variant).unwrap();
            return None;
        };
        self.draft = Draft::new(game, game.turn()).unwrap();
        let winner = game.outcome()?.winner;
        *self = Self::new(self.variant);
        Some(winner.map_or(0.0, |winner| if winner == actor { 1.0 } else { -1.0 }))
    }
}

#[test]
fn a_batch_shows_and_scores_what_single_games_do() {
    const SIZE: usize = 4;
    for variant in Variant::all() {
        let (mut batch, mut rows) =
            Batch::new(variant, SIZE, 7, variant.game().setup.is_some()).unwrap();
        let mut shadows = [(); SIZE].map(|()| Shadow::new(variant));
        let planes = batch.encoding().planes();
        let mut endings = 0;
        while endings < 12 {
            let observations = rows.observations.chunks(rows.observations.len() / SIZE);
            let masks = rows.masks.chunks(rows.masks.len() / SIZE);
            for (index, (observation, mask)) in observations.zip(masks).enumerate() {
                let shadow = &shadows[index];
                assert_eq!(observation, shadow.draft.observation(), "{:?}", shadow.game);
                assert_eq!(mask, shadow.draft.mask());
                assert_eq!(rows.turns[index] as usize, shadow.turn().index());
                let values = observation.chunks(observation.len() / planes.len());
                for (values, (name, high)) in values.zip(planes) {
                    assert!(values.iter().max() <= Some(high), "{name}");
                }
            }
            let actions = batch.random_actions();
            rows = batch.step(&actions).unwrap();
            for (index, shadow) in shadows.iter_mut().enumerate() {
                let reward = shadow.step(actions[index]);
                assert_eq!(rows.done[index], reward.is_some());
                assert_eq!(rows.rewards[index], reward.unwrap_or(0.0));
                endings += usize::from(reward.is_some());
            }
        }
    }
}

#[test]
fn a_set_up_allows_just_the_points_that_a_layout_may_use() {
    let (variant, mut random) = (
        Variant::find("junqi", "classic").unwrap(),
        Rng::with_seed(3),
    );
    let names: Vec<String> = Encoding::of(variant).unwrap().action_names().collect();
    let setup = variant.game().setup.unwrap();
    let mut used = BTreeSet::new();
    for _ in 0..300 {
        let (mut draft, mut placed) = (Draft::for_layout(variant).unwrap(), Vec::new());
        let layout = loop {
            let action = random.choice(allowed(&draft.mask())).unwrap();
            placed.push(&names[action as usize]);
            if let Some(layout) = draft.step(action).unwrap() {
                break layout;
            }
        };
        assert_eq!(
            (placed.len(), setup.check(&layout)),
            (25, Ok(layout.clone()))
        );
        let position = setup.position([Some(&layout), None], Viewer::Referee);
        let position = position.unwrap();
        let rows: Vec<&str> = position.trim_end_matches(" r").rsplit('/').collect();
        for name in &placed {
            let [rank, b'@', file, row] = *name.as_bytes() else {
                panic!("{name} places nothing");
            };
            let row = rows[usize::from(row - b'1')].as_bytes();
            assert_eq!(row[usize::from(file - b'a')], rank);
        }
        used.extend(placed);
    }
    // The flag has 2 points, a mine 10, a bomb 20, and each of nine ranks of soldier 25.
    assert_eq!(used.len(), 2 + 10 + 20 + 9 * 25);
}
