//! A position or an empty line, then one move a line, offered to every variant.
#![no_main]

use boardhall_engine::{Game, Variant, Viewer};
use boardhall_fuzz::check_refusal;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some((position, moves)) = text.split_once('\n') else {
        return;
    };
    let position = Some(position).filter(|line| !line.is_empty());
    for mut game in Variant::all().filter_map(|variant| Game::new(variant, position).ok()) {
        for line in moves.lines().take(32) {
            try_move(&mut game, line);
        }
    }
});

fn try_move(game: &mut Game, text: &str) {
    let (before, legal) = (game.clone(), game.legal());
    match game.play(text) {
        Ok(played) => {
            assert!(legal.contains(&played.text), "{played:?} in {before:?}");
            let others = before.notation(text).unwrap().into_iter();
            for spelling in others.map(|(_, other)| other).chain([played.text.clone()]) {
                assert_eq!(before.canonical(&spelling).as_ref(), Ok(&played.text));
            }
        }
        Err(refusal) => {
            check_refusal(&refusal);
            assert!(!legal.iter().any(|choice| choice == text), "{refusal}");
            let [now, then] = [&*game, &before].map(|game| game.position(Viewer::Referee));
            assert_eq!(now, then);
            // Moving on lets later lines meet other positions.
            if !legal.is_empty() {
                game.play(&legal[text.len() % legal.len()]).unwrap();
            }
        }
    }
}
