//! A tree that a client has made, as the game of a file.

use boardhall_engine::record::{self as file, Ending};
use boardhall_protocol::{GameTree, MoveNote};

use super::export::notes;
use crate::base::errors::{self, Outcome};
use crate::base::limits::{TREE_DEPTH, TREE_MOVES};
use crate::domain::{analysis, wire};

/// Its shape is checked, and its moves are not.
pub fn from_tree(tree: GameTree) -> Outcome<file::Record> {
    let mut game = file::Record::new(wire::variant(&tree.game, tree.variant.as_deref())?);
    analysis::require_analysable(game.variant)?;
    let side_moves = tree.variations.iter().map(|line| line.moves.len());
    if tree.moves.len() + side_moves.sum::<usize>() > TREE_MOVES {
        return Err(errors::too_long("tree", TREE_MOVES, "moves"));
    }
    require_places(&tree.notes, &tree.moves)?;
    let players = tree.players.unwrap_or_default();
    (game.players, game.start) = ([players.first, players.second], tree.start);
    (game.moves, game.notes, game.tags) = (tree.moves, notes(tree.notes), tree.tags);
    game.ending =
        (tree.result).map(|end| Ending::new(end.winner.map(wire::engine_seat), end.reason));

    let mut depths = Vec::new();
    for (place, given) in tree.variations.into_iter().enumerate() {
        let mut line = file::Variation::default();
        (line.parent, line.index) = (given.parent.map(|at| at as usize), given.index as usize);
        let stem = match line.parent {
            None => Some((&game.moves, 0)),
            Some(parent) => (game.variations.get(parent)).map(|one| (&one.moves, depths[parent])),
        };
        let stem = stem.filter(|(moves, _)| line.index < moves.len() && !given.moves.is_empty());
        let Some((_, depth)) = stem else {
            let defect = format!("has line {place}, which replaces no move of an earlier line");
            return Err(errors::bad_field("variations", &defect));
        };
        if depth == TREE_DEPTH {
            return Err(errors::too_long(
                "depth",
                TREE_DEPTH,
                "levels of variations",
            ));
        }
        depths.push(depth + 1);
        require_places(&given.notes, &given.moves)?;
        (line.moves, line.notes) = (given.moves, notes(given.notes));
        game.variations.push(line);
    }
    Ok(game)
}

/// A note that a file has no place for would be lost in silence.
fn require_places(notes: &[MoveNote], moves: &[String]) -> Outcome {
    let mut plies = Vec::from_iter(notes.iter().map(|note| note.ply));
    plies.sort_unstable();
    let are_apart = plies.windows(2).all(|pair| pair[0] != pair[1]);
    (are_apart && plies.last().is_none_or(|&ply| ply <= moves.len() as u64))
        .then_some(())
        .ok_or_else(|| errors::bad_field("notes", "must each be at another ply of their line"))
}
