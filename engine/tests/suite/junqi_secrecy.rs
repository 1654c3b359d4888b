//! Whole random games, checked for what each viewer is told.

use boardhall_engine::junqi::{Junqi, Point};
use boardhall_engine::learning::Draft;
use boardhall_engine::{Game, Rules, Seat, Viewer};
use fastrand::Rng;

use crate::junqi::{BLUE, RED, all_points, setup, start};

pub struct Record {
    pub variant: &'static str,
    pub layouts: [String; 2],
    pub moves: Vec<String>,
}

impl Record {
    pub fn random(variant: &'static str, longest: usize, random: &mut Rng) -> Self {
        let layouts = [(); 2].map(|()| {
            // Shuffled, so that odd but legal layouts come up too.
            let sound = setup().random(&mut || random.u64(..));
            (0..40).fold(sound, |layout, _| {
                swap_two(&layout, random).unwrap_or(layout)
            })
        });
        let mut game = start(variant, &opening(&layouts));
        let mut moves = Vec::new();
        while let Some(text) = random
            .choice(game.legal())
            .filter(|_| moves.len() < longest)
        {
            moves.push(game.play(&text).unwrap().text);
        }
        Self {
            variant,
            layouts,
            moves,
        }
    }

    /// The game before the first move and after each one.
    pub fn games(&self) -> Vec<Game> {
        let mut games = vec![start(self.variant, &opening(&self.layouts))];
        for text in &self.moves {
            let mut next = games.last().unwrap().clone();
            next.play(text).unwrap();
            games.push(next);
        }
        games
    }

    /// The same moves and public events, with other ranks where `viewer` cannot see.
    pub fn twin(&self, viewer: Viewer, random: &mut Rng) -> Self {
        let events = self.public_events(&self.layouts).unwrap();
        let mut layouts = self.layouts.clone();
        for seat in Seat::BOTH.repeat(60) {
            let swapped = swap_two(&layouts[seat.index()], random);
            let Some(swapped) = swapped.filter(|_| viewer != Viewer::Player(seat)) else {
                continue;
            };
            let mut candidate = layouts.clone();
            candidate[seat.index()] = swapped;
            if self.public_events(&candidate).as_ref() == Some(&events) {
                layouts = candidate;
            }
        }
        Self {
            variant: self.variant,
            layouts,
            moves: self.moves.clone(),
        }
    }

    /// What the rules make public after each move, worked out from the referee's position alone.
    fn public_events(&self, layouts: &[String; 2]) -> Option<Vec<impl PartialEq + use<>>> {
        let mut game = start(self.variant, &opening(layouts));
        let mut events = Vec::new();
        for text in &self.moves {
            let fight = game.play(text).ok()?.effects.fight;
            let whole = game.position(Viewer::Referee);
            let shown_flags = [('M', 'F'), ('m', 'f')].map(|(marshal, flag)| {
                let shown = self.variant == "chinese" && !whole.contains(marshal);
                whole.find(flag).filter(|_| shown)
            });
            events.push((fight, shown_flags, game.outcome()));
        }
        Some(events)
    }
}

fn opening([red, blue]: &[String; 2]) -> String {
    setup()
        .position([Some(red), Some(blue)], Viewer::Referee)
        .unwrap()
}

fn swap_two(layout: &str, random: &mut Rng) -> Option<String> {
    let mut symbols: Vec<char> = layout.chars().collect();
    let mut pieces: Vec<usize> = (0..symbols.len())
        .filter(|&at| symbols[at].is_alphabetic())
        .collect();
    random.shuffle(&mut pieces);
    symbols.swap(pieces[0], pieces[1]);
    setup().check(&String::from_iter(symbols)).ok()
}

/// What a learning agent is given.
fn encoded(game: &Game, seat: Seat) -> (Vec<u8>, Vec<bool>) {
    let draft = Draft::new(game, seat).unwrap();
    (draft.observation(), draft.mask())
}

#[test]
fn twins_give_a_viewer_the_same_views_planes_effects_and_refusals() {
    let mut random = Rng::with_seed(4);
    let points: Vec<String> = all_points().collect();
    let mut reveals = 0;
    for (round, variant) in ["classic", "chinese"].repeat(6).into_iter().enumerate() {
        // Early in a game, more ranks can differ.
        let longest = if round < 4 { 120 } else { usize::MAX };
        let record = Record::random(variant, longest, &mut random);
        for viewer in [RED, BLUE, Viewer::Spectator] {
            let twin = record.twin(viewer, &mut random);
            assert_ne!(twin.layouts, record.layouts);
            for (ply, (mut one, mut other)) in
                record.games().into_iter().zip(twin.games()).enumerate()
            {
                assert_eq!(one.view(viewer), other.view(viewer));
                assert_eq!(format!("{one:?}"), format!("{other:?}"));
                if let Viewer::Player(seat) = viewer {
                    assert_eq!(encoded(&one, seat), encoded(&other, seat));
                    if ply == 0 {
                        assert_ne!(encoded(&one, seat.other()), encoded(&other, seat.other()));
                    }
                }
                if viewer == Viewer::Player(one.turn()) {
                    for from in &points {
                        let text = format!("{from}-{}", random.choice(&points).unwrap());
                        assert_eq!(one.canonical(&text), other.canonical(&text));
                    }
                }
                if let Some(text) = record.moves.get(ply) {
                    let played = one.play(text).unwrap();
                    reveals += played.effects.announces.len();
                    assert_eq!(played, other.play(text).unwrap());
                }
            }
        }
    }
    assert!(reveals > 0);
}

#[test]
fn the_true_rank_is_always_among_the_possible_ones() {
    let mut random = Rng::with_seed(5);
    let mut pinned_down = 0;
    for variant in ["classic", "chinese"].repeat(20) {
        let record = Record::random(variant, usize::MAX, &mut random);
        let games = record.games();
        // Half of the games begin from a position in mid-play.
        let first = if random.bool() {
            0
        } else {
            random.usize(..record.moves.len())
        };
        let mut game = Junqi::new(variant, Some(&games[first].position(Viewer::Referee))).unwrap();
        for text in &record.moves[first..] {
            game.play(game.read_move(text).unwrap());
            for viewer in [RED, BLUE, Viewer::Spectator] {
                let hints = game.hints(viewer).possible_ranks;
                assert_eq!(
                    hints.len(),
                    game.position(viewer).matches(['X', 'x']).count()
                );
                for (point, ranks) in hints {
                    let (_, rank) = game.board().piece(Point::named(&point).unwrap()).unwrap();
                    assert!(
                        ranks.contains(rank.letter()),
                        "{point} is {rank:?}, not in {ranks}"
                    );
                    pinned_down += usize::from(ranks.len() == 1);
                }
            }
        }
    }
    assert!(pinned_down > 0);
}

#[test]
fn debug_output_shows_only_what_a_spectator_sees() {
    let game = Junqi::new("classic", Some("3f1/5/5/2l2/5/5/M4/5/5/5/5/1F3 r")).unwrap();
    let hidden = "3x1/5/5/2x2/5/5/X4/5/5/5/5/1X3 r";
    assert_eq!(format!("{game:#?}"), hidden);
    assert_eq!(format!("{:#?}", game.board()), hidden);
}
