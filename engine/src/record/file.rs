//! Goes through a file game by game, and holds only the game at hand.

use std::io::Read;
use std::iter::Peekable;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::dialects::{self, Assumed, Candidates};
use super::evidence::Evidence;
use super::raw::{MAIN, RawGame};
use super::readers::{self, Reader};
use super::replay::{self, Wishes};
use super::unpack::{Files, Found};
use super::{BadGame, Record, notes, writer};
use crate::Refusal;

const NAME_TAGS: [&str; 5] = ["White", "Black", "Red", "P1", "P2"];

/// How to read a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// For the games whose tags do not say.
    pub game: Option<String>,
    /// For the games whose tags do not say.
    pub variant: Option<String>,
    /// Chooses where a game has several readings, in place of the rest of the file.
    pub reading: Option<String>,
    /// What an archive may unpack to: 256 MiB by default.
    pub most_unpacked_bytes: u64,
    /// Set this from any thread, and the file soon ends with an error.
    pub stop: Arc<AtomicBool>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            game: None,
            variant: None,
            reading: None,
            most_unpacked_bytes: 256 << 20,
            stop: Arc::default(),
        }
    }
}

/// A game of a file whose moves are not checked yet.
#[derive(Debug)]
pub struct WrittenGame {
    raw: RawGame,
    candidates: Candidates,
    wishes: Wishes,
}

impl WrittenGame {
    /// In an archive, the name of the packed file.
    pub fn file(&self) -> Option<&str> {
        self.raw.file.as_deref()
    }

    /// The value of a tag, whose name may have any case. `Result` is also the closing score.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let closing = self.raw.closing.as_deref();
        let closing = closing.filter(|_| name.eq_ignore_ascii_case("result"));
        self.raw.tag(name).or(closing)
    }

    /// The players' names that it has, in its own order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let is_name = |tag: &&String| NAME_TAGS.iter().any(|one| one.eq_ignore_ascii_case(tag));
        let tags = self.raw.tags.iter().map(|(name, _)| name).filter(is_name);
        tags.filter_map(|name| self.raw.tag(name))
    }

    /// The game as a text file of its own, whatever its format, and the [`Options::reading`] with
    /// which that reads as it does here.
    pub fn alone(&self) -> (String, String) {
        let tags = self.raw.tags.iter();
        let mut text: String = tags.map(|(name, value)| writer::tag(name, value)).collect();
        text += &self.raw.spell(MAIN, 0, notes::braced);
        text.push(' ');
        text += self.raw.closing.as_deref().unwrap_or("*");
        (text, self.wishes.to_string())
    }

    /// Finds out how the game is meant, and checks every move.
    pub fn replay(&self) -> Result<Record, Box<BadGame>> {
        replay::replay(&self.raw, &self.candidates, &self.wishes)
    }
}

/// Gives the games of a file of any size, which is known by its content.
///
/// `source` gives the file from its start. It is called a second time if one game's reading hangs
/// on the others. The whole file is refused as [`read`](super::read) says.
pub fn open<R: Read + Send + 'static, S: FnMut() -> R>(
    mut source: S,
    options: &Options,
) -> Result<impl Iterator<Item = Result<WrittenGame, Box<BadGame>>> + use<R, S>, Refusal> {
    let assumed = Assumed::new(options.game.as_deref(), options.variant.as_deref())?;
    let asked = options.reading.as_deref().map(Wishes::read).transpose()?;
    let mut games = RawGames::new(source(), options);
    let Some(first) = games.next() else {
        return Err(games.nothing_found());
    };
    if let Some((cause, _)) = &first.fault
        && cause.reason == "unpacks_too_big"
    {
        return Err(cause.clone());
    }
    let options = options.clone();
    // A second pass runs ahead of the first, one packed file at a time.
    let (mut scout, mut known) = (None, None::<(usize, Evidence)>);
    let mut first = Some(first);
    Ok(std::iter::from_fn(move || {
        let raw = first.take().or_else(|| games.next())?;
        if let Some((cause, at)) = &raw.fault {
            return Some(Err(raw.bad(*at, cause.clone())));
        }
        let candidates = match dialects::candidates(&raw, assumed) {
            Ok(candidates) => candidates,
            Err(cause) => return Some(Err(raw.bad(raw.at, cause))),
        };
        let wishes = match &asked {
            Some(asked) => asked.clone(),
            None if candidates.names().len() == 1 => Wishes::default(),
            None => {
                let place = games.files.given;
                known.take_if(|(other, _)| *other != place);
                let (_, evidence) = known.get_or_insert_with(|| {
                    let scout = scout.get_or_insert_with(|| Files::new(source(), &options));
                    let reader = scout
                        .skip_to(place)
                        .and_then(|file| readers::open(file).ok());
                    (
                        place,
                        Evidence::gather(reader.into_iter().flatten(), assumed),
                    )
                });
                evidence.wishes(&candidates)
            }
        };
        Some(Ok(WrittenGame {
            raw,
            candidates,
            wishes,
        }))
    }))
}

/// The games of all plain files, numbered through.
pub(super) struct RawGames {
    files: Files,
    name: Option<String>,
    reader: Option<Peekable<Reader>>,
    /// A failure that follows the last game of its file.
    waiting: Option<RawGame>,
    count: usize,
    /// Why the last file that had no reader had none.
    unread: Option<Refusal>,
}

impl RawGames {
    pub fn new(source: impl Read + Send + 'static, options: &Options) -> Self {
        Self {
            files: Files::new(source, options),
            name: None,
            reader: None,
            waiting: None,
            count: 0,
            unread: None,
        }
    }

    fn nothing_found(&mut self) -> Refusal {
        let message = "the file holds no game: expected tags or numbered moves, or a xiangqi file";
        let own = self.unread.take().filter(|_| self.files.given == 1);
        own.unwrap_or_else(|| Refusal::new("no_games", message))
    }

    fn failure(found: Found) -> Option<RawGame> {
        let (cause, byte) = found.content.err()?;
        let mut game = RawGame::failed(cause, byte);
        game.file = found.name;
        Some(game)
    }

    fn next_unnumbered(&mut self) -> Option<RawGame> {
        loop {
            if let Some(failure) = self.waiting.take() {
                return Some(failure);
            }
            let Some(reader) = &mut self.reader else {
                let found = self.files.next()?;
                let Ok(stream) = found.content else {
                    return Self::failure(found);
                };
                self.name = found.name;
                let reader = readers::open(stream).unwrap_or_else(|cause| {
                    self.unread = Some(cause);
                    Box::new(std::iter::empty())
                });
                self.reader = Some(reader.peekable());
                continue;
            };
            let mut game = reader.next();
            if reader.peek().is_none() {
                self.reader = None;
                self.waiting = self.files.close().and_then(Self::failure);
                // Moves that end where the file broke off would pass for a whole game.
                game.take_if(|game| self.waiting.is_some() && game.closing.is_none());
            }
            if let Some(mut game) = game {
                game.file.clone_from(&self.name);
                return Some(game);
            }
        }
    }
}

impl Iterator for RawGames {
    type Item = RawGame;

    fn next(&mut self) -> Option<RawGame> {
        let mut game = self.next_unnumbered()?;
        self.count += 1;
        game.number = self.count;
        Some(game)
    }
}
