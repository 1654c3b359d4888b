//! Records to and from the games' own file formats.

mod verify;

use boardhall_engine::record::{self as file, BadGame, Ending};
use boardhall_engine::{Game, GameInfo, Viewer};
use boardhall_protocol::{Error, ErrorCode, Player, Record, Status, build};
pub use verify::verify;

use super::wire;
use crate::base::errors::{self, Outcome};
use crate::base::limits::LONGEST_GAME;

/// What `?format=` takes for a game.
pub fn formats(game: &GameInfo) -> Vec<String> {
    let own = game.file_format.map(file::Format::name);
    ["json"].into_iter().chain(own).map(str::to_owned).collect()
}

pub struct Imported {
    pub record: Record,
    /// Nothing named the variant, so the moves had to tell.
    pub variant_guessed: bool,
}

/// The games of a file, each read or refused by itself.
pub fn import(
    bytes: &[u8],
    game: Option<&str>,
    variant: Option<&str>,
) -> Outcome<impl Iterator<Item = Outcome<Imported>> + use<>> {
    let games = file::read(bytes, game, variant)
        .map_err(|cause| wire::refusal(ErrorCode::BadMessage, cause))?;
    Ok((1_u64..)
        .zip(games)
        .map(|(number, game)| match game.map_err(|bad| refusal(*bad))? {
            game if game.moves.len() > LONGEST_GAME => {
                Err(errors::too_long("game", LONGEST_GAME, "plies").with("number", number))
            }
            game => imported(game),
        }))
}

fn imported(read: file::Record) -> Outcome<Imported> {
    let illegal = |cause| wire::refusal(ErrorCode::IllegalMove, cause);
    let mut game = Game::new(read.variant, read.start.as_deref()).map_err(illegal)?;
    let start = game.position(Viewer::Referee);
    let play = |text: &String| wire::play_for_history(&mut game, text, Viewer::Referee);
    let history: Result<_, _> = read.moves.iter().map(play).collect();
    let player = |name: Option<String>| name.map(|name| build!(Player { name }));
    let record = build!(Record {
        game: read.variant.game().name.to_owned(),
        variant: read.variant.name().to_owned(),
        status: match read.ending {
            Some(_) => Status::Finished,
            None => Status::Playing,
        },
        players: read.players.map(player).into(),
        start,
        history: history.map_err(illegal)?,
        result: read.ending.map(|end| wire::result(end.winner, &end.reason)),
        tags: read.tags,
    });
    Ok(Imported {
        record,
        variant_guessed: read.variant_guessed,
    })
}

fn refusal(bad: BadGame) -> Error {
    let message = bad.to_string();
    let mut error = wire::refusal(ErrorCode::BadMessage, bad.cause)
        .with("number", bad.number)
        .with("line", bad.line);
    if let Some((index, text)) = bad.bad_move {
        error = error.with("move", text);
        (error.code, error.index) = (ErrorCode::IllegalMove, Some(index as u64));
    }
    error.message = message;
    error
}

/// A record in its game's own format.
pub fn export(record: Record) -> Outcome<String> {
    let mut game = file::Record::new(wire::variant(&record.game, Some(&record.variant))?);
    let players = [record.players.first, record.players.second];
    game.players = players.map(|player| player.map(|player| player.name));
    game.start = Some(record.start);
    game.moves = record.history.into_iter().map(|ply| ply.text).collect();
    game.ending = record
        .result
        .map(|result| Ending::new(result.winner.map(wire::engine_seat), result.reason));
    game.tags = record.tags;
    if let Some(created_at) = record.created_at {
        let event = match record.options.is_some_and(|options| options.rated) {
            true => "Rated match",
            false => "Casual match",
        };
        let tags = [
            ("Event", event),
            ("Site", "Boardhall"),
            ("Date", &date(created_at)),
        ];
        game.tags
            .extend(tags.map(|(name, value)| (name.to_owned(), value.to_owned())));
    }
    file::write(&game).map_err(|cause| wire::refusal(ErrorCode::BadMessage, cause))
}

/// As files write it: `2026.12.25`, in UTC.
fn date(since_1970_ms: u64) -> String {
    let time = std::time::UNIX_EPOCH + std::time::Duration::from_millis(since_1970_ms);
    let text = humantime::format_rfc3339(time).to_string();
    text.split('T').next().unwrap_or_default().replace('-', ".")
}
