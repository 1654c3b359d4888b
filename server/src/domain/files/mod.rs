//! Records to and from the games' own file formats.

mod export;
mod import;
mod tree;
mod verify;

use boardhall_engine::GameInfo;
use boardhall_engine::record::Format;
pub use export::{export, write};
pub use import::{FileGame, open, record};
pub use tree::from_tree;
pub use verify::verify;

/// What `?format=` takes for a game.
pub fn formats(game: &GameInfo) -> Vec<String> {
    let own = game.file_format.map(Format::name);
    ["json"].into_iter().chain(own).map(str::to_owned).collect()
}
