use boardhall_engine::morris::Morris;
use boardhall_engine::{Game, Param, Rules, Variant, Viewer};

use crate::vectors;

const POINTS: [&str; 24] = [
    "a1", "a4", "a7", "b2", "b4", "b6", "c3", "c4", "c5", "d1", "d2", "d3", "d5", "d6", "d7", "e3",
    "e4", "e5", "f2", "f4", "f6", "g1", "g4", "g7",
];
/// White can close a1-d1-g1 from g4. Black has a mill on rank 6 and a loose man on c3.
const MIDDLE_GAME: &str = "W../BBB/.../.....W/B../.../WW. w 0 0";

fn start(variant: &str, position: Option<&str>) -> Game {
    Game::new(Variant::find("morris", variant).unwrap(), position).unwrap()
}

#[test]
fn position_vectors() {
    vectors::check_positions("morris");
}

#[test]
fn script_vectors() {
    vectors::check_scripts("morris", &vectors::own_file("morris-games.jsonl"));
}

#[test]
fn perft_from_the_start() {
    assert_eq!(start("classic", None).perft(6), 99_274_176);
    assert_eq!(start("lasker", None).perft(6), 188_926_776);
    assert_eq!(start("twelve", None).perft(6), 99_862_272);
}

#[test]
fn positions_are_written_as_they_were_read() {
    for line in vectors::lines(&vectors::own_file("morris.jsonl")) {
        let written = vectors::start("morris", &line).position(Viewer::Spectator);
        assert_eq!(written, line["position"]);
    }
    let twelve = start("twelve", None).position(Viewer::Spectator);
    assert_eq!(twelve, ".../.../.../....../.../.../... w 12 12");
}

#[test]
fn the_legality_check_and_the_generator_agree_on_every_move() {
    let mut steps = POINTS.map(String::from).to_vec();
    steps.extend(
        POINTS
            .iter()
            .flat_map(|from| POINTS.map(|to| format!("{from}-{to}"))),
    );
    let mut texts = steps.clone();
    texts.extend(
        steps
            .iter()
            .flat_map(|step| POINTS.map(|man| format!("{step}x{man}"))),
    );
    texts.sort();
    for line in vectors::lines(&vectors::own_file("morris.jsonl")) {
        let game = Morris::new(line["variant"].as_str().unwrap(), line["position"].as_str());
        let game = game.unwrap();
        let accepted = texts.iter().filter(|text| game.read_move(text).is_ok());
        let legal = vectors::start("morris", &line).legal();
        assert!(accepted.eq(&legal), "{line}");
    }
}

#[test]
fn a_move_is_read_as_people_type_it() {
    let game = start("classic", Some(MIDDLE_GAME));
    for text in [
        "G4-G1XC3",
        " g4 g1 c3 ",
        "g4g1c3",
        "g4 – g1 × c3",
        "g4->g1:c3",
    ] {
        assert_eq!(game.canonical(text).unwrap(), "g4-g1xc3", "{text}");
    }
    let game = start("lasker", Some(".../.../.../....../B../.../WW. w 8 9"));
    assert_eq!(game.canonical("g1 c3").unwrap(), "g1xc3");
    assert_eq!(game.canonical("d1 d2").unwrap(), "d1-d2");
}

#[test]
fn a_refusal_names_its_cause() {
    let game = start("classic", Some(MIDDLE_GAME));
    for (text, reason) in [
        ("d2", "hand_empty"),
        ("d2-d3", "no_piece"),
        ("c3-d3", "not_your_piece"),
        ("a1-d1", "occupied"),
        ("a1-b2", "not_adjacent"),
        ("g4-g1", "must_remove"),
        ("d1-g1xc3", "no_mill"),
        ("g4-g1xd6", "protected_by_mill"),
        ("g4-g1xa7", "no_enemy_man"),
        ("a1-a2", "no_such_point"),
        ("g4-g1x", "unreadable_move"),
        ("", "unreadable_move"),
    ] {
        assert_eq!(game.canonical(text).unwrap_err().reason, reason, "{text}");
    }
    let refusal = game.canonical("g4-g1xd6").unwrap_err();
    assert_eq!(
        refusal.params[1],
        ("points", Param::List(vec!["c3".into()]))
    );
}

#[test]
fn an_absurd_position_is_refused_by_cause() {
    let variant = Variant::find("morris", "classic").unwrap();
    for (position, cause) in [
        ("", "men in hand"),
        (".../... w 9 9", "7 ranks"),
        (".../.../.../.../.../.../... w 9 9", "rank 4"),
        ("..K/.../.../....../.../.../... w 9 9", "'K' on g7"),
        (".../.../.../....../.../.../... r 9 9", "w or b"),
        (".../.../.../....../.../.../... w 9 -1", "\"-1\""),
        ("W../.../.../....../.../.../... w 9 9", "White has 10"),
        (".../.../.../....../.../.../... w 9 255", "Black has 255"),
        (".../.../.../....../.../.../... w 0 0", "both players"),
    ] {
        let refusal = Game::new(variant, Some(position)).unwrap_err();
        assert_eq!(refusal.reason, "bad_position");
        assert!(refusal.message.contains(cause), "{refusal}");
    }
    let typed = start(
        "classic",
        Some(" w.. / bbb/.../.....w/b../.../ww.  W 0\t0\n"),
    );
    assert_eq!(typed.position(Viewer::Referee), MIDDLE_GAME);
}

#[test]
fn mangled_text_is_refused_or_gives_a_sound_game() {
    let variant = Variant::find("morris", "classic").unwrap();
    let game = start("classic", Some(MIDDLE_GAME));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        if let Ok(text) = game.canonical(&vectors::mangle("g4-g1xc3", &mut random)) {
            assert!(game.legal().contains(&text), "{text}");
        }
        let position = vectors::mangle(MIDDLE_GAME, &mut random);
        if let Ok(game) = Game::new(variant, Some(&position)) {
            assert_eq!(game.perft(1), game.legal().len() as u64, "{position}");
        }
    }
}

#[test]
fn closed_mills_are_hinted_and_a_removal_is_reported() {
    let mut game = start("classic", Some(MIDDLE_GAME));
    assert_eq!(game.play("g4-g1xc3").unwrap().effects.captured, ["c3"]);
    let mills = game.view(Viewer::Spectator).hints.mills;
    assert_eq!(mills, [["a1", "d1", "g1"], ["b6", "d6", "f6"]]);

    let diagonal = Some(".../.../.../....../W../W../W.. b 6 6");
    let mills = |variant| start(variant, diagonal).view(Viewer::Spectator).hints.mills;
    assert_eq!(mills("twelve"), [["a1", "b2", "c3"]]);
    assert!(mills("classic").is_empty());
}

#[test]
fn the_past_stays_bounded_in_a_game_played_on_after_a_draw() {
    let mut game = Morris::new("classic", Some(MIDDLE_GAME)).unwrap();
    for text in ["a7-d7", "c3-c4", "d7-a7", "c4-c3"].repeat(80) {
        game.play(game.read_move(text).unwrap());
    }
    assert_eq!(game.earlier_hashes().len(), 100);
    assert_eq!(game.outcome().unwrap().reason, "repetition");
}
