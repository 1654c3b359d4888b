//! What must hold of anything that a parser accepts or refuses.

use boardhall_engine::record::{self, Record};
use boardhall_engine::{Game, Refusal, Seat, Viewer};

/// A refusal goes into logs and terminals, so it is one short line whatever was sent.
pub fn check_refusal(refusal: &Refusal) {
    // A draughts refusal may list every capture that is due.
    let lists_moves = refusal.params.iter().any(|(name, _)| *name == "moves");
    assert!(lists_moves || refusal.message.len() < 500, "{refusal:?}");
    assert!(!refusal.message.contains(char::is_control), "{refusal:?}");
}

/// The position reads back from its own text, and can be shown to everyone.
pub fn check_position(game: &Game) {
    let text = game.position(Viewer::Referee);
    let again = Game::new(game.variant(), Some(&text));
    let again = again.unwrap_or_else(|refusal| panic!("{text}: {refusal}"));
    assert_eq!(again.position(Viewer::Referee), text);
    assert_eq!(again.turn(), game.turn());
    assert!(game.view(Viewer::Spectator).legal.is_empty());
    let [first, second] = Seat::BOTH.map(|seat| game.view(Viewer::Player(seat)).legal);
    assert_eq!([first, second].concat(), game.legal());
    assert_eq!(game.legal().is_empty(), game.outcome().is_some(), "{text}");
}

/// Every game that is read from a file is the same after export and a second import.
pub fn check_file(bytes: &[u8], game: Option<&str>) {
    let games = match record::read(bytes, game, None) {
        Ok(games) => games,
        Err(refusal) => return check_refusal(&refusal),
    };
    for (number, game) in (1..).zip(games) {
        match game {
            Ok(game) => check_export(&game),
            Err(fault) => {
                assert_eq!(fault.number, number);
                check_refusal(&fault.cause);
            }
        }
    }
}

fn check_export(game: &Record) {
    let text = record::write(game).expect("what was read can be written");
    let again: Vec<_> = record::read(text.as_bytes(), None, None).unwrap().collect();
    let [Ok(again)] = &again[..] else {
        panic!("{text}\nreads as {again:?}");
    };
    assert_eq!(again.variant, game.variant, "{text}");
    assert_eq!(again.start, game.start, "{text}");
    assert_eq!(again.moves, game.moves, "{text}");
    assert_eq!(again.ending, game.ending, "{text}");
    let sides = |game: &Record| Vec::from_iter(game.variations.iter().map(|one| one.moves.clone()));
    assert_eq!(sides(again), sides(game), "{text}");
    assert_eq!(record::write(again).unwrap(), text);
}
