//! What each game declares, against what its rules then do.

use boardhall_sdk::engine::{Game, Seat, Variant, Viewer};
use boardhall_sdk::protocol::{self, State, build};
use boardhall_sdk::{Board, variant_of};

fn state(variant: Variant, position: &str) -> State {
    build!(State {
        game: variant.game().name.into(),
        variant: variant.name().into(),
        position: position.into()
    })
}

#[test]
fn a_first_move_fills_a_point_that_it_names_with_the_first_seats_piece() {
    for variant in Variant::all() {
        let start = variant.game().setup.map(|setup| {
            let mut random = fastrand::Rng::with_seed(1);
            let layout = setup.random(&mut || random.u64(..));
            setup.position([Some(&layout); 2], Viewer::Referee).unwrap()
        });
        let start = Game::new(variant, start.as_deref()).unwrap();
        let at = |game: &Game| state(variant, &game.position(Viewer::Referee));
        let before = Board::of(&at(&start)).unwrap();
        let notations = &variant_of(&at(&start)).unwrap().notations;
        assert_eq!(start.turn(), Seat::First);
        for text in start.legal() {
            let systems = start.notation(&text).unwrap().into_iter();
            assert!(systems.map(|(system, _)| system).eq(notations));
            let mut game = start.clone();
            let effects = game.play(&text).unwrap().effects;
            if !effects.captured.is_empty() || effects.fight.is_some_and(|end| end != "moved") {
                continue;
            }
            let after = Board::of(&at(&game)).unwrap();
            let mut filled = after
                .points
                .iter()
                .filter(|point| point.piece.is_some() && before.piece(&point.name).is_none());
            let (point, more) = (filled.next().unwrap(), filled.next());
            assert!(
                text.ends_with(&point.name) && more.is_none(),
                "{variant:?} {text}"
            );
            assert_eq!(point.piece.unwrap().seat, protocol::Seat::First);
        }
    }
}

#[test]
fn a_position_that_does_not_fit_its_points_gives_no_board() {
    for (game, position) in [
        ("xiangqi", "9/9"),
        ("xiangqi", "9/9/9/9/9/9/9/9/9/9/k"),
        ("junqi", "5/5/5/5/5/5/5/5/5/5/5/4\u{1b}"),
        ("morris", "R../.../.../....../.../.../... w 9 9"),
        ("draughts", "W:Wz9:Bh8"),
    ] {
        let variant = Variant::find(game, "classic").unwrap();
        assert_eq!(Board::of(&state(variant, position)), None, "{position}");
    }
}
