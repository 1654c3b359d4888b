//! The hints that several games share, or that stand for moves which `legal` leaves out.

use boardhall_engine::{Game, Variant, Viewer};
use fastrand::Rng;

fn game(name: &str, variant: &str, position: &str) -> Game {
    Game::new(Variant::find(name, variant).unwrap(), Some(position)).unwrap()
}

fn routes(game: &Game) -> Vec<String> {
    let routes = game.view(Viewer::Referee).hints.routes;
    for (route, spelling) in &routes {
        assert_eq!(&game.canonical(route).unwrap(), spelling);
    }
    let mut routes: Vec<_> = routes.into_iter().map(|(route, _)| route).collect();
    routes.sort();
    routes
}

#[test]
fn a_capture_names_its_other_routes() {
    let flight = game("draughts", "russian", "W:WKa1,h2:Bb2,g7,b8");
    assert_eq!(routes(&flight), ["a1xd4xh8", "a1xe5xh8", "a1xf6xh8"]);
    let ring = game("draughts", "classic", "W:Wc3,h2:Bb4,b6,d6,d4,h8");
    assert_eq!(routes(&ring), ["c3xe5xc7xa5xc3"]);
    assert!(ring.view(Viewer::Spectator).hints.routes.is_empty());
}

#[test]
fn other_routes_are_limited() {
    let lattice = "W:WK7:B11,12,13,14,21,22,23,24,31,34,41,42,43,44";
    assert_eq!(
        routes(&game("draughts", "international", lattice)).len(),
        200
    );
}

#[test]
fn the_countdown_to_a_move_limit_ends_with_the_game() {
    for (name, variant, position) in [
        ("draughts", "russian", "W:WKa3,Kc1:BKh6,Kf8"),
        ("draughts", "international", "W:WK46,K47,K48:BK4"),
        ("morris", "classic", "W.B/.W./B../....../.../.B./..W w 0 0"),
        ("xiangqi", "classic", "3k5/9/7n1/9/9/9/9/1N7/9/4K4 w"),
        ("junqi", "classic", "1f1m1/5/5/5/5/5/5/5/5/5/5/1F1M1 r"),
    ] {
        let mut limits_met = 0;
        for seed in 0..20 {
            let (mut game, mut rng) = (game(name, variant, position), Rng::with_seed(seed));
            let mut counts = Vec::new();
            while game.outcome().is_none() {
                counts.push(game.view(Viewer::Spectator).hints.draw_in);
                game.play(&rng.choice(game.legal()).unwrap()).unwrap();
            }
            assert_eq!(game.view(Viewer::Spectator).hints.draw_in, None);
            if ["no_progress", "endgame_limit"].contains(&game.outcome().unwrap().reason) {
                limits_met += 1;
                let last: Vec<_> = counts.iter().rev().take(5).copied().collect();
                assert_eq!(last, [1, 2, 3, 4, 5].map(Some), "{name} {seed}");
                assert!(counts.iter().flatten().all(|&plies| plies <= 20));
            }
        }
        assert!(limits_met > 0, "{name} {variant}");
    }
}
