//! A position, offered to every variant.
#![no_main]

use boardhall_engine::{Game, Variant};
use boardhall_fuzz::{check_position, check_refusal};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for variant in Variant::all() {
        let game = match Game::new(variant, Some(text)) {
            Ok(game) => game,
            Err(refusal) => {
                check_refusal(&refusal);
                continue;
            }
        };
        check_position(&game);
        let legal = game.legal();
        if !legal.is_empty() {
            assert_eq!(game.perft(1), legal.len() as u64);
        }
        // Only some moves are tried, which leaves the time to the parser.
        for choice in legal.iter().skip(text.len() % 8).step_by(8) {
            let mut next = game.clone();
            assert_eq!(&next.play(choice).unwrap().text, choice);
            check_position(&next);
        }
    }
});
